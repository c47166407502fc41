"""Reads a moment or a stretch of time as staff type it: `2:30`, `пятница 18:30`, `tomorrow 2-4 pm`, `12-15 jan`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from core.errors import Refusal, RefusalCode
from core.parsing.clocks import MIDNIGHT, NOON, Clock, Form, at_night, take_clock
from core.parsing.days import LONGEST_RUN, Calendar, Run, take_day, take_runs
from core.parsing.durations import take_duration
from core.parsing.grammar import Cursor, Doubt, Misfit, likeliest, read, rule
from core.parsing.ranges import WHOLE_DAY, Range, by_day, settle, take_open_range, take_range
from core.parsing.vocabulary import Part, Word
from core.times.spans import DAY, MINUTE, Span, days, instant, is_repeated, merge, to_utc

_OFFSET = re.compile(r"UTC([+-][01][0-9]:[0-5][0-9])\s*$", re.IGNORECASE)
_PARTS: dict[int, tuple[int, int]] = {Part.MORNING: (0, 12), Part.AFTERNOON: (12, 18), Part.EVENING: (18, 24)}
_CLOSED, _OVER = 3, 2
"""How odd it is to name such a time."""
_JUST_NOW = timedelta(hours=3)
"""A visit that began this recently may well be entered after the fact."""
_DAYS_BACK = 31
"""A date this recent is the past one, and not next year's."""


@dataclass(frozen=True)
class Context:
    """What makes one reading of a time likelier than another."""

    now: datetime
    zone: ZoneInfo
    country: str | None
    hours_on: Callable[[date], Sequence[Span]]
    """The working hours that open on a day."""

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    def is_open(self, span: Span) -> bool:
        """At any time in the span."""
        day = span.start.astimezone(self.zone).date()
        return any(span.overlaps(hours) for each in (day - DAY, day) for hours in self.hours_on(each))

    def is_open_at(self, moment: datetime) -> bool:
        return self.is_open(Span(moment, moment + MINUTE))


def read_moment(text: str, context: Context, day: date) -> list[datetime]:
    """A time alone is on `day`. It may be past or closed, if nothing likelier can be meant."""
    plain, offset = split_offset(text)

    def readings(calendar: Calendar) -> list[datetime]:
        return read(plain, lambda cursor: _take_moment(cursor, context, calendar, day, offset), RefusalCode.BAD_TIME)

    calendar = Calendar(context.today, context.country, _DAYS_BACK)
    found = readings(calendar)
    if max(found) < context.now - MINUTE:  # `friday 10:00`, typed on a Friday afternoon
        found += readings(replace(calendar, skips_today=True))
    return sorted(set(found))


def read_day_alone(text: str, context: Context) -> list[date]:
    """A day that was typed where a moment was asked for, so that its time is still to come."""

    def take(cursor: Cursor) -> list[date] | None:
        day = take_day(cursor, Calendar(context.today, context.country, _DAYS_BACK))
        return [day] if day else None

    return read(text, take, RefusalCode.BAD_TIME)


def read_stretch(text: str, context: Context) -> list[Span]:
    """One unbroken stretch that is not over. Hours alone mean today's, and days alone mean the whole of them."""
    over: list[Span] = []
    for skips_today in (False, True):
        calendar = Calendar(context.today, context.country, 7, skips_today)
        found = read(text, partial(_take_stretch, context=context, calendar=calendar), RefusalCode.BAD_STRETCH)
        if coming := [span for span in found if span.end > context.now]:
            return sorted(coming)
        over += found
    start, end = (each.astimezone(context.zone) for each in over[0])
    if start.time() == end.time() == time():
        raise Refusal(RefusalCode.IN_THE_PAST, when=end.date() - DAY)
    raise Refusal(RefusalCode.IN_THE_PAST, when=over[0])


def split_offset(text: str) -> tuple[str, str]:
    """Take `01:30 UTC+01:00` apart. An offset tells which is meant of two times that the clocks go back over."""
    found = _OFFSET.search(text)
    return (text[: found.start()], found[1]) if found else (text, "")


def write_time(local: datetime, *, offset: bool) -> str:
    return f"{local:%H:%M}" + (f" UTC{local.isoformat()[-6:]}" if offset else "")


def _take_moment(cursor: Cursor, context: Context, calendar: Calendar, day: date, offset: str) -> list[datetime] | None:
    if soon := _take_soon(cursor, context.now):
        return [soon]
    is_day_first = cursor.either(Doubt.DAY_BEFORE_TIME)
    may_be_bare = cursor.is_at(Word.AT, ahead=1)  # `15 в 14`
    named = take_day(cursor, calendar, may_be_bare) if is_day_first else None
    cursor.skip(Word.COMMA, Word.DASH)
    if not (clock := take_clock(cursor)):
        return None
    if not is_day_first:
        cursor.skip(Word.COMMA)
        named = take_day(cursor, calendar)
    day, minutes = _likely_minutes(named or day, clock, context)
    return [moment for minute in minutes for moment in _instants(day, minute, context.zone, offset)]


def _likely_minutes(day: date, clock: Clock, context: Context) -> tuple[date, list[int]]:
    """Which half of the day is meant. Midnight is the one that ends the day."""
    if clock.minute == MIDNIGHT:
        return day + DAY, [0]

    def oddness(minute: int) -> int:
        moment = instant(day, minute, context.zone)
        return at_night(minute) + _CLOSED * (not context.is_open_at(moment)) + (moment < context.now - _JUST_NOW)

    return day, likeliest((oddness(minute), minute) for minute in clock.alone)


@rule
def _take_soon(cursor: Cursor, now: datetime) -> datetime | None:
    """`now`, or `in 20 minutes`."""
    minute = now.replace(second=0, microsecond=0)
    if cursor.take(Word.NOW):
        return minute
    ahead = take_duration(cursor) if cursor.take(Word.IN) else None
    return minute + ahead if ahead and ahead < DAY and not ahead % MINUTE else None


def _instants(day: date, minute: int, zone: ZoneInfo, offset: str) -> Iterator[datetime]:
    wall = datetime.combine(day, time()) + minute * MINUTE
    if offset:
        yield to_utc(datetime.fromisoformat(f"{wall.isoformat()}{offset}"), zone)
    elif is_repeated(instant(day, minute, zone), zone):
        yield from (to_utc(wall.replace(tzinfo=zone, fold=fold), zone) for fold in (0, 1))
    else:
        yield to_utc(wall, zone)


def _take_stretch(cursor: Cursor, context: Context, calendar: Calendar) -> list[Span] | None:
    if spans := _take_from_now(cursor, context) or _take_across_days(cursor, context, calendar):
        return spans
    if not cursor.is_at(Word.WEEKDAYS):
        cursor.take(Word.CLOSED)
    is_day_first = cursor.either(Doubt.DAY_BEFORE_TIME)
    runs = take_runs(cursor, calendar) if is_day_first else None
    written = _take_hours(cursor)
    if not is_day_first:
        cursor.skip(Word.COMMA)
        runs = take_runs(cursor, calendar)
    cursor.take(Word.CLOSED)
    if not runs and not written:
        return None
    listed = sorted({day for run in runs or [Run(context.today, context.today)] for day in days(*run)})

    def on(day: date, start: int, end: int) -> Span:
        return Span(instant(day, start, context.zone), instant(day, end, context.zone))

    def oddness(start: int, end: int) -> int:
        span = on(listed[0], start, end)
        return by_day(start, end) + _CLOSED * (not context.is_open(span)) + _OVER * (span.end <= context.now)

    readings = [
        merge(on(day, *hours) for day in listed for hours in ranges)
        for ranges in settle(written or [WHOLE_DAY], oddness)
    ]
    if any(len(spans) > 1 for spans in readings):
        raise Misfit(RefusalCode.ONE_STRETCH)
    return [span for (span,) in readings if span.start < span.end]


@rule
def _take_from_now(cursor: Cursor, context: Context) -> list[Span] | None:
    """Only a length: `for 2 hours`, or `на неделю`, of which today is the first day."""
    length = take_duration(cursor)
    if not length or length % MINUTE or length > LONGEST_RUN * DAY or not cursor.is_done:
        return None
    if length % DAY:
        start = context.now.replace(second=0, microsecond=0)
        return [Span(start, start + length)]
    return [Span(instant(context.today, 0, context.zone), instant(context.today + length, 0, context.zone))]


def _take_hours(cursor: Cursor) -> list[Range]:
    found = []
    while written := _take_some_hours(cursor):
        found.append(written)
    return found


@rule
def _take_some_hours(cursor: Cursor) -> Range | None:
    cursor.skip(Word.COMMA, Word.DASH, Word.AND)
    if written := take_range(cursor) or _take_lasting(cursor) or take_open_range(cursor):
        return written
    hours = _PARTS.get(cursor.value(Word.PART) or 0)
    return Range(*(Clock(hour * 60, Form.NAMED) for hour in hours)) if hours else None


@rule
def _take_lasting(cursor: Cursor) -> Range | None:
    """`from 2 for an hour`."""
    start = take_clock(cursor) if cursor.take(Word.FROM, Word.AT) else None
    length = (take_duration(cursor) or timedelta()) // MINUTE
    if not start or not 0 < length < NOON:
        return None
    return Range(start, replace(start, minute=(start.minute + length) % MIDNIGHT))


@rule
def _take_across_days(cursor: Cursor, context: Context, calendar: Calendar) -> list[Span] | None:
    """`fri 18:00 - mon 9:00`."""
    cursor.take(Word.FROM)
    starts = _take_end(cursor, context, calendar)
    if not starts or not cursor.take(Word.TO):
        return None
    ends = _take_end(cursor, context, calendar, after=starts[0]) or []
    return [Span(start, end) for start in starts for end in ends if start < end] or None


def _take_end(
    cursor: Cursor, context: Context, calendar: Calendar, after: datetime | None = None
) -> list[datetime] | None:
    if cursor.take(Word.NOW):
        return [context.now.replace(second=0, microsecond=0)]
    day = take_day(cursor, calendar)
    if day and after and cursor.is_at(Word.WEEKDAY, ahead=-1) and instant(day + DAY, 0, context.zone) <= after:
        day += 7 * DAY
    cursor.skip(Word.COMMA, Word.FROM)
    clock = take_clock(cursor)
    if not day or not clock:
        return None
    day, minutes = _likely_minutes(day, clock, context)
    return [instant(day, minute, context.zone) for minute in minutes]
