"""Writes a row so that it reads the same in a file of its own, where its neighbours and the answers are gone."""

from bisect import bisect_left
from contextlib import suppress
from operator import itemgetter

from core.exchange.spreadsheets.choices import Choices, Order
from core.exchange.spreadsheets.dates import read_day
from core.exchange.spreadsheets.headings import under_heading
from core.exchange.spreadsheets.moments import split_moment
from core.exchange.spreadsheets.problems import Line, Problem
from core.exchange.spreadsheets.reading import CALLED_OFF, MOMENTS, Reading
from core.exchange.spreadsheets.sheet import Sheet
from core.parsing.folding import fold
from core.studio.catalog import Catalog, Resource, Service


def added_fields(reading: Reading, sheet: Sheet) -> list[str]:
    """The fields that a sheet has only in its headings and marks."""
    said = {field for _, heading in reading.headings.get(sheet.name, ()) for field in heading}
    said |= {"status"} if reading.called_off else set()
    return sorted(said - {reading.fields.get(column.name) for column in sheet.columns})


def restated(reading: Reading, sheet: Sheet, number: int, added: list[str], studio: Catalog) -> list[str]:
    """The `added` fields and then the row's cells, with dates year first, headings filled in and words matched."""
    headings = reading.headings.get(sheet.name, [(0, {})])
    said = headings[bisect_left(headings, number, key=itemgetter(0)) - 1][1]
    if Line(sheet.name, number) in reading.called_off:
        said = said | {"status": CALLED_OFF}
    cells = sheet.cells(number)
    cells += [""] * (len(sheet.header) - len(cells))
    for column in sheet.columns:
        field, text = reading.fields.get(column.name, ""), cells[column.place]
        if field in said:
            text = under_heading(field, said[field], text)
        if field in MOMENTS and reading.order:
            text = _year_first(text, reading.order)
        elif field == "service" or (text and field in ("specialist", "room", "status", "zone")):
            text = _matched(text, reading.choices, studio)
        cells[column.place] = text
    return [said.get(field, "") for field in added] + cells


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
