"""A studio's free starts for many services at once. Each day is read once, and only when it is asked for."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime, timedelta

from core.bookings.model import Booking
from core.schedule.availability import Availability, Search, with_room
from core.schedule.busy_times import BusyTimes
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import DAY, Span, days, whole_day
from storage.db.database import Source
from storage.schedule import busy_times

_Wish = tuple[str, timedelta, str | None]
"""A service and its length, and the specialist if it has to be one."""


class Diary:
    def __init__(self, db: Source, studio: Studio, now: datetime, services: Collection[Service], ahead: int) -> None:
        """It answers for these services only, and reads so many days `ahead` of the one that is asked for."""
        self.db, self.studio, self.now = db, studio, now
        self.claims_read = 0
        self._ahead = ahead * DAY
        self._resources = {key for each in services if not each.is_class for key in studio.resources_of(each)}
        self._reach = max((each.longest + each.buffer_after for each in services), default=timedelta())
        self._before = max((each.buffer_before for each in services), default=timedelta())
        self._busy = BusyTimes()
        self._read: set[date] = set()
        self._roomy: dict[tuple[date, timedelta], set[str]] = {}
        self._plain: dict[_Wish, Availability] = {}
        self._classes: dict[date, dict[_Wish, Availability]] = defaultdict(dict)
        self._starts: dict[date, dict[_Wish, list[datetime]]] = defaultdict(dict)

    async def starts(self, search: Search, day: date) -> list[datetime]:
        known, wish = self._starts[day], (search.service.id, search.service.duration, search.resource)
        if wish not in known:
            known[wish] = []
            if await self._may_have_room(search.service, day):
                known[wish] = (await self.availability(search, day)).on(day)
        return known[wish]

    async def availability(self, search: Search, day: date) -> Availability:
        """What is free on this day. Its search may have another program than the one given."""
        wish = search.service.id, search.service.duration, search.resource
        if search.service.is_class:  # whose own sessions are not in its way
            if wish not in self._classes[day]:
                free = await busy_times.availability(self.db, search, day, day + self._ahead)
                for each in days(day, day + self._ahead):
                    self._classes[each][wish] = free
            return self._classes[day][wish]
        await self._cover(day)
        if wish not in self._plain:
            self._plain[wish] = Availability(search, self._busy)
        return self._plain[wish]

    def note(self, offer: Booking) -> None:
        """Count a new hold as taken."""
        claim = self.studio.service(offer.service).padded(offer.visit)
        self._busy.add((key, *span) for key, span in self.studio.occupied(offer.resources, claim, offer.pauses))
        for day in days(self.studio.day_of(claim.start - self._reach), self.studio.day_of(claim.end + self._before)):
            self._classes.pop(day, None)
            self._starts.pop(day, None)

    async def _may_have_room(self, service: Service, day: date) -> bool:
        """Whether each of a service's lists has someone with a gap long enough. In a full diary, few have."""
        if service.is_class or service.pauses:
            return True
        key = day, service.shortest
        if key not in self._roomy:
            await self._cover(day)
            self._roomy[key] = with_room(self.studio, self._busy, self._resources, *key)
        return not any(map(self._roomy[key].isdisjoint, self.studio.needs_of(service)))

    async def _cover(self, day: date) -> None:
        """Read all that a visit starting on this day could run into."""
        if day not in self._read:
            last, zone = day + self._ahead, self.studio.zone
            span = Span(whole_day(day, zone).start - self._before, whole_day(last, zone).end + self._reach)
            self.claims_read += await busy_times.fill(self.db, self._busy, self.studio, self._resources, span, self.now)
            self._read.update(days(day, last))
