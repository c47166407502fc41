"""Puts the days and times of a message together: which times go with which days, and what the refused ones leave."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise

from core.parsing.clocks import MIDNIGHT
from core.parsing.grammar import Cursor
from core.wishes import masks
from core.wishes.context import Context
from core.wishes.days import Days
from core.wishes.masks import ALL_DAYS, ALL_MINUTES
from core.wishes.mentions import Mention
from core.wishes.times import Times
from core.wishes.wish import When

_REFUSED_FOR = 60
"""Who cannot come at 3 is not offered 3:15 either."""


@dataclass(frozen=True)
class Choice:
    """Some minutes on some days. What was not said is None."""

    days: Days | None = None
    minutes: int | None = None


@dataclass
class _Phrase:
    """What stands between one `or` and the next."""

    days: Days | None = None
    times: list[Times] = field(default_factory=list)
    begins_with_day: bool = False


def choices_of(mentions: list[Mention], cursor: Cursor, context: Context) -> list[Choice]:
    phrases = _phrases(_framed(mentions))
    for earlier, later in pairwise(phrases):
        if not later.days:  # `friday at 3 or 4`, `friday evening at 7 or 8`
            later.days, later.begins_with_day = earlier.days, earlier.begins_with_day
            if len(earlier.times) > 1 and not any(times.is_part for times in later.times):
                later.times += [times for times in earlier.times if times.is_part]
        elif not later.times and not earlier.begins_with_day:  # `after 6 on friday or saturday`
            later.times, later.begins_with_day = earlier.times, False
    for later, earlier in pairwise(reversed(phrases)):
        if not earlier.days:  # `3 or 4 on friday`
            earlier.days = later.days
        elif not earlier.times and later.begins_with_day:  # `friday or saturday after 6`
            earlier.times = later.times
    return [Choice(phrase.days, _minutes(phrase, cursor, context)) for phrase in phrases]


def without(wished: list[Choice], refused: list[Choice]) -> list[Choice]:
    for refusal in refused:
        wished = _merged([left for choice in wished for left in _minus(choice, refusal)])
    return wished


def to_whens(choices: list[Choice], context: Context) -> tuple[When, ...]:
    """Days with the same times are joined, and what is over is left out."""
    whens = []
    for choice in _merged(choices):
        days, minutes = _masks(choice)
        if days & ~1 or minutes >> context.minute:
            whens.append(masks.to_when(context.today, days, minutes))
    return tuple(whens)


def _framed(mentions: list[Mention]) -> list[Mention]:
    """Weekdays are put into the nearest week that is named beside them: `next week, tue or wed`."""
    days = [(mention, mention.what) for mention in mentions if isinstance(mention.what, Days)]
    frames = []
    for place, (mention, what) in enumerate(days):
        before = place > 0 and days[place - 1][1].weekly and not mention.is_other
        after = place + 1 < len(days) and days[place + 1][1].weekly and not days[place + 1][0].is_other
        if what.frame and (before or after):
            frames.append((mention, what.frame))
    placed, used = {}, set()
    for mention, what in days:
        near = [(abs(other.at - mention.at), other.at, frame) for other, frame in frames if frame & what.weekly]
        if near and (frame := min(near))[2] != ALL_DAYS:
            placed[mention] = replace(mention, what=Days(frame[2] & what.weekly))
        used |= {min(near)[1]} if near else set()
    return [placed.get(mention, mention) for mention in mentions if mention.at not in used]


def _phrases(mentions: list[Mention]) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    for mention in mentions:
        what = mention.what
        if isinstance(what, Days):
            if phrases and phrases[-1].days and what.mask == ALL_DAYS:  # `friday, asap`
                continue
            if not phrases or phrases[-1].days:
                phrases.append(_Phrase(begins_with_day=True))
            phrases[-1].days = what
        elif isinstance(what, Times):
            if not phrases or (mention.is_other and phrases[-1].times):
                phrases.append(_Phrase())
            phrases[-1].times.append(what)
            if what.days_ahead is not None:
                phrases[-1].days = Days(1 << what.days_ahead)
    return phrases


def _minutes(phrase: _Phrase, cursor: Cursor, context: Context) -> int | None:
    """Times narrow each other where they can, as in `after 2 before 5`, and add up where they cannot."""
    if not phrase.times:
        return None
    part = _narrowed([times.options[0] for times in phrase.times if times.is_part]) or ALL_MINUTES
    hours = _hours(context, phrase.days)
    clocks = _narrowed([times.settle(cursor, part, hours) for times in phrase.times if not times.is_part])
    is_open_ended = clocks & 1 or clocks >> MIDNIGHT - 1
    if is_open_ended and not (clocks >> MIDNIGHT - 1 and part >> MIDNIGHT - 1):
        return clocks & part or clocks
    return clocks or part


def _narrowed(all_minutes: list[int]) -> int:
    found = 0
    for minutes in all_minutes:
        found = found & minutes or found | minutes
    return found


def _hours(context: Context, days: Days | None) -> int:
    """The minutes that are open on any of these days or, if they are all closed, on any day."""
    weekdays = masks.weekdays_in(context.today, days.mask if days else ALL_DAYS)
    ranges = {each for day in weekdays for each in context.hours[day]} or {
        each for day in context.hours for each in day
    }
    minutes = masks.union(masks.between(*each) for each in ranges)
    return (minutes | minutes >> MIDNIGHT) & ALL_MINUTES


def _masks(choice: Choice) -> tuple[int, int]:
    return choice.days.mask if choice.days else ALL_DAYS, ALL_MINUTES if choice.minutes is None else choice.minutes


def _minus(choice: Choice, refusal: Choice) -> list[Choice]:
    (days, minutes), (bad_days, bad_minutes) = _masks(choice), _masks(refusal)
    if refusal.days and refusal.days.weekly and days & ~refusal.days.weekly:  # `next week, not monday`
        bad_days = refusal.days.weekly
    if bad_minutes.bit_count() == 1 and minutes.bit_count() > 1:
        bad_minutes *= masks.between(0, _REFUSED_FOR)
    return [Choice(Days(days & ~bad_days), minutes), Choice(Days(days & bad_days), minutes & ~bad_minutes)]


def _merged(choices: list[Choice]) -> list[Choice]:
    by_days: dict[int, int] = defaultdict(int)
    for days, minutes in map(_masks, choices):
        by_days[days] |= minutes
    by_minutes: dict[int, int] = defaultdict(int)
    for days, minutes in by_days.items():
        if days and minutes:
            by_minutes[minutes] |= days
    return [Choice(Days(days), minutes) for minutes, days in by_minutes.items()]
