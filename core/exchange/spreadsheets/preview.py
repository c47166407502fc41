"""What a file would come to in a studio as it now stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.bookings.model import Booking, Client
from core.bookings.stamps import stamp
from core.exchange.spreadsheets.additions import NewService
from core.exchange.spreadsheets.choices import UNMATCHED, Unknown, UnknownKind
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.reading import Reading
from core.parsing.folding import fold
from core.parsing.texts import NAME_LIMIT
from core.studio.model import Studio

MATCHABLE: dict[str, UnknownKind] = {
    "import-unknown-service": "service",
    "import-no-service": "service",
    "import-service-namesakes": "service",
    "import-unknown-resource": "resource",
    "import-resource-namesakes": "resource",
    "import-bad-status": "status",
    "import-unclear-note": "note",
}
"""The problems that a match puts right."""
_MOST_UNKNOWN = 200


@dataclass(frozen=True)
class Preview:
    reading: Reading
    studio: Studio
    """With whatever the file adds to its catalog."""
    new: Sequence[Booking] | Sequence[Client] | Sequence[NewService]
    present: int
    problems: list[Problem]
    """Each bad row's, in the file's order."""
    noted: int = 0
    """How many clients who are here already get a note."""

    @property
    def changes_anything(self) -> bool:
        return bool(self.new or self.noted)

    @property
    def stamp(self) -> int:
        bad_rows = sum(problem.line.number for problem in self.problems if problem.line)
        return stamp(self.studio.revision, len(self.new), self.present, self.noted, len(self.problems), bad_rows)

    @cached_property
    def to_fix(self) -> list[Problem]:
        """The bad rows, without the events that were skipped on purpose: a calendar has more in it than visits."""
        if "title" not in self.reading.fields.values():
            return self.problems
        words = {str(p.details["text"]) for p in self.problems if MATCHABLE.get(p.key) in ("service", "resource")}
        skipped = {text for text in words if self.reading.choices.match_of(text) == UNMATCHED}
        return [p for p in self.problems if p.key not in MATCHABLE or p.details["text"] not in skipped]

    def unknown(self) -> tuple[Unknown, ...]:
        """The words that nobody has been asked about yet, the commonest first."""
        counts = Counter((MATCHABLE[p.key], str(p.details["text"])) for p in self.problems if p.key in MATCHABLE)
        examples = {
            p.details.get("text"): str(p.details.get("visit", p.line.event)) for p in reversed(self.problems) if p.line
        }
        calendars = self._calendars()
        found: dict[str, Unknown] = {}
        for (kind, text), rows in counts.most_common():
            word = Unknown(kind, text, 0, examples[text][: 2 * NAME_LIMIT])
            if kind == "resource" and text in calendars:
                word = word._replace(kind="calendar")
            is_short = kind == "note" or len(text) <= NAME_LIMIT
            if is_short and not self.reading.choices.settles(word) and len(found) < _MOST_UNKNOWN:
                first = found.get(fold(text), word)
                found[fold(text)] = first._replace(rows=first.rows + rows)
        return tuple(found.values())

    def _calendars(self) -> set[str]:
        """The names of the file's calendars, which need not be anybody's."""
        columns = (column for sheet in self.reading.sheets if sheet.is_calendar for column in sheet.columns)
        return {name for each in columns if self.reading.fields.get(each.name) == "specialist" for name in each.values}
