"""What follows `?start=` in a studio's links."""

from typing import NamedTuple

from core.studio.model import Studio


class Target(NamedTuple):
    """What a link opens within its studio: at most one of these, by its code."""

    service: int = 0
    who: int = 0
    category: int = 0


WHOLE_STUDIO = Target()
_MARKS = "swg"
"""One letter for each field of `Target`. The links that open a staff screen in private have others."""


def write_link(studio: Studio, target: Target) -> str:
    return studio.id + "".join(f"__{mark}{code}" for mark, code in zip(_MARKS, target, strict=True) if code)


def read_link(payload: str) -> tuple[str, Target]:
    """The studio's id, and what in it to open. Anyone can type anything here."""
    studio, separator, part = payload.rpartition("__")
    kind, digits = part[:1], part[1:]
    if separator and kind in tuple(_MARKS) and digits.isascii() and digits.isdecimal() and len(digits) < 6:
        return studio, Target(*(int(digits) if mark == kind else 0 for mark in _MARKS))
    return payload, WHOLE_STUDIO


def url(bot_name: str, payload: str, *, to_group: bool = False) -> str:
    return f"https://t.me/{bot_name}?{'startgroup' if to_group else 'start'}={payload}"
