"""Reads the fields that hold dates: a day to look at, days off with their hours, and a rota."""

from datetime import date
from itertools import chain, product

from core.errors import RefusalCode
from core.parsing.clocks import MIDNIGHT
from core.parsing.days import Calendar, take_day, take_run, take_runs
from core.parsing.grammar import SEPARATORS, Cursor, combinations, likeliest, read, rule, take_list, take_number
from core.parsing.ranges import WHOLE_DAY, by_day, for_opening, settle, take_open_range, take_range
from core.parsing.vocabulary import Unit, Word
from core.times.hours import Ranges, Week
from core.times.periods import Period
from core.times.rota import Rota
from core.times.spans import days

_HALF_A_YEAR = 182

Dates = dict[date, Ranges]


def read_day(text: str, today: date, country: str | None) -> list[date]:
    """A day to look at, which may be past. Without a year, the nearest such day is meant."""
    calendar = Calendar(today, country, _HALF_A_YEAR)

    def take(cursor: Cursor) -> list[date] | None:
        run = take_run(cursor, calendar)
        day = run.first if run else take_day(cursor, calendar, may_be_bare=True)
        return [day] if day else None

    return read(text, take, RefusalCode.BAD_DAY)


def read_dates(text: str, today: date, country: str | None, usual: Week) -> list[Dates]:
    """Days that are closed, or have the hours written after them. `until 3` moves an end of the `usual` hours."""
    calendar = Calendar(today, country)

    def take(cursor: Cursor) -> list[Dates] | None:
        entries = []
        while entry := _take_entry(cursor, calendar, usual):
            entries.append(entry)
            cursor.skip(*SEPARATORS)
        if not entries:
            return None
        return [{day: hours for entry in each for day, hours in entry.items()} for each in combinations(entries)]

    return read(text, take, RefusalCode.BAD_DAYS_OFF)


def read_rota(text: str, today: date, country: str | None) -> list[Rota]:
    """`2/2 from 4 jan`, `2 on 2 off starting tomorrow`, `сутки через трое с понедельника`."""
    calendar = Calendar(today, country, _HALF_A_YEAR)

    def take(cursor: Cursor) -> list[Rota] | None:
        turns = _take_turns(cursor)
        cursor.skip(Word.FROM)
        start = take_day(cursor, calendar, may_be_bare=True)
        if not start or len(turns) not in (2, 4, 6, 8) or not all(0 < turn < 100 for turn in turns):
            return None
        return [Rota(tuple(turns), start)]

    return read(text, take, RefusalCode.BAD_ROTA)


@rule
def _take_entry(cursor: Cursor, calendar: Calendar, usual: Week) -> list[Dates] | None:
    """The readings of some days and their hours."""
    is_closed = cursor.skip(Word.CLOSED)
    if is_closed:
        cursor.skip(Word.DASH)
    runs = take_runs(cursor, calendar)
    if not runs or any(run.last < calendar.today for run in runs):
        return None
    listed = list(dict.fromkeys(chain.from_iterable(days(max(first, calendar.today), last) for first, last in runs)))
    readings = _take_hours(cursor, calendar, listed, usual, is_closed)
    return [dict.fromkeys(listed, ())] if readings is None else readings


@rule
def _take_hours(
    cursor: Cursor, calendar: Calendar, listed: list[date], usual: Week, is_closed: bool
) -> list[Dates] | None:
    def next_entry(cursor: Cursor) -> Period | None:
        return take_run(cursor, calendar)

    cursor.skip(Word.COMMA, Word.DASH)
    if cursor.skip(Word.CLOSED) or is_closed:
        cursor.take(Word.ALL_DAY)
        return [dict.fromkeys(listed, ())]
    if written := take_list(cursor, take_range, until=next_entry):
        if written == (WHOLE_DAY,) and cursor.is_at(Word.ALL_DAY, ahead=-1):  # off, or open?
            return [dict.fromkeys(listed, hours) for hours in ((), ((0, MIDNIGHT),))]
        return [dict.fromkeys(listed, hours) for hours in settle(written, for_opening)]
    if cursor.sees(next_entry) or not (part := take_open_range(cursor)):
        return None
    readings = []
    for start, end in product(part.start.alone, (minute or MIDNIGHT for minute in part.end.alone)):
        week = [_moved(hours, start, end) for hours in usual]
        readings.append((by_day(start, end), {day: week[day.weekday()] for day in listed}))
    return likeliest((oddness, dates) for oddness, dates in readings if all(dates.values()))


def _moved(hours: Ranges, start: int, end: int) -> Ranges:
    """A day's hours when it opens at `start` or, with no start, closes at `end`. Its breaks stay."""
    if not hours:
        return ()
    if start:
        moved = [(max(opens, start), closes) for opens, closes in ((start, hours[0][1]), *hours[1:])]
    else:
        moved = [(opens, min(closes, end)) for opens, closes in (*hours[:-1], (hours[-1][0], end))]
    return tuple((opens, closes) for opens, closes in moved if opens < closes)


def _take_turns(cursor: Cursor) -> list[int]:
    if cursor.peek().mark == "/":
        turns = list(map(int, cursor.pop().figures))
        cursor.skip(Word.COMMA)
        return turns
    turns = []
    while turn := _take_turn(cursor):
        turns.append(turn)
    return turns


@rule
def _take_turn(cursor: Cursor) -> int | None:
    """`2`, `2 days on` or `week off`, and what parts it from the next."""
    number, unit = take_number(cursor), None
    if not cursor.is_at(Word.FROM):  # `с` is also a second
        unit = cursor.value(Word.UNIT)
    if (
        (number, unit) == (None, None)
        or unit not in (None, Unit.DAY, Unit.WEEK)
        or cursor.is_at(Word.MONTH, Word.ORDINAL)
    ):
        return None
    cursor.skip(Word.CLOSED, Word.IN, Word.COMMA, Word.AND, Word.DASH)
    if cursor.peek().text in ("x", "х"):
        cursor.pop()
    return (1 if number is None else number) * (unit or Unit.DAY) // Unit.DAY
