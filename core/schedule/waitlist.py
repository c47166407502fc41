"""Who waits for what, and which free time would suit them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum, auto

from core.schedule.availability import Availability, Search
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import Span, days, whole_day

LONGEST_WAIT = timedelta(days=30)
MOST_MISSED = 2
MOST_ENTRIES = 10
"""The most that one person may have in one studio."""


class Part(StrEnum):
    ANY = auto()
    MORNING = auto()
    AFTERNOON = auto()
    EVENING = auto()


_HOURS = {Part.ANY: range(24), Part.MORNING: range(12), Part.AFTERNOON: range(12, 17), Part.EVENING: range(17, 24)}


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
    specialist: str | None = None
    program: str | None = None
    created_at: datetime
    ends_at: datetime
    """When it lapses, or when it was ended."""
    missed: int = 0
    flagged_for: datetime | None = None
    """Where staff choose: the time that they were last told it fits."""


@dataclass(frozen=True, slots=True)
class Queued:
    """An entry as staff see it."""

    entry: WaitlistEntry
    name: str
    fits: datetime | None
    """The earliest free time that could be offered to it."""


def keeps_waitlist(studio: Studio, service: Service) -> bool:
    return not service.is_unit and studio.rules_of(service).waitlist != "off"


def lapses_at(studio: Studio, day: date | None, session: datetime | None, now: datetime) -> datetime:
    ends = [now + LONGEST_WAIT, session, whole_day(day, studio.zone).end if day else None]
    return min(end for end in ends if end)


def search_of(studio: Studio, entry: WaitlistEntry, now: datetime) -> Search | None:
    """None while the service is gone, or keeps no waitlist."""
    service = studio.find_service(entry.service)
    if service is None or not keeps_waitlist(studio, service):
        return None
    return Search(studio, service, now, entry.specialist, program=entry.program)


def days_of(entry: WaitlistEntry, search: Search) -> tuple[date, date]:
    return (entry.day, entry.day) if entry.day else (search.first_day, search.last_day)


def first_fit(entry: WaitlistEntry, free: Availability, passed: Sequence[Span]) -> datetime | None:
    """The earliest free start that suits an entry, apart from the times that its person has `passed` up or has."""
    search = free.search
    for day in days(*days_of(entry, search)):
        for start in free.on(day):
            wanted = entry.session in (None, start) and start.astimezone(search.studio.zone).hour in _HOURS[entry.part]
            visit = Span(start, start + search.service.duration)
            if wanted and start > search.now and not any(visit.overlaps(other) for other in passed):
                return start
    return None
