"""Opening hours on the wall clock: how a studio file writes them, and which real time they mean on a given day.

The spellings here are a stored format, and never change their meaning. What people type is read in `core.parsing`.
"""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TypeVar
from zoneinfo import ZoneInfo

from core.errors import Refusal, RefusalCode
from core.times.spans import DAY, Span, instant

T = TypeVar("T")

Ranges = tuple[tuple[int, int], ...]
"""One day's hours, as minutes from its midnight. An overnight range ends past 1440."""

Week = tuple[Ranges, ...]
"""Seven days, Monday first."""

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
A_MONDAY = date(2024, 1, 1)
"""For writing a weekday or a time of day, where a date is needed and any week will do."""
_SPELLINGS = (
    "mon monday пн пон понедельник",
    "tue tues tuesday вт вторник",
    "wed wednesday ср среда",
    "thu thur thurs thursday чт четверг",
    "fri friday пт пятница",
    "sat saturday сб суббота",
    "sun sunday вс воскресенье",
)
_WEEKDAY = {word: number for number, words in enumerate(_SPELLINGS) for word in words.split()}
_GROUPS = {"daily": "mon-sun", "weekdays": "mon-fri", "weekends": "sat-sun"}
_GROUPS |= {"ежедневно": "mon-sun", "будни": "mon-fri", "выходные": "sat-sun"}
_CLOSED = {"", "closed", "off", "выходной", "закрыто"}
_CLOCK = r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? ?([ap]m)?"


def tidy(text: str) -> str:
    """Lower case, single spaces, and every kind of dash as a bare hyphen."""
    return re.sub(r" ?(?:[-‐‑–—−]| to | до ) ?", "-", " ".join(text.lower().split()))


def read_clock(text: str) -> int:
    """Read `9`, `9:30`, `9.30` or `9:30 pm` as minutes from midnight."""
    match = re.fullmatch(_CLOCK, tidy(text))
    if match:
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "pm")) * 60 + minute
        if not half and hour * 60 + minute <= 1440:
            return hour * 60 + minute
    raise Refusal(RefusalCode.BAD_HOURS, text=text)


def read_ranges(text: str) -> Ranges:
    """Read `09:00-13:00, 14:00-18:00` or `closed`."""
    if tidy(text) in _CLOSED:
        return ()
    ranges = sorted(_read_range(part.strip()) for part in re.split(r"[,;]", tidy(text)) if part.strip())
    if any(later[0] < earlier[1] for earlier, later in pairwise(ranges)):
        raise Refusal(RefusalCode.OVERLAPPING_HOURS, text=text)
    return tuple(ranges)


def _read_range(text: str) -> tuple[int, int]:
    opens, _, closes = text.partition("-")
    try:
        start, end = read_clock(opens), read_clock(closes)
    except Refusal:
        raise Refusal(RefusalCode.BAD_HOURS, text=text) from None
    if start == 1440 or (start == end and start):
        raise Refusal(RefusalCode.BAD_HOURS, text=text)
    # "9-5" is an office day to most people, and twenty hours to a computer. "09:00-05:00" says which.
    if 0 < end < start < 13 * 60 and not closes.startswith("0") and not closes.endswith("m"):
        raise Refusal(RefusalCode.AMBIGUOUS_HOURS, text=text, day=write_ranges(((start, end + 720),)))
    return start, end if end > start else end + 1440


def write_clock(minute: int) -> str:
    return "24:00" if minute == 1440 else f"{minute // 60 % 24:02}:{minute % 60:02}"


def write_ranges(ranges: Ranges) -> str:
    return ", ".join(f"{write_clock(start)}-{write_clock(end)}" for start, end in ranges) or "closed"


def read_weekdays(text: str) -> list[int]:
    """Read `mon`, `mon-fri`, `fri-mon` or `mon, wed`."""
    found: list[int] = []
    for part in re.split(r"[ ,]+", tidy(text)):
        ends = [_WEEKDAY.get(word.rstrip(".")) for word in _GROUPS.get(part, part).split("-")]
        first, last = ends[0], ends[-1]
        if first is None or last is None or len(ends) > 2:
            raise Refusal(RefusalCode.BAD_DAYS, text=text)
        found += [(first + n) % 7 for n in range((last - first) % 7 + 1)]
    return found


def spread_over_week(table: Mapping[str, tuple[T, ...]]) -> tuple[tuple[T, ...], ...]:
    """Turn `{"mon-fri": x}` into seven days. A day that is not named is empty."""
    week: dict[int, tuple[T, ...]] = {}
    for weekdays, value in table.items():
        for weekday in read_weekdays(weekdays):
            if weekday in week:
                raise Refusal(RefusalCode.REPEATED_DAY, text=WEEKDAYS[weekday])
            week[weekday] = value
    return tuple(week.get(weekday, ()) for weekday in range(7))


def runs(week: tuple[tuple[T, ...], ...]) -> list[tuple[int, int, tuple[T, ...]]]:
    """The first and last weekday of each run of like days, and what they share. Empty days are left out."""
    groups = ((value, list(run)) for value, run in groupby(range(7), key=week.__getitem__))
    return [(run[0], run[-1], value) for value, run in groups if value]


def write_week(week: tuple[tuple[T, ...], ...], write: Callable[[tuple[T, ...]], str]) -> dict[str, str]:
    return {
        WEEKDAYS[first] + (f"-{WEEKDAYS[last]}" if last > first else ""): write(value)
        for first, last, value in runs(week)
    }


@lru_cache(maxsize=8192)
def on_day(ranges: Ranges, day: date, zone: ZoneInfo) -> tuple[Span, ...]:
    """The real time that these hours mean when they open on `day`."""
    spans = (Span(instant(day, start, zone), instant(day, end, zone)) for start, end in ranges)
    return tuple(span for span in spans if span.start < span.end)


def is_in_hours(moment: datetime, ranges: Ranges, zone: ZoneInfo) -> bool:
    """Whether `moment` falls in hours that repeat every day."""
    today = moment.astimezone(zone).date()
    return any(span.start <= moment < span.end for day in (today - DAY, today) for span in on_day(ranges, day, zone))


def add_waking_time(moment: datetime, duration: timedelta, quiet: Ranges, zone: ZoneInfo) -> datetime:
    """When `duration` will have passed, on a clock that stands still in the quiet hours of every day."""
    day = moment.astimezone(zone).date() - DAY
    while quiet and instant(day, 0, zone) < moment + duration:
        for pause in on_day(quiet, day, zone):
            if pause.end > moment and pause.start < moment + duration:
                duration -= max(pause.start - moment, timedelta())
                moment = pause.end
        day += DAY
    return moment + duration


def shifted(week: Week, minutes: int) -> Week:
    """A week's ranges as they read on a clock that is so many minutes ahead."""
    moved: list[list[tuple[int, int]]] = [[] for _ in week]
    for day, ranges in enumerate(week):
        for start, end in ranges:
            later, begins = divmod(start + minutes, 1440)
            moved[(day + later) % 7].append((begins, begins + end - start))
    return tuple(map(tuple, moved))
