"""What a file would come to in a studio as it now stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from core.bookings.model import Booking, Client
from core.bookings.stamps import stamp
from core.exchange.spreadsheets.additions import NewService
from core.exchange.spreadsheets.choices import Choices, Unknown
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.reading import Reading
from core.parsing.folding import fold
from core.parsing.texts import NAME_LIMIT
from core.studio.model import Studio

MATCHABLE: dict[str, Literal["service", "resource", "status"]] = {
    "import-unknown-service": "service",
    "import-no-service": "service",
    "import-service-namesakes": "service",
    "import-unknown-resource": "resource",
    "import-resource-namesakes": "resource",
    "import-bad-status": "status",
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

    def unknown(self, choices: Choices) -> tuple[Unknown, ...]:
        """The words that nobody has been asked about yet, the commonest first."""
        counts = Counter((MATCHABLE[p.key], str(p.details["text"])) for p in self.problems if p.key in MATCHABLE)
        events = {p.details.get("text"): p.line.event for p in reversed(self.problems) if p.line}
        found: dict[str, Unknown] = {}
        for (kind, text), rows in counts.most_common():
            if len(text) <= NAME_LIMIT and not choices.match_of(text) and len(found) < _MOST_UNKNOWN:
                first = found.get(fold(text), Unknown(kind, text, 0, events[text][:NAME_LIMIT]))
                found[fold(text)] = first._replace(rows=first.rows + rows)
        return tuple(found.values())
