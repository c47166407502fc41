"""What is already taken, resource by resource."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from operator import itemgetter
from typing import Any

from core.spans import Span, merge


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
