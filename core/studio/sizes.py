"""Finds what is absurdly large in a studio file, before anything spends time or memory on it."""

import re
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

MOST_LEVELS = 10
MOST_VALUES = 100_000
MOST_CHARACTERS = 10_000
MOST_DIGITS = 18
"""On either side of a number's point."""

Place = tuple[str | int, ...]

# Each of these matches even if it is never closed, so that no part of the file is searched twice.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_SPELT_TOO_LONG = {
    "mistake-deep-at": (re.compile(rf"(?:\.[^.=,\n]*+){{{MOST_LEVELS}}}|(?:\[\s*+){{{MOST_LEVELS}}}"), MOST_LEVELS),
    "mistake-digits-at": (re.compile(r"(?<![0-9_])[0-9_]{100}"), MOST_DIGITS),
}


class Excess(NamedTuple):
    place: Place
    message: str
    """A key in `locales/`."""
    limit: int


def in_text(text: str) -> Iterator[tuple[int, Excess]]:
    """What the TOML parser must not see, each with its line. A dotted key costs it the square of its length."""
    bare = _TEXT_OR_COMMENT.sub(lambda match: "x" + "\n" * match[0].count("\n"), text)
    for message, (pattern, limit) in _SPELT_TOO_LONG.items():
        if match := pattern.search(bare):
            yield bare.count("\n", 0, match.start()) + 1, Excess((), message, limit)


def read_decimal(text: str) -> Decimal:
    """A TOML float. One beyond what a `Decimal` holds is left for `in_document` to find, which can name its key."""
    try:
        return Decimal(text)
    except InvalidOperation:
        return Decimal("Infinity")


def in_document(document: dict[str, Any]) -> Iterator[Excess]:
    tables: list[tuple[Place, dict[str, Any] | list[Any]]] = [((), document)]
    values = 0
    for place, table in tables:  # which grows as it is walked
        values += len(table)
        if values > MOST_VALUES:
            yield Excess((), "mistake-values", MOST_VALUES)
            return
        for key, value in table.items() if isinstance(table, dict) else enumerate(table):
            if isinstance(key, str) and len(key) > MOST_CHARACTERS:
                yield Excess((*place, key), "mistake-long", MOST_CHARACTERS)
            elif isinstance(value, str):
                if len(value) > MOST_CHARACTERS:
                    yield Excess((*place, key), "mistake-long", MOST_CHARACTERS)
            elif isinstance(value, dict | list):
                if len(place) + 1 < MOST_LEVELS:
                    tables.append(((*place, key), value))
                else:
                    yield Excess((*place, key), "mistake-deep", MOST_LEVELS)
            elif _has_too_many_digits(value):
                yield Excess((*place, key), "mistake-digits", MOST_DIGITS)


def _has_too_many_digits(value: object) -> bool:
    if isinstance(value, Decimal):
        exponent = value.as_tuple().exponent  # a letter for infinity and NaN
        return isinstance(exponent, str) or exponent < -MOST_DIGITS or value.adjusted() >= MOST_DIGITS
    return isinstance(value, int) and abs(value) >= 10**MOST_DIGITS
