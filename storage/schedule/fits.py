"""Matches waitlist entries with free times. Nothing here writes."""

from collections.abc import AsyncGenerator, Collection, Iterable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import ColumnElement

from core.bookings.model import Booking
from core.schedule import waitlist
from core.schedule.availability import Availability, Search
from core.schedule.freed import Opening, windows_of
from core.schedule.waitlist import Part, WaitlistEntry, part_of
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import Span, days
from storage.db.database import Source
from storage.db.tables import entries
from storage.pacing import Pace, paced
from storage.schedule.diary import Diary
from storage.schedule.waitlist import bookings_of, offerable, services_waited_for

DAYS_AHEAD = 6
PEOPLE_AT_ONCE = 25


class TooMuch(Exception):
    """Going on would read more of the diary than was allowed."""


@dataclass(frozen=True)
class Fit:
    """The earliest free time that could be offered to an entry."""

    entry: WaitlistEntry
    search: Search
    start: datetime

    @property
    def opening(self) -> Opening:
        """Where a transaction has to look, to see whether the time is still free."""
        studio, service = self.search.studio, self.search.service
        claim = service.padded(Span(self.start, self.start + service.longest))
        return Opening(frozenset().union(*studio.needs_of(service)), claim)


class Matcher:
    """One pass over a queue, in its order. With `windows` for each service, only starts within those count."""

    def __init__(
        self, diary: Diary, windows: Mapping[str, list[Span]] | None = None, most_claims: int | None = None
    ) -> None:
        self.queue: Sequence[WaitlistEntry] = ()
        self._diary, self._windows, self._most_claims = diary, windows, most_claims
        self._pace = Pace(diary.db)
        self._served: set[int | None] = set()
        self._hopeless: set[object] = set()

    async def fits(self) -> AsyncGenerator[Fit, None]:
        """The fit of each entry that has one. The caller may `note` an offer before it asks for the next."""
        db, studio, now = self._diary.db, self._diary.studio, self._diary.now
        theirs: dict[int, list[Booking]] = {}
        for place, entry in enumerate(self.queue):
            await self._pace.rest()
            wish = (
                entry.service,
                entry.length,
                entry.specialist,
                entry.day,
                entry.session,
                entry.part,
                entry.wish,
                entry.timezone,
            )
            if entry.person in self._served or wish in self._hopeless:
                continue
            search = waitlist.search_of(studio, entry, now)
            if not search or not await self._first(entry, search, ()):
                self._hopeless.add(wish)  # times are only ever taken during a pass
                continue
            if entry.person not in theirs:
                people = {each.person for each in self.queue[place : place + PEOPLE_AT_ONCE]}
                theirs |= await bookings_of(db, studio, people, now)
            passed = waitlist.ruled_out(search, entry, theirs[entry.person])
            if passed is not None and (start := await self._first(entry, search, passed)):
                yield Fit(entry, search, start)

    async def availability(self, fit: Fit) -> Availability:
        free = await self._diary.availability(fit.search, fit.search.studio.day_of(fit.start))
        return Availability(fit.search, free.busy, free.sessions)

    def note(self, offer: Booking) -> None:
        """Count an offer's time as taken, and its person as served."""
        self._diary.note(offer)
        self._served.add(offer.person)

    async def starts(self, search: Search, only: Sequence[date] = ()) -> AsyncGenerator[datetime, None]:
        """The free starts in order, of every day or of `only` some."""
        first, last = search.first_day, search.last_day
        if only:
            first, last = max(first, only[0]), min(last, only[-1])
        spans = [Span(search.earliest, search.latest)] if self._windows is None else self._windows[search.service.id]
        for span in spans:
            for day in days(max(first, search.studio.day_of(span.start)), min(last, search.studio.day_of(span.end))):
                for start in await self._diary.starts(search, day):
                    if span.start <= start <= span.end and start > search.now:
                        yield start
                if self._most_claims and self._diary.claims_read > self._most_claims:
                    raise TooMuch
                await self._pace.rest()

    async def _first(self, entry: WaitlistEntry, search: Search, passed: Sequence[Span]) -> datetime | None:
        async with aclosing(self.starts(search, entry.studio_days(search.studio))) as starts:
            async for start in starts:
                if waitlist.would_take(search, entry, start, passed):
                    return start
        return None


async def anywhere(db: Source, studio: Studio, now: datetime, *among: ColumnElement[bool]) -> Matcher:
    """Match the entries that meet these conditions with the whole horizon."""
    queue = await offerable(db, studio, now, *among)
    services = await _services(db, studio, {entry.service for entry in queue})
    matcher = Matcher(Diary(db, studio, now, services, DAYS_AHEAD))
    matcher.queue = queue
    return matcher


async def within(
    db: Source,
    studio: Studio,
    now: datetime,
    openings: Collection[Opening],
    *among: ColumnElement[bool],
    most_claims: int | None = None,
) -> Matcher:
    """Match openings with the entries that they could suit. The others are not even read."""
    services = await _services(db, studio, await services_waited_for(db, studio, now, *among))
    windows = {service.id: windows_of(studio, service, openings) for service in services}
    services = [service for service in services if windows[service.id]]
    matcher = Matcher(Diary(db, studio, now, services, 0), windows, most_claims)
    shortest = (each.lasting(each.shortest if each.lengths else None) for each in services)
    free = {each.id: [start async for start in matcher.starts(Search(studio, each, now))] for each in shortest}
    if starts := set().union(*free.values()):
        has_part = entries.c.part.in_({Part.ANY, *(part_of(start, studio.zone) for start in starts)})
        has_day = entries.c.day.is_(None) | entries.c.day.in_(set(map(studio.day_of, starts)))
        could_suit = (has_part & has_day) | entries.c.timezone.is_not(None)
        has_service = entries.c.service.in_([key for key in free if free[key]])
        matcher.queue = await offerable(db, studio, now, has_service, could_suit, *among)
    return matcher


async def _services(db: Source, studio: Studio, ids: Iterable[str]) -> list[Service]:
    found = [studio.find_service(key) async for key in paced(ids, db)]
    return [service for service in found if service and waitlist.keeps_waitlist(studio, service)]
