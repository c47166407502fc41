"""Decides which column is which field: by what a person has said, then by titles, then by values. Otherwise it asks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from core.exchange.spreadsheets.cells import is_set
from core.exchange.spreadsheets.choices import LEAVE_OUT, Choices, FileKind
from core.exchange.spreadsheets.columns import (
    ASIDE,
    FIELDS,
    IN_PRICE_LISTS,
    SEVERAL,
    TELLING,
    TERMS,
    field_titled,
    says_minutes,
    words_of,
)
from core.exchange.spreadsheets.headings import staff_of
from core.exchange.spreadsheets.looks import Looks
from core.exchange.spreadsheets.moments import split_moment
from core.exchange.spreadsheets.problems import Doubt, Problem
from core.exchange.spreadsheets.sheet import Column, Sheet, column_called
from core.exchange.spreadsheets.statuses import mention_in, status_of
from core.parsing.folding import fold
from core.studio.catalog import Catalog

_NEEDS = {
    FileKind.BOOKINGS: ("date", "time", "service", "name"),
    FileKind.CLIENTS: ("name",),
    FileKind.SERVICES: ("service",),
}
_STANDS_FOR = {"first_name": ("name",), "last_name": ("name",), "guest": ("name",), "title": ("service", "name")}
_WHEN = ("end", "time", "date", "duration", "hours")
_WHETHER = ("status", "cancelled", "no_show", "came")
_COULD_BE: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_WHEN, _WHEN),
    **dict.fromkeys(_WHETHER, _WHETHER),
    "came": ("came", "status"),
    "no_show": ("no_show", "status"),
    "am_pm": ("am_pm",),
    "zone": ("zone",),
    "specialist": ("specialist", "name"),
    "name": ("name",),
}
"""The answers to offer about a column, by what it looks like."""
_MOST_OPTIONS = 20
_MAY_BE_TIME = re.compile(r"[0-9](?![-–0-9.,]* ?(?:cm|mm|in|см|мм|[\"”]))|hour|min|час|мин", re.IGNORECASE)
"""Unlike the length of someone's hair."""


@dataclass(frozen=True)
class Layout:
    places: dict[str, list[Column]]
    left_out: list[Column]
    specialist: str = ""
    """Whose name is the title of the column with the visits."""


def kind_of(sheet: Sheet, studio: Catalog) -> FileKind | None:
    """What a sheet is most likely to be."""
    looks, found = Looks(studio), set[str]()
    for column in sheet.columns:
        field = field_titled(column.title) or field_titled(column.title, vaguely=True)
        if not field and not _is_aside(column):
            field = looks.field_of(column.values)
        found |= _told_by(field, column) if field else set()
    needed = found.intersection(_NEEDS[FileKind.BOOKINGS])
    if len(needed) >= 3 and "date" in found:
        return FileKind.BOOKINGS
    if needed & {"service", "name"} and found & {"price", "least", "duration", "hours"} and "phone" not in found:
        return FileKind.SERVICES
    if len(needed) == 3:
        return FileKind.BOOKINGS
    return FileKind.CLIENTS if "phone" in found or needed == {"name"} else None


def lay_out(sheet: Sheet, kind: FileKind, studio: Catalog, choices: Choices) -> Layout:
    placing = _Placing(sheet, kind, studio)
    placing.as_told(choices)
    if kind is FileKind.BOOKINGS:
        placing.require_one_visit_a_row()
    placing.by_titles()
    placing.by_values()
    placing.by_vague_titles()
    if not sheet.is_calendar:
        placing.require(absent=choices.columns.get(""))
    if kind is FileKind.BOOKINGS:
        placing.question_the_rest()
    placed = [column for columns in placing.places.values() for column in columns]
    whose = next((column.title for column in placing.staff_columns() if column in placed), "")
    return Layout(placing.places, [column for column in sheet.columns if column not in placed], whose)


class _Placing:
    def __init__(self, sheet: Sheet, kind: FileKind, studio: Catalog) -> None:
        self.places: dict[str, list[Column]] = {}
        self._open, self._kind, self._looks = list(sheet.columns), kind, Looks(studio)
        self._staff = [fold(name) for name in staff_of(studio)]

    def as_told(self, choices: Choices) -> None:
        for title, field in choices.columns.items():
            if column := column_called(title, self._open):
                self._open.remove(column)
                if field != LEAVE_OUT:
                    self.places[field] = [*self.places.get(field, ()), column] if field in SEVERAL else [column]

    def staff_columns(self) -> list[Column]:
        """Those that have a specialist's name for a title, unless a person has left them out."""
        placed = (column for columns in self.places.values() for column in columns)
        return [column for column in (*placed, *self._open) if column.values and fold(column.title) in self._staff]

    def require_one_visit_a_row(self) -> None:
        """A column for each specialist, or a `Client 2`, holds visits that would be lost."""
        numbered = (
            c
            for c in self._open
            if c.values
            and (title := re.fullmatch(r"(.*\D)[2-9]", c.title))
            and field_titled(title[1]) in ("name", "service")
        )
        for column in (*self.staff_columns()[1:], *numbered):
            raise Doubt("import-more-visits", [Choices(columns={column.name: LEAVE_OUT})], title=column.name)

    def by_titles(self) -> None:
        for field, columns in self._titled(vaguely=False).items():
            if field in self.places:
                self._open = [column for column in self._open if column not in columns]
            if field not in self.places or (field in _WHETHER and field in SEVERAL):
                self._place(field, columns)
                if field == "duration":
                    _check_unit(self.places[field][0])

    def by_values(self) -> None:
        alike, titled = defaultdict[str, list[Column]](list), self._titled(vaguely=True)
        for column in self._open:
            if _is_aside(column) or field_titled(column.title, vaguely=True) == "title":
                continue
            field = self._looks.field_of(column.values)
            if field == "title" and "title" in titled and column in titled.get("comment", ()):
                continue  # an event's description may name its service too
            if field in FIELDS[self._kind]:
                alike[field].append(column)
        for field, columns in alike.items():
            is_empty = field == "specialist" and not any(column.values for column in self.places.get(field, ()))
            if field == "title" and self._has("service") and self._has("name"):
                continue
            if is_empty or not self._has(field):
                self.places.pop(field, None)
                self._place(field, columns)
        services = self.places.get("service", ())
        if services and not self._has("name") and self._looks.field_of(services[0].values) == "title":
            self.places["title"] = self.places.pop("service")

    def by_vague_titles(self) -> None:
        titled, has_name = self._titled(vaguely=True), self.places.keys() & {"name", "first_name"}
        for field, columns in sorted(titled.items(), key=lambda each: each[0] == "title"):
            lacks_name = field in ("guest", "title") and not has_name and field not in self.places
            if lacks_name or not all(map(self._has, _STANDS_FOR.get(field, [field]))):
                self._place(field, columns)

    def require(self, absent: str | None) -> None:
        missing = [field for field in _NEEDS[self._kind] if not self._has(field) and field != absent]
        if not missing:
            return
        field, others = missing[0], [column for column in self._open if column.values][:_MOST_OPTIONS]
        options = [Choices(columns={column.name: field}) for column in others]
        if field == "service" and self._kind is FileKind.BOOKINGS:
            options.append(Choices(columns={"": field}))
        if not options:
            raise Problem("import-no-header", missing=tuple(missing))
        kinds = [Choices(kind=kind) for kind in FileKind if kind is not self._kind]
        raise Doubt("import-which-column", options + kinds, field=field)

    def question_the_rest(self) -> None:
        """Ask about a column that is left, if it looks as if it changes when, who or whether."""
        placed = [column.values for columns in self.places.values() for column in columns]
        for column in self._open:
            field = self._suspect(column) if column.values and column.values not in placed else None
            if field and (
                field in ("status", "came") or any(map(is_set, column.values))
            ):  # "Attended: no" says something
                raise _what_is(column, _COULD_BE[field])

    def _suspect(self, column: Column) -> str | None:
        words = words_of(column.title)
        if TERMS.search(words):
            words = ""
        lacks_staff = len(self._staff) > 1 and "specialist" not in self.places
        if _is_aside(column):  # though a reason for cancelling, or a staff id, may be the only sign of either
            if TELLING["cancelled"].search(words) and self.places.keys().isdisjoint(_WHETHER):
                return "cancelled"
            return "specialist" if lacks_staff and words.startswith(("staff", "employee", "user", "host")) else None
        if (field := self._looks.field_of(column.values)) in _COULD_BE:
            return field
        if any(status and status.reason for status in map(status_of, column.values)):
            return "status"
        if self.places.keys().isdisjoint(_WHETHER) and any(map(mention_in, column.values)):
            return "status"
        if lacks_staff and any(map(self._is_like_staff, column.values)):
            return "specialist"
        could_be = {"specialist": lacks_staff, "duration": any(map(_MAY_BE_TIME.search, column.values))}
        telling = (field for field, pattern in TELLING.items() if pattern.search(words))
        return next((field for field in telling if could_be.get(field, True)), None)

    def _is_like_staff(self, text: str) -> bool:
        """Whether it is a specialist's name, or begins like one, as a short form does."""
        word = fold(text)
        return word in self._staff or (word.isalpha() and any(word[:3] == name[:3] for name in self._staff))

    def _titled(self, *, vaguely: bool) -> dict[str, list[Column]]:
        found = defaultdict[str, list[Column]](list)
        for column in self._open:
            field = field_titled(column.title, vaguely=vaguely) or ""
            if self._kind is FileKind.SERVICES:
                field = IN_PRICE_LISTS.get(field, field)
            if field in FIELDS[self._kind]:
                found[field].append(column)
        return found

    def _place(self, field: str, columns: Sequence[Column]) -> None:
        """Give a field to these columns or, if it can have only one, to the one that fits."""
        self._open = [column for column in self._open if column not in columns]
        if field not in SEVERAL and len(columns) > 1:
            different = {column.values: column for column in reversed(columns) if column.values}
            filled = sorted(different.values(), key=lambda column: column.place) or columns[:1]
            columns = [column for column in filled if self._looks.field_of(column.values) == field] or filled
            if len(columns) > 1:
                options = [Choices(columns={column.name: field}) for column in columns[:_MOST_OPTIONS]]
                raise Doubt("import-which-column", options, field=field)
        self.places.setdefault(field, []).extend(columns)

    def _has(self, field: str) -> bool:
        return any(field in _told_by(own, column) for own, columns in self.places.items() for column in columns)


def _told_by(field: str, column: Column) -> set[str]:
    """The fields that a column gives. A date may have its time with it, and a time its date."""
    told = {field, *_STANDS_FOR.get(field, ())}
    if field in ("date", "time"):
        moments = [split_moment(value) for value in column.values]
        if any(each.day and each.clock.strip("0:") for each in moments):
            told |= {"date", "time"}
    return told


def _check_unit(column: Column) -> None:
    """A bare number is minutes, but a column of nothing above 8 is more likely in hours."""
    is_small = column.values and all(re.fullmatch(r"[0-8]([.,][0-9]+)?", value) for value in column.values)
    if is_small and not says_minutes(column.title):
        raise _what_is(column, ("hours", "duration"))


def _what_is(column: Column, fields: Sequence[str]) -> Doubt:
    options = [Choices(columns={column.name: each}) for each in (*fields, LEAVE_OUT)]
    return Doubt("import-what-column", options, title=column.name, values=", ".join(column.values[:3]))


def _is_aside(column: Column) -> bool:
    return bool(ASIDE.search(words_of(column.title)))
