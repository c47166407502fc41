"""Cuts typed text into numbers, words and marks, and looks up what each can mean."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache

from core.parsing.vocabulary import Word, spellings

_PIECE = re.compile(
    r"(?P<figures>\d{4}-\d\d?-\d\d?(?!\d) | \d\d?-\d\d?-\d{4}(?!\d)"  # a date with dashes
    r" | \d+(?:(?P<mark>[.:/])\d+(?:(?P=mark)\d+)*)? | (?<![\w.])\.\d+)"
    r" | [^\W\d_]+ | \S | \n",
    re.VERBOSE,
)
_TYPED_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_SAME = str.maketrans("‐‑‒–—―−~：．／ё\r\u2028", "--------:./е\n\n")
_DECORATION = {"Po", "Ps", "Pe", "Pi", "Pf", "Pc", "So", "Sk", "Mn", "Me"}
"""Unicode's categories of dots, brackets, quotes, bullets and emoji."""
_MARKS = ",;&/@%"
"""Those among them that say something."""
_LONGEST_NUMBER = 9


@dataclass(frozen=True)
class Token:
    text: str
    meanings: Mapping[Enum, int] = field(default_factory=dict)
    figures: tuple[str, ...] = ()
    """The groups of digits in `9`, `9:30` or `31.12.2027`."""
    mark: str = ""
    """What stands between them."""
    is_glued: bool = False
    """No space comes before it."""


class Lexicon:
    """The meanings of each phrase. `marks` are punctuation to keep besides the usual."""

    def __init__(self, spelled: Iterable[tuple[str, Enum, int]], marks: str = "") -> None:
        self.marks = _MARKS + marks
        self.phrases: dict[tuple[str, ...], dict[Enum, int]] = {}
        self.longest: dict[str, int] = {}
        """The length of the longest phrase that each piece begins."""
        for spelling, meaning, number in spelled:
            phrase = tuple(piece.text for piece in _pieces(spelling, self.marks))
            self.phrases.setdefault(phrase, {})[meaning] = number
            self.longest[phrase[0]] = max(len(phrase), self.longest.get(phrase[0], 0))


def tokenize(text: str, lexicon: Lexicon | None = None) -> list[Token]:
    """The tokens that say something. A phrase of the vocabulary is one token, and an unknown word has no meanings."""
    lexicon = lexicon or _of_fields()
    phrases, longest = lexicon.phrases, lexicon.longest
    pieces, tokens, at = list(_pieces(text, lexicon.marks)), [], 0
    while at < len(pieces):
        token, size = pieces[at], 1
        for length in range(longest.get(token.text, 0), 0, -1):
            phrase = tuple(piece.text for piece in pieces[at : at + length])
            if phrase in phrases:
                token, size = Token(" ".join(phrase), phrases[phrase], is_glued=token.is_glued), len(phrase)
                break
        ends_time = Word.PART in token.meanings and token.is_glued and pieces[at - 1].figures  # the `a` of `9a`
        if ends_time or Word.FILLER not in token.meanings:
            tokens.append(token)
        at += size
    return tokens


def unknown_word(text: str) -> str | None:
    """The first word that has no meaning, as it was typed, with whatever an apostrophe or a hyphen joins to it."""
    word = next((token.text for token in tokenize(text) if token.text.isalpha() and not token.meanings), None)
    typed = (each for each in _TYPED_WORD.findall(text) if any(piece.text == word for piece in _pieces(each, "")))
    return next(typed, word)


def _pieces(text: str, marks: str) -> Iterator[Token]:
    visible = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    end = -1
    for match in _PIECE.finditer(visible.lower().translate(_SAME)):
        piece, is_glued, end = match[0], match.start() == end, match.end()
        if match["figures"]:
            yield _figures(piece, is_glued)
        elif piece in marks or unicodedata.category(piece[0]) not in _DECORATION:
            yield Token(piece, is_glued=is_glued)


def _figures(piece: str, is_glued: bool) -> Token:
    plain = "".join(str(unicodedata.decimal(c, c)) for c in piece)
    groups = tuple(group or "0" for group in re.split(r"\D", plain))
    if max(map(len, groups)) > _LONGEST_NUMBER:
        return Token(plain)
    if len(groups) == 1:
        return Token(plain, {Word.NUMBER: int(plain)}, groups, "", is_glued)
    return Token(plain, {}, groups, plain.lstrip("0123456789")[0], is_glued)


@cache
def _of_fields() -> Lexicon:
    return Lexicon(spellings())
