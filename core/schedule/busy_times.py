"""What is already taken, resource by resource."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from core.schedule.timetable import sessions_within
from core.studio.catalog import Team
from core.studio.model import Studio
from core.times.spans import Span


@dataclass
class OpenSession:
    """A class session in which someone has a seat."""

    slot: int
    team: Team
    end: datetime
    taken: int = 0


class BusyTimes:
    def __init__(self, claims: Iterable[Sequence[Any]] = ()) -> None:
        """Each claim is a resource, a start and an end. Plain rows, because a screen reads hundreds."""
        # For each resource, the instants at which it turns busy and free, alternately.
        self._edges: dict[str, list[datetime]] = defaultdict(list)
        self.add(claims)

    def add(self, claims: Iterable[Sequence[Any]]) -> None:
        """Take these times too. They may come in any order, and overlap what is taken already."""
        for resource, start, end in claims:
            edges = self._edges[resource]
            if not edges or start > edges[-1]:
                edges += start, end
            elif start >= edges[-2]:
                edges[-1] = max(edges[-1], end)
            else:
                first, last = bisect_left(edges, start), bisect_right(edges, end)
                edges[first:last] = [edge for edge, place in ((start, first), (end, last)) if place % 2 == 0]

    def is_free(self, resource: str, start: datetime, end: datetime) -> bool:
        edges = self._edges[resource]
        passed = bisect_right(edges, start)
        return passed % 2 == 0 and (passed == len(edges) or edges[passed] >= end)

    def gaps(self, resource: str, start: datetime, end: datetime) -> Iterable[tuple[datetime, datetime]]:
        """The stretches from `start` to `end` in which a resource is free."""
        edges = self._edges[resource]
        first, last = bisect_right(edges, start), bisect_left(edges, end)
        if first == last and first % 2:
            return ()
        turns = [start, *edges[first:last], end][first % 2 :]
        return zip(turns[::2], turns[1::2], strict=False)

    def load(self, resource: str, within: Span) -> timedelta:
        free = sum((end - start for start, end in self.gaps(resource, *within)), timedelta())
        return within.end - within.start - free


def standing_claims(
    studio: Studio, service: str | None, resources: set[str], span: Span, moving: int | None = None
) -> Iterator[tuple[str, datetime, datetime]]:
    """What is taken without any claim: time off, the timetables of classes other than `service`, and shortfalls.

    `moving` is a slot that does not stand in its own way.
    """
    yield from ((lack.resource, *lack.span) for lack in studio.shortfalls if lack.slot != moving)
    for off in studio.time_off_of(resources, span):
        yield from ((key, *off.span) for key in ([off.resource] if off.resource else resources))
    for session in sessions_within(studio, span):
        if session.service != service:
            yield from ((key, *session.claim) for key in session.team)
