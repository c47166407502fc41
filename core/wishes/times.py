"""Reads the times of day in a message: `at 3`, `after 6`, `2-4 pm`, `late morning`, `без пяти шесть`."""

from dataclasses import dataclass
from enum import Enum

from core.parsing.clocks import MIDNIGHT, NOON, Clock, Form, take_clock
from core.parsing.durations import take_duration
from core.parsing.grammar import Cursor, Doubt, likeliest, rule, take_number
from core.parsing.vocabulary import Part, Unit, Word
from core.wishes import masks
from core.wishes.words import PARTS, Cue

_REACH: dict[Enum, tuple[int, int]] = {
    Cue.AROUND: (-30, 31),
    Cue.AFTER: (0, MIDNIGHT),
    Word.FROM: (0, MIDNIGHT),
    Cue.BEFORE: (-MIDNIGHT, 0),
    Word.TO: (-MIDNIGHT, 0),
    Cue.LATEST: (-MIDNIGHT, 1),
    Cue.BY: (-60, 1),
}
"""The minutes around a time that the word before it asks for."""
_TRAILING: dict[Enum, Enum] = {Cue.AROUND: Cue.AROUND, Cue.ONWARDS: Cue.AFTER, Cue.AT_MOST: Cue.LATEST}
_DAYS = (Word.DAYS_AHEAD, Word.WEEKDAY, Cue.ON_THE)
"""A bare number just before one of these is an hour."""
_EXACT = (0, 1)
_LONGEST_RANGE = NOON


@dataclass(frozen=True)
class Times:
    options: tuple[int, ...]
    """The minutes that it means, for each half of the day that it may be in."""
    is_part: bool = False
    """It is a part of the day, which also says where a bare hour is."""
    days_ahead: int | None = None
    """The day of a time that is counted from now."""

    def settle(self, cursor: Cursor, part: int, hours: int) -> int:
        """The option that fits the part of the day and the opening hours. One that leaves all of them says nothing."""
        if len(self.options) == 1:
            return self.options[0]

        def oddness(minutes: int) -> int:
            is_idle = not minutes & hours or not hours & ~minutes
            is_off_part = not minutes & part or (part != masks.ALL_MINUTES and not part & hours & ~minutes)
            at_night = not _edges(minutes) & masks.between(7 * 60, 22 * 60 + 1)
            return 4 * is_off_part + 2 * is_idle + (is_idle and at_night)

        best = likeliest((oddness(minutes), minutes) for minutes in self.options)
        return best[0] if len(best) == 1 or cursor.either(Doubt.HOUR_IS_EARLY) else best[-1]


def _edges(minutes: int) -> int:
    return minutes ^ minutes << 1


@rule
def take_times(cursor: Cursor, is_expected: bool, is_moving: bool) -> Times | None:
    """`is_expected` is for just after a day, where a bare number is an hour. In a move, `from 3 to 5` is two times."""
    found = _take_part(cursor, is_expected)
    if not found and not is_moving:
        found = _take_range(cursor, is_expected)
    return found or _take_point(cursor, is_expected, is_moving)


@rule
def take_from_now(cursor: Cursor, now: int) -> Times | None:
    """`right now`, `in an hour`, `через полчаса`, `20 minutes from now`: a start then, or soon after."""
    if cursor.take(Word.NOW):
        return _counted(now, 60)
    if cursor.take(Cue.WITHIN):
        within = take_duration(cursor)
        return _counted(now, within.seconds // 60) if within and not within.days else None
    is_led = cursor.take(Word.IN)
    cursor.take(Cue.AROUND)
    length = take_duration(cursor)
    if not is_led and not (cursor.take(Word.FROM) and cursor.take(Word.NOW)):
        return None
    if not length or length.days:
        return None
    cursor.take(Cue.AROUND)
    return _counted(now + length.seconds // 60, 30)


def _counted(start: int, length: int) -> Times:
    days, minute = divmod(start, MIDNIGHT)
    return Times((masks.between(minute, minute + length + 1) & masks.ALL_MINUTES,), days_ahead=days)


@rule
def _take_part(cursor: Cursor, is_expected: bool) -> Times | None:
    token = cursor.pop()
    span, part = token.meanings.get(Cue.SPAN), token.meanings.get(Word.PART)
    is_other_word = Word.TIME in token.meanings or Word.UNIT in token.meanings  # `noon`, `дня`
    if part and not span and not is_other_word and (is_expected or part < Part.AM):
        span = PARTS[Part(part)]
    if not span or (token.text == "early" and not is_expected):
        return None
    start, end = divmod(span, 100)
    if cursor.is_at(Cue.BEFORE, ahead=-2) and start:  # `до вечера`
        start, end = 0, start
    return Times((masks.between(start * 60, end * 60),), is_part=True)


@rule
def _take_range(cursor: Cursor, is_expected: bool) -> Times | None:
    is_between = cursor.take(Word.BETWEEN)
    is_led = is_between or cursor.take(Word.FROM, Cue.AROUND) or cursor.is_at(Word.AT, ahead=-1)
    if not is_led and cursor.sees(_take_minutes_to):
        return None
    first, is_plain = _take_clock(cursor)
    if not first or not (cursor.take(Word.TO) or (is_between and cursor.take(Word.AND))):
        return None
    last, is_last_plain = _take_clock(cursor)
    is_led = is_led or is_expected or cursor.is_at(*_DAYS)
    if not last or not (is_plain or is_last_plain or (is_led and _ends_time(cursor, is_expected))):
        return None
    ends = [(start, end or MIDNIGHT) for start in sorted(first.alone) for end in last.halves]
    fitting = [(a, b) for a, b in ends if 0 < b - a < _LONGEST_RANGE] or [(a, b) for a, b in ends if a < b][:1]
    return Times(tuple(masks.between(*each) for each in fitting)) if fitting else None


@rule
def _take_point(cursor: Cursor, is_expected: bool, is_moving: bool) -> Times | None:
    """One time, and the words that say how far around it to look."""
    lead = cursor.peek()
    bound = next((word for word in _REACH if cursor.take(word)), None)
    if lead.text in ("to", "-", "по") or (is_moving and bound in (Word.FROM, Word.TO)):
        bound = None
    is_for = cursor.is_at(Cue.ONTO) and not bound
    is_led = cursor.take(Word.AT, Cue.ONTO) or bool(bound) or (is_moving and Cue.ONTO in lead.meanings)
    start, first = cursor.at, cursor.peek()
    is_in_number = cursor.is_at(Word.NUMBER, Word.DASH, ahead=-1)  # the end of a phone
    clock, is_plain = _take_clock(cursor)
    if clock is None:
        return None
    for word, meant in _TRAILING.items():
        if cursor.is_at(word) and not cursor.is_at(Word.NUMBER, ahead=1):
            is_led = True
            bound = meant
            cursor.pop()
    has_minutes = first.mark == "." or (cursor.at > start + 1 and cursor.is_at(Word.NUMBER, ahead=-1))
    is_led = is_led or (has_minutes and not is_in_number) or cursor.is_at(*_DAYS) or cursor.sees(_take_other_time)
    is_led = is_led or cursor.is_at(Cue.AFTER_HOUR) or cursor.is_at(Cue.BEFORE_HOUR, ahead=start - cursor.at - 1)
    if not is_plain:
        is_headcount = is_for and cursor.at == start + 1 and bool(first.meanings.get(Word.NUMBER))
        is_headcount = is_headcount and (clock.minute <= 2 * 60 or cursor.peek().text == "at")
        if is_headcount or not (is_led or is_expected) or not _ends_time(cursor, is_expected):
            return None
    before, after = _REACH[bound] if bound else _EXACT
    minutes = sorted(minute or MIDNIGHT * (after <= 1 and before < 0) for minute in clock.alone)
    return Times(tuple(masks.between(minute + before, minute + after) & masks.ALL_MINUTES for minute in minutes))


def _take_other_time(cursor: Cursor) -> bool:
    """The rest of `3 or 4 pm`."""
    return cursor.take(Word.AND) and _take_clock(cursor)[1]


def _ends_time(cursor: Cursor, is_expected: bool) -> bool:
    """Whether a bare number is followed by nothing that it could count, or be a part of."""
    following = cursor.peek()
    if cursor.is_at(Cue.COUNTED, Word.UNIT, Word.MONTH, Word.ORDINAL):
        return False
    if following.figures:
        return bool(following.mark) or cursor.is_at(Word.MONTH, Word.ORDINAL, ahead=1)
    if following.is_glued and (cursor.is_at(Word.DASH) or not following.meanings):
        return False
    return is_expected or cursor.is_done or bool(following.meanings)


def _take_clock(cursor: Cursor) -> tuple[Clock | None, bool]:
    """A time, and whether it is plainly one. `3`, `18.30` and `2 часа` could be other things."""
    start = cursor.at
    if cursor.is_at(Word.PART) and not cursor.is_at(Word.TIME):
        return None, False
    if clock := _take_minutes_to(cursor) or _take_half_to(cursor):
        return clock, True
    clock = take_clock(cursor)
    said = cursor.tokens[start : cursor.at]
    if clock is None:
        return None, False
    if said[-1].text == "lunch" or (len(said) == 1 and Word.UNIT in said[0].meanings):
        return clock, False
    marks = (Word.PART, Word.OCLOCK, Word.TIME, Word.QUARTERS)
    telling = [token for token in said if token.mark == ":" or not token.meanings.keys().isdisjoint(marks)]
    return clock, any(Word.UNIT not in token.meanings for token in telling) or len(telling) > 1


@rule
def _take_half_to(cursor: Cursor) -> Clock | None:
    """`пол 7` is 6:30, where `half 7` is 7:30."""
    is_half = not cursor.peek().text.isascii() and cursor.value(Word.QUARTERS) == 2
    hour = cursor.value(Word.NUMBER) if is_half else None
    if not hour or hour > 12:
        return None
    cursor.take(Word.ORDINAL)
    return Clock((hour - 2) % 12 * 60 + 90, Form.LOOSE)


@rule
def _take_minutes_to(cursor: Cursor) -> Clock | None:
    """`ten past four`, `twenty to six`, `без четверти пять`, `десять минут пятого`."""
    is_short, in_words = cursor.take(Cue.SHORT_OF), not cursor.peek().figures
    minutes = 15 if is_short and cursor.take(Word.QUARTERS) else take_number(cursor)
    if is_short and minutes and minutes > 20 and minutes % 5:  # `без двадцати шесть` is no 26
        cursor.at, minutes = cursor.at - 1, 20
    if minutes not in (5, 10, 15, 20, 25):
        return None
    if cursor.peek().meanings.get(Word.UNIT) == Unit.MINUTE:
        cursor.pop()
    if (hour := cursor.value(Cue.NTH)) and hour <= 12:
        return Clock((hour - 2) % 12 * 60 + 60 + minutes, Form.LOOSE)
    is_to = in_words and cursor.peek().text == "to"
    if not is_short and not (is_to or cursor.is_at(Word.PAST)):
        return None
    cursor.at += not is_short
    clock = take_clock(cursor)
    if clock is None or clock.minute % 60:
        return None
    return Clock((clock.minute + (-minutes if is_short or is_to else minutes)) % MIDNIGHT, clock.form)
