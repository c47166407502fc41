"""Reads a moment as staff type it: `2:30`, `пятница 18:30`, `in 20 minutes`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from core.errors import Refusal, RefusalCode
from core.parsing.clocks import MIDNIGHT, Clock, at_night, take_clock
from core.parsing.days import Calendar, take_day
from core.parsing.durations import take_duration
from core.parsing.grammar import Cursor, Doubt, likeliest, read, rule
from core.parsing.vocabulary import Word
from core.times.spans import DAY, MINUTE, Span, instant, is_repeated, to_utc

_OFFSET = re.compile(r"UTC([+-][01][0-9]:[0-5][0-9])\s*$", re.IGNORECASE)
WHEN_CLOSED = 3
"""How odd it is to name a time at which nobody works."""
_JUST_NOW = timedelta(hours=3)
"""A visit that began this recently may well be entered after the fact."""
_DAYS_BACK = 31
"""A date this recent is the past one, and not next year's."""


@dataclass(frozen=True)
class TimeContext:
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


def read_moment(text: str, context: TimeContext, day: date) -> list[datetime]:
    """A time alone is on `day`. It may be past or closed, if nothing likelier can be meant."""
    plain, offset = _split_offset(text)

    def readings(calendar: Calendar) -> list[datetime]:
        return read(plain, lambda cursor: _take_moment(cursor, context, calendar, day, offset), RefusalCode.BAD_TIME)

    calendar = Calendar(context.today, context.country, _DAYS_BACK)
    found = readings(calendar)
    if max(found) < context.now - MINUTE:  # `friday 10:00`, typed on a Friday afternoon
        found += readings(replace(calendar, skips_today=True))
    for on_screen in _around(calendar, day):
        found += readings(on_screen)
    return sorted(set(found))


def _around(calendar: Calendar, shown: date) -> list[Calendar]:
    return [replace(calendar, weekdays_from=first) for first in weeks_around(shown, calendar.today)]


def weeks_around(day: date, today: date) -> set[date]:
    """Where else weekdays may count from: one may be that of the week in question, or the nearest to its day."""
    return {first for first in (day - day.weekday() * DAY, day - 3 * DAY) if first > today}


def read_day_alone(text: str, context: TimeContext, shown: date | None = None) -> list[date]:
    """A day that was typed where a moment was asked for, so that its time is still to come."""

    def take(calendar: Calendar, cursor: Cursor) -> list[date] | None:
        day = take_day(cursor, calendar)
        return [day] if day else None

    nearest = Calendar(context.today, context.country, _DAYS_BACK)
    calendars = (nearest, *_around(nearest, shown or context.today))
    return sorted({day for each in calendars for day in read(text, partial(take, each), RefusalCode.BAD_TIME)})


def is_day_or_time(text: str, context: TimeContext) -> bool:
    """Whether all of it reads as one, with a digit: `26 jan` does, and `May` may be a name."""
    if not any(character.isdigit() for character in text):
        return False
    with suppress(Refusal):
        return bool(read_day_alone(text, context))
    with suppress(Refusal):
        return bool(read_moment(text, context, context.today))
    return False


def _split_offset(text: str) -> tuple[str, str]:
    """Take `01:30 UTC+01:00` apart. An offset tells which is meant of two times that the clocks go back over."""
    found = _OFFSET.search(text)
    return (text[: found.start()], found[1]) if found else (text, "")


def write_time(local: datetime, *, offset: bool) -> str:
    return f"{local:%H:%M}" + (f" UTC{local.isoformat()[-6:]}" if offset else "")


def _take_moment(
    cursor: Cursor, context: TimeContext, calendar: Calendar, day: date, offset: str
) -> list[datetime] | None:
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
    day, minutes = likely_minutes(named or day, clock, context)
    return [moment for minute in minutes for moment in _instants(day, minute, context.zone, offset)]


def likely_minutes(day: date, clock: Clock, context: TimeContext) -> tuple[date, list[int]]:
    """Which half of the day is meant. Midnight is the one that ends the day."""
    if clock.minute == MIDNIGHT:
        return day + DAY, [0]

    def oddness(minute: int) -> int:
        moment = instant(day, minute, context.zone)
        return at_night(minute) + WHEN_CLOSED * (not context.is_open_at(moment)) + (moment < context.now - _JUST_NOW)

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
