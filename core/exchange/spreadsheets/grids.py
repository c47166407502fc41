"""Turns a CSV file, a workbook or a calendar into rows of text."""

import csv
import io
import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice
from zipfile import BadZipFile, ZipFile

from core.exchange.spreadsheets.choices import Choices
from core.exchange.spreadsheets.columns import field_titled
from core.exchange.spreadsheets.problems import Doubt, Line, Problem
from core.exchange.spreadsheets.text_cells import Grid, clean
from core.exchange.spreadsheets.workbooks import read_workbook
from core.studio.catalog import Catalog

UNPACKED_LIMIT = 200 * 2**20
HEADER_WITHIN = 50
ENCODINGS = ("cp1251", "cp1252", "utf-16")
"""Those in which Windows saves a table."""
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CALENDAR = re.compile(r"\s*BEGIN:VCALENDAR", re.IGNORECASE)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|\?xml|html|head|meta|style|body|div|table)\b", re.IGNORECASE)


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
            return read_workbook(data), False
    else:
        texts = {"": _decode(data, encoding)}
        if not _CALENDAR.match(texts[""]):
            return {"": _csv(texts[""])}, False
    from core.exchange.spreadsheets.calendar_rows import read_calendar  # slow to load

    tables = {name: read_calendar(text, studio, now, notes) for name, text in texts.items()}
    return {name: enumerate(([*map(clean, row)] for row in rows), 1) for name, rows in tables.items()}, True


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
            if any(row) and any(cells := [clean(cell) for cell in row]):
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
