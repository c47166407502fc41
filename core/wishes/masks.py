"""Sets of days and of minutes as the bits of a number, so that `or`, `and` and `except` are one operation each.

Bit 0 is today in a set of days, and midnight in a set of minutes.
"""

import re
from collections.abc import Iterable
from datetime import date

from core.parsing.clocks import MIDNIGHT
from core.times.periods import Period
from core.times.spans import DAY
from core.wishes.wish import NO_LAST_DAY, When, Window

REACH = 7 * 110
"""In days, which is past the longest horizon."""


def between(start: int, end: int) -> int:
    """From `start` to just before `end`."""
    start = max(start, 0)
    return (1 << max(end, start)) - (1 << start)


ALL_DAYS, ALL_MINUTES = between(0, REACH), between(0, MIDNIGHT)
_WEEKLY = sum(1 << day for day in range(0, REACH, 7))


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


def of_days(today: date, first: date, last: date) -> int:
    return between(min((first - today).days, REACH), min((last - today).days + 1, REACH))


def of_weekdays(today: date, weekdays: Iterable[int]) -> int:
    return union(_WEEKLY << (weekday - today.weekday()) % 7 for weekday in weekdays)


def weekdays_in(today: date, days: int) -> list[int]:
    return [weekday for weekday in range(7) if days & of_weekdays(today, [weekday])]


def to_when(today: date, days: int, minutes: int) -> When:
    """Days that go on to the end of `REACH` have no end, and keep to the weekdays of their last week."""
    weekdays = weekdays_in(today, days & between(REACH - 7, REACH))
    if weekdays and not days & ~of_weekdays(today, weekdays):
        lacking = of_weekdays(today, weekdays) & ~days
        first = _runs(days)[0][0] if lacking else 0
        days = between(first, REACH) & ~lacking
    else:
        weekdays = []
    periods = [Period(today + a * DAY, NO_LAST_DAY if b == REACH else today + (b - 1) * DAY) for a, b in _runs(days)]
    windows = [Window(*run) for run in _runs(minutes) if minutes != ALL_MINUTES]
    if len(weekdays) == 7:
        weekdays = []
    if days == ALL_DAYS and (weekdays or windows):
        periods = []
    return When(days=tuple(periods), weekdays=tuple(weekdays), windows=tuple(windows))


def _runs(mask: int) -> list[tuple[int, int]]:
    return [run.span() for run in re.finditer("1+", f"{mask:b}"[::-1])]
