"""Reads what is said of many rows at once: by a sheet's name, a line above them, or a column's title."""

import re
from collections.abc import Iterable

from core.exchange.spreadsheets.columns import ASIDE, field_titled
from core.exchange.spreadsheets.statuses import mention_in, status_of
from core.parsing.folding import fold
from core.studio.catalog import Catalog, Kind

_LABELLED = re.compile(r"^([^:\n]{1,30}):[ \t]*(\S.*)$", re.MULTILINE)
_LONGEST = 60


def said_by(headings: Iterable[str], studio: Catalog) -> dict[str, str]:
    """The specialist and the status of the rows below, as cells. The last heading to give one holds."""
    found = {}
    for text in headings:
        words = f" {fold(text)} ".replace(f" {fold(studio.name)} ", " ")
        staff = [name for name in staff_of(studio) if f" {fold(name)} " in words]
        if specialist := labelled_specialist(text):
            found["specialist"] = specialist
        elif len(staff) == 1 and not ASIDE.search(words) and " by " not in words:
            found["specialist"] = staff[0]
        if status_of(text) or mention_in(text):
            found["status"] = " ".join(text.split())[:_LONGEST]
    return found


def labelled_specialist(text: str) -> str:
    """Whom a line such as `Staff: Boris` names."""
    return next((name.strip() for label, name in _LABELLED.findall(text) if field_titled(label) == "specialist"), "")


def staff_of(studio: Catalog) -> list[str]:
    return [each.name for each in studio.resources.values() if each.kind is Kind.SPECIALIST]
