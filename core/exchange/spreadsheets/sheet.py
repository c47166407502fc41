"""Finds the table on a sheet: its header, a sample of each column, and its rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat

from core.exchange.spreadsheets.cells import says_anything
from core.exchange.spreadsheets.columns import field_titled
from core.exchange.spreadsheets.grids import HEADER_WITHIN, header_place
from core.exchange.spreadsheets.looks import Looks, is_date
from core.exchange.spreadsheets.problems import Line, Problem
from core.exchange.spreadsheets.text_cells import Grid
from core.parsing.folding import fold

MOST_COLUMNS = 500
_SAMPLE = 50
_DITTO = frozenset(('"', "''", "“", "”", "„", "»", "〃", "//", "-//-", "—//—", "–//–", '-"-', "-«-", "-»-", "-||-"))


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    name: str
    """Its title or, where that is empty or taken, one with its number."""
    values: tuple[str, ...]
    """The first that differ, from however far down."""


@dataclass(frozen=True)
class Row:
    line: Line
    cells: dict[str, str]
    """By field. Where several columns are one field, each has a line."""
    whole: str
    spills: bool
    """It has more cells than the header, so some of them are in the wrong columns."""
    columns: Mapping[str, Sequence[Column]]
    """Those that its cells are from."""

    def title_of(self, field: str) -> str:
        return ", ".join(column.name for column in self.columns.get(field, ()))


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty where a file has only one."""
    header: list[str]
    columns: list[Column]
    texts: dict[int, str]
    """Each row's cells by its number. As one text, a wide row takes a fraction of the memory."""
    is_calendar: bool = False
    above: tuple[str, ...] = ()
    """The lines above the header."""

    def cells(self, number: int) -> list[str]:
        return self.texts[number].split("\0")

    def rows(self, places: Mapping[str, Sequence[Column]], *, ragged: bool) -> Iterator[Row]:
        """Those that have something in a column that is read."""
        for number, whole in self.texts.items():
            row = whole.split("\0")
            row += [""] * (len(self.header) - len(row))
            cells = {
                field: row[own[0].place] if len(own) == 1 else "\n".join(filter(None, (row[c.place] for c in own)))
                for field, own in places.items()
            }
            if any(cells.values()):
                event = _event_in(row) if self.is_calendar else ""
                spills = ragged and any(row[len(self.header) :])
                yield Row(Line(self.name, number, event), cells, whole, spills, places)


def _event_in(row: list[str]) -> str:
    start, _, title, *_ = row
    return f"{start[:16].removesuffix('T00:00').replace('T', ' ')} {title}".strip()


def _without_dittos(grid: Grid) -> Grid:
    """With the cell above in place of each ditto mark."""
    above: list[str] = []
    for number, row in grid:
        if _DITTO.isdisjoint(row):
            above = row
        else:
            pairs = zip(row, chain(above, repeat("")), strict=False)
            above = [over if cell in _DITTO else cell for cell, over in pairs]
        yield number, above


def column_called(title: str, among: Sequence[Column]) -> Column | None:
    """The column with just this name, or else with one that is spelt alike."""
    alike = [column for column in among if title and fold(column.name) == fold(title)]
    return next((column for column in alike if column.name == title), next(iter(alike), None))


def read_sheet(name: str, grid: Grid, looks: Looks, most_rows: int | None, *, is_calendar: bool) -> Sheet | None:
    """None if there is nothing on it."""
    if not (top := list(islice(grid, HEADER_WITHIN))):
        return None
    place = header_place([row for _, row in top])
    header, texts = top[place][1], {}
    is_titled = sum(bool(field_titled(cell)) for cell in header) > 1
    if not is_titled and any(is_date(cell) or looks.is_phone(cell) for cell in header):  # the table has no header
        header, place = [""] * max(len(row) for _, row in top), place - 1
    if len(header) > MOST_COLUMNS:
        raise Problem("import-too-wide", limit=MOST_COLUMNS)
    samples: list[dict[str, None]] = [{} for _ in header]
    for number, row in _without_dittos(chain(top[place + 1 :], grid)):
        if row != header:
            texts[number] = "\0".join(row)
            for sample, cell in zip(samples, row, strict=False):
                if cell and len(sample) < _SAMPLE and says_anything(cell):
                    sample[cell[:200]] = None
        if most_rows and len(texts) > most_rows:
            raise Problem("import-too-many", limit=most_rows)
    columns = [
        Column(
            n, title, title[:100] if title and title not in header[:n] else f"{title[:90]} #{n + 1}".strip(), (*seen,)
        )
        for n, (title, seen) in enumerate(zip(header, samples, strict=True))
        if title or seen
    ]
    above = (" ".join(filter(None, row))[:200] for _, row in top[: max(place, 0)])
    return Sheet(name, header, columns, texts, is_calendar, tuple(above))
