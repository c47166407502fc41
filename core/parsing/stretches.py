"""Reads a stretch of time as staff type it: `tomorrow 2-4 pm`, `12-15 jan`, `fri 18:00 - mon 9:00`."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import partial

from core.errors import Refusal, RefusalCode
from core.parsing.clocks import MIDNIGHT, NOON, Clock, Form, take_clock
from core.parsing.days import LONGEST_RUN, Calendar, take_day, take_runs
from core.parsing.durations import take_duration
from core.parsing.grammar import Cursor, Doubt, Misfit, read, rule
from core.parsing.moments import WHEN_CLOSED, TimeContext, likely_minutes
from core.parsing.ranges import WHOLE_DAY, Range, by_day, settle, take_open_range, take_range
from core.parsing.vocabulary import Part, Word
from core.times.periods import Period
from core.times.spans import DAY, MINUTE, Span, days, instant, merge

_PARTS: dict[int, tuple[int, int]] = {Part.MORNING: (0, 12), Part.AFTERNOON: (12, 18), Part.EVENING: (18, 24)}
_WHEN_OVER = 2
"""How odd it is to name hours that have ended."""


def read_stretch(text: str, context: TimeContext) -> list[Span]:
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


def _take_stretch(cursor: Cursor, context: TimeContext, calendar: Calendar) -> list[Span] | None:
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
    listed = sorted({day for run in runs or [Period(context.today, context.today)] for day in days(*run)})

    def on(day: date, start: int, end: int) -> Span:
        return Span(instant(day, start, context.zone), instant(day, end, context.zone))

    def oddness(start: int, end: int) -> int:
        span = on(listed[0], start, end)
        return by_day(start, end) + WHEN_CLOSED * (not context.is_open(span)) + _WHEN_OVER * (span.end <= context.now)

    readings = [
        merge(on(day, *hours) for day in listed for hours in ranges)
        for ranges in settle(written or [WHOLE_DAY], oddness)
    ]
    if any(len(spans) > 1 for spans in readings):
        raise Misfit(RefusalCode.ONE_STRETCH)
    return [span for (span,) in readings if span.start < span.end]


@rule
def _take_from_now(cursor: Cursor, context: TimeContext) -> list[Span] | None:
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
def _take_across_days(cursor: Cursor, context: TimeContext, calendar: Calendar) -> list[Span] | None:
    """`fri 18:00 - mon 9:00`."""
    cursor.take(Word.FROM)
    starts = _take_end(cursor, context, calendar)
    if not starts or not cursor.take(Word.TO):
        return None
    ends = _take_end(cursor, context, calendar, after=starts[0]) or []
    return [Span(start, end) for start in starts for end in ends if start < end] or None


def _take_end(
    cursor: Cursor, context: TimeContext, calendar: Calendar, after: datetime | None = None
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
    day, minutes = likely_minutes(day, clock, context)
    return [instant(day, minute, context.zone) for minute in minutes]
