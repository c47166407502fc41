"""Turns the visible sheets of an XLSX, XLS or ODS workbook into rows of text."""

import io
from collections import defaultdict
from datetime import MAXYEAR, date, datetime, time, timedelta

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.text_cells import Grid, clean

MOST_CELLS = 2_000_000
"""Of a workbook, from each sheet's first cell to its last, empty ones included."""
_HALF_SECOND = timedelta(seconds=0.5)


def read_workbook(data: bytes) -> dict[str, Grid]:
    sheets, cells = {}, 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in (about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(name)
            if sheet.end:
                rows, columns = sheet.end[0] + 1, sheet.end[1] + 1
                cells += rows * columns
                if cells > MOST_CELLS:
                    raise Problem("import-far", sheet=name, rows=rows, columns=columns, limit=MOST_CELLS)
                sheets[name] = _cells(sheet)
    except CalamineError as error:
        if "Cell limit" in str(error):
            raise Problem("import-stray-cell") from None
        raise Problem("import-workbook", error=str(error)) from None
    return sheets


def _cells(sheet: CalamineSheet) -> Grid:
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
        case datetime() if cell.year < MAXYEAR:
            moment = (cell + _HALF_SECOND).replace(microsecond=0)  # formulas drift
            return f"{moment.date()} {moment.hour}:{moment:%M:%S}".removesuffix(":00")
        case time():  # with no zero in front, as whoever typed 2:30 may have meant the afternoon
            return _text(datetime.combine(date.min, cell)).partition(" ")[2]
    return clean(str(cell))
