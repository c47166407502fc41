"""Reads a time of day as it is written: `14:30`, `2.30 pm`, `half past two`, `noon`, `в 7 вечера`, `полшестого`."""

from dataclasses import dataclass
from enum import Enum, auto

from core.errors import RefusalCode
from core.parsing.grammar import Cursor, likeliest, read, rule, take_number
from core.parsing.vocabulary import Part, Unit, Word

NOON, MIDNIGHT = 720, 1440


class Form(Enum):
    """How much a time's spelling says about its half of the day."""

    LOOSE = auto()
    """`2`, `2:30`: either half."""
    PADDED = auto()
    """`10:30`: as the bot writes the morning, and as some people write the evening."""
    FULL = auto()
    """`14`, `02:30`: the 24-hour clock."""
    NAMED = auto()
    """`2 pm`, `noon`."""


@dataclass(frozen=True)
class Clock:
    minute: int
    """From midnight, taken as written."""
    form: Form

    @property
    def halves(self) -> list[int]:
        """The minutes that it can mean, with the one written first."""
        if self.form in (Form.FULL, Form.NAMED):
            return [self.minute % MIDNIGHT]
        return [self.minute, (self.minute + NOON) % MIDNIGHT]

    @property
    def alone(self) -> list[int]:
        """The same, where no other end of a range throws doubt on it."""
        return self.halves[:1] if self.form is Form.PADDED else self.halves


def at_night(minute: int) -> int:
    """How odd it is for something to begin then, knowing nothing else."""
    return (minute < 5 * 60) + (minute < 6 * 60)


def read_clock(text: str) -> list[int]:
    """A time of day on its own, for what is usually done in the morning."""

    def oddness(minute: int) -> int:
        return at_night(minute) + (minute > NOON)

    def take(cursor: Cursor) -> list[int] | None:
        clock = take_clock(cursor)
        return likeliest((oddness(minute), minute) for minute in clock.alone) if clock else None

    return read(text, take, RefusalCode.BAD_CLOCK)


@rule
def take_clock(cursor: Cursor, dashed: bool = True) -> Clock | None:
    """`dashed` lets `17-00` be one time, as it is in Russian."""
    cursor.skip(Word.AT)
    part = None if cursor.is_at(Word.TIME) else cursor.value(Word.PART)
    if part:
        cursor.take(Word.AT, Word.FROM)
    clock = _take_fraction(cursor) or _take_figures(cursor, dashed) or _take_words(cursor)
    if clock is None:
        return None
    cursor.take(Word.OCLOCK)
    if not cursor.is_at(Word.TIME) or clock.minute == NOON:  # `12 noon`
        part = cursor.value(Word.PART) or part
    return _in_part(clock, Part(part)) if part else clock


@rule
def _take_fraction(cursor: Cursor) -> Clock | None:
    """`half past two`, `half two`, `quarter to 5`."""
    quarters = cursor.value(Word.QUARTERS)
    if quarters not in (1, 2):
        return None
    sign = cursor.take(Word.PAST) or -cursor.take(Word.TO) or quarters == 2
    hour = take_number(cursor) or 0
    if not sign or not 1 <= hour <= 12:
        return None
    return Clock((hour * 60 + sign * quarters * 15 - 60) % NOON + 60, Form.LOOSE)


@rule
def _take_figures(cursor: Cursor, dashed: bool) -> Clock | None:
    token = cursor.pop()
    match token.figures, token.mark:
        case (digits,), _ if len(digits) in (3, 4) and int(digits) % 5 == 0:
            hour, minute = digits[:-2], digits[-2:]
        case (hour,), _ if not cursor.is_at(Word.MONTH, Word.ORDINAL):
            minute = _take_minutes(cursor, dashed) or ""
        case (((hour, minute) | (hour, minute, "00")), ":"):
            pass
        case (hour, minute), "." if int(minute) > 12 or int(minute) % 5 == 0:  # `14.01` is a day
            pass
        case _:
            return None
    total = int(hour) * 60 + int(minute or 0)
    if len(hour) > 2 or len(minute) not in (0, 2) or int(minute or 0) > 59 or total > MIDNIGHT:
        return None
    if hour.startswith("0") or int(hour) > 12:
        return Clock(total, Form.FULL)
    return Clock(total, Form.PADDED if minute and len(hour) == 2 else Form.LOOSE)


@rule
def _take_minutes(cursor: Cursor, dashed: bool) -> str | None:
    """The end of `17-00`, `14h30` or `18 30`."""
    has_dash = dashed and cursor.peek().is_glued and cursor.peek(1).is_glued and cursor.take(Word.DASH)
    has_unit = not has_dash and cursor.take(Word.OCLOCK)
    is_tight = has_unit and cursor.peek().is_glued
    minutes = cursor.pop()
    if len(minutes.text) != 2 or len(minutes.figures) != 1 or cursor.is_at(Word.MONTH, Word.ORDINAL):
        return None
    if has_unit and cursor.peek().meanings.get(Word.UNIT) == Unit.MINUTE:
        cursor.pop()
        return minutes.text
    is_no_hour = not 0 < int(minutes.text) <= 24 and cursor.peek().meanings.get(Word.UNIT) != Unit.MINUTE
    return minutes.text if is_tight or is_no_hour else None


@rule
def _take_words(cursor: Cursor) -> Clock | None:
    if named := cursor.value(Word.TIME):
        return Clock(named, Form.NAMED if named in (NOON, NOON + 60, MIDNIGHT) else Form.LOOSE)
    hour = None if cursor.peek().figures else take_number(cursor)
    if hour is None or hour > 24:
        return None
    minute = 0
    if not cursor.peek().figures and 15 <= cursor.peek().meanings.get(Word.NUMBER, 0) < 60 and hour < 24:
        minute = take_number(cursor) or 0
    return Clock(hour * 60 + minute, Form.LOOSE if 1 <= hour <= 12 else Form.FULL)


def _in_part(clock: Clock, part: Part) -> Clock | None:
    """`11 дня` is before noon, and `2 at night` after midnight. `14 am` is nothing."""
    earliest = {Part.AM: 0, Part.MORNING: 1, Part.AFTERNOON: 10, Part.PM: 12, Part.EVENING: 13, Part.NIGHT: 18}[part]
    minute = ((clock.minute - earliest * 60) % NOON + earliest * 60) % MIDNIGHT
    if not 60 <= clock.minute < NOON + 60 and minute != clock.minute % MIDNIGHT:
        return None
    return Clock(minute, Form.NAMED)
