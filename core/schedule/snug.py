"""Keeps a day free of dead gaps: starts that follow straight on from a visit, and those that would strand time."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from core.schedule.busy_times import BusyTimes
from core.schedule.open_hours import hours_around
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import DAY, Span, merge

ROUND = timedelta(minutes=5)
"""A start that follows on is rounded up to this, and so a gap that is shorter counts as none."""


def following_on(service: Service, busy: BusyTimes, resource: str, day: Span) -> Iterator[datetime]:
    """The first start after each thing that a resource has on a day."""
    since = day.start - service.buffer_before
    for free_from, _ in busy.gaps(resource, since, day.end):
        start = free_from + service.buffer_before
        start += -(start - day.start) % ROUND
        if free_from > since and start < day.end:
            yield start


def strands_time(studio: Studio, service: Service, busy: BusyTimes, resource: str, visit: Span, day: date) -> bool:
    """Whether a visit would leave a gap, before or after itself, that is too short for any service."""
    least = min(
        (each.shortest for each in studio.on_offer(resource, by_staff=True) if not each.is_class), default=ROUND
    )
    claim, hours = service.padded(visit), merge(hours_around(studio, resource, day, visit.end - visit.start))
    opens, closes = next((span for span in hours if span.covers(visit)), visit)
    gaps = list(busy.gaps(resource, claim.start - DAY, claim.end + DAY))
    before = next((claim.start - start for start, end in gaps if start <= claim.start < end), timedelta())
    after = next((end - claim.end for start, end in gaps if start < claim.end <= end), timedelta())
    return any(ROUND <= gap < least for gap in (min(before, visit.start - opens), min(after, closes - visit.end)))
