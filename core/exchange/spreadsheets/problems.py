"""Why a file of bookings cannot be taken. Each cause has its words in `locales/`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from core.errors import Refusal


class Line(NamedTuple):
    """A row as a spreadsheet program numbers it. The sheet is named only where a file has several."""

    sheet: str
    number: int


class Problem(ValueError):
    def __init__(self, key: str, /, line: Line | None = None, **details: object) -> None:
        super().__init__(key)
        self.key, self.line, self.details = key, line, details


class BadRows(ValueError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(len(problems))
        self.problems = sorted(problems, key=lambda problem: problem.line or Line("", 0))


@contextmanager
def noting(problems: list[Problem], line: Line) -> Iterator[None]:
    """Note what is wrong with a row and go on, so that one run names them all."""
    try:
        yield
    except Problem as problem:
        problems.append(Problem(problem.key, line, **problem.details))
    except Refusal as refusal:
        problems.append(Problem(f"refusal-{refusal.code}", line, **refusal.details))
