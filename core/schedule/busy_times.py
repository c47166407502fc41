"""What is already taken, resource by resource."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import itemgetter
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
        for resource, start, end in sorted(map(tuple, claims), key=itemgetter(1)):
            edges = self._edges[resource]
            if not edges or start > edges[-1]:
                edges += start, end
            elif end > edges[-1]:
                edges[-1] = end

    def is_free(self, resource: str, start: datetime, end: datetime) -> bool:
        edges = self._edges[resource]
        passed = bisect_right(edges, start)
        return passed % 2 == 0 and (passed == len(edges) or edges[passed] >= end)

    def load(self, resource: str, within: Span) -> timedelta:
        edges = [min(max(edge, within.start), within.end) for edge in self._edges[resource]]
        return sum((end - start for start, end in zip(edges[::2], edges[1::2], strict=True)), timedelta())


def standing_claims(
    studio: Studio, service: str, resources: set[str], span: Span, moving: int | None = None
) -> Iterator[tuple[str, datetime, datetime]]:
    """What is taken without any claim: time off, the timetables of classes other than `service`, and shortfalls.

    `moving` is a slot that does not stand in its own way.
    """
    yield from ((lack.resource, *lack.span) for lack in studio.shortfalls if lack.slot != moving)
    for off in studio.time_off:
        if not off.service and off.span.overlaps(span):
            yield from ((key, *off.span) for key in ([off.resource] if off.resource else resources))
    for session in sessions_within(studio, span):
        if session.service != service:
            yield from ((key, *session.claim) for key in session.team)
