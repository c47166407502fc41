"""Reads lengths of time: `90 min`, `1h30`, `half an hour`, `полтора часа`, `2 months`."""

from datetime import timedelta
from fractions import Fraction

from core.errors import RefusalCode
from core.parsing.grammar import Cursor, Doubt, combinations, read, rule, says, take_number
from core.parsing.vocabulary import Unit, Word

Likely = tuple[timedelta, timedelta]
"""The least and the most that a field usually holds, which tells what a number without a unit may be."""

_LONGEST = 3660 * Unit.DAY
_MOST_WITHOUT_UNIT = {Unit.MINUTE: 50_000, Unit.HOUR: 72, Unit.DAY: 1000, Unit.WEEK: 8, Unit.MONTH: 12}


def read_duration(text: str, likely: Likely) -> list[timedelta]:
    if says(text, Word.NO):
        return [timedelta()]
    return sorted(read(text, lambda cursor: _take_any(cursor, likely, in_list=False), RefusalCode.BAD_DURATION))


def read_durations(text: str, likely: Likely) -> list[tuple[timedelta, ...]]:
    """A list, such as `2 days, 3 h` or `за день и за 2 часа`."""

    def take(cursor: Cursor) -> list[tuple[timedelta, ...]] | None:
        items = []
        while item := _take_any(cursor, likely, in_list=True):
            items.append(item)
            if not cursor.is_at(Word.DASH):
                cursor.skip(Word.TO, Word.COMMA, Word.AND, Word.STOP)
        return combinations(items) if items else None

    return [()] if says(text, Word.NO) else read(text, take, RefusalCode.BAD_DURATION)


@rule
def take_duration(cursor: Cursor, in_list: bool = False) -> timedelta | None:
    """Amounts of ever smaller units. In a list, a comma or an `and` begins the next item."""
    first = _take_part(cursor)
    if first is None:
        return None
    seconds, unit = first
    if in_list and seconds == unit == Unit.DAY:  # `за день за 2 часа` is not 26 hours
        return timedelta(days=1)
    while part := _take_smaller(cursor, unit, in_list):
        seconds, unit = seconds + part[0], part[1]
    return timedelta(seconds=round(seconds)) if seconds <= _LONGEST else None


@rule
def _take_any(cursor: Cursor, likely: Likely, in_list: bool) -> list[timedelta] | None:
    if cursor.peek().mark == ":":
        return _take_stopwatch(cursor)
    if (duration := take_duration(cursor, in_list)) is not None:
        return [duration]
    in_hours = cursor.peek().mark == "." and len(cursor.peek().figures[-1]) == 2
    amount = _take_amount(cursor, of_hours=in_hours)
    if amount is None:
        return None
    units = [
        unit for unit, most in _MOST_WITHOUT_UNIT.items() if amount <= most and (unit == Unit.HOUR or not in_hours)
    ]
    readings = [timedelta(seconds=int(amount * unit)) for unit in units if amount * unit % Unit.MINUTE == 0]
    below, above = [r for r in readings if r < likely[0]], [r for r in readings if r > likely[1]]
    return sorted(set(readings) - {*below, *above}) or below[-1:] or above[:1] or None


def _take_stopwatch(cursor: Cursor) -> list[timedelta] | None:
    """`1:30`, or `01:30:00`."""
    hours, *rest = cursor.pop().figures
    if len(hours) > 3 or len(rest) > 2 or any(len(part) != 2 or int(part) > 59 for part in rest):
        return None
    if cursor.peek().meanings.get(Word.UNIT) == Unit.HOUR:
        cursor.pop()
    return [timedelta(hours=int(hours), minutes=int(rest[0]), seconds=sum(map(int, rest[1:])))]


@rule
def _take_part(cursor: Cursor) -> tuple[Fraction, int] | None:
    """An amount and its unit, as seconds and the unit's seconds. `час` is one hour, but a lone `h` is nothing."""
    amount = _take_amount(cursor, of_hours=cursor.peek(1).meanings.get(Word.UNIT) == Unit.HOUR)
    if amount is None and len(cursor.peek().text) < 3:
        return None
    if amount and cursor.peek().is_glued:
        cursor.take(Word.DASH)
    is_inverted = amount is None and cursor.is_at(Word.ROUGHLY)
    if (unit := cursor.value(Word.UNIT)) is None:
        return None
    if is_inverted:
        amount = _take_amount(cursor, of_hours=False)
    if amount is None:
        amount = Fraction(1)
    return (amount + Fraction(cursor.take(Word.AND_A_HALF), 2)) * unit, unit


@rule
def _take_smaller(cursor: Cursor, larger: int, in_list: bool) -> tuple[Fraction, int] | None:
    if not in_list:
        cursor.skip(Word.COMMA, Word.AND)
    if part := _take_part(cursor):
        return part if part[1] < larger else None
    minutes = take_number(cursor) if larger == Unit.HOUR else None  # as in `1h30`
    return (Fraction(minutes * Unit.MINUTE), Unit.MINUTE) if minutes is not None and minutes < 60 else None


@rule
def _take_amount(cursor: Cursor, of_hours: bool) -> Fraction | None:
    if quarters := cursor.value(Word.QUARTERS):
        return Fraction(quarters, 4)
    if decimal := _take_decimal(cursor):
        whole, rest = decimal
        of_hours = of_hours or cursor.peek().meanings.get(Word.UNIT) == Unit.HOUR
        if of_hours and len(rest) == 2 and 0 < int(rest) < 60 and cursor.either(Doubt.POINT_PARTS_MINUTES):
            return int(whole) + Fraction(int(rest), 60)
        return Fraction(f"{whole}.{rest}")
    number = take_number(cursor)
    if cursor.peek().text in ("1/4", "1/2", "3/4"):  # not in the vocabulary, since they are also dates
        return (number or 0) + Fraction(cursor.pop().text)
    return None if number is None else number + Fraction(cursor.take(Word.AND_A_HALF), 2)


@rule
def _take_decimal(cursor: Cursor) -> tuple[str, ...] | None:
    """The digits before and after a point, or a comma that has no space around it."""
    first = cursor.pop()
    figures = first.figures
    if len(figures) == 1 and cursor.is_at(Word.COMMA) and cursor.peek().is_glued and cursor.peek(1).is_glued:
        figures += cursor.peek(1).figures
        cursor.at += 2
        if int(figures[-1]) % 5 or (len(figures[0]) > 1 and figures[-1] != "5"):  # `1,2` and `24,10` are lists
            return None
    elif first.mark != ".":
        return None
    return figures if len(figures) == 2 and len(figures[1]) < 3 else None
