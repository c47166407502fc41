"""Finds the rows of an XLSX workbook that are struck through or hidden, which the reader of its cells cannot see."""

import io
import re
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from core.exchange.spreadsheets.choices import Mark

_OFF = ("0", "false")


def marked_rows(data: bytes) -> dict[str, dict[int, Mark]] | None:
    """By the sheet's name and the row's number. None where they cannot be seen, as in another kind of workbook."""
    if not data.startswith(b"PK"):
        return None
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            book = _Workbook(archive)
            return {name: dict(book.marks_in(part)) for name, part in book.sheets.items()} or None
    except (BadZipFile, ParseError, LookupError, ValueError, RuntimeError, EOFError, zlib.error):
        return None  # the reader of its cells forgives more


class _Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {PurePosixPath(name).name.lower(): name for name in archive.namelist()}
        targets = {each.get("Id"): each.get("Target", "") for each in self._each("workbook.xml.rels", "Relationship")}
        self.sheets = {
            sheet.get("name", ""): PurePosixPath(targets[link]).name.lower()
            for sheet in self._each("workbook.xml", "sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in targets
        }
        fonts = [_is_struck(font) for fonts in self._each("styles.xml", "fonts") for font in fonts]
        styles = [int(style.get("fontId", 0)) for styles in self._each("styles.xml", "cellXfs") for style in styles]
        self._struck_styles = {str(n) for n, font in enumerate(styles) if any(fonts[font : font + 1])}
        self._rich_texts = {
            str(n): runs for n, text in enumerate(self._each("sharedstrings.xml", "si")) if (runs := _runs(text))
        }

    def marks_in(self, part: str) -> Iterator[tuple[int, Mark]]:
        number = 0
        for row in self._each(part, "row"):
            at = re.search("[0-9]+", row.get("r") or (row[0].get("r", "") if len(row) else ""))
            number = int(at[0]) if at else number + 1
            strikes = set[bool]().union(*(self._strikes(cell) for cell in row if len(cell)))
            if True in strikes:
                yield number, "partly" if False in strikes else "struck"
            elif row.get("hidden", "0") not in _OFF:
                yield number, "hidden"

    def _strikes(self, cell: Element) -> set[bool]:
        """Whether each piece of its text is struck through. A run with a font of its own overrules the cell's."""
        by_style = cell.get("s", "0") in self._struck_styles
        runs = self._rich_texts.get(cell[-1].text or "") if cell.get("t") == "s" else _runs(cell[-1])
        return {by_style if run is None else run for run in runs or [None]}

    def _each(self, part: str, tag: str) -> Iterator[Element]:
        """These elements of a part, each dropped once it has been seen."""
        if part in self._parts:
            with self._archive.open(self._parts[part]) as file:
                for _, element in iterparse(file):
                    if _tag(element) == tag:
                        yield element
                        element.clear()


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_struck(font: Element) -> bool:
    return any(_tag(each) == "strike" and each.get("val") not in _OFF for each in font)


def _runs(text: Element) -> set[bool | None]:
    """Whether each run of a rich text is struck through, or None for one with no font of its own."""
    runs = (run for run in text if _tag(run) == "r" and "".join(run.itertext()).strip())
    return {next((_is_struck(font) for font in run if _tag(font) == "rPr"), None) for run in runs}
