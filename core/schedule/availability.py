"""Which starts are free. Listing and holding both ask `Availability`, so they cannot disagree."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache, reduce
from itertools import chain, product
from zoneinfo import ZoneInfo

from core.bookings.model import Booking
from core.bookings.moves import price_on_moving
from core.errors import Refusal, RefusalCode
from core.parsing.quotes import Quote
from core.schedule import snug
from core.schedule.busy_times import BusyTimes, OpenSession
from core.schedule.crews import Crew, crews_of
from core.schedule.open_hours import Hours, hours_around
from core.schedule.timetable import sessions_on
from core.studio.catalog import Catalog, Service, Stretched, Team, pauses_in
from core.studio.model import Studio
from core.studio.pricing import price_at
from core.times.periods import Period
from core.times.spans import Span, days_in, intersect, merge, whole_day
from core.wishes.wish import Wish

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
    until: datetime | None = None
    """In place of the horizon, which does not bind a series."""
    wish: Wish | None = None
    """Only the starts that suit it count."""
    over_outside: bool = False
    """Staff have been warned of outside calendars' busy times, which then stand in nobody's way."""
    client_zone: ZoneInfo | None = None
    """For an online service. Days and wishes are then on that clock."""

    @property
    def zone(self) -> ZoneInfo:
        return self.client_zone or self.studio.zone

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    @property
    def earliest(self) -> datetime:
        return self.now if self.by_staff else self.now + self.studio.rules_of(self.service).notice

    @property
    def latest(self) -> datetime:
        """A visit that lies past the horizon can move within its own week."""
        if self.until:
            return self.until
        horizon = self.now + self.studio.rules_of(self.service).horizon
        if self.moving and self.moving.starts_at > horizon:
            return self.moving.starts_at + timedelta(days=6)
        return horizon

    @property
    def first_day(self) -> date:
        return self.day_of(self.earliest)

    @property
    def last_day(self) -> date:
        return self.day_of(self.latest)

    @property
    def picked_length(self) -> timedelta | None:
        """Where the service has several."""
        return self.service.duration if isinstance(self.service, Stretched) else None

    def price_at(self, team: Team, start: datetime) -> Quote | None:
        if self.moving:
            return price_on_moving(self.studio, self.moving, start)
        return price_at(self.service, team, start, self.studio.zone)

    def reach(self, first: date, last: date) -> Span:
        """All the time that a visit starting on these days could touch: what the busy times have to cover."""
        start, end = Period(self.studio_days(first)[0], self.studio_days(last)[-1]).span(self.studio.zone)
        return self.service.padded(Span(start, end + self.service.longest))

    def studio_days(self, day: date) -> list[date]:
        """The days on the studio's calendar that one of the searcher's lies in."""
        return days_in(whole_day(day, self.client_zone), self.studio.zone) if self.client_zone else [day]


class Availability:
    def __init__(self, search: Search, busy: BusyTimes, sessions: Mapping[datetime, OpenSession] | None = None) -> None:
        self.search, self.busy, self.sessions = search, busy, sessions or {}
        self._studio, self._service = search.studio, search.service
        own = search.moving.resources[:1] if search.moving else ()
        self._crews = crews_of(self._studio, self._service, search.resource, apart=own)
        self._step, self._longest = self._studio.rules_of(self._service).step, self._service.longest
        self._earliest, self._latest = search.earliest, search.latest
        self._is_snug = self._studio.rules_of(self._service).snug and not self._service.is_class
        self._has_free: dict[date, bool] = {}
        self._fillers: dict[str, list[Service]] = {}

    def on(self, day: date) -> list[datetime]:
        """The free starts of a day on the searcher's calendar."""
        return sorted(set().union(*(starts for _, starts in self._free(day))))

    def has_free(self, day: date) -> bool:
        """Whether a day has any free start. It is worked out once."""
        if day not in self._has_free:
            self._has_free[day] = any(starts for _, starts in self._free(day))
        return self._has_free[day]

    def is_open(self, day: date) -> bool:
        """Whether the day has starts at all, free or taken."""
        return any(starts for _, starts in self._offered(day))

    def loose(self, day: date) -> set[datetime]:
        """Under `snug`, the free starts that would leave a dead gap whoever took them."""
        if not self._is_snug:
            return set()
        free, tidy = set[datetime](), set[datetime]()
        for crew, starts in self._free(day):
            free |= starts
            for start in starts - tidy:
                able = (key for key in crew.lists[0] if self._can_take(key, start, crew))
                if not all(self._strands_time(key, start, crew.length) for key in able):
                    tidy.add(start)
        return free - tidy

    def seats_left(self, start: datetime) -> int:
        session = self.sessions.get(start)
        return max(self._service.seats - session.taken, 0) if session else self._service.seats

    def full_sessions(self, day: date) -> list[datetime]:
        offered = {start for _, starts in self._offered(day) for start in starts}
        return [start for start in self.sessions if start in offered and not self.seats_left(start)]

    def team_for(self, start: datetime) -> Team:
        """Of the teams that are free at `start`, the one that has least to do that day. A move keeps its own."""
        day = self.search.day_of(start)
        free = self._free_teams(day, start)
        if not free:
            offered = any(start in starts for _, starts in self._offered(day))
            raise Refusal(RefusalCode.TAKEN if offered else RefusalCode.NOT_OFFERED)
        if old := self.search.moving:
            free = [team for team in free if team[0] == old.resources[0]] or free
        if self._is_snug:
            free = [team for team in free if snug.follows_on(self._service, self.busy, team[0], start)] or free
            free = [t for t in free if not self._strands_time(t[0], start, self._service.duration_with(t))] or free
        return least_busy(self._studio, self.busy, free, self._studio.day_of(start))

    def idle(self, teams: Iterable[Team], start: datetime) -> list[Team]:
        """Those of the teams that have nothing else from `start`, on the grid or off it, at work or not."""
        claims = ((team, self._studio.claims(self._service, team, self._service.visit(team, start))) for team in teams)
        return [team for team, spans in claims if all(self.busy.is_free(key, *span) for key, span in spans)]

    def _claims(self, key: str, start: datetime, crew: Crew) -> list[Span]:
        visit = Span(start, start + crew.length)
        taken = self._studio.occupied((key,), self._service.padded(visit), pauses_in(visit, crew.pauses))
        return [span for _, span in taken]

    def _can_take(self, key: str, start: datetime, crew: Crew) -> bool:
        return all(self.busy.is_free(key, *span) for span in self._claims(key, start, crew))

    def _strands_time(self, key: str, start: datetime, length: timedelta) -> bool:
        if key not in self._fillers:
            self._fillers[key] = snug.fillers(self._studio, key)
        visit = Span(start, start + length)
        return snug.strands_time(self._studio, self._service, self.busy, key, visit, self._fillers[key])

    def _offered(self, day: date) -> Iterator[tuple[Crew, Starts]]:
        """For each crew, the starts that its hours and the rules allow."""
        bounds = whole_day(day, self.search.zone)
        if bounds.end <= self._earliest or bounds.start > self._latest:
            return
        if (wish := self.search.wish) and not wish.has_day(day):
            return
        whole = self._earliest <= bounds.start and bounds.end <= self._latest
        planned = self._timetable if self._service.starts else self._grid
        for crew, starts in chain.from_iterable(map(planned, self.search.studio_days(day))):
            if self.search.client_zone:
                starts = tuple(start for start in starts if bounds.start <= start < bounds.end)
            if self._service.seats > 1:
                starts = tuple(start for start in starts if not self._studio.is_cancelled(self._service.id, start))
            if wish:
                starts = tuple(start for start in starts if wish.suits(start, self.search.zone))
            yield crew, starts if whole else tuple(s for s in starts if self._earliest <= s <= self._latest)

    def _timetable(self, day: date) -> Iterator[tuple[Crew, Starts]]:
        for session in sessions_on(self._studio, day):
            team = session.team
            if session.service != self._service.id:
                continue
            if self.search.resource in (None, *team) if session.has_stand_in else any(c.has(team) for c in self._crews):
                only = Crew(tuple((key,) for key in team), team, self._service.duration_with(team))
                yield only, (session.visit.start,)

    def _grid(self, day: date) -> Iterator[tuple[Crew, Starts]]:
        hours: dict[int, Hours] = {}
        shifts, bounds = self._studio.shifts, whole_day(day, self._studio.zone)
        for crew in self._crews:
            for key in crew.sample:
                if shifts[key] not in hours:
                    hours[shifts[key]] = hours_around(self._studio, key, day, self._longest)
            theirs = tuple(hours[shifts[key]] for key in crew.sample)
            starts = _cut(theirs, bounds, crew.length, self._step)
            yield crew, tuple(sorted({*starts, *self._following_on(crew, theirs, bounds)})) if self._is_snug else starts

    def _following_on(self, crew: Crew, hours: tuple[Hours, ...], day: Span) -> Iterator[datetime]:
        unbroken = merge(reduce(intersect, hours))
        for key in crew.lists[0]:
            for start in snug.following_on(self._service, self.busy, key, day):
                is_open = any(span.covers(Span(start, start + crew.length)) for span in unbroken)
                if is_open and self._can_take(key, start, crew):
                    yield start

    def _free(self, day: date) -> Iterator[tuple[Crew, set[datetime]]]:
        """The free starts of each crew in turn."""
        known: dict[object, set[datetime]] = {}  # crews share lists, and often hours
        for crew, starts in self._offered(day):
            free = set(starts)
            for options in crew.lists:
                if free:
                    key = options, starts, crew.length, crew.pauses
                    if key not in known:
                        known[key] = self._starts_of_any(options, starts, crew)
                    free &= known[key]
            if (old := self.search.moving) and self._is_no_move(crew, old.starts_at):
                free.discard(old.starts_at)
            if self.sessions:
                free -= self.sessions.keys()
                free.update(filter(self._is_joinable, self.sessions.keys() & starts))
            yield crew, free

    def _starts_of_any(self, options: tuple[str, ...], starts: Starts, crew: Crew) -> set[datetime]:
        """Those of the starts for which at least one of these resources is free."""
        if crew.pauses:
            return {start for start in starts if any(self._can_take(key, start, crew) for key in options)}
        before, after = self._service.buffer_before, crew.length + self._service.buffer_after
        since, until = starts[0] - before, starts[-1] + after
        free: set[datetime] = set()
        for key in options:
            for start, end in self.busy.gaps(key, since, until):
                free.update(starts[bisect_left(starts, start + before) : bisect_right(starts, end - after)])
            if len(free) == len(starts):
                break
        return free

    def _free_teams(self, day: date, start: datetime) -> list[Team]:
        """The teams that are free at `start`, in the order of the service's lists."""
        crews = [crew for crew, starts in self._offered(day) if start in starts]
        if start in self.sessions:
            return [self.sessions[start].team] if crews and self._is_joinable(start) else []
        teams: list[Team] = []
        for crew in crews:
            if not self._is_no_move(crew, start):
                teams += product(*([key for key in keys if self._can_take(key, start, crew)] for keys in crew.lists))
        if len(crews) > 1:
            places = [{key: n for n, key in enumerate(keys)} for keys in self._studio.needs_of(self._service)]
            teams.sort(key=lambda team: [place[key] for place, key in zip(places, team, strict=True)])
        return teams

    def _is_no_move(self, crew: Crew, start: datetime) -> bool:
        """Whether the booking that is moving would stay as it is."""
        old = self.search.moving
        if old is None or start != old.starts_at or not old.deadline or old.rescue:
            return False
        return crew.sample[0] == old.resources[0] or not self.search.resource

    def _is_joinable(self, start: datetime) -> bool:
        """Whether a class session that others have opened has seats enough."""
        old, session = self.search.moving, self.sessions[start]
        already_in = old and old.deadline and old.slot == session.slot
        suits = self.search.resource in (None, *session.team) and not already_in
        held = not self._studio.is_off(session.team, Span(start, session.end))
        held = held and session.slot not in self._studio.cramped
        return suits and held and self.seats_left(start) >= (old.seats if old else 1)


def least_busy(studio: Catalog, busy: BusyTimes, teams: list[Team], day: date) -> Team:
    bounds = whole_day(day, studio.zone)
    loads = {key: busy.load(key, bounds) for key in {key for team in teams for key in team}}
    return min(teams, key=lambda team: sum((loads[key] for key in team), timedelta()))


def with_room(studio: Studio, busy: BusyTimes, resources: Iterable[str], day: date, length: timedelta) -> set[str]:
    """Those of the resources with which a visit of this length might start on `day`. With the others, none can."""
    bounds = whole_day(day, studio.zone)
    hours: dict[int, Hours] = {}
    found = set()
    for key in resources:
        if (shift := studio.shifts[key]) not in hours:
            hours[shift] = intersect(merge(hours_around(studio, key, day, timedelta())), [bounds])
        gaps = (gap for span in hours[shift] for gap in busy.gaps(key, *span))
        if any(end - start >= length or end == bounds.end for start, end in gaps):
            found.add(key)
    return found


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
