"""Turns a CSV file, a workbook or a calendar into rows of text."""

import csv
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import MAXYEAR, date, datetime, time, timedelta
from itertools import chain, islice
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from core.exchange.spreadsheets.choices import Choices
from core.exchange.spreadsheets.columns import field_titled
from core.exchange.spreadsheets.problems import Doubt, Line, Problem
from core.exchange.spreadsheets.text_cells import unguard
from core.studio.catalog import Catalog

UNPACKED_LIMIT = 200 * 2**20
MOST_CELLS = 2_000_000
"""Of a workbook, from each sheet's first cell to its last, empty ones included."""
HEADER_WITHIN = 50
ENCODINGS = ("cp1251", "cp1252", "utf-16")
"""Those in which Windows saves a table."""
_HALF_SECOND = timedelta(seconds=0.5)
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CALENDAR = re.compile(r"\s*BEGIN:VCALENDAR", re.IGNORECASE)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|\?xml|html|head|meta|style|body|div|table)\b", re.IGNORECASE)
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
"""What comes along when text is copied. Joiners stay, as emoji and some scripts need them."""

Grid = Iterator[tuple[int, list[str]]]
"""The rows that have anything in them, each with its number."""


def is_plain(data: bytes) -> bool:
    """Whether reading a file costs no more than its size suggests."""
    return not data.startswith((_ZIP, _OLD_WORKBOOK)) and b"VCALENDAR" not in data[:1000].replace(b"\0", b"").upper()


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_WORKBOOK))


def read_grids(
    data: bytes, encoding: str | None, studio: Catalog, now: datetime, notes: list[Problem]
) -> tuple[dict[str, Grid], bool]:
    """Each sheet by its name, and whether they are calendars.

    Unless the file is plain, run it under a limit on memory: the library lays a whole sheet out before it can say how
    far that reaches.
    """
    if data.startswith(b"%PDF"):
        raise Problem("import-formats")
    if _MARKUP.match(data[:1000].replace(b"\0", b"").removeprefix(b"\xff\xfe")):
        raise Problem("import-web-page")
    if is_workbook(data):
        texts = {name: _decode(part, encoding) for name, part in _calendars_in(data).items()}
        if not texts:
            return _workbook(data), False
    else:
        texts = {"": _decode(data, encoding)}
        if not _CALENDAR.match(texts[""]):
            return {"": _csv(texts[""])}, False
    from core.exchange.spreadsheets.calendar_rows import read_calendar  # slow to load

    tables = {name: read_calendar(text, studio, now, notes) for name, text in texts.items()}
    return {name: enumerate(([*map(_clean, row)] for row in rows), 1) for name, rows in tables.items()}, True


def header_place(rows: list[list[str]]) -> int:
    """The row that names most columns or, where none names two, the first that is nearly as full as any."""
    named = [_named(row) for row in rows]
    if max(named) > 1:
        return named.index(max(named))
    filled = [sum(map(bool, row)) for row in rows]
    return next(place for place, count in enumerate(filled) if count > max(filled) / 2)


def _named(row: list[str]) -> int:
    return len({field_titled(cell) for cell in row} - {None})


def _decode(data: bytes, encoding: str | None) -> str:
    options = [Choices(encoding=each) for each in ENCODINGS if each != encoding]
    try:
        text = data.decode(encoding or "utf-8").removeprefix("\N{BYTE ORDER MARK}")
    except LookupError:
        raise Problem("import-unknown-encoding", encoding=encoding) from None
    except UnicodeError:
        raise Doubt("import-encoding", options, encoding=encoding or "UTF-8") from None
    if "\0" in text:  # UTF-16 without its mark can pass for UTF-8
        raise Doubt("import-encoding", options, encoding=encoding or "UTF-8")
    return text


def _clean(cell: str) -> str:
    return unguard(_INVISIBLE.sub("", cell).strip())


def _csv(text: str) -> Grid:
    """The separator is whichever makes the best header."""

    def merit(separator: str) -> tuple[int, int]:
        top = _LINE.findall(text[: csv.field_size_limit()])
        rows = list(islice(filter(any, csv.reader(top, delimiter=separator, skipinitialspace=True)), HEADER_WITHIN))
        return max(map(_named, rows), default=0), sum(map(len, rows))

    def lines() -> Iterator[str]:
        for line in chain((match[0] for match in _LINE.finditer(text)), ["\n"]):
            taken.append(line)
            yield line

    separator, number = max(",;\t|", key=merit), 1
    taken: list[str] = []
    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1 or taken[0].count('"') % 2:  # a quote left open would swallow what follows it
                next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            taken.clear()
            if any(row) and any(cells := [_clean(cell) for cell in row]):
                yield number, cells
            number += 1
    except csv.Error:
        raise Problem("import-quotes", Line("", number)) from None


def _calendars_in(data: bytes) -> dict[str, bytes]:
    """The calendars in an archive, which is how Google Calendar exports them."""
    if not data.startswith(_ZIP):
        return {}
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > UNPACKED_LIMIT:
                raise Problem("import-unpacked", limit=UNPACKED_LIMIT // 2**20)
            names = (name for name in archive.namelist() if not name.startswith("__MACOSX/"))
            return {name: archive.read(name) for name in names if name.lower().endswith(".ics")}
    except (BadZipFile, RuntimeError, UnicodeError, EOFError, zlib.error) as error:
        raise Problem("import-workbook", error=str(error)) from None


def _workbook(data: bytes) -> dict[str, Grid]:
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
    return _clean(str(cell))
