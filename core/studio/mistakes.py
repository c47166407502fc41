"""What is wrong with a studio file, made ready to be shown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from heapq import nlargest
from itertools import pairwise

MOST_MISTAKES = 50
"""That are named. The others are counted."""


@dataclass(frozen=True)
class Mistake:
    key: str
    message: str
    """A key in `locales/`."""
    details: dict[str, object] = field(default_factory=dict)
    known: Collection[str] | None = None
    """The names that an unknown one may have been meant for, until one of them is guessed."""


class BadStudioFile(Exception):
    def __init__(self, *mistakes: Mistake, more: int = 0) -> None:
        self.mistakes, self.more = mistakes, more


def key_of(path: Sequence[int | str]) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def unknown(key: str, message: str, text: str, known: Collection[str]) -> Mistake:
    return Mistake(key, message, {"text": text}, known)


def bad_file(mistakes: Sequence[Mistake]) -> BadStudioFile:
    """The first mistakes, made ready to be shown: guessing is slow, and what they quote may be of any length."""
    named = []
    for mistake in mistakes[:MOST_MISTAKES]:
        details = {name: _short(value) if isinstance(value, str) else value for name, value in mistake.details.items()}
        if mistake.known is not None:
            near = _nearest(str(details["text"]).lower(), mistake.known)
            details |= {"near": _short(near or ""), "guesses": int(near is not None)}
        named.append(replace(mistake, key=_short(mistake.key), details=details, known=None))
    return BadStudioFile(*named, more=len(mistakes) - len(named))


def _short(text: str) -> str:
    """Without its middle, as a key's last part and an error's line number come at the end."""
    return text if len(text) <= 160 else f"{text[:100]}…{text[-50:]}"


def _nearest(text: str, known: Collection[str]) -> str | None:
    """The likeliest of the names. Only those that share the most pairs of letters with it are compared in full."""
    pairs = set(pairwise(text))
    likely = nlargest(50, known, key=lambda name: len(pairs.intersection(pairwise(name))))
    return next(iter(get_close_matches(text, likely, n=1)), None)
