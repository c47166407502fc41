"""Who waits for what, and which free time would suit them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from core.bookings.limits import has_room
from core.bookings.model import ACTIVE, Booking
from core.schedule.availability import Availability, Search
from core.schedule.busy_times import BusyTimes
from core.schedule.timetable import sessions_on
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import Span, days_in, instant, whole_day
from core.wishes.wish import Window, Wish

LONGEST_WAIT = timedelta(days=30)
MOST_MISSED = 2
MOST_ENTRIES = 10
"""The most that one person may have in one studio."""


class Part(StrEnum):
    ANY = auto()
    MORNING = auto()
    AFTERNOON = auto()
    EVENING = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitlistEntry:
    id: int = 0
    studio: int
    client: int
    person: int
    service: str
    day: date | None = None
    """Unset for any day."""
    session: datetime | None = None
    """The start of the one class session that is wanted."""
    part: Part = Part.ANY
    wish: Wish | None = None
    """The times that they wrote, in place of a part of the day. `day` is then set if all are on one."""
    length: timedelta | None = None
    """One of the service's `lengths`."""
    specialist: str | None = None
    program: str | None = None
    created_at: datetime
    """When it was last asked for. What was passed up before then can be offered again."""
    ends_at: datetime
    """When it lapses, or when it was ended."""
    missed: int = 0
    flagged_for: datetime | None = None
    """Where staff choose: the time that they were last told it fits."""
    timezone: str | None = None
    """For an online service, the client's. Its day, part and wish are then on that clock."""

    def zone_in(self, studio: Studio) -> ZoneInfo:
        return ZoneInfo(self.timezone) if self.timezone else studio.zone

    def studio_days(self, studio: Studio) -> list[date]:
        """The days on the studio's calendar that its own day lies in, if it has one."""
        return days_in(whole_day(self.day, self.zone_in(studio)), studio.zone) if self.day else []


@dataclass(frozen=True, slots=True)
class Queued:
    """An entry as staff see it."""

    entry: WaitlistEntry
    name: str
    fits: datetime | None
    """The earliest free time that could be offered to it."""


def keeps_waitlist(studio: Studio, service: Service) -> bool:
    return not service.is_unit and service.is_bookable() and studio.rules_of(service).waitlist != "off"


def only_session(studio: Studio, service: str, day: Span) -> datetime | None:
    """To wait for a day on which a class meets once is to wait for that session."""
    sessions = (each for local in days_in(day, studio.zone) for each in sessions_on(studio, local))
    starts = {
        each.visit.start for each in sessions if each.service == service and day.start <= each.visit.start < day.end
    }
    return starts.pop() if len(starts) == 1 else None


def lapses_at(zone: ZoneInfo, last_day: date | None, session: datetime | None, now: datetime) -> datetime:
    ends = [now + LONGEST_WAIT, session, whole_day(last_day, zone).end if last_day else None]
    return min(end for end in ends if end)


def search_of(studio: Studio, entry: WaitlistEntry, now: datetime) -> Search | None:
    """None while the service is gone, or keeps no waitlist."""
    service = studio.find_service(entry.service)
    if (
        service is None
        or not keeps_waitlist(studio, service)
        or entry.length not in (None, service.duration, *service.lengths)
    ):
        return None
    return Search(studio, service.lasting(entry.length), now, entry.specialist, program=entry.program)


class Prospects:
    """Which entries a studio's catalog could ever meet, were every time to come free."""

    def __init__(self, studio: Studio, now: datetime) -> None:
        self._studio, self._now = studio, now
        self._known: dict[object, bool] = {}

    def meet(self, entry: WaitlistEntry) -> bool:
        wish = entry.service, entry.length, entry.specialist, entry.day, entry.timezone
        if wish not in self._known:
            self._known[wish] = self._meet(entry)
        return self._known[wish]

    def _meet(self, entry: WaitlistEntry) -> bool:
        if not (search := search_of(self._studio, entry, self._now)):
            return False
        if entry.specialist and not any(entry.specialist in keys for keys in self._studio.needs_of(search.service)):
            return False
        search = replace(search, client_zone=entry.zone_in(self._studio))
        if entry.day is None or entry.day > search.last_day:
            return True
        return Availability(search, BusyTimes()).is_open(entry.day)


def is_automatic(search: Search) -> bool:
    """Whether offers go out by themselves, rather than by the choice of staff."""
    return search.studio.rules_of(search.service).waitlist == "auto"


def part_of(start: datetime, zone: ZoneInfo) -> Part:
    hour = start.astimezone(zone).hour
    if hour < 12:
        return Part.MORNING
    return Part.AFTERNOON if hour < 17 else Part.EVENING


def is_met(studio: Studio, entry: WaitlistEntry, booking: Booking) -> bool:
    """Whether a booking is what an entry was waiting for."""
    if booking.entry == entry.id:
        return True
    its_people = entry.service == booking.service and entry.specialist in (None, *booking.resources)
    return its_people and _suits(studio, entry, booking.starts_at)


def ruled_out(search: Search, entry: WaitlistEntry, theirs: Sequence[Booking]) -> list[Span] | None:
    """The times that an entry's person has passed up, or has already. None while they can book nothing more.

    `theirs` are their live bookings and all the offers that they have had.
    """
    alive = [booking for booking in theirs if booking.status in ACTIVE and booking.ends_at > search.now]
    if not has_room(search.studio, entry.service, alive):
        return None
    earlier = _passed_up(entry, theirs)
    if search.service.seats == 1:  # whoever has a seat in a class may wait for a second
        earlier += alive
    return [booking.visit for booking in earlier if booking.service == entry.service]


def would_take(search: Search, entry: WaitlistEntry, start: datetime, passed: Sequence[Span]) -> bool:
    """Whether a free start suits an entry, and runs into none of the times that are `passed`."""
    if not _suits(search.studio, entry, start):
        return False
    return not any(map(Span(start, start + search.service.duration).overlaps, passed))


def is_spent(studio: Studio, entry: WaitlistEntry, offers: Sequence[Booking], now: datetime) -> bool:
    """Whether every start that an entry's wish still has runs into one of the offers that it has passed up."""
    passed = [offer.visit for offer in _passed_up(entry, offers)]
    if not (entry.wish and entry.wish.times and passed):
        return False
    zone = ZoneInfo(entry.wish.timezone) if entry.wish.timezone else entry.zone_in(studio)
    starts = (
        instant(day, minute, zone)
        for day in days_in(Span(now, entry.ends_at), zone)
        for when in entry.wish.times
        if when.has_day(day)
        for window in when.windows or (Window(0, 24 * 60),)
        for minute in range(*window)
    )
    length = passed[-1].end - passed[-1].start
    return all(start < now or any(map(Span(start, start + length).overlaps, passed)) for start in starts)


def _passed_up(entry: WaitlistEntry, theirs: Sequence[Booking]) -> list[Booking]:
    """The offers that they have had their chance of, since they last asked."""
    return [each for each in theirs if each.entry and each.created_at >= entry.created_at and not each.was_revoked]


def _suits(studio: Studio, entry: WaitlistEntry, start: datetime) -> bool:
    zone = entry.zone_in(studio)
    if entry.day not in (None, start.astimezone(zone).date()) or (entry.wish and not entry.wish.suits(start, zone)):
        return False
    return entry.session in (None, start) and entry.part in (Part.ANY, part_of(start, zone))
