"""Writes a row so that it reads the same in a file of its own, where its neighbours and the answers are gone."""

from contextlib import suppress

from core.exchange.spreadsheets.choices import Choices, Order
from core.exchange.spreadsheets.dates import read_day
from core.exchange.spreadsheets.moments import split_moment
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.reading import MOMENTS, Reading
from core.exchange.spreadsheets.sheet import Sheet
from core.parsing.folding import fold
from core.studio.catalog import Catalog, Resource, Service


def restated(reading: Reading, sheet: Sheet, number: int, studio: Catalog) -> list[str]:
    """A row's cells, with its dates year first and the studio's words for those that were matched."""
    cells = sheet.cells(number)
    for column in sheet.columns:
        if column.place >= len(cells):
            break
        field, text = reading.fields.get(column.name), cells[column.place]
        if field in MOMENTS and reading.order:
            cells[column.place] = _year_first(text, reading.order)
        elif field == "service" or (text and field in ("specialist", "room", "status", "zone")):
            cells[column.place] = _matched(text, reading.choices, studio)
    return cells


def _year_first(text: str, order: Order) -> str:
    written = split_moment(text).day
    with suppress(Problem):  # there is no date, or it is what is wrong with the row
        return " ".join(text.split()).replace(written, str(read_day(written, order)), 1)
    return text


def _matched(text: str, choices: Choices, studio: Catalog) -> str:
    """A match's name, or its id if it has a namesake."""
    meant = choices.meant_by(text)
    known: dict[str, Service | Resource] = {**studio.services, **studio.resources}
    if meant == text or meant not in known:
        return meant
    name = known[meant].name
    return name if sum(fold(each.name) == fold(name) for each in known.values()) == 1 else meant
