"""A cell's text. An apostrophe keeps a spreadsheet from calculating or converting it, and comes off on the way in."""

import re
from collections.abc import Iterator

_FORMULA = r"\s*[=+\-@＝＋－＠]"
_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|янв|фев|ма[рйя]|апр|ию[нл]|авг|сен|окт|ноя|дек)[^\W\d]*"
# Numbers, dates, times, amounts and truth values: "007", "1e5", "1/2", "May 1", "5 pm", "TRUE".
_VALUE = rf"(?:\W*\d[\W\de]*(?:[ap]m)?|{_MONTH}\W+\d[\W\d]*|\d+\W{_MONTH}[\W\d]*|true|false|истина|ложь)\Z"
_RISKY = re.compile(rf"'*(?:{_FORMULA}|{_VALUE})", re.IGNORECASE)
# A program that expects another separator starts a new cell in the middle of ours.
_SEPARATOR = r"(?<=[,;\t\n])"
_INNER_FORMULA = r"""(?='*"*(?:[=@]|[+-]\S))"""
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
"""What comes along when text is copied. Joiners stay, as emoji and some scripts need them."""

Grid = Iterator[tuple[int, list[str]]]
"""The rows that have anything in them, each with its number."""


def guard(text: str) -> str:
    text = re.sub(_SEPARATOR + _INNER_FORMULA, "'", text)
    return "'" + text if _RISKY.match(text) else text


def unguard(cell: str) -> str:
    if "'" not in cell:
        return cell
    cell = cell.removeprefix("'") if _RISKY.match(cell) else cell
    return re.sub(f"{_SEPARATOR}'{_INNER_FORMULA}", "", cell)


def clean(cell: str) -> str:
    return unguard(_INVISIBLE.sub("", cell).strip())
