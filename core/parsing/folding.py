"""Makes spellings of the same words equal, for whatever compares or finds names."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u0652\u20e3\ufe00-\ufe0f]")
"""Marks that writers may leave out: accents, Hebrew and Arabic vowel points, and the styles of emoji."""


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Text without its case, accents and punctuation: `Zoë-Ann` is `zoe ann`, and `Алёна` is `алена`."""
    bare = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))
    words = "".join(c if _is_in_word(c) else " " for c in bare).split()
    return " ".join(words) or bare.strip()


def latin(text: str) -> str:
    """Folded text in plain Latin letters. Emoji are left out, where `anyascii` would spell their names."""
    letters = "".join(c if _is_in_word(c) or c in "'’" else " " for c in text)
    return " ".join(re.findall("[a-z0-9]+", anyascii(letters).lower().replace("'", "")))


def visible(text: str) -> str:
    """Text without the marks of direction, joiners and variation selectors that come along when it is copied."""
    return "".join(c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")


def _is_in_word(character: str) -> bool:
    """Whether it is a letter, a digit or a mark. Hindi and Thai write their vowels as marks."""
    return character.isalnum() or unicodedata.category(character)[0] == "M"
