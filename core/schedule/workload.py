"""How much of a span a resource works, and what fills it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from core.bookings.model import Booking
from core.schedule.timetable import sessions_within
from core.studio.catalog import Kind, Resource
from core.studio.model import Studio
from core.times.spans import DAY, Span, days, intersect, merge, whole_day


@dataclass(frozen=True)
class Block:
    """One visit or a stretch of it between pauses, or one class session with all who come to it."""

    span: Span
    service: str
    bookings: Sequence[Booking]


@dataclass(frozen=True)
class ResourceDay:
    """One resource's day."""

    resource: Resource
    day: date
    working: Sequence[Span]
    off: Sequence[Span]
    blocks: Sequence[Block]
    outside: Sequence[Span]
    """Its working time that an outside calendar has as busy."""


def hours_within(studio: Studio, key: str, span: Span) -> Sequence[Span]:
    """A resource's hours, last night's included. One that has been dropped has none."""
    resource = studio.resources.get(key)
    near = days(studio.day_of(span.start) - DAY, studio.day_of(span.end))
    return intersect(merge(each for day in near for each in studio.hours_of(resource, day)), [span]) if resource else ()


def time_off_within(studio: Studio, key: str, span: Span) -> list[Span]:
    return merge(off.span for off in studio.time_off_of((key,), span))


def length(spans: Iterable[Span]) -> timedelta:
    return sum((span.end - span.start for span in spans), timedelta())


def fullness(studio: Studio, key: str, span: Span, visits: Iterable[Span]) -> float | None:
    """The share of a resource's working time that visits take. None where it has no such time."""
    hours = hours_within(studio, key, span)
    off, booked = intersect(hours, time_off_within(studio, key, span)), intersect(hours, merge(visits))
    working = length(hours) - length(off)
    return (length(booked) - length(intersect(booked, off))) / working if working else None


def in_use(studio: Studio, span: Span, booked: Container[str]) -> Iterator[Resource]:
    """The specialists and rooms that work within `span`, or are among those `booked` in it."""
    timed = (r for r in (studio.resources | studio.archive).values() if r.kind in (Kind.SPECIALIST, Kind.ROOM))
    return (resource for resource in timed if resource.id in booked or hours_within(studio, resource.id, span))


def day_of(
    studio: Studio, resource: Resource, day: date, visits: Iterable[Booking], outside: Sequence[Span] = ()
) -> ResourceDay:
    span = whole_day(day, studio.zone)
    sessions = (s for s in sessions_within(studio, span) if resource.id in s.team and s.visit.overlaps(span))
    seated: dict[tuple[Span, str], list[Booking]] = {(session.visit, session.service): [] for session in sessions}
    for visit in visits:
        if resource.id in visit.resources and visit.visit.overlaps(span):
            for _, stretch in studio.occupied((resource.id,), visit.visit, visit.pauses):
                seated.setdefault((stretch, visit.service), []).append(visit)
    hours = hours_within(studio, resource.id, span)
    blocks = [Block(*key, bookings) for key, bookings in seated.items() if key[0].overlaps(span)]
    off = intersect(hours, time_off_within(studio, resource.id, span))
    return ResourceDay(resource, day, hours, off, blocks, intersect(hours, outside))
