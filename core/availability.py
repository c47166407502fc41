"""Which starts are free. Listing and holding both ask `Availability.on`, so they cannot disagree."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache, reduce

from core.catalog import Catalog, Service, Team
from core.diary import Diary
from core.errors import Code, Refusal
from core.spans import DAY, Span, days, intersect, merge, whole_day
from core.studio import Studio

Hours = tuple[Span, ...]


@dataclass(frozen=True)
class Search:
    """A service, as someone looks for it at some moment, with anyone or with one specialist."""

    studio: Studio
    service: Service
    now: datetime
    specialist: str | None = None

    @property
    def earliest(self) -> datetime:
        return self.now + self.studio.rules_of(self.service).notice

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
        """All the time that a visit starting on these days could touch: what the diary has to cover."""
        zone = self.studio.zone
        return self.service.padded(
            Span(whole_day(first, zone).start, whole_day(last, zone).end + self.service.duration)
        )


class Availability:
    def __init__(self, search: Search, diary: Diary) -> None:
        self.search, self.diary = search, diary
        self._studio, self._service = search.studio, search.service
        self._teams = self._studio.teams_of(self._service, search.specialist)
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

    def team_for(self, start: datetime) -> Team:
        """Of the teams that are free at `start`, the one that has least to do that day."""
        day = self._studio.day_of(start)
        free = [team for team, starts in self._free(day) if start in starts]
        if not free:
            offered = any(start in starts for _, starts in self._offered(day))
            raise Refusal(Code.TAKEN if offered else Code.NOT_OFFERED)
        return least_busy(self._studio, self.diary, free, day)

    def _offered(self, day: date) -> Iterator[tuple[Team, tuple[datetime, ...]]]:
        """For each team, the starts that its hours and the rules allow."""
        bounds = whole_day(day, self._studio.zone)
        if bounds.end <= self._earliest or bounds.start > self._latest:
            return
        whole = self._earliest <= bounds.start and bounds.end <= self._latest
        hours: dict[str, Hours] = {}
        for team in self._teams:
            for key in team:
                if key not in hours:
                    hours[key] = hours_around(self._studio, key, day, self._service.duration)
            starts = _cut(tuple(hours[key] for key in team), bounds, self._service.duration, self._step)
            yield team, starts if whole else tuple(s for s in starts if self._earliest <= s <= self._latest)

    def _free(self, day: date) -> Iterator[tuple[Team, set[datetime]]]:
        before, after = self._service.buffer_before, self._service.duration + self._service.buffer_after
        is_free = self.diary.is_free
        known: dict[tuple[str, tuple[datetime, ...]], set[datetime]] = {}  # teams share members, and mostly hours
        for team, starts in self._offered(day):
            for key in team:
                if (key, starts) not in known:
                    known[key, starts] = {start for start in starts if is_free(key, start - before, start + after)}
            yield team, set.intersection(*(known[key, starts] for key in team))


def hours_around(studio: Catalog, resource: str, day: date, length: timedelta) -> Hours:
    """The ranges that a visit starting on `day` could lie in: last night's may run on, and so may the visit."""
    near = days(day - DAY, day + DAY * (length.days + 1))
    return tuple(span for other in near for span in studio.hours_of(studio.resources[resource], other))


def is_open_for(studio: Catalog, team: Team, visit: Span) -> bool:
    """Whether a visit lies within everyone's hours, on the grid or off it."""
    day, length = studio.day_of(visit.start), visit.end - visit.start
    return all(
        key in studio.resources and any(span.covers(visit) for span in merge(hours_around(studio, key, day, length)))
        for key in team
    )


def least_busy(studio: Catalog, diary: Diary, teams: list[Team], day: date) -> Team:
    bounds = whole_day(day, studio.zone)
    loads = {key: diary.load(key, bounds) for key in {key for team in teams for key in team}}
    return min(teams, key=lambda team: sum((loads[key] for key in team), timedelta()))


@lru_cache(maxsize=4096)
def _cut(hours: tuple[Hours, ...], day: Span, length: timedelta, step: timedelta) -> tuple[datetime, ...]:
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
