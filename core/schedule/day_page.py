"""Which day to show a visitor, and which free days to offer beside it."""

from dataclasses import dataclass
from datetime import date, datetime

from core.schedule.availability import Availability
from core.times.spans import days

STRIP = 4


@dataclass(frozen=True)
class DayPage:
    day: date
    starts: list[datetime]
    loose: set[datetime]
    """Those of the starts that would leave a dead gap, and so are listed last."""
    strip: list[date]
    earlier: date | None
    later: date | None
    seats: dict[datetime, int]
    """For a class, how many are left in each session, full ones included."""
    full_day: date | None
    """A day that the strip passes over for having nothing free, and that someone may want to wait for."""


def day_page(free: Availability, wanted: date | None, last: date) -> DayPage | None:
    """The wanted day, or the nearest free one, looking no further than `last`. None when no day at all is free.

    The free days are dealt into strips from today on, so a strip stays put while its days are tapped.
    """
    found: list[date] = []
    place = None
    for day in filter(free.has_free, days(free.search.first_day, last)):
        found.append(day)
        if place is None and (wanted is None or day >= wanted):
            place = len(found) - 1
        if place is not None and len(found) > (place // STRIP + 1) * STRIP:
            break
    if not found:
        return None
    place = len(found) - 1 if place is None else place
    first = place // STRIP * STRIP
    day, starts = found[place], free.on(found[place])
    strip = found[first : first + STRIP]
    since = found[first - 1] if first else free.search.first_day
    passed = [wanted] if wanted and wanted != day else days(since, strip[-1])
    sessions = sorted([*starts, *free.full_sessions(day)]) if free.search.service.seats > 1 else []
    return DayPage(
        day=day,
        starts=starts,
        loose=free.loose(day),
        seats={start: free.seats_left(start) for start in sessions},
        full_day=next((other for other in passed if other not in found and free.is_open(other)), None),
        strip=strip,
        earlier=found[first - STRIP] if first else None,
        later=found[first + STRIP] if len(found) > first + STRIP else None,
    )
