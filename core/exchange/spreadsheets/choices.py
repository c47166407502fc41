"""What a person has said about a file, where the file alone leaves it open."""

from enum import StrEnum, auto
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from core.parsing.folding import fold

Order = Literal["dmy", "mdy", "ymd"]
UnknownKind = Literal["service", "resource", "calendar", "status", "note"]
Mark = Literal["struck", "partly", "hidden"]
"""What sets a workbook's row apart: it is struck through, some of it is, or it is hidden."""
Treatment = Literal["cancelled", "keep", "skip"]

LEAVE_OUT = "skip"
"""In place of a column's field."""
NEW, ANYONE, UNMATCHED = "+", "*", "-"
"""In place of what a name matches: something to add, whoever is free, and nothing."""


class FileKind(StrEnum):
    BOOKINGS = auto()
    CLIENTS = auto()
    SERVICES = auto()


class Unknown(NamedTuple):
    """A file's word that the studio has no match for."""

    kind: UnknownKind
    text: str
    rows: int
    example: str = ""
    """The first event that has it, or the visit that a note is on."""


class Choices(BaseModel):
    """Answers about one file. They are stored with a prompt, so a field is only ever added."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    kind: FileKind | None = None
    encoding: str | None = None
    dates: Order | None = None
    columns: dict[str, str] = {}
    """A field by a column's title, the latest last. Under no title is a field that the file does not have."""
    matches: dict[str, str] = {}
    """What the studio calls a service, a specialist, a status or a zone, by the file's word for it, folded."""
    notes_stand: bool = False
    """A note that may say that its visit is off does not, unless it has a match."""
    marked: dict[Mark, Treatment] = {}
    """What becomes of the rows with each mark."""

    def plus(self, more: "Choices") -> "Choices":
        """With a later answer, which overrules these. Columns are told anew for another kind of file."""
        columns = {title: field for title, field in self.columns.items() if not more.kind and title not in more.columns}
        return Choices(
            kind=more.kind or self.kind,
            encoding=more.encoding or self.encoding,
            dates=more.dates or self.dates,
            columns=columns | more.columns,
            matches=self.matches | more.matches,
            notes_stand=more.notes_stand or self.notes_stand,
            marked=self.marked | more.marked,
        )

    def settles(self, unknown: Unknown) -> bool:
        return bool(self.match_of(unknown.text)) or (unknown.kind == "note" and self.notes_stand)

    def match_of(self, text: str) -> str | None:
        return self.matches.get(fold(text)) if self.matches else None

    def meant_by(self, text: str) -> str:
        """The studio's own word for one in the file."""
        match = self.match_of(text)
        if match is None or match in (NEW, UNMATCHED):
            return text
        return "" if match == ANYONE else match
