"""What reading an outside calendar comes to: its busy times, or a cause of failure that never quotes the address."""

from enum import StrEnum, auto
from typing import NamedTuple

from core.times.spans import Span


class Busy(NamedTuple):
    spans: frozenset[Span]
    skipped: int
    """Events that could not be read. One of them must not hide all the others."""


class Failure(StrEnum):
    UNREACHABLE = auto()
    TIMEOUT = auto()
    TLS = auto()
    DENIED = auto()
    SERVER = auto()
    REDIRECTS = auto()
    NOT_HTTPS = auto()
    NOT_PUBLIC = auto()
    NOT_CALENDAR = auto()
    CUT_SHORT = auto()
    TOO_BIG = auto()
    TOO_MANY = auto()

    @property
    def is_costly(self) -> bool:
        return self in (Failure.TOO_BIG, Failure.TOO_MANY)


class Unreadable(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure
