"""Keeps people's text from being calculated or converted by a spreadsheet, with an apostrophe that comes off."""

import re

_FORMULA = r"\s*[=+\-@＝＋－＠]"
_MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|янв|фев|ма[рйя]|апр|ию[нл]|авг|сен|окт|ноя|дек)[^\W\d]*"
# Numbers, dates, times, amounts and truth values: "007", "1e5", "1/2", "May 1", "5 pm", "TRUE".
_VALUE = rf"(?:\W*\d[\W\de]*(?:[ap]m)?|{_MONTH}\W+\d[\W\d]*|\d+\W{_MONTH}[\W\d]*|true|false|истина|ложь)\Z"
_RISKY = re.compile(rf"'*(?:{_FORMULA}|{_VALUE})", re.IGNORECASE)
# A program that expects another separator starts a new cell in the middle of ours.
_SEPARATOR = r"(?<=[,;\t\n])"
_INNER_FORMULA = r"""(?='*"*(?:[=@]|[+-]\S))"""


def guard(text: str) -> str:
    text = re.sub(_SEPARATOR + _INNER_FORMULA, "'", text)
    return "'" + text if _RISKY.match(text) else text


def unguard(cell: str) -> str:
    if "'" not in cell:
        return cell
    cell = cell.removeprefix("'") if _RISKY.match(cell) else cell
    return re.sub(f"{_SEPARATOR}'{_INNER_FORMULA}", "", cell)
