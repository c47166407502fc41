"""Reads days, and runs and lists of them: `25 dec`, `next friday`, `через 3 недели`, `1, 7-9 jan`."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from babel import Locale, UnknownLocaleError

from core.parsing.durations import take_duration
from core.parsing.grammar import Cursor, Doubt, rule
from core.parsing.vocabulary import GROUPS, WEEKEND, Part, Unit, Word
from core.times.periods import Period
from core.times.spans import DAY

LONGEST_RUN = 200
"""In days. It also catches a run typed backwards."""

_YEARS_AROUND = 5


@dataclass(frozen=True)
class Calendar:
    """What typed days are counted from."""

    today: date
    country: str | None
    days_back: int = 0
    """A date without a year is the first such day since this many days ago."""
    skips_today: bool = False
    """The name of today's weekday means a week from today."""
    weekdays_from: date | None = None
    """A weekday alone is the first such day since this one, and not since today."""


@dataclass(frozen=True)
class Day:
    """A day as it is written, with whatever was left out unset."""

    number: int | None = None
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    is_bare: bool = False
    """Only a number, which could as well be an hour."""
    follows_month: bool = False
    """`jan 5`, not `5 jan`."""


@cache
def locale_of(country: str | None) -> Locale | None:
    """That of the country's main language."""
    try:
        return Locale.parse(f"und_{country}") if country else None
    except (UnknownLocaleError, ValueError):
        return None


@cache
def order_in(country: str | None) -> str | None:
    """How the country writes a date in figures, such as `dmy`."""
    locale = locale_of(country)
    return "".join(dict.fromkeys(re.findall("[dmy]", locale.date_formats["short"].pattern.lower()))) if locale else None


@rule
def take_day(cursor: Cursor, calendar: Calendar, may_be_bare: bool = False) -> date | None:
    day = _take_day(cursor, calendar)
    if day is None or (day.is_bare and not may_be_bare):
        return None
    run = _place(cursor, calendar, day, day)
    return run.first if run else None


@rule
def take_run(cursor: Cursor, calendar: Calendar) -> Period | None:
    """A day, or the days from one to another."""
    ends = _take_ends(cursor, calendar)
    return _place(cursor, calendar, *ends) if ends and not ends[0].is_bare else None


@rule
def take_runs(cursor: Cursor, calendar: Calendar) -> list[Period] | None:
    """A list, in which one month may serve several days: `1, 7, 8 jan` or `jan 1, 7, 8`."""
    listed: list[tuple[Day, Day]] = []
    while ends := _take_next(cursor, calendar, listed[-1][1] if listed else None):
        listed.append(ends)
    named = Day()
    for at, (first, last) in reversed(list(enumerate(listed))):
        if not first.is_bare:
            named = Day() if first.follows_month else first
        elif named.month and not first.follows_month:
            listed[at] = _in_month(first, named), _in_month(last, named)
    if any(first.is_bare and not first.month for first, _ in listed):
        return None
    runs = []
    for first, last in dict.fromkeys(listed):
        if not (run := _place(cursor, calendar, first, last)):
            return None
        runs.append(run)
    return runs or None


@rule
def _take_next(cursor: Cursor, calendar: Calendar, before: Day | None) -> tuple[Day, Day] | None:
    if before and not cursor.skip(Word.COMMA, Word.AND):
        return None
    ends = _take_ends(cursor, calendar)
    if not ends or not before or not before.month or not ends[0].is_bare:
        return ends
    first, last = ends
    goes_on = (first.number or 0) > (before.number or 0)
    if not goes_on and (before.follows_month or not cursor.sees(_take_month_of_list)):
        return None
    if first != last and not cursor.either(Doubt.NUMBERS_ARE_DAYS):
        return None
    return _in_month(first, before), _in_month(last, before)


def _take_month_of_list(cursor: Cursor) -> bool:
    """Whether more numbers lead to a month of their own, as after the 1 in `31 dec, 1, 2 jan`."""
    for _ in range(31):
        if not (cursor.skip(Word.COMMA, Word.AND, Word.DASH) and cursor.take(Word.NUMBER)):
            break
        if cursor.is_at(Word.MONTH):
            return True
    return False


@rule
def _take_ends(cursor: Cursor, calendar: Calendar) -> tuple[Day, Day] | None:
    if period := _take_period(cursor, calendar):
        return period
    if not cursor.is_at(Word.DASH) and cursor.take(Word.TO):
        last = _take_day(cursor, calendar)
        return (_written(calendar.today), last) if last and not last.is_bare else None
    link = Word.AND if cursor.take(Word.BETWEEN) else Word.TO
    cursor.take(Word.FROM)
    first = _take_day(cursor, calendar)
    if first is None:
        return None
    last = _take_last(cursor, calendar, first, link) or _take_lasting(cursor, calendar, first) or first
    if first.number and not first.month and last.month:
        return replace(_in_month(first, last), is_bare=False), last
    return first, last


@rule
def _take_last(cursor: Cursor, calendar: Calendar, first: Day, link: Word) -> Day | None:
    last = _take_day(cursor, calendar) if cursor.take(link) else None
    if last is None or last.month or not last.number:
        return last
    if last.is_bare and not (first.is_bare or first.follows_month):
        return None
    if first.month and last.number < (first.number or 0):
        return None
    return replace(_in_month(last, first), year=_take_year(cursor, calendar) or first.year)


@rule
def _take_lasting(cursor: Cursor, calendar: Calendar, first: Day) -> Day | None:
    """The last day of `from monday for two weeks`."""
    length = None if first.is_bare else take_duration(cursor, in_list=True)
    run = _place(cursor, calendar, first, first) if length and not length % DAY else None
    return _written(run.first + length - DAY) if run and length else None


@rule
def _take_period(cursor: Cursor, calendar: Calendar) -> tuple[Day, Day] | None:
    """`next week`, `the weekend`, `august`."""
    cursor.skip(Word.AT)
    if month := cursor.value(Word.MONTH):
        year = _take_year(cursor, calendar)
        if cursor.peek().figures:
            return None
        year = year or calendar.today.year + (month < calendar.today.month)
        return Day(1, month, year), Day(monthrange(year, month)[1], month, year)
    weeks = cursor.value(Word.WEEKS_AHEAD)
    if cursor.value(Word.WEEKDAYS) == WEEKEND:
        days = GROUPS[WEEKEND]
    elif weeks is not None and cursor.value(Word.UNIT) == Unit.WEEK and not cursor.sees(_take_weekday):
        days = range(7)
    else:
        return None
    first, last = (_in_week(calendar.today, weeks or 0, weekday) for weekday in (days[0], days[-1]))
    return _written(first if weeks else max(first, calendar.today)), _written(last)


@rule
def _take_day(cursor: Cursor, calendar: Calendar) -> Day | None:
    if near := _take_near(cursor, calendar):
        return _written(near)
    weekday = _take_weekday(cursor)
    if weekday is None:
        return _take_date(cursor, calendar)
    start = cursor.at
    cursor.take(Word.COMMA)
    day = _take_date(cursor, calendar)
    if day is None or day.is_bare or (cursor.peek(-1).mark == "." and not cursor.either(Doubt.NUMBERS_ARE_DAYS)):
        cursor.at, day = start, Day()
    return replace(day, weekday=weekday)


def _take_weekday(cursor: Cursor) -> int | None:
    cursor.skip(Word.AT)
    return cursor.value(Word.WEEKDAY)


@rule
def _take_near(cursor: Cursor, calendar: Calendar) -> date | None:
    """A day that is counted from today: `tomorrow`, `in 3 weeks`, `next friday`, `friday next week`."""
    today = calendar.today
    if (ahead := cursor.value(Word.DAYS_AHEAD)) is not None:
        return today + ahead * DAY
    if later := _take_days_ahead(cursor, today):
        return later
    cursor.skip(Word.AT)
    weeks = cursor.value(Word.WEEKS_AHEAD)
    names_week = weeks is not None and cursor.value(Word.UNIT) == Unit.WEEK
    if (weekday := _take_weekday(cursor)) is None:
        return None
    if weeks is None:
        weeks = cursor.value(Word.WEEKS_AHEAD)
        names_week = cursor.value(Word.UNIT) == Unit.WEEK
        return _in_week(today, weeks, weekday) if weeks is not None and names_week else None
    if names_week:
        return _in_week(today, weeks, weekday)
    if weeks < 0:
        return today - ((today.weekday() - weekday) % 7 or 7) * DAY
    if weeks == 0 or (weekday > today.weekday() and cursor.either(Doubt.NEXT_IS_NEAREST)):
        return _next_weekday(today, weekday)
    return _in_week(today, 1, weekday)


@rule
def _take_days_ahead(cursor: Cursor, today: date) -> date | None:
    ahead = take_duration(cursor, in_list=True) if cursor.take(Word.IN) else None
    if ahead is None or ahead % DAY or not ahead:
        return None
    if cursor.peek(-1).meanings.get(Word.UNIT) == Unit.MONTH and ahead.days % 30 == 0:
        last = Period.month(today, ahead.days // 30).last
        return last.replace(day=min(today.day, last.day))
    return today + ahead


@rule
def _take_date(cursor: Cursor, calendar: Calendar) -> Day | None:
    if cursor.peek().mark:
        return _take_figures(cursor, calendar)
    leading = cursor.value(Word.MONTH)
    number = cursor.value(Word.NUMBER)
    if not number or number > 31 or cursor.is_at(Word.OCLOCK) or _is_before_part(cursor):
        return None
    is_ordinal = cursor.skip(Word.ORDINAL)
    if not leading and cursor.is_at(Word.DASH) and cursor.is_at(Word.MONTH, ahead=1) and cursor.peek(1).is_glued:
        cursor.pop()
    month = leading or cursor.value(Word.MONTH)
    year = _take_year(cursor, calendar) if month else None
    return Day(number, month, year, is_bare=not (month or is_ordinal), follows_month=bool(leading))


def _is_before_part(cursor: Cursor) -> bool:
    return cursor.peek().meanings.get(Word.PART) in (Part.AM, Part.PM)


def _take_figures(cursor: Cursor, calendar: Calendar) -> Day | None:
    """`31.12`, `12/31/27`, `2027-12-31`."""
    token = cursor.pop()
    if token.mark == ":" or len(token.figures) > 3:
        return None
    numbers = list(map(int, token.figures))
    if len(token.figures[0]) == 4:
        numbers.reverse()
    elif token.mark != "." and _is_month_first(cursor, calendar.country, *numbers[:2]):
        numbers[:2] = numbers[1], numbers[0]
    number, month, *years = numbers
    year = years[0] + 2000 * (years[0] < 100) if years else _take_year(cursor, calendar)
    cursor.take(Word.YEAR)
    return Day(number, month, year) if 1 <= number <= 31 and 1 <= month <= 12 else None


def _is_month_first(cursor: Cursor, country: str | None, first: int, second: int) -> bool:
    if first > 12 or second > 12:
        return second > 12
    if order_in(country) in ("dmy", "mdy"):
        return order_in(country) == "mdy"
    return not cursor.either(Doubt.DAY_BEFORE_MONTH)


@rule
def _take_year(cursor: Cursor, calendar: Calendar) -> int | None:
    cursor.take(Word.COMMA)
    year = cursor.value(Word.NUMBER)
    cursor.take(Word.YEAR)
    return year if year and abs(year - calendar.today.year) <= _YEARS_AROUND else None


def _place(cursor: Cursor, calendar: Calendar, first: Day, last: Day) -> Period | None:
    """The first such run that is not over, unless a year says otherwise."""
    today = calendar.today
    since = today - calendar.days_back * DAY
    if first.year or last.year:
        since = date(today.year - _YEARS_AROUND, 1, 1)
    if first.month:
        starts = _dates(first, since - LONGEST_RUN * DAY)
    elif first.number:
        starts = _dates(first, today - calendar.days_back // 12 * DAY)
    else:
        starts = _dates(first, calendar.weekdays_from or today + calendar.skips_today * DAY)
    for start in starts:
        end = next(_dates(last, start), None)
        if end and end >= since and (end - start).days < LONGEST_RUN:
            run = Period(_by_weekday(cursor, start, first), _by_weekday(cursor, end, last))
            return run if run.first <= run.last and end.year <= today.year + _YEARS_AROUND else None
    return None


def _dates(day: Day, since: date) -> Iterator[date]:
    """The dates from `since` that a written day fits. Without its month, only the first."""
    if day.number is None:
        yield _next_weekday(since, day.weekday or 0)
    elif day.month is None:
        yield next(each for ahead in range(93) if (each := since + ahead * DAY).day == day.number)
    else:
        for year in range(since.year, since.year + 2 * _YEARS_AROUND + 2):
            with suppress(ValueError):  # such as 29 February
                if day.year in (None, year) and (each := date(year, day.month, day.number)) >= since:
                    yield each


def _by_weekday(cursor: Cursor, placed: date, day: Day) -> date:
    """Where a weekday and its date disagree, either may be the slip."""
    if day.weekday in (None, placed.weekday()) or cursor.either(Doubt.DATE_OVER_WEEKDAY):
        return placed
    return _next_weekday(placed - 3 * DAY, day.weekday or 0)


def _in_month(day: Day, other: Day) -> Day:
    return replace(day, month=other.month, year=other.year, follows_month=other.follows_month)


def _written(day: date) -> Day:
    return Day(day.day, day.month, day.year)


def _next_weekday(since: date, weekday: int) -> date:
    return since + (weekday - since.weekday()) % 7 * DAY


def _in_week(today: date, weeks: int, weekday: int) -> date:
    return today + (7 * weeks + weekday - today.weekday()) * DAY
