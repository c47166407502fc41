"""Reads a whole file as bookings, clients or a price list, and says what it has left out."""

import pickle
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from core.exchange.spreadsheets.additions import Additions, named_in
from core.exchange.spreadsheets.cells import given_in, is_set
from core.exchange.spreadsheets.choices import Choices, FileKind, Mark, Order, Treatment
from core.exchange.spreadsheets.client_list import ListedClient, read_client
from core.exchange.spreadsheets.dates import order_of, reads_both_ways
from core.exchange.spreadsheets.grids import is_workbook, read_grids
from core.exchange.spreadsheets.headings import said_by, under_heading
from core.exchange.spreadsheets.layout import Layout, kind_of, lay_out
from core.exchange.spreadsheets.looks import Looks
from core.exchange.spreadsheets.marks import marked_rows
from core.exchange.spreadsheets.moments import split_moment
from core.exchange.spreadsheets.price_list import PriceList
from core.exchange.spreadsheets.problems import Doubt, Line, Problem, noting
from core.exchange.spreadsheets.sheet import Row, Sheet, column_called, read_sheet
from core.exchange.spreadsheets.visits import Visit, VisitReader
from core.parsing.days import order_in
from core.parsing.folding import fold
from core.studio.catalog import Catalog

_TOTALS = re.compile(r"((grand |sub ?)?totals?|sum|итого|итог|всего)( (\d+|for|rows|за|по|записей)\b.*)?")
MOMENTS = ("date", "time", "end", "end_date")
CALLED_OFF = "cancelled"
"""The status of a row that is cancelled by its mark."""
_PART = 250


@dataclass
class Reading:
    kind: FileKind
    sheets: list[Sheet]
    choices: Choices
    fields: dict[str, str] = field(default_factory=dict)
    """The field of each column that is read, by its name."""
    order: Order | None = None
    """Of day and month, where that matters."""
    could_swap: bool = False
    headings: dict[str, list[tuple[int, dict[str, str]]]] = field(default_factory=dict)
    """For each sheet, what its headings say of the rows below each number."""
    called_off: set[Line] = field(default_factory=set)
    """The rows that are cancelled by their mark."""
    notes: list[Problem] = field(default_factory=list)
    """What a person should know before anything is written."""
    problems: list[Problem] = field(default_factory=list)
    """The rows that cannot be read."""
    visits: list[Visit] = field(default_factory=list)
    clients: list[ListedClient] = field(default_factory=list)
    additions: Additions = field(default_factory=Additions)
    offered: int = 0
    """How many of a price list's services the studio has already."""


def read_file(data: bytes, studio: Catalog, choices: Choices, now: datetime, most_rows: int | None = None) -> Reading:
    """Raises `Doubt` where a person has to settle something, and `Problem` where nobody can."""
    notes: list[Problem] = []
    grids, is_calendar = read_grids(data, choices.encoding, studio, now, notes)
    looks, sheets = Looks(studio), []
    for name, grid in grids.items():
        if sheet := read_sheet(name if len(grids) > 1 else "", grid, looks, most_rows, is_calendar=is_calendar):
            sheets.append(sheet if is_calendar else replace(sheet, above=(name, *sheet.above)))
    if most_rows and sum(len(sheet.texts) for sheet in sheets) > most_rows:
        raise Problem("import-too-many", limit=most_rows)
    if not sheets:
        raise Problem("import-no-rows")
    kind, chosen = _choose(sheets, studio, choices)
    reading = Reading(kind, chosen, choices, notes=notes)
    _check_titles(sheets, choices)
    layouts = [lay_out(sheet, kind, studio, choices) for sheet in chosen]
    reading.fields = {c.name: name for each in layouts for name, columns in each.places.items() for c in columns}
    left_out = sorted((c for each in layouts for c in each.left_out), key=lambda column: not column.values)
    _note(reading, "import-unread", [column.name for column in left_out if column.values or not is_calendar])
    _note(reading, "import-skipped", [sheet.name for sheet in sheets if sheet not in chosen])
    rows = _rows(reading, layouts, ragged=not is_workbook(data))
    if is_workbook(data) and not is_calendar:
        marks = marked_rows(data)
        rows = _by_marks(reading, rows, {name if len(grids) > 1 else "": (marks or {}).get(name, {}) for name in grids})
        if kind is FileKind.BOOKINGS:
            reading.notes.insert(0, Problem("import-unseen" if marks is None else "import-no-colours"))
    if kind is FileKind.BOOKINGS:
        dates = _dates(chosen, layouts)
        reading.order = choices.dates or order_of(dates, studio.country)
        reading.could_swap = bool(choices.dates) or reads_both_ways(dates)
        _read_visits(reading, _under_headings(reading, layouts, rows, studio), studio, choices, now)
    elif kind is FileKind.CLIENTS:
        _each(reading, rows, lambda row: reading.clients.append(read_client(row, studio.country)))
    else:
        prices = PriceList(studio)
        _each(reading, rows, prices.add)
        reading.additions, reading.offered = Additions(list(prices.new.values())), prices.present
        reading.notes += prices.notes
    return reading


def read_in_parts(
    data: bytes, studio: Catalog, choices: Choices, now: datetime, most_rows: int
) -> tuple[Reading, list[tuple[str, bytes]]]:
    """A reading with its long lists pickled in parts, so that another process can take them in a little at a time."""
    reading, parts = read_file(data, studio, choices, now, most_rows), []
    for name in ("problems", "visits", "clients"):
        items = getattr(reading, name)
        parts += [(name, pickle.dumps(items[first : first + _PART])) for first in range(0, len(items), _PART)]
    return replace(reading, problems=[], visits=[], clients=[]), parts


def _choose(sheets: list[Sheet], studio: Catalog, choices: Choices) -> tuple[FileKind, list[Sheet]]:
    """What the file is read as, and its sheets of that kind."""
    guesses = [FileKind.BOOKINGS if sheet.is_calendar else kind_of(sheet, studio) for sheet in sheets]
    kinds = [kind for kind in FileKind if kind in guesses]
    if not choices.kind and len(kinds) != 1:
        raise Doubt("import-which-kind", [Choices(kind=kind) for kind in kinds or FileKind])
    kind = choices.kind or kinds[0]
    fitting = [sheet for sheet, guess in zip(sheets, guesses, strict=True) if guess is kind]
    if not fitting and (kind, kinds) == (FileKind.CLIENTS, [FileKind.SERVICES]) and not choices.columns:
        raise Doubt("import-which-column", _as_names(sheets[0]), field="name")
    return kind, fitting or [max(sheets, key=lambda sheet: len(sheet.texts))]


def _as_names(sheet: Sheet) -> list[Choices]:
    """The ways on for a price list that is given as clients. Its `Name` must not pass for theirs."""
    return [Choices(kind=FileKind.SERVICES), *(Choices(columns={c.name: "name"}) for c in sheet.columns[:10])]


def _check_titles(sheets: list[Sheet], choices: Choices) -> None:
    columns = [column for sheet in sheets for column in sheet.columns]
    for title in choices.columns:
        if title and not column_called(title, columns):
            raise Problem("import-no-such-column", title=title, names=", ".join(each.name for each in columns))


def _dates(sheets: Sequence[Sheet], layouts: Sequence[Layout]) -> list[str]:
    found: dict[str, None] = {}
    for sheet, layout in zip(sheets, layouts, strict=True):
        places = {name: columns for name, columns in layout.places.items() if name in MOMENTS}
        for row in sheet.rows(places, ragged=False):
            found.update((split_moment(text).day, None) for text in given_in(row.cells).values())
    return list(found)


def _rows(reading: Reading, layouts: Sequence[Layout], *, ragged: bool) -> Iterator[Row]:
    """The rows to read. Those that are left out are noted once all have been gone through."""
    left_out = defaultdict[str, list[Line]](list)
    for sheet, layout in zip(reading.sheets, layouts, strict=True):
        for row in sheet.rows(layout.places, ragged=ragged):
            if why := _why_left_out(row, is_last=row.line.number == next(reversed(sheet.texts))):
                left_out[why].append(row.line)
            else:
                yield row
    for why, lines in left_out.items():
        _note(reading, why, [line.label for line in lines])


def _by_marks(reading: Reading, rows: Iterator[Row], marks: Mapping[str, Mapping[int, Mark]]) -> Iterator[Row]:
    """The rows that stay. Once all have been gone through, it asks about a mark that nobody has explained."""
    found, told = defaultdict[Mark, list[str]](list), reading.choices.marked
    ways: list[Treatment] = ["cancelled", "keep", "skip"] if reading.kind is FileKind.BOOKINGS else ["keep", "skip"]
    for row in rows:
        if mark := marks[row.line.sheet].get(row.line.number):
            found[mark].append(row.line.label)
            if told.get(mark) == "cancelled":
                reading.called_off.add(row.line)
        if not mark or told.get(mark) != "skip":
            yield row
    for mark, lines in found.items():
        about = {"mark": mark, "names": ", ".join(lines)}
        if told.get(mark) not in ways:
            raise Doubt("import-marked", [Choices(marked={mark: way}) for way in ways], **about)
        reading.notes.append(Problem("import-marked-as", None, way=told[mark], **about))


def _under_headings(reading: Reading, layouts: Sequence[Layout], rows: Iterator[Row], studio: Catalog) -> Iterator[Row]:
    """The rows, with what their headings say in place of an empty cell. A line among them can be a heading too."""
    above = {
        sheet.name: said_by((*sheet.above, layout.specialist), studio)
        for sheet, layout in zip(reading.sheets, layouts, strict=True)
    }
    said = reading.headings = {sheet: [(0, heading)] for sheet, heading in above.items()}
    used: dict[str, None] = {}
    for row in rows:
        sheet, (first, _, rest) = row.line.sheet, row.whole.partition("\0")
        if not rest.strip("\0") and not split_moment(first).day and (heading := said_by([first], studio)):
            said[sheet].append((row.line.number, above[sheet] | heading))
            continue
        for name, text in said[sheet][-1][1].items():
            if (cell := under_heading(name, text, row.cells.get(name, ""))) != row.cells.get(name):
                row.cells[name], used[text] = cell, None
        yield row
    _note(reading, "import-from-headings", list(used))


def _why_left_out(row: Row, *, is_last: bool) -> str | None:
    cells = row.cells
    if cells.get("unit") and not cells.get("date"):  # an export has them, and each needs its deal
        return "import-units"
    if is_set(cells.get("all_day", "")):
        return "import-all-day"
    first = row.whole.lstrip("\0").partition("\0")[0]
    if not first[:1].isdigit() and _TOTALS.fullmatch(fold(first)):
        has_time = any(":" in cells.get(name, "")[:-1] for name in MOMENTS)
        return None if has_time or cells.get("phone") else "import-totals"
    is_only_sums = not any(map(str.isalpha, row.whole)) and not any(map(cells.get, (*MOMENTS, "phone", "name")))
    return "import-totals" if is_last and is_only_sums else None


def _read_visits(reading: Reading, rows: Iterator[Row], studio: Catalog, choices: Choices, now: datetime) -> None:
    reader = VisitReader(studio, choices, reading.order, now)
    seen: dict[tuple[str, bool], Line] = {}

    def take(row: Row) -> None:
        if is_off := row.line in reading.called_off:
            row.cells["status"] = under_heading("status", CALLED_OFF, row.cells.get("status", ""))
        visit = reader.read(row)
        if (first := seen.setdefault((row.whole, is_off), row.line)) != row.line:
            raise Problem("import-repeats", other=first)
        reading.visits.append(visit)

    _each(reading, rows, take)
    reading.additions = named_in(reading.visits, studio, choices)
    _note(reading, "import-shortened", [line.label for line in reader.shortened])
    if reading.order not in (None, order_in(studio.country)):
        reading.notes.append(Problem("import-order", order=reading.order))


def _each(reading: Reading, rows: Iterator[Row], take: Callable[[Row], None]) -> None:
    for row in rows:
        with noting(reading.problems, row.line):
            if row.spills:
                raise Problem("import-spills")
            take(row)


def _note(reading: Reading, key: str, names: list[str]) -> None:
    if names:
        reading.notes.append(Problem(key, names=", ".join(dict.fromkeys(names))))
