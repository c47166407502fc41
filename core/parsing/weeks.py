"""Reads what repeats each week: opening hours with their breaks and exceptions, and a class's timetable."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Generic, TypeVar

from core.errors import RefusalCode
from core.parsing.clocks import MIDNIGHT, Clock, at_night, take_clock
from core.parsing.grammar import (
    SEPARATORS,
    Cursor,
    Misfit,
    Until,
    combinations,
    likeliest,
    never,
    read,
    rule,
    take_list,
)
from core.parsing.ranges import (
    DAY_START,
    WHOLE_DAY,
    Range,
    counts_to_24,
    for_opening,
    meanings,
    settle,
    take_open_range,
    take_range,
)
from core.parsing.tokens import tokenize
from core.parsing.vocabulary import GROUPS, Word
from core.times.hours import Ranges, Week

T = TypeVar("T")
U = TypeVar("U")

Weekdays = frozenset[int]
Timetable = tuple[tuple[int, ...], ...]
TakeTimes = Callable[[Cursor, Until], tuple[T, ...] | None]
"""A rule for what a day has, which ends early where another rule matches. Nothing at all means closed."""

_EVERY_DAY = frozenset(range(7))
_USUAL_DAYS = (frozenset(range(5)), frozenset(range(6)), _EVERY_DAY)


@dataclass(frozen=True)
class _Entry(Generic[T]):
    days: Weekdays | None
    """Unset for times that name no days."""
    times: tuple[T, ...]
    breaks: tuple[Range, ...] = ()


def read_week(text: str) -> list[Week]:
    """`mon-fri 9-6, lunch 1-2, sat 10-14`, `с 10 до 20 без выходных`, or the lines that a map shows."""
    return read(text, _take_week, RefusalCode.BAD_WEEK)


def read_timetable(text: str, opening: Week) -> list[Timetable]:
    """`tue 17:00; thu 10, 5 pm`. A bare hour is read by the opening hours."""

    def oddness(minute: int) -> int:
        is_open = any(start <= minute < end for hours in opening for start, end in hours)
        return at_night(minute) + 3 * (not is_open)

    def starts(entry: _Entry[Clock]) -> list[tuple[int, ...]]:
        each = (likeliest((oddness(minute), minute) for minute in clock.alone) for clock in entry.times)
        return [tuple(sorted(set(minutes))) for minutes in combinations(each)]

    def take(cursor: Cursor) -> list[Timetable] | None:
        entries: list[_Entry[Clock]] = []
        while entry := _take_entry(cursor, _take_starts, is_first=not entries):
            entries.append(entry)
            cursor.skip(*SEPARATORS)
        return [week for week in _spread(entries, starts, _add_starts) if any(week)]

    return read(text, take, RefusalCode.BAD_TIMETABLE)


def read_open_ended(text: str) -> list[Week]:
    """Hours that reach to an end of the day: `after 6 pm`, `mon-fri until noon`. With no days, they are daily."""

    def take(cursor: Cursor) -> list[Week] | None:
        days = _take_days(cursor)
        cursor.skip(Word.COMMA, Word.DASH)
        if not (part := take_open_range(cursor)):
            return None
        days = days or _take_days(cursor) or _EVERY_DAY
        readings = product(part.start.alone, (minute or MIDNIGHT for minute in part.end.alone))
        likely = likeliest((at_night(start or end), (start, end)) for start, end in readings if end - start < MIDNIGHT)
        return [tuple((hours,) if day in days else () for day in range(7)) for hours in likely]

    return read(text, take, RefusalCode.BAD_WEEK)


def without_long_ranges(weeks: list[Week]) -> list[Week]:
    """As opening hours, `10-11` may run until 23:00. As a part of the day, it is an hour."""
    return [week for week in weeks if all(end - start <= 12 * 60 for day in week for start, end in day)] or weeks


def names_days(text: str) -> bool:
    """Whether it has a weekday in it, or a word for several."""
    return any(token.meanings.keys() & {Word.WEEKDAY, Word.WEEKDAYS} for token in tokenize(text))


def _take_week(cursor: Cursor) -> list[Week] | None:
    entries: list[_Entry[Range]] = []
    unbroken = 0
    while True:
        is_apart = cursor.skip(*SEPARATORS)
        if entries and (lunch := _take_break(cursor)):
            # A break in a clause of its own is for all the days since the last one.
            for at in range(min(unbroken, len(entries) - 1) if is_apart else len(entries) - 1, len(entries)):
                entries[at] = replace(entries[at], breaks=(*entries[at].breaks[-3:], lunch))
            unbroken = len(entries)
        elif entry := _take_entry(cursor, _take_hours, is_first=not entries) or _take_shorter(cursor, entries):
            entries.append(entry)
        elif len(entries) == 1 and entries[0].days is None and (days := _take_days(cursor)):
            entries[0] = replace(entries[0], days=days)  # `10-20, lunch 13-14, daily`
        else:
            break
    in_24 = counts_to_24([written for entry in entries for written in entry.times])
    hours = partial(_hours, in_24=in_24)
    broken = [entry for entry in entries if entry.breaks]
    if broken and all(hours(entry) == hours(replace(entry, breaks=())) for entry in broken):
        return None  # a break that falls in nobody's hours has been misread
    if len(entries) == 1 and entries[0].days is None and entries[0].times != (WHOLE_DAY,):
        return [week for days in _USUAL_DAYS for week in _spread([replace(entries[0], days=days)], hours, _replace)]
    return [week for week in _spread(entries, hours, _replace) if any(week)]


@rule
def _take_shorter(cursor: Cursor, entries: Sequence[_Entry[Range]]) -> _Entry[Range] | None:
    """`sat until 3`, which opens when the first days do."""
    days, part = _take_days(cursor), take_open_range(cursor)
    if not (days and part and entries and entries[0].times):
        return None
    usual = entries[0].times
    hours = part._replace(start=usual[0].start) if part.start is DAY_START else part._replace(end=usual[-1].end)
    return _Entry(days, (hours,))


def _hours(entry: _Entry[Range], in_24: bool) -> list[Ranges]:
    readings = settle(entry.times, for_opening, in_24)
    for lunch in entry.breaks:
        readings = [_without(day, lunch) for day in readings]
    return readings


def _without(day: Ranges, lunch: Range) -> Ranges:
    """A day's hours less a break, if some reading of the break lies inside them."""
    for _, (start, end) in sorted(meanings(lunch), key=lambda meaning: (meaning[0], abs(meaning[1][0] - 13 * 60))):
        for at, (opens, closes) in enumerate(day):
            if opens < start and end < closes:
                return (*day[:at], (opens, start), (end, closes), *day[at + 1 :])
    return day


def _spread(
    entries: Sequence[_Entry[T]],
    readings_of: Callable[[_Entry[T]], list[tuple[U, ...]]],
    lay: Callable[[dict[int, _Entry[T]], _Entry[T]], None],
) -> list[tuple[tuple[U, ...], ...]]:
    """Each way to fill the week. Days whose times are written alike are read alike."""
    by_day: dict[int, _Entry[T]] = {}
    for entry in sorted(entries, key=lambda entry: -len(entry.days or _EVERY_DAY)):
        lay(by_day, entry)
    written = {day: replace(entry, days=None) for day, entry in by_day.items()}
    different = list(dict.fromkeys(written.values()))
    choices = (dict(zip(different, each, strict=True)) for each in combinations(map(readings_of, different)))
    return [tuple(choice[written[day]] if day in written else () for day in range(7)) for choice in choices]


def _replace(by_day: dict[int, _Entry[T]], entry: _Entry[T]) -> None:
    """`mon-sat 9-18, sat 10-14`: what is said of some of the days stands over what is said of them all."""
    days = entry.days or _EVERY_DAY
    for day in days:
        earlier = by_day.get(day)
        if earlier is None or days < (earlier.days or _EVERY_DAY):
            by_day[day] = entry
        elif earlier.days == entry.days and earlier.times and entry.times:  # `mon 9-12, mon 14-18`
            by_day[day] = replace(earlier, times=earlier.times + entry.times, breaks=entry.breaks)
        else:
            raise Misfit(RefusalCode.REPEATED_DAY)


def _add_starts(by_day: dict[int, _Entry[T]], entry: _Entry[T]) -> None:
    """`mon-fri 10:00, wed 18:00`: Wednesday has both."""
    for day in entry.days or _EVERY_DAY:
        earlier = by_day[day].times if day in by_day and entry.times else ()
        by_day[day] = replace(entry, times=tuple(dict.fromkeys(earlier + entry.times)))


@rule
def _take_entry(cursor: Cursor, take_times: TakeTimes[T], is_first: bool) -> _Entry[T] | None:
    """Days and their times, in either order. Only the first entry may leave its days out."""
    if not is_first and cursor.take(Word.EXCEPT):
        days = _take_days(cursor)
        return _Entry(days, take_times(cursor, never) or ()) if days else None
    if entry := _take_days_first(cursor, take_times):
        return entry
    times = take_times(cursor, never)
    if times is None:
        return None
    days = _take_days_after(cursor, take_times)
    return _Entry(days, times) if days or (is_first and times) else None


@rule
def _take_days_first(cursor: Cursor, take_times: TakeTimes[T]) -> _Entry[T] | None:
    def times_first(cursor: Cursor) -> bool:
        return take_times(cursor, _always) is not None and _take_days_after(cursor, take_times, False) is not None

    days = _take_days(cursor)
    cursor.skip(Word.DASH, Word.COMMA, Word.STOP)
    times = take_times(cursor, times_first) if days else None
    return None if times is None else _Entry(days, times)


@rule
def _take_days_after(cursor: Cursor, take_times: TakeTimes[T], may_be_apart: bool = True) -> Weekdays | None:
    """The days that follow their times, but not those that begin the next entry."""

    def next_entry(cursor: Cursor) -> bool:
        """Days, and times that have no other days after them."""
        if not _take_days(cursor):
            return False
        cursor.skip(Word.DASH)
        return take_times(cursor, _always) is not None and not _take_days(cursor)

    is_apart = may_be_apart and cursor.skip(Word.COMMA, Word.STOP)
    cursor.skip(Word.DASH)
    if not cursor.sees(next_entry):
        return _take_days(cursor)
    days = None if is_apart or not may_be_apart else _take_days(cursor, links=(Word.AND,))
    return days if cursor.is_at(Word.COMMA) else None


@rule
def _take_days(cursor: Cursor, links: tuple[Word, ...] = (Word.COMMA, Word.AND)) -> Weekdays | None:
    """`mon-wed, fri`, `сб и вс`, `daily except sunday`."""
    days = frozenset(_each_day(cursor, links))
    start = cursor.at
    cursor.skip(Word.COMMA)
    if days and cursor.take(Word.EXCEPT) and (left_out := frozenset(_each_day(cursor, links))):
        return days - left_out or None
    cursor.at = start
    return days or None


def _each_day(cursor: Cursor, links: tuple[Word, ...]) -> Iterator[int]:
    run = _take_run(cursor)
    for _ in range(14):
        if not run:
            break
        yield from run
        end = cursor.at
        # After other days and no comma, `выходные` says that those are closed.
        is_listed = cursor.skip(*links) or not cursor.is_at(Word.CLOSED)
        if not (run := _take_run(cursor) if is_listed else None):
            cursor.at = end


@rule
def _take_run(cursor: Cursor) -> list[int] | None:
    cursor.skip(Word.AT, Word.FROM)
    if (group := cursor.value(Word.WEEKDAYS)) is not None:
        is_heading = cursor.is_at(Word.CLOSED, ahead=-1) and cursor.sees(_take_run_after_dash)  # `выходные: сб, вс`
        return None if is_heading else list(GROUPS[group])
    if (first := cursor.value(Word.WEEKDAY)) is None:
        return None
    last = first
    if cursor.is_at(Word.TO) and cursor.is_at(Word.WEEKDAY, ahead=1):
        cursor.pop()
        last = cursor.pop().meanings[Word.WEEKDAY]
    return [(first + n) % 7 for n in range((last - first) % 7 + 1)]


def _take_run_after_dash(cursor: Cursor) -> bool:
    cursor.skip(Word.DASH, Word.AT)
    return cursor.take(Word.WEEKDAY)


def _take_hours(cursor: Cursor, until: Until) -> tuple[Range, ...] | None:
    if cursor.take(Word.CLOSED):
        return ()
    return take_list(cursor, take_range, lambda cursor: cursor.sees(_take_break) or until(cursor)) or None


def _take_starts(cursor: Cursor, until: Until) -> tuple[Clock, ...] | None:
    return take_list(cursor, take_clock, until) or None


@rule
def _take_break(cursor: Cursor) -> Range | None:
    """`lunch 1-2`, `closed for lunch from 1 to 2`, `13-14 обед`."""
    cursor.take(Word.EXCEPT)
    if cursor.skip(Word.BREAK) or (not cursor.is_at(Word.WEEKDAYS) and cursor.take(Word.CLOSED)):
        return _take_break_hours(cursor)
    lunch = take_range(cursor)
    cursor.skip(Word.DASH)
    return lunch if cursor.skip(Word.BREAK) and not cursor.sees(_take_break_hours) else None


def _take_break_hours(cursor: Cursor) -> Range | None:
    cursor.skip(Word.DASH)
    return take_range(cursor)


def _always(_: Cursor) -> bool:
    return True
