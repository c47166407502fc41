"""Reads the days in a message: `friday`, `the 20th`, `early next week`, `после 15 марта`."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from core.parsing.clocks import take_clock
from core.parsing.days import Calendar, take_day
from core.parsing.durations import take_duration
from core.parsing.grammar import Cursor, Doubt, rule
from core.parsing.vocabulary import GROUPS, WEEKEND, WORKDAYS, Unit, Word
from core.times.periods import Period
from core.times.spans import DAY
from core.wishes import masks
from core.wishes.context import Context
from core.wishes.wish import NO_LAST_DAY
from core.wishes.words import Cue


@dataclass(frozen=True)
class Days:
    mask: int
    weekly: int = 0
    """For a weekday with no week: all such days, from which `next week` elsewhere in the message may pick."""
    frame: int = 0
    """The days among which it lets such a weekday be."""


@rule
def take_days(cursor: Cursor, context: Context, may_run: bool) -> Days | None:
    """`may_run` lets `from thursday to saturday` be three days, which it is not in a request to move."""
    today = context.today
    if cursor.take(Cue.SOON):
        return Days(masks.ALL_DAYS, frame=masks.ALL_DAYS)
    if found := _take_weekdays(cursor, context, may_run):
        return found
    if found := _take_ahead(cursor, context) or _take_within(cursor):
        return found
    period = (_take_run(cursor, context) if may_run else None) or _take_open(cursor, context, may_run)
    if period:
        mask = masks.of_days(today, *period)
        return Days(mask, frame=mask)
    return None


@rule
def _take_weekdays(cursor: Cursor, context: Context, may_run: bool) -> Days | None:
    """`friday`, `fridays`, `mon-wed`, `weekdays`, `the weekend`."""
    today = context.today
    is_run = may_run and cursor.take(Word.FROM, Word.BETWEEN)
    is_every = cursor.is_at(Cue.EVERY) or cursor.is_at(Cue.EVERY, ahead=-1)
    if (group := cursor.value(Word.WEEKDAYS)) is not None:
        weekly = masks.of_weekdays(today, GROUPS[group])
        if group == WEEKEND and cursor.is_at(Word.NUMBER, Word.MONTH) and (day := _take_one(cursor, context)):
            return Days(weekly & masks.of_days(today, *Period.week(day)))
        is_once = group == WEEKEND and not is_every
        return Days(weekly & masks.of_days(today, *Period.week(today)) if is_once else weekly, weekly)
    if _is_before_date(cursor) or (first := cursor.value(Word.WEEKDAY)) is None or cursor.is_at(Cue.AFTER_NEXT):
        return None
    if cursor.peek().text == "week" and not cursor.is_at(Cue.AFTER_NEXT, ahead=1):  # `friday week`
        cursor.pop()
        return Days(1 << (first - today.weekday()) % 7 + 7)
    length = 1
    if may_run and cursor.is_at(Word.WEEKDAY, ahead=1) and (cursor.take(Word.TO) or (is_run and cursor.take(Word.AND))):
        length += (cursor.pop().meanings[Word.WEEKDAY] - first) % 7
    elif is_run or cursor.is_at(Cue.ONWARDS):
        return None
    weekly = masks.of_weekdays(today, range(first, first + length))
    ahead = (first - today.weekday()) % 7
    if since := context.weekdays_from:
        ahead = (since - today).days + (first - since.weekday()) % 7
    elif not ahead and length == 1 and not is_every and not cursor.either(Doubt.WEEKDAY_IS_TODAY):
        ahead = 7
    return Days(weekly if is_every else masks.between(ahead, ahead + length), weekly)


def _is_before_date(cursor: Cursor) -> bool:
    """Whether this is the weekday of `friday 12 march`."""
    at = 1 + cursor.is_at(Word.COMMA, ahead=1)
    if cursor.is_at(Word.NUMBER, ahead=at):
        return cursor.is_at(Word.MONTH, Word.ORDINAL, ahead=at + 1)
    return cursor.is_at(Word.MONTH, ahead=at) and cursor.is_at(Word.NUMBER, ahead=at + 1)


@rule
def _take_ahead(cursor: Cursor, context: Context) -> Days | None:
    """`in two weeks`, `a week on friday`, `3 days from now`. A weekday beside it is one of that week."""
    today = context.today
    if cursor.is_at(Word.IN):
        day = take_day(cursor, Calendar(today, context.country))
    elif (
        cursor.is_at(Word.WEEKS_AHEAD, ahead=-1) or not (length := take_duration(cursor, in_list=True)) or length % DAY
    ):
        return None
    elif cursor.take(Word.FROM) and cursor.take(Word.NOW):
        day = today + length
    elif (
        (cursor.is_at(Word.FROM, ahead=-1) or length.days % 7 == 0)
        and cursor.peek().text.isascii()
        and (since := _take_one(cursor, context))
    ):
        day = since + length
    else:
        return None
    return Days(masks.of_days(today, day, day), frame=masks.of_days(today, *Period.week(day))) if day else None


@rule
def _take_within(cursor: Cursor) -> Days | None:
    """`in the next few days`, `в течение недели`."""
    length = take_duration(cursor, in_list=True) if cursor.take(Cue.WITHIN) else None
    if not length or length % DAY:
        return None
    mask = masks.between(0, length.days + 1) & masks.ALL_DAYS
    return Days(mask, frame=mask)


@rule
def _take_run(cursor: Cursor, context: Context) -> Period | None:
    """`from the 15th to the 20th`, `15-17 march`, `march 15-17`."""
    link = Word.AND if cursor.take(Word.BETWEEN) else Word.TO
    cursor.take(Word.FROM)
    follows_month = cursor.is_at(Word.MONTH)
    first = _take_one(cursor, context)
    if not first or not cursor.take(link):
        return None
    last = _take_one(cursor, context)
    if not last and follows_month and not cursor.is_at(Word.PART, Word.OCLOCK, ahead=1):
        last = _in_month(first, cursor.value(Word.NUMBER))
    return Period(first, last) if last and first < last else None


@rule
def _take_open(cursor: Cursor, context: Context, may_run: bool) -> Period | None:
    """Days with one end or both: `next week`, `after the 20th`, `by friday`, `from monday`, `the 20th onwards`."""
    bounds = (Cue.AFTER, Cue.BEFORE, Cue.LATEST, Cue.BY, *([Word.FROM] if may_run else []))
    bound = next((word for word in bounds if cursor.take(word)), None)
    if not bound and may_run and cursor.peek().text != "to" and not cursor.is_at(Word.DASH, Word.AT):
        bound = Cue.BY if cursor.take(Word.TO) else None
    is_end = cursor.is_at(Cue.THIRD)  # `before the end of the week` has its last days
    period = _take_period(cursor, context)
    if period is None:
        return None
    if cursor.take(Cue.ONWARDS) or bound is Word.FROM:
        return Period(period.first, NO_LAST_DAY)
    if bound is Cue.AFTER:
        return Period(period.last + DAY, NO_LAST_DAY)
    if bound is Cue.BEFORE and not is_end:
        return Period(context.today, period.first - DAY)
    return Period(context.today, period.last) if bound else period


@rule
def _take_period(cursor: Cursor, context: Context) -> Period | None:
    """A day, or a week or a month, whole or in part."""
    if day := _take_one(cursor, context):
        return Period(day, day)
    if week := _take_named_week(cursor, context):
        return week
    is_rest, third = cursor.take(Cue.REST), cursor.value(Cue.THIRD)
    is_led = third is not None or cursor.is_at(Word.AT, Cue.ONTO, Cue.AFTER, Cue.BEFORE, Word.FROM, ahead=-1)
    is_bounded = cursor.is_at(Cue.AFTER, Cue.BEFORE, Cue.BY, ahead=-1) and cursor.is_at(Word.WEEKDAYS)
    is_this = third is not None or is_bounded or cursor.peek().text == "неделе"
    period = _take_weeks(cursor, context.today, is_this)
    if not period and is_led and (month := cursor.value(Word.MONTH)):
        period = Period.month(context.today, (month - context.today.month) % 12)
    if period is None:
        return None
    if third is not None:
        thirds = [(0, 2), (1, 3), (3, 6)] if period.last - period.first < 7 * DAY else [(0, 9), (10, 19), (21, 30)]
        start, end = thirds[third]
        return Period(period.first + start * DAY, min(period.first + end * DAY, period.last))
    return Period(max(period.first, context.today + is_rest * DAY), period.last)


@rule
def _take_named_week(cursor: Cursor, context: Context) -> Period | None:
    """`the week of the 15th`, `the last week of april`."""
    if cursor.take(Cue.WEEK_OF):
        day = _take_one(cursor, context)
        return Period.week(day) if day else None
    nth = cursor.value(Cue.NTH_WEEK)
    if nth is None or (month := cursor.value(Word.MONTH)) is None:
        return None
    whole = Period.month(context.today, (month - context.today.month) % 12)
    first = whole.last - 6 * DAY if nth < 0 else whole.first + 7 * nth * DAY
    return Period(first, first + 6 * DAY)


@rule
def _take_weeks(cursor: Cursor, today: date, is_this: bool) -> Period | None:
    """`next week`, `this weekend`, `this or next week`, `the week after next`, `next month`.

    With `is_this`, a bare `week` is this one.
    """
    first = last = cursor.value(Word.WEEKS_AHEAD)
    if first is not None and cursor.take(Word.AND):
        cursor.take(Word.AT)
        last = cursor.value(Word.WEEKS_AHEAD)
    unit, group = cursor.peek().meanings.get(Word.UNIT), cursor.pop().meanings.get(Word.WEEKDAYS)
    if cursor.take(Cue.AFTER_NEXT):
        first = last = 2
    elif first is None and is_this:
        first = last = 0
    elif unit and (later := _take_or_next(cursor)):
        last = later
    if first is None or last is None:
        return None
    if unit == Unit.MONTH:
        return Period(Period.month(today, first).first, Period.month(today, last).last)
    if unit != Unit.WEEK and group not in (WEEKEND, WORKDAYS):
        return None
    weekdays, monday = GROUPS[group or 0], Period.week(today).first
    return Period(monday + (7 * first + weekdays[0]) * DAY, monday + (7 * last + weekdays[-1]) * DAY)


@rule
def _take_or_next(cursor: Cursor) -> int | None:
    """The end of `this week or next`."""
    ahead = cursor.value(Word.WEEKS_AHEAD) if cursor.take(Word.AND) else None
    return None if cursor.is_at(Word.UNIT, Word.WEEKDAY, Word.WEEKDAYS) else ahead


@rule
def _take_one(cursor: Cursor, context: Context) -> date | None:
    start = cursor.at
    day, since = _take_from_today(cursor, context), context.dates_from
    if not day or not since or day >= since:
        return day
    is_alone = all(
        Word.NUMBER in each.meanings or Word.ORDINAL in each.meanings for each in cursor.tokens[start : cursor.at]
    )
    if not is_alone or any(cursor.is_at(Word.MONTH, ahead=ahead) for ahead in (2, 3)):  # `15 or 16 april`
        return day
    return next(each for ahead in range(93) if (each := since + ahead * DAY).day == day.day)


@rule
def _take_from_today(cursor: Cursor, context: Context) -> date | None:
    today, token = context.today, cursor.peek()
    if day := _take_in_week(cursor, today) or _take_number(cursor, context):
        return day
    if cursor.is_at(Word.WEEKS_AHEAD) and not cursor.is_at(Word.WEEKDAY, ahead=1):
        return None
    if cursor.is_at(Word.AT) or (token.mark == "." and len(token.figures[1]) < 2):  # `4.5 stars`
        return None
    day = take_day(cursor, Calendar(today, context.country))
    is_counting = cursor.is_at(Cue.COUNTED) or (cursor.peek().text == "time" and cursor.is_at(Word.ORDINAL, ahead=-1))
    if is_counting and (token.figures or cursor.peek(-1).figures) and not cursor.is_at(Word.MONTH, ahead=-1):
        return None
    if token.mark and cursor.is_at(Word.UNIT, Word.OCLOCK):
        return None
    return day


@rule
def _take_in_week(cursor: Cursor, today: date) -> date | None:
    """`next friday`, which only English may say of this week's, and `friday after next`."""
    is_english, weeks = cursor.peek().text.isascii(), cursor.value(Word.WEEKS_AHEAD)
    if _is_before_date(cursor) or (weekday := cursor.value(Word.WEEKDAY)) is None:
        return None
    ahead = weekday - today.weekday()
    if cursor.take(Cue.AFTER_NEXT):
        return today + (ahead % 7 + 7) * DAY
    if weeks is None or weeks < 0:
        return None
    if weeks == 0 or (is_english and ahead > 1 and cursor.either(Doubt.NEXT_IS_NEAREST)):
        return today + ahead % 7 * DAY
    return today + (ahead + 7) * DAY


@rule
def _take_number(cursor: Cursor, context: Context) -> date | None:
    """A day whose month is not beside it: `15 or 16 april`, `the 3rd of next month`, `on the 15`, `на 20 в 15:00`."""
    today, calendar = context.today, Calendar(context.today, context.country)
    is_led, is_hour = cursor.is_at(Cue.ON_THE, ahead=-1), cursor.is_at(Word.AT, ahead=-1)
    is_from = cursor.is_at(Word.FROM, ahead=-1)
    is_hour = is_hour and not cursor.is_at(Cue.ONTO, Cue.ON_THE, ahead=-1)
    start, number = cursor.at, cursor.value(Word.NUMBER)
    if not number or number > 31 or is_hour:
        return None
    is_ordinal = cursor.skip(Word.ORDINAL)
    if cursor.peek(1).meanings.get(Word.UNIT) == Unit.MONTH and (months := cursor.value(Word.WEEKS_AHEAD)) is not None:
        cursor.pop()
        return _in_month(Period.month(today, months).first, number)
    end = cursor.at
    if cursor.take(Word.AND, Word.TO, Word.COMMA) and cursor.is_at(Word.MONTH, Word.ORDINAL, ahead=1):
        later = take_day(cursor, calendar) if cursor.is_at(Word.NUMBER) else None
        if later and number < later.day and (day := _in_month(later, number)) and day >= today:
            cursor.at = end
            return day
    cursor.at = end
    is_before_time = cursor.is_at(Word.AT, Cue.AFTER) and not cursor.is_at(Word.TO) and cursor.sees(_take_hour)
    is_before_time = is_before_time and not is_from and not cursor.peek().text.isascii()  # `for 4 at 7` is four people
    if is_ordinal or cursor.is_at(Word.MONTH, Word.UNIT, Cue.COUNTED) or not (is_led or is_before_time):
        return None
    cursor.at = start
    return take_day(cursor, calendar, may_be_bare=True)


def _take_hour(cursor: Cursor) -> bool:
    cursor.pop()
    return bool(take_clock(cursor)) and not cursor.is_at(Cue.COUNTED, Word.UNIT, Word.MONTH, Word.ORDINAL)


def _in_month(other: date, number: int | None) -> date | None:
    with suppress(ValueError):  # such as 31 April
        return other.replace(day=number or 0)
    return None
