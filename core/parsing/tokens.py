"""Cuts typed text into numbers, words and marks, and looks up what each can mean."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from core.parsing.vocabulary import Word, spellings

_PIECE = re.compile(
    r"(?P<figures>\d{4}-\d\d?-\d\d?(?!\d) | \d\d?-\d\d?-\d{4}(?!\d)"  # a date with dashes
    r" | \d+(?:(?P<mark>[.:/])\d+(?:(?P=mark)\d+)*)? | (?<![\w.])\.\d+)"
    r" | [^\W\d_]+ | \S | \n",
    re.VERBOSE,
)
_SAME = str.maketrans("‐‑‒–—―−~：．／ё\r\u2028", "--------:./е\n\n")
_DECORATION = {"Po", "Ps", "Pe", "Pi", "Pf", "Pc", "So", "Sk", "Mn", "Me"}
"""Unicode's categories of dots, brackets, quotes, bullets and emoji."""
_LONGEST_NUMBER = 9


@dataclass(frozen=True)
class Token:
    text: str
    meanings: Mapping[Word, int] = field(default_factory=dict)
    figures: tuple[str, ...] = ()
    """The groups of digits in `9`, `9:30` or `31.12.2027`."""
    mark: str = ""
    """What stands between them."""
    is_glued: bool = False
    """No space comes before it."""


def tokenize(text: str) -> list[Token]:
    """The tokens that say something. A phrase of the vocabulary is one token, and an unknown word has no meanings."""
    phrases, longest = _phrases()
    pieces, tokens, at = list(_pieces(text)), [], 0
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


def _pieces(text: str) -> Iterator[Token]:
    visible = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    end = -1
    for match in _PIECE.finditer(visible.lower().translate(_SAME)):
        piece, is_glued, end = match[0], match.start() == end, match.end()
        if match["figures"]:
            yield _figures(piece, is_glued)
        elif piece in ",;&/@%" or unicodedata.category(piece[0]) not in _DECORATION:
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
def _phrases() -> tuple[dict[tuple[str, ...], dict[Word, int]], dict[str, int]]:
    """The meanings of each phrase, and the length of the longest phrase that each piece begins."""
    phrases: dict[tuple[str, ...], dict[Word, int]] = {}
    longest: dict[str, int] = {}
    for spelling, word, number in spellings():
        phrase = tuple(piece.text for piece in _pieces(spelling))
        phrases.setdefault(phrase, {})[word] = number
        longest[phrase[0]] = max(len(phrase), longest.get(phrase[0], 0))
    return phrases, longest
