"""Keeps a day free of dead gaps: starts that follow straight on from a visit, and those that would strand time."""

from collections.abc import Iterator
from datetime import datetime, timedelta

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


def follows_on(service: Service, busy: BusyTimes, resource: str, start: datetime) -> bool:
    since = start - service.buffer_before
    return not busy.is_free(resource, since - ROUND, since)


def fillers(studio: Studio, resource: str) -> list[Service]:
    """The services that could fill a gap in a resource's day."""
    return [each for each in studio.on_offer(resource, by_staff=True) if not each.is_class]


def strands_time(
    studio: Studio, service: Service, busy: BusyTimes, resource: str, visit: Span, others: list[Service]
) -> bool:
    """Whether a visit would leave a gap too short for `others`. One flush on its other side can do no better."""
    claim = service.padded(visit)
    hours = merge(hours_around(studio, resource, studio.day_of(visit.start), visit.end - visit.start))
    opens, closes = next((span for span in hours if span.covers(visit)), visit)
    gaps = busy.gaps(resource, claim.start - DAY, claim.end + DAY)
    since, until = next((gap for gap in gaps if Span(*gap).covers(claim)), claim)

    def is_dead(start: datetime, end: datetime) -> bool:
        rooms = (
            (each, min(end - each.buffer_after, closes) - max(start + each.buffer_before, opens)) for each in others
        )
        return all(room < each.shortest for each, room in rooms)

    sides = min(claim.start - since, visit.start - opens), min(until - claim.end, closes - visit.end)
    return min(sides) >= ROUND and (is_dead(since, claim.start) or is_dead(claim.end, until))
