"""Half-open stretches of real time, in UTC, and where a wall clock's readings fall in it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.errors import Refusal, RefusalCode

SECOND = timedelta(seconds=1)
MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)
FOREVER = datetime(9000, 1, 1, tzinfo=UTC)
"""The end of what has none. A real instant, so that one overlap rule and one index serve for everything."""


class Span(NamedTuple):
    start: datetime
    end: datetime

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


def merge(spans: Iterable[tuple[datetime, datetime]]) -> list[Span]:
    """Sort, and join those that touch or overlap."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if not merged or start > merged[-1].end:
            merged.append(Span(start, end))
        elif end > merged[-1].end:
            merged[-1] = Span(merged[-1].start, end)
    return merged


def intersect(some: Sequence[Span], others: Sequence[Span]) -> tuple[Span, ...]:
    return tuple(Span(max(a.start, b.start), min(a.end, b.end)) for a in some for b in others if a.overlaps(b))


def days(first: date, last: date) -> Iterator[date]:
    """Every day from `first` to `last`, both included."""
    return map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))


@lru_cache(maxsize=8192)
def instant(day: date, minute: int, zone: ZoneInfo) -> datetime:
    """The first moment at which the wall clock reads `minute` of `day`, or has jumped past it."""
    wall = datetime.combine(day, time()) + minute * MINUTE
    moment = min(wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    while moment.astimezone(zone).replace(tzinfo=None) < wall:
        moment += MINUTE
    return moment


def whole_day(day: date, zone: ZoneInfo) -> Span:
    return Span(instant(day, 0, zone), instant(day + DAY, 0, zone))


def days_in(span: Span, zone: ZoneInfo) -> list[date]:
    """The days that a span lies in, on one clock."""
    return list(days(span.start.astimezone(zone).date(), (span.end - timedelta.resolution).astimezone(zone).date()))


def is_repeated(moment: datetime, zone: ZoneInfo) -> bool:
    """Whether the wall clock reads the same at another moment, because the clocks go back."""
    local = moment.astimezone(zone)
    return local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()


def to_utc(typed: datetime, zone: ZoneInfo) -> datetime:
    """A typed time as an instant. Without an offset it is on the wall clock, and must happen exactly once."""
    if typed.tzinfo:
        return typed.astimezone(UTC)
    moment = typed.replace(tzinfo=zone).astimezone(UTC)
    text = f"{typed:%Y-%m-%d %H:%M}"
    if moment.astimezone(zone).replace(tzinfo=None) != typed:
        raise Refusal(RefusalCode.SKIPPED_TIME, text=text)
    if is_repeated(moment, zone):
        raise Refusal(
            RefusalCode.REPEATED_TIME, text=text, example=moment.astimezone(zone).isoformat(timespec="minutes")
        )
    return moment


def ahead_of(zone: ZoneInfo, other: ZoneInfo, moment: datetime) -> timedelta:
    """How far one clock is ahead of another."""
    one, two = (moment.astimezone(each).replace(tzinfo=None) for each in (zone, other))
    return one - two


def hours_apart(one: datetime, other: datetime) -> timedelta:
    """How far two moments' times of day are from each other."""
    ahead = (one - other) % DAY
    return min(ahead, DAY - ahead)
