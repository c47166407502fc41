"""Runs a grammar over typed text, and gathers the ways in which the text can be read.

A rule is a function that takes tokens from a `Cursor` and returns what they say, or None. Where words can be meant in
two ways, it asks `cursor.either()`, and the text is read once for each answer. A doubt has one answer throughout a
text, so there are only a few passes, and each takes time in proportion to the text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import wraps
from itertools import islice, product
from typing import Concatenate, ParamSpec, TypeVar

from core.errors import Refusal, RefusalCode
from core.parsing.texts import check_length
from core.parsing.tokens import Token, tokenize
from core.parsing.vocabulary import Word

T = TypeVar("T")
P = ParamSpec("P")

MOST_READINGS = 6
"""More than this are no longer a choice to offer."""

LONGEST_FIELD = 3000
"""In characters, which is over a hundred dates with their hours. Others wait while a text is read."""

SEPARATORS = (Word.COMMA, Word.STOP, Word.AND)
"""What parts the items of a list."""

_END = Token("")


class Doubt(Enum):
    DAY_BEFORE_MONTH = auto()
    """`2/3`"""
    NEXT_IS_NEAREST = auto()
    """`next friday`, said on a Tuesday."""
    DATE_OVER_WEEKDAY = auto()
    """`fri 14 jan`, when that is a Thursday."""
    NUMBERS_ARE_DAYS = auto()
    """`5 jan, 7-9`"""
    DAY_BEFORE_TIME = auto()
    """`12.10 10.05`"""
    POINT_PARTS_MINUTES = auto()
    """`1.30 h`"""
    HOUR_IS_EARLY = auto()
    """`at 8`, where both 08:00 and 20:00 are in the opening hours."""
    WEEKDAY_IS_TODAY = auto()
    """`friday`, said on a Friday."""


class Misfit(Exception):
    """The words are understood, but cannot be meant so. If no pass does better, the text is refused with this code."""

    def __init__(self, code: RefusalCode) -> None:
        self.code = code


class Cursor:
    """A place in a text's tokens."""

    def __init__(self, tokens: Sequence[Token], answers: dict[Doubt, bool]) -> None:
        self.tokens, self.answers, self.at = tokens, answers, 0
        self.untried: list[dict[Doubt, bool]] = []

    @property
    def is_done(self) -> bool:
        return self.at >= len(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else _END

    def pop(self) -> Token:
        self.at += 1
        return self.peek(-1)

    def is_at(self, *words: Enum, ahead: int = 0) -> bool:
        return not self.peek(ahead).meanings.keys().isdisjoint(words)

    def take(self, *words: Enum) -> bool:
        """Pass the next token, if it has one of these meanings."""
        return self.is_at(*words) and bool(self.pop())

    def skip(self, *words: Enum) -> bool:
        """Pass all such tokens, and say whether there were any."""
        start = self.at
        while self.take(*words):
            pass
        return self.at > start

    def value(self, word: Enum) -> int | None:
        """Pass the next token if it has this meaning, and give the meaning's number."""
        return self.pop().meanings[word] if self.is_at(word) else None

    def sees(self, ahead: Callable[["Cursor"], object]) -> bool:
        """Whether a rule would match here."""
        start = self.at
        found = ahead(self)
        self.at = start
        return found is not None and found is not False

    def either(self, doubt: Doubt) -> bool:
        """Yes in one pass over the text, and no in another."""
        if doubt not in self.answers:
            self.untried.append(self.answers | {doubt: False})
            self.answers[doubt] = True
        return self.answers[doubt]


Until = Callable[[Cursor], object]
"""A rule that is only asked whether it matches."""


def rule(take: Callable[Concatenate[Cursor, P], T | None]) -> Callable[Concatenate[Cursor, P], T | None]:
    """A rule that does not match leaves the cursor where it was."""

    @wraps(take)
    def attempt(cursor: Cursor, /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        start = cursor.at
        found = take(cursor, *args, **kwargs)
        if found is None:
            cursor.at = start
        return found

    return attempt


def passes(tokens: Sequence[Token]) -> Iterator[Cursor]:
    """A cursor for each way to answer the doubts that come up while the earlier ones are used."""
    untried: list[dict[Doubt, bool]] = [{}]
    while untried:
        cursor = Cursor(tokens, untried.pop())
        yield cursor
        untried += cursor.untried


def read(text: str, grammar: Callable[[Cursor], Iterable[T] | None], unreadable: RefusalCode) -> list[T]:
    """Every different reading of the whole text. With none, or with too many, it refuses."""
    check_length(text, LONGEST_FIELD)
    code = unreadable
    found: list[T] = []
    for cursor in passes(tokenize(text.strip())):
        try:
            readings = list(grammar(cursor) or ())
        except (Misfit, Refusal) as misfit:
            readings = []
            if cursor.is_done:
                code = misfit.code
        cursor.skip(Word.COMMA, Word.STOP)
        for reading in readings:
            if cursor.is_done and reading not in found:
                found.append(reading)
    if not 0 < len(found) <= MOST_READINGS:
        raise Refusal(RefusalCode.TOO_VAGUE if found else code, text=text)
    return found


def likeliest(readings: Iterable[tuple[int, T]]) -> list[T]:
    """Of readings that each come with how odd they are, the least odd."""
    scored = list(readings)
    least = min((oddness for oddness, _ in scored), default=0)
    return [reading for oddness, reading in scored if oddness == least]


def combinations(choices: Iterable[Sequence[T]]) -> list[tuple[T, ...]]:
    """The ways to pick one reading of each part: all of them, or enough to be too many."""
    return list(islice(product(*choices), MOST_READINGS + 1))


@rule
def take_number(cursor: Cursor) -> int | None:
    """A whole number, in figures or in words: `45`, `forty-five`."""
    in_words = not cursor.peek().figures
    number = cursor.value(Word.NUMBER)
    if number and number >= 20 and in_words:
        gap = int(cursor.is_at(Word.DASH) and cursor.peek().is_glued)
        ones = cursor.peek(gap)
        if not ones.figures and 0 < ones.meanings.get(Word.NUMBER, 0) < 10:
            cursor.at += gap + 1
            return number + ones.meanings[Word.NUMBER]
    return number


def take_list(cursor: Cursor, take_item: Callable[[Cursor], T | None], until: Until) -> tuple[T, ...]:
    """Items and what parts them. After the first, the list ends early where the rule `until` matches."""
    found: list[T] = []
    end = cursor.at
    while not (found and cursor.sees(until)) and (item := take_item(cursor)):
        found.append(item)
        end = cursor.at
        cursor.skip(*SEPARATORS)
    cursor.at = end
    return tuple(found)


def never(_: Cursor) -> bool:
    return False


def says(text: str, *words: Word) -> bool:
    """Whether the text has these meanings and no others, such as a plain yes or no."""
    cursor = Cursor(tokenize(text), {})
    said = cursor.take(*words)
    cursor.skip(*words, Word.COMMA)
    return said and cursor.is_done
