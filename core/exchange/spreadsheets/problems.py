"""Why a file or a row cannot be taken, and what there is to say of one that can. Each cause is in `locales/`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from core.errors import Refusal
from core.exchange.spreadsheets.choices import Choices


class Line(NamedTuple):
    """A row as a spreadsheet program numbers it. The sheet is named only where a file has several."""

    sheet: str
    number: int
    event: str = ""
    """What a row is known by in a calendar, which numbers nothing."""

    @property
    def label(self) -> str:
        """In a list of rows."""
        return self.event or f"{self.sheet} {self.number}".strip()


class Problem(ValueError):
    def __init__(self, key: str, /, line: Line | None = None, **details: object) -> None:
        super().__init__(key)
        self.key, self.line, self.details = key, line, details


class Doubt(Problem):
    """A question about the whole file. Each of its `options` settles it."""

    def __init__(self, key: str, /, options: Sequence[Choices] = (), **details: object) -> None:
        super().__init__(key, None, **details)
        self.options = options


class BadRows(ValueError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(len(problems))
        self.problems = in_order(problems)


def in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.line or Line("", 0))


@contextmanager
def noting(problems: list[Problem], line: Line) -> Iterator[None]:
    """Note what is wrong with a row and go on, so that one run names them all."""
    try:
        yield
    except Problem as problem:
        problems.append(Problem(problem.key, line, **problem.details))
    except Refusal as refusal:
        problems.append(Problem(f"refusal-{refusal.code}", line, **refusal.details))
