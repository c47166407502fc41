"""Finds the table in a CSV file or a workbook, and gives its rows as text by column."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from core.exchange.spreadsheets.columns import COLUMNS, REQUIRED
from core.exchange.spreadsheets.problems import Line, Problem
from core.exchange.spreadsheets.text_cells import unguard
from core.parsing.folding import fold

SIZE_LIMIT = 20 * 2**20
MOST_ROWS = 20_000
_HEADER_WITHIN = 50
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Row:
    line: Line
    cells: dict[str, str]
    """By column, for the columns that we know."""
    whole: tuple[str, ...]
    spills: bool
    """It has more cells than the header, so some of them are in the wrong columns."""


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    unread: list[str]
    """The titles of the columns that mean nothing to us."""
    skipped: list[str]
    """The sheets that have something on them, but no table of bookings."""
    units: list[Line]
    """The rows of units, which an export has and an import cannot take: each needs its deal."""


def read_table(data: bytes, encoding: str | None = None) -> Table:
    if len(data) > SIZE_LIMIT:
        raise Problem("refusal-file_too_big", limit=SIZE_LIMIT // 2**20)
    is_workbook = data.startswith(_WORKBOOK_SIGNATURES)
    sheets = _sheets(data) if is_workbook else {"": _csv(_decode(data, encoding))}
    table, lacks = Table([], [], [], []), []
    for name, grid in sheets.items():
        sheet = name if len(sheets) > 1 else ""
        place, known = _header(grid)
        if missing := [column for column in REQUIRED if column not in known]:
            if len(missing) == 1:  # surely bookings, and leaving them out would import a part of the file
                raise Problem("import-no-header", Line(sheet, place + 1), missing=missing[0])
            lacks.append(missing)
            table.skipped.append(name)
            continue
        table.unread.extend(title for title in grid[place] if title and fold(title) not in COLUMNS)
        for row in _rows(sheet, grid, place, ragged=not is_workbook):
            if row.cells.get("unit") and not row.cells["date"]:
                table.units.append(row.line)
            else:
                table.rows.append(row)
    if len(lacks) == len(sheets):
        fewest = min(lacks, key=len) if lacks else REQUIRED
        raise Problem("import-no-header", missing=", ".join(fewest))
    if len(table.rows) > MOST_ROWS:
        raise Problem("import-too-many", limit=MOST_ROWS)
    return table


def _decode(data: bytes, encoding: str | None) -> str:
    try:
        text = data.decode(encoding or "utf-8").removeprefix("\N{BYTE ORDER MARK}")
    except LookupError:
        raise Problem("import-unknown-encoding", encoding=encoding) from None
    except UnicodeError:
        raise Problem("import-encoding", encoding=encoding or "UTF-8") from None
    if "\0" in text:  # UTF-16 without its mark can pass for UTF-8
        raise Problem("import-encoding", encoding=encoding or "UTF-8")
    return text


def _csv(text: str) -> list[list[str]]:
    """The separator is whichever makes the best header."""

    def rows(source: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(source, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)

    top = text[: csv.field_size_limit()]
    separator = max(",;\t|", key=lambda each: len(_header(rows(top, each, strict=False))[1]))
    # Strictly, or a quote left open would swallow the rows after it. Spaces after a closing one are harmless.
    text = re.sub(rf'(?<!")((?:"")*")[ \xa0]+(?=[{separator}\r\n]|\Z)', r"\1", text)
    grid: list[list[str]] = []
    try:
        grid.extend([unguard(cell.strip()) for cell in row] for row in rows(text, separator, strict=True))
    except csv.Error:
        raise Problem("import-quotes", Line("", len(grid) + 1)) from None
    return grid


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
        return {name: grid for name in shown if (grid := _grid(book.get_sheet_by_name(name)))}
    except CalamineError as error:
        raise Problem("import-workbook", error=str(error)) from None


def _grid(sheet: CalamineSheet) -> list[list[str]]:
    grid = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():  # such as one date beside all of its day's rows
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    return grid


def _text(cell: object) -> str:
    match cell:
        case float():
            return f"{cell:.15g}"
        case timedelta():
            return "{}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    return unguard(str(cell).strip())


def _header(grid: Iterable[list[str]]) -> tuple[int, set[str]]:
    """The place of the row that names most columns, and those columns."""
    named = ({COLUMNS[fold(c)] for c in row if fold(c) in COLUMNS} for row in islice(grid, _HEADER_WITHIN))
    return max(enumerate(named), key=lambda each: len(each[1]), default=(0, set()))


def _rows(sheet: str, grid: list[list[str]], place: int, *, ragged: bool) -> Iterator[Row]:
    header = grid[place]
    columns: dict[str, int] = {}
    for index, title in enumerate(header):
        if (column := COLUMNS.get(fold(title))) and columns.setdefault(column, index) != index:
            raise Problem("import-twice", Line(sheet, place + 1), first=header[columns[column]], second=title)
    for number, row in enumerate(grid[place + 1 :], place + 2):
        cells = {column: row[index] if index < len(row) else "" for column, index in columns.items()}
        if any(cells.values()) and row != header:
            yield Row(Line(sheet, number), cells, tuple(row), ragged and any(row[len(header) :]))
