"""Finds the table in a CSV file or a workbook, and gives its rows as text by column."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, islice
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from core.exchange.spreadsheets.columns import COLUMNS, REQUIRED
from core.exchange.spreadsheets.problems import Line, Problem
from core.exchange.spreadsheets.text_cells import unguard
from core.parsing.folding import fold

SIZE_LIMIT = 20 * 2**20
MOST_ROWS = 20_000
MOST_LINES = 2**20
"""Of a CSV file, empty ones included: as many as Excel can save."""
UNPACKED_LIMIT = 200 * 2**20
MOST_CELLS = 2_000_000
"""Of a workbook, from each sheet's first cell to its last, empty ones included."""
_HEADER_WITHIN = 50
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_ZIP = b"PK\x03\x04"
_WORKBOOK_SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Row:
    line: Line
    cells: dict[str, str]
    """By column, for the columns that we know."""
    whole: str
    """All of its cells, to tell a repeated row by. As one text, a wide row takes a fraction of the memory."""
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


_Cells = Iterator[tuple[int, list[str]]]
"""The rows that have anything in them, each with its number."""


def read_table(data: bytes, encoding: str | None = None) -> Table:
    """Run it under a limit on memory: the library lays a whole sheet out before it can say how far that reaches."""
    if len(data) > SIZE_LIMIT:
        raise Problem("refusal-file_too_big", limit=SIZE_LIMIT // 2**20)
    is_workbook = data.startswith(_WORKBOOK_SIGNATURES)
    sheets = _sheets(data) if is_workbook else {"": _csv(_decode(data, encoding))}
    table, lacks = Table([], [], [], []), []
    for name, rest in sheets.items():
        sheet, top = name if len(sheets) > 1 else "", list(islice(rest, _HEADER_WITHIN))
        place, known = _header(row for _, row in top)
        if missing := [column for column in REQUIRED if column not in known]:
            if len(missing) == 1:  # surely bookings, and leaving them out would import a part of the file
                raise Problem("import-no-header", Line(sheet, top[place][0]), missing=missing[0])
            lacks.append(missing)
            table.skipped.append(name)
            continue
        table.unread.extend(title for title in top[place][1] if title and fold(title) not in COLUMNS)
        for row in _rows(sheet, chain(top[place:], rest), ragged=not is_workbook):
            if row.cells.get("unit") and not row.cells["date"]:
                table.units.append(row.line)
            else:
                table.rows.append(row)
            if max(len(table.rows), len(table.units)) > MOST_ROWS:
                raise Problem("import-too-many", limit=MOST_ROWS)
    if len(lacks) == len(sheets):
        fewest = min(lacks, key=len) if lacks else REQUIRED
        raise Problem("import-no-header", missing=", ".join(fewest))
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


def _csv(text: str) -> _Cells:
    """The separator is whichever makes the best header."""

    def rows(source: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
        lines = (match[0] for match in _LINE.finditer(source))
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    if text.count("\n") + text.count("\r") - text.count("\r\n") > MOST_LINES:
        raise Problem("import-too-long", limit=MOST_LINES)
    top = text[: csv.field_size_limit()]
    separator = max(",;\t|", key=lambda each: len(_header(filter(any, rows(top, each, strict=False)))[1]))
    # Strictly, or a quote left open would swallow the rows after it. Spaces after a closing one are harmless.
    if '"' in text:
        text = re.sub(rf'(?<!")((?:"")*+")[ \xa0]++(?=[{separator}\r\n]|\Z)', r"\1", text)
    number = 0
    try:
        for number, row in enumerate(rows(text, separator, strict=True), 1):
            if any(row):
                yield number, [unguard(cell.strip()) for cell in row]
    except csv.Error:
        raise Problem("import-quotes", Line("", number + 1)) from None


def _sheets(data: bytes) -> dict[str, _Cells]:
    sheets, cells = {}, 0
    try:
        if data.startswith(_ZIP) and _unpacked_size(data) > UNPACKED_LIMIT:
            raise Problem("import-unpacked", limit=UNPACKED_LIMIT // 2**20)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in (about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(name)
            if sheet.end:
                rows, columns = sheet.end[0] + 1, sheet.end[1] + 1
                cells += rows * columns
                if cells > MOST_CELLS:
                    raise Problem("import-far", sheet=name, rows=rows, columns=columns, limit=MOST_CELLS)
                sheets[name] = _cells(sheet)
    except (CalamineError, BadZipFile, NotImplementedError, UnicodeError) as error:
        raise Problem("import-workbook", error=str(error)) from None
    return sheets


def _unpacked_size(data: bytes) -> int:
    with ZipFile(io.BytesIO(data)) as archive:
        return sum(part.file_size for part in archive.infolist())


def _cells(sheet: CalamineSheet) -> _Cells:
    """A merged cell, such as one date beside all of its day's rows, is given in each of them."""
    margin = [""] * (sheet.start or (0, 0))[1]
    merged = defaultdict[int, list[tuple[int, int]]](list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        merged[top].append((left, bottom))
    carried: list[tuple[int, int, str]] = []
    for place, values in enumerate(sheet.iter_rows()):
        if not carried and values.count("") == len(values):
            continue
        row = margin + [_text(value) for value in values]
        for left, _, text in carried:
            row[left] = text
        carried += [(left, bottom, row[left]) for left, bottom in merged.get(place, ()) if left < len(row)]
        carried = [(left, bottom, text) for left, bottom, text in carried if bottom > place]
        while row and not row[-1]:
            row.pop()
        if row:
            yield place + 1, row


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


def _rows(sheet: str, rows: _Cells, *, ragged: bool) -> Iterator[Row]:
    """Those under the first, which is the header."""
    first, header = next(rows)
    columns: dict[str, int] = {}
    for index, title in enumerate(header):
        if (column := COLUMNS.get(fold(title))) and columns.setdefault(column, index) != index:
            raise Problem("import-twice", Line(sheet, first), first=header[columns[column]], second=title)
    for number, row in rows:
        cells = {column: row[index] if index < len(row) else "" for column, index in columns.items()}
        if any(cells.values()) and row != header:
            yield Row(Line(sheet, number), cells, "\0".join(row), ragged and any(row[len(header) :]))
