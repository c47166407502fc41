"""What a transaction has changed that could bring someone on the waitlist an offer."""

from collections.abc import Collection
from dataclasses import dataclass, field

from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import Span, merge


@dataclass(frozen=True)
class Opening:
    """A span in which some resources have come free."""

    resources: frozenset[str]
    span: Span


@dataclass
class Freed:
    openings: set[Opening] = field(default_factory=set)
    people: set[int] = field(default_factory=set)
    """Those whom a time that was already free may suit now."""
    anything: bool = False
    """Any time may have come free, for anyone."""

    def __bool__(self) -> bool:
        return bool(self.openings or self.people or self.anything)

    def include(self, other: "Freed") -> None:
        self.openings |= other.openings
        self.people |= other.people
        self.anything |= other.anything


def windows_of(studio: Studio, service: Service, openings: Collection[Opening]) -> list[Span]:
    """The spans in which a visit has to start, to use any of the openings."""
    needs = studio.needs_of(service)
    useful = [each.span for each in openings if not all(map(each.resources.isdisjoint, needs))]
    if not useful:
        return []
    reach = service.longest + service.buffer_after
    return merge((start - reach, end + service.buffer_before) for start, end in useful)
