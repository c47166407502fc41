"""Reads what is said of many rows at once: by a sheet's name, a line above them, or a column's title."""

import re
from collections.abc import Iterable

from core.exchange.spreadsheets.cells import is_nothing
from core.exchange.spreadsheets.columns import ASIDE, field_titled
from core.exchange.spreadsheets.statuses import mention_in, status_of
from core.parsing.folding import fold
from core.studio.catalog import Catalog, Kind

_LABELLED = re.compile(r"^([^:\n]{1,30}):[ \t]*(\S.*)$", re.MULTILINE)
_LABELS = ("service", "name", "phone", "specialist")
_LONGEST = 60


def said_by(headings: Iterable[str], studio: Catalog) -> dict[str, str]:
    """The specialist and the status of the rows below, as cells. The last heading to give one holds."""
    found = {}
    for text in headings:
        words = f" {fold(text)} ".replace(f" {fold(studio.name)} ", " ")
        staff = [name for name in staff_of(studio) if f" {fold(name)} " in words]
        if specialist := labelled_in(text).get("specialist"):
            found["specialist"] = specialist
        elif len(staff) == 1 and not ASIDE.search(words) and " by " not in words:
            found["specialist"] = staff[0]
        if status_of(text) or mention_in(text):
            found["status"] = " ".join(text.split())[:_LONGEST]
    return found


def under_heading(field: str, said: str, cell: str) -> str:
    """A cell with what its heading says, if it is empty or the heading overrules it, as `Cancelled` does."""
    overrules = field == "status" and len(said.split()) <= 2 and mention_in(said)
    return f"{cell}\n{said}".strip() if overrules or not cell else cell


def labelled_in(text: str) -> dict[str, str]:
    """What lines such as `Staff: Boris` say of a visit, as cells. The first line to give a field holds."""
    text = re.sub(r"</?\w[^<>]{0,200}>", "", re.sub(r"<br ?/?>|</p>", "\n", text))  # calendars keep notes as HTML
    text = re.sub(r"(?im)^event name:?\s+", "Service: ", text)
    lines = ((field_titled(label), value.strip()) for label, value in reversed(_LABELLED.findall(text)))
    return {field: value for field, value in lines if field and field in _LABELS and not is_nothing(value)}


def staff_of(studio: Catalog) -> list[str]:
    return [each.name for each in studio.resources.values() if each.kind is Kind.SPECIALIST]
