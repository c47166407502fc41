"""Finds the days, times and names in a message, and keeps the words that stand between them."""

from dataclasses import dataclass
from enum import Enum, auto

from core.parsing.grammar import Cursor
from core.parsing.tokens import Token
from core.parsing.vocabulary import Word
from core.wishes.context import Context
from core.wishes.days import Days, take_days
from core.wishes.names import Named, take_name
from core.wishes.times import Times, take_from_now, take_times
from core.wishes.words import Cue

_STARTS = (
    *(Word.NUMBER, Word.QUARTERS, Word.UNIT, Word.TIME, Word.PART, Word.MONTH, Word.WEEKDAY, Word.WEEKDAYS),
    *(Word.DAYS_AHEAD, Word.WEEKS_AHEAD, Word.AT, Word.FROM, Word.TO, Word.IN, Word.BETWEEN),
    *(Cue.ONTO, Cue.SPAN, Cue.AROUND, Cue.AFTER, Cue.BEFORE, Cue.LATEST, Cue.BY, Cue.SHORT_OF, Cue.THIRD),
    *(Cue.REST, Cue.SOON, Cue.WEEK_OF, Cue.NTH_WEEK, Cue.WITHIN, Word.NOW),
)
"""What a day or a time can begin with. Other words are spared the rules."""


class Stance(Enum):
    WISHED = auto()
    REFUSED = auto()
    TOLD = auto()
    """Said of something else, such as a booking that there is already."""
    WITHDRAWN = auto()
    KEPT = auto()
    """Said of a visit that is not to be cancelled or moved."""


@dataclass(eq=False)
class Mention:
    what: Days | Times | Named
    at: int
    """Its first token."""
    is_other: bool
    """An `or` or an `and` has come since the mention before it."""
    is_target: bool
    """It follows `to` or `на`."""
    is_source: bool
    """It follows `from`, or is the day of `tomorrow's appointment`, `my lesson on friday` or `move tomorrow`."""
    stance: Stance = Stance.WISHED

    @property
    def kind(self) -> type:
        return type(self.what)


Item = Mention | Token


def has(item: Item | None, *words: Enum) -> bool:
    return isinstance(item, Token) and not item.meanings.keys().isdisjoint(words)


def scan(cursor: Cursor, context: Context) -> list[Item]:
    items: list[Item] = []
    last: Mention | None = None
    last_end, is_other, is_moving = 0, False, any(Cue.MOVE in token.meanings for token in cursor.tokens)
    while not cursor.is_done:
        start = cursor.at
        is_expected = last is not None and _expects_time(cursor, last, start - last_end, is_other)
        what = _take(cursor, context, is_expected, is_moving)
        if what is None:
            token = cursor.pop()
            items.append(token)
            is_other = is_other or has(token, Word.AND)
            is_moving = is_moving or has(token, Cue.MOVE)
            continue
        if last and last.kind is Times and has(cursor.tokens[start], Cue.BEFORE, Cue.LATEST):
            is_other = is_other and has(items[-1], Cue.OR)  # `after 2 and before 5` is one window
        lead = cursor.tokens[max(start - 1, last_end) : start + 1]
        is_target = any(has(token, Cue.ONTO) for token in lead)
        is_source = any(has(token, Word.FROM) and not has(token, Word.PART) for token in lead)
        is_object = isinstance(what, Days) and has(lead[0], Cue.MOVE) and " " not in lead[0].text
        is_source = is_source or is_object or (not is_target and _dates_visit(what, items))
        last = Mention(what, start, is_other, is_target, is_source or (cursor.is_at(Cue.VISIT) and not is_target))
        items.append(last)
        last_end, is_other = cursor.at, False
        if is_target and isinstance(what, Days):
            is_moving = False
    return items


def _dates_visit(what: Days | Times | Named, before: list[Item]) -> bool:
    """Whether this is the day of `my lesson on friday`, or of `стрижку 5 февраля`."""
    if not isinstance(what, Days) or what.mask.bit_count() != 1:
        return False
    word = next((item for item in reversed(before[-2:]) if not has(item, Word.AT)), None)
    if isinstance(word, Mention):
        return isinstance(word.what, Named) and not word.what.is_specialist
    return has(word, Cue.VISIT) and word is not None and word.text != "s"


def _expects_time(cursor: Cursor, last: Mention, gap: int, is_other: bool) -> bool:
    """Whether a bare number would be an hour here: after a day, a part of the day, or another hour and `or`."""
    if gap > 1 or (gap and not cursor.is_at(Word.COMMA, Word.AND, Word.DASH, Word.AT, ahead=-1)):
        return False
    if isinstance(last.what, Times):
        return last.what.is_part or is_other or cursor.is_at(Word.COMMA, ahead=-1)
    return isinstance(last.what, Days)


def _take(cursor: Cursor, context: Context, is_expected: bool, is_moving: bool) -> Days | Times | Named | None:
    start, token = cursor.at, cursor.peek()
    name = take_name(cursor, context.names)
    is_date = has(token, Word.MONTH) and (cursor.is_at(Word.NUMBER) or cursor.is_at(Word.NUMBER, ahead=-2))
    if name and not is_date:
        return name
    cursor.at = start
    if not token.figures and not has(token, *_STARTS):
        return None
    if token.mark == "." and is_expected and (times := take_times(cursor, is_expected, is_moving)):  # `friday 10.05`
        return times
    if times := take_from_now(cursor, context.minute):
        return times
    if days := take_days(cursor, context, may_run=not is_moving):
        return days
    if has(token, Cue.ONTO, Word.DASH, Cue.ON_THE) and cursor.sees(lambda ahead: _take_led_day(ahead, context)):
        return None
    return take_times(cursor, is_expected, is_moving)


def _take_led_day(cursor: Cursor, context: Context) -> Days | None:
    """The day of `на 10.05` or `на 20 в 15:00`, which would pass for a time."""
    cursor.pop()
    return take_days(cursor, context, may_run=False)
