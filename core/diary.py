"""What is already taken, resource by resource."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import itemgetter
from typing import Any

from core.catalog import Team
from core.spans import Span, merge
from core.studio import Studio
from core.timetable import sessions_within


@dataclass
class Gathering:
    """A class session in which someone has a seat."""

    slot: int
    team: Team
    end: datetime
    taken: int = 0


class Diary:
    def __init__(self, claims: Iterable[Sequence[Any]] = ()) -> None:
        """Each claim is a resource, a start and an end. Plain rows, because a screen reads hundreds."""
        spans = defaultdict(list)
        for resource, start, end in claims:
            spans[resource].append((start, end))
        self._busy = {resource: merge(taken) for resource, taken in spans.items()}

    def is_free(self, resource: str, start: datetime, end: datetime) -> bool:
        busy = self._busy.get(resource, ())
        following = bisect_right(busy, start, key=itemgetter(1))
        return following == len(busy) or busy[following].start >= end

    def load(self, resource: str, within: Span) -> timedelta:
        busy = (span for span in self._busy.get(resource, ()) if span.overlaps(within))
        return sum((min(span.end, within.end) - max(span.start, within.start) for span in busy), timedelta())


def standing_claims(
    studio: Studio, service: str, resources: set[str], span: Span
) -> Iterator[tuple[str, datetime, datetime]]:
    """What is taken without any booking: time off, and the timetables of classes other than `service`."""
    for off in studio.time_off:
        if not off.service and off.span.overlaps(span):
            yield from ((key, *off.span) for key in ([off.resource] if off.resource else resources))
    for session in sessions_within(studio, span):
        if session.service != service:
            yield from ((key, *session.claim) for key in session.team)
