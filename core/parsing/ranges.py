"""Reads one day's hours: `9-13, 2-6`, `10 A.M. – 6 P.M.`, `с 9 утра до 6 вечера`.

`2-6` can be four ranges. Each is given an oddness, part for its wording and part for its field, and the least odd stay.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.errors import RefusalCode
from core.parsing.clocks import MIDNIGHT, NOON, Clock, Form, at_night, take_clock
from core.parsing.grammar import Cursor, Misfit, likeliest, never, read, rule, says, take_list
from core.parsing.vocabulary import Unit, Word
from core.times.hours import Ranges

Oddness = Callable[[int, int], int]
"""How odd a range is for a field, by its start and its end."""

_MOST_RANGES = 24
_KEPT = 16
"""How many ways to read a day's first ranges are carried on to the next."""


class Range(NamedTuple):
    """A range as it is written."""

    start: Clock
    end: Clock


DAY_START, DAY_END = Clock(0, Form.NAMED), Clock(MIDNIGHT, Form.NAMED)
WHOLE_DAY = Range(DAY_START, DAY_END)


def by_day(start: int, end: int) -> int:
    return at_night(start) + (end > 23 * 60)


def for_opening(start: int, end: int) -> int:
    return by_day(start, end) + (start >= 20 * 60) + (end - start <= 4 * 60)


def read_quiet(text: str) -> list[Ranges]:
    """Hours that are likely to be the night's."""

    def oddness(start: int, end: int) -> int:
        return (6 * 60 <= start < 19 * 60) + ((3 * 60 - start) % MIDNIGHT >= end - start)

    def take(cursor: Cursor) -> list[Ranges] | None:
        written = take_list(cursor, take_range, never)
        return settle(written, oddness) if written else None

    return [()] if says(text, Word.NO, Word.CLOSED) else read(text, take, RefusalCode.BAD_QUIET)


@rule
def take_range(cursor: Cursor) -> Range | None:
    return _take_ends(cursor, dashed=True) or _take_ends(cursor, dashed=False) or _take_whole_day(cursor)


@rule
def take_open_range(cursor: Cursor) -> Range | None:
    """`until 3` or `after 15:00`, which reach to an end of the day."""
    if not cursor.is_at(Word.DASH) and cursor.take(Word.TO):
        end = take_clock(cursor)
        return Range(DAY_START, end) if end else None
    start = take_clock(cursor) if cursor.take(Word.FROM) else None
    return Range(start, DAY_END) if start else None


def counts_to_24(written: Sequence[Range]) -> bool:
    """Whether their writer uses the 24-hour clock."""
    return any(clock.form is Form.FULL and clock.minute > NOON for ends in written for clock in ends)


def settle(written: Sequence[Range], oddness: Oddness, in_24: bool = False) -> list[Ranges]:
    """The likeliest readings of one day's ranges. They do not overlap, and tend to be written in order."""
    in_24 = in_24 or counts_to_24(written)
    days: list[tuple[int, Ranges]] = [(0, ())]
    for ends in written:
        options = [(odd + oddness(*hours), hours) for odd, hours in meanings(ends, in_24)]
        if not options or len(written) > _MOST_RANGES:
            return []
        least = min(options)[0]
        longer = [
            (so_far + odd + any(start < other for other, _ in day), (*day, (start, end)))
            for so_far, day in days
            for odd, (start, end) in options
            if odd <= least + 1 and all(end <= other[0] or other[1] <= start for other in day)
        ]
        if not longer:
            raise Misfit(RefusalCode.OVERLAPPING_HOURS)
        days = sorted(longer)[:_KEPT]
    return [tuple(sorted(day)) for day in likeliest(days)]


def meanings(written: Range, in_24: bool = False) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each range that the words can mean, with how odd a way they are to say it."""
    first, last = written
    starts, ends = first.halves, last.halves
    forms = {first.form, last.form}
    runs_back = forms == {Form.PADDED} and last.minute <= first.minute
    if forms <= {Form.PADDED, Form.FULL} and not runs_back:  # as the bot writes hours
        starts, ends = starts[:1], ends[:1]
    for start in starts:
        for end in ends:
            length = (end - start) % MIDNIGHT or MIDNIGHT
            if (length == MIDNIGHT and start) or (in_24 and start != starts[0] and length > NOON):
                continue
            oddness = int(in_24 and (start, end) != (starts[0], ends[0]))
            if length > NOON and len(ends) > 1:
                oddness += 1
            elif length > NOON and len(starts) > 1 and last.form is Form.NAMED and last is not DAY_END:
                oddness += 2  # in `6-9 pm`, the `pm` is said of both
            yield oddness, (start, start + length)


@rule
def _take_ends(cursor: Cursor, dashed: bool) -> Range | None:
    link = Word.AND if cursor.take(Word.BETWEEN) else Word.TO
    cursor.take(Word.FROM)
    start = take_clock(cursor, dashed)
    end = take_clock(cursor, dashed) if start and cursor.skip(link, Word.DASH) else None
    return Range(start, end) if start and end else None


@rule
def _take_whole_day(cursor: Cursor) -> Range | None:
    if cursor.take(Word.ALL_DAY) or (cursor.value(Word.NUMBER), cursor.value(Word.UNIT)) == (24, Unit.HOUR):
        return WHOLE_DAY
    return None
