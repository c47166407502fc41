"""Which starts are free. Listing and holding both ask `Availability`, so they cannot disagree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache, reduce

from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.schedule.busy_times import BusyTimes, OpenSession
from core.schedule.open_hours import Hours, hours_around
from core.schedule.timetable import sessions_on
from core.studio.catalog import Catalog, Service, Team
from core.studio.model import Studio
from core.times.spans import Span, intersect, merge, whole_day

Starts = tuple[datetime, ...]


@dataclass(frozen=True)
class Search:
    """A service, as someone looks for it at some moment, with any resource or with one."""

    studio: Studio
    service: Service
    now: datetime
    resource: str | None = None
    """The specialist, room or unit that has to be in it."""
    moving: Booking | None = None
    """The booking that the new time is for. It does not stand in its own way."""
    by_staff: bool = False
    """Notice does not bind staff."""
    program: str | None = None

    @property
    def earliest(self) -> datetime:
        return self.now if self.by_staff else self.now + self.studio.rules_of(self.service).notice

    @property
    def latest(self) -> datetime:
        return self.now + self.studio.rules_of(self.service).horizon

    @property
    def first_day(self) -> date:
        return self.studio.day_of(self.earliest)

    @property
    def last_day(self) -> date:
        return self.studio.day_of(self.latest)

    def reach(self, first: date, last: date) -> Span:
        """All the time that a visit starting on these days could touch: what the busy times have to cover."""
        zone = self.studio.zone
        return self.service.padded(Span(whole_day(first, zone).start, whole_day(last, zone).end + self.service.longest))


class Availability:
    def __init__(self, search: Search, busy: BusyTimes, sessions: Mapping[datetime, OpenSession] | None = None) -> None:
        self.search, self.busy, self.sessions = search, busy, sessions or {}
        self._studio, self._service = search.studio, search.service
        teams = self._studio.teams_of(self._service, search.resource)
        self._lengths = {team: self._service.duration_with(team) for team in teams}
        self._step = self._studio.rules_of(self._service).step
        self._earliest, self._latest = search.earliest, search.latest

    def on(self, day: date) -> list[datetime]:
        """The free starts of a day on the studio's calendar."""
        return sorted({start for _, starts in self._free(day) for start in starts})

    def has_free(self, day: date) -> bool:
        return any(starts for _, starts in self._free(day))

    def is_open(self, day: date) -> bool:
        """Whether the day has starts at all, free or taken."""
        return any(starts for _, starts in self._offered(day))

    def seats_left(self, start: datetime) -> int:
        session = self.sessions.get(start)
        return max(self._service.seats - session.taken, 0) if session else self._service.seats

    def full_sessions(self, day: date) -> list[datetime]:
        offered = {start for _, starts in self._offered(day) for start in starts}
        return [start for start in self.sessions if start in offered and not self.seats_left(start)]

    def team_for(self, start: datetime) -> Team:
        """Of the teams that are free at `start`, the one that has least to do that day. A move keeps its own."""
        day = self._studio.day_of(start)
        free = [team for team, starts in self._free(day) if start in starts]
        if not free:
            offered = any(start in starts for _, starts in self._offered(day))
            raise Refusal(RefusalCode.TAKEN if offered else RefusalCode.NOT_OFFERED)
        if old := self.search.moving:
            free = [team for team in free if team[0] == old.resources[0]] or free
        return least_busy(self._studio, self.busy, free, day)

    def _offered(self, day: date) -> Iterator[tuple[Team, Starts]]:
        """For each team, the starts that its hours and the rules allow."""
        bounds = whole_day(day, self._studio.zone)
        if bounds.end <= self._earliest or bounds.start > self._latest:
            return
        whole = self._earliest <= bounds.start and bounds.end <= self._latest
        for team, starts in self._timetable(day) if self._service.starts else self._grid(day, bounds):
            if self._service.seats > 1:
                starts = tuple(start for start in starts if not self._studio.is_cancelled(self._service.id, start))
            yield team, starts if whole else tuple(s for s in starts if self._earliest <= s <= self._latest)

    def _timetable(self, day: date) -> Iterator[tuple[Team, Starts]]:
        for session in sessions_on(self._studio, day):
            if session.service == self._service.id and session.team in self._lengths:
                yield session.team, (session.visit.start,)

    def _grid(self, day: date, bounds: Span) -> Iterator[tuple[Team, Starts]]:
        hours: dict[str, Hours] = {}
        longest = self._service.longest
        for team, length in self._lengths.items():
            for key in team:
                if key not in hours:
                    hours[key] = hours_around(self._studio, key, day, longest)
            yield team, _cut(tuple(hours[key] for key in team), bounds, length, self._step)

    def _free(self, day: date) -> Iterator[tuple[Team, set[datetime]]]:
        is_free, before, old = self.busy.is_free, self._service.buffer_before, self.search.moving
        known: dict[object, set[datetime]] = {}  # teams share members, and mostly hours
        for team, starts in self._offered(day):
            after = self._lengths[team] + self._service.buffer_after
            for key in team:
                if (key, starts, after) not in known:
                    known[key, starts, after] = {s for s in starts if is_free(key, s - before, s + after)}
            free = set.intersection(*(known[key, starts, after] for key in team))
            if old and (team[0] == old.resources[0] or not self.search.resource) and old.deadline and not old.rescue:
                free.discard(old.starts_at)  # that would be no move
            yield team, free - self.sessions.keys() if self.sessions else free
            if self.sessions:
                yield from self._joinable(starts)

    def _joinable(self, starts: Starts) -> Iterator[tuple[Team, set[datetime]]]:
        """Class sessions that others have opened, with seats enough."""
        old = self.search.moving
        for start in self.sessions.keys() & set(starts):
            session = self.sessions[start]
            already_in = old and old.deadline and old.slot == session.slot
            suits = self.search.resource in (None, *session.team) and not already_in
            held = not self._studio.is_off(session.team, Span(start, session.end))
            held = held and session.slot not in self._studio.cramped
            if suits and held and self.seats_left(start) >= (old.seats if old else 1):
                yield session.team, {start}


def least_busy(studio: Catalog, busy: BusyTimes, teams: list[Team], day: date) -> Team:
    bounds = whole_day(day, studio.zone)
    loads = {key: busy.load(key, bounds) for key in {key for team in teams for key in team}}
    return min(teams, key=lambda team: sum((loads[key] for key in team), timedelta()))


@lru_cache(maxsize=4096)
def _cut(hours: tuple[Hours, ...], day: Span, length: timedelta, step: timedelta) -> Starts:
    """Cut the hours that a team shares into starts. Each range has a grid of its own; a visit may run into the next."""
    shared = reduce(intersect, hours)
    unbroken = merge(shared)
    starts = set()
    for start, end in shared:
        closing = next(span.end for span in unbroken if span.start <= start < span.end)
        while start < min(end, day.end) and start + length <= closing:
            if start >= day.start:
                starts.add(start)
            start += step
    return tuple(sorted(starts))
