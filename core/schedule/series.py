"""Places the visits of a series by the wall clock, and says why a date does not work."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from itertools import count, islice

from core.bookings import stamps
from core.bookings.model import Booking
from core.bookings.series import MOST_WEEKS
from core.errors import Refusal, RefusalCode
from core.parsing.quotes import Quote
from core.schedule.availability import Availability, Search, least_busy
from core.schedule.open_hours import is_open_for
from core.studio.catalog import Kind, Service, Team, pauses_in
from core.studio.model import Studio
from core.times.spans import Span, instant

WEEK = timedelta(weeks=1)
NEAR = timedelta(days=3)
"""How far from its usual day a visit may be put instead."""


class Trouble(StrEnum):
    TAKEN = auto()
    CLOSED = auto()
    OWN = auto()
    """The client has another visit then."""


@dataclass(frozen=True)
class SeriesWish:
    """More visits like a booking or, with `start`, another time for it and for those that follow."""

    booking: int
    weeks: int = 1
    count: int = 0
    start: datetime | None = None
    resource: str | None = None
    instead: tuple[tuple[int, datetime], ...] = ()
    """The near times that were picked for dates that do not work, by their places."""


@dataclass(frozen=True)
class PlannedVisit:
    usual: datetime
    """When the pattern would have it."""
    start: datetime
    team: Team = ()
    trouble: Trouble | None = None
    old: Booking | None = None
    """The visit that it would replace."""
    search: Search | None = None
    """For a move, in place of its plan's: each visit has its own terms and specialist."""
    or_anyone: bool = False
    """A colleague may take it, if that specialist cannot."""


@dataclass(frozen=True)
class SeriesPlan:
    model: Booking
    search: Search
    visits: Sequence[PlannedVisit]

    @property
    def possible(self) -> list[PlannedVisit]:
        return sorted((visit for visit in self.visits if not visit.trouble), key=lambda visit: visit.start)

    @property
    def stamp(self) -> int:
        return stamps.stamp(*((visit.start, self.price_of(visit)) for visit in self.possible))

    def price_of(self, visit: PlannedVisit) -> Quote | None:
        return (visit.search or self.search).price_at(visit.team, visit.start)


def weeks_after(studio: Studio, start: datetime, weeks: int) -> datetime:
    """The same weekday and hour on the studio's clock, whatever the clocks do in between."""
    local = start.astimezone(studio.zone)
    return instant(local.date() + weeks * WEEK, local.hour * 60 + local.minute, studio.zone) if weeks else start


def repeated(studio: Studio, start: datetime, weeks: int, times: int, after: datetime, most: int) -> list[datetime]:
    """The first so many repeats of `start`, itself included, that lie after a moment."""
    for number, limit in ((weeks, MOST_WEEKS), (times, most)):
        if not 1 <= number <= limit:
            raise Refusal(RefusalCode.OUT_OF_RANGE, least=1, most=limit)
    starts = (weeks_after(studio, start, n * weeks) for n in count())
    return list(islice((each for each in starts if each > after), times))


def shifted(studio: Studio, visits: Sequence[Booking], start: datetime) -> list[datetime]:
    """New times for visits whose first moves to `start`. Each keeps its week, even if it was once moved in it."""
    first = studio.day_of(visits[0].starts_at)
    return [weeks_after(studio, start, round((studio.day_of(each.starts_at) - first) / WEEK)) for each in visits]


def specialist_in(studio: Studio, service: Service, team: Team) -> str | None:
    """Whom a series stays with. A class is taught by whoever its timetable says."""
    listed = studio.resources_of(service)
    theirs = (each.id for each in studio.among(team, Kind.SPECIALIST) if each.id in listed)
    return None if service.is_class else next(theirs, None)


def team_at(free: Availability, start: datetime, seats: int, *, off_hours: bool) -> Team | Trouble:
    """Who can do a visit then, on the grid or off it. With `off_hours`, only a day off is closed."""
    search = free.search
    studio, service, day = search.studio, search.service, search.studio.day_of(start)
    if free.seats_left(start) < seats:
        return Trouble.TAKEN
    if start in free.on(day):
        return free.team_for(start)
    if start in free.sessions:
        return Trouble.TAKEN
    if (service.starts and not off_hours) or studio.is_cancelled(service.id, start):
        return Trouble.CLOSED
    if start < search.earliest and not search.by_staff:
        return Trouble.CLOSED

    def is_at_work(team: Team) -> bool:
        visit = service.visit(team, start)
        is_usual_day = day not in studio.dates and all(day not in studio.resources[key].dates for key in team)
        is_off = studio.is_off(team, visit, pauses_in(visit, service.with_team(team).pauses))
        return (is_open_for(studio, team, visit) or (off_hours and is_usual_day)) and not is_off

    at_work = list(filter(is_at_work, studio.teams_of(service, search.resource)))
    if idle := free.idle(at_work, start):
        return least_busy(studio, free.busy, idle, day)
    return Trouble.TAKEN if at_work else Trouble.CLOSED


def is_near(usual: datetime, start: datetime) -> bool:
    return abs(start - usual) <= NEAR + timedelta(hours=12)


def runs_into(visit: Span, others: Sequence[Span]) -> bool:
    return any(map(visit.overlaps, others))
