"""Turns what staff type to find a client into something that any database matches alike."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import phonenumbers

from core.errors import Refusal
from core.parsing.folding import fold
from core.parsing.phones import read_phone

_FEWEST_DIGITS = 3
_ALPHABETS = (*range(0x530), *range(0x1E00, 0x1F00))
"""Latin, Greek and Cyrillic, with their accents."""


@dataclass(frozen=True)
class Lookup:
    words: list[str]
    """Regular expressions, every one of which the name has to match."""
    digits: list[str]
    """Runs of digits, any one of which the phone has to contain."""


def read_lookup(text: str, country: str | None) -> Lookup:
    """Parts of a name in any order and letter case, part of a phone in any spelling, or both."""
    text = unicodedata.normalize("NFKC", text)
    digits = phonenumbers.normalize_digits_only("".join(filter(str.isdecimal, text)))
    by_phone = len(digits) >= _FEWEST_DIGITS
    words = re.findall(r"[^\W\d_]+" if by_phone else r"[^\W_]+", text)
    return Lookup([_any_spelling(word) for word in words], _readings(digits, country) if by_phone else [])


def _readings(digits: str, country: str | None) -> list[str]:
    """As typed, as a whole number, and as the beginning of one that is dialled with a prefix."""
    readings = [digits, re.sub("^00", "+", digits)]
    with suppress(Refusal):
        readings.append(read_phone(digits, country))
    if country and (trunk := phonenumbers.ndd_prefix_for_region(country, True)) and digits.startswith(trunk):
        readings.append(f"+{phonenumbers.country_code_for_region(country)}{digits.removeprefix(trunk)}")
    return readings


def _any_spelling(word: str) -> str:
    """Every letter with its variants spelt out: neither database can be trusted to fold case beyond ASCII."""
    return "".join(f"(?:{'|'.join(sorted({c, c.swapcase(), *_variants().get(fold(c), ())}))})" for c in word)


@cache
def _variants() -> dict[str, list[str]]:
    variants = defaultdict(list)
    for letter in filter(str.isalpha, map(chr, _ALPHABETS)):
        variants[fold(letter)].append(letter)
    return variants
