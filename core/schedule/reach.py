"""Marks out the part of a diary that a question can bear on, so that the rest need not be read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from core.schedule.heirs import Heirs
from core.schedule.impact import has_moved, leads
from core.schedule.refit import Steps
from core.schedule.timetable import sessions_within
from core.studio.catalog import Kind, Resource, Service
from core.studio.model import Studio
from core.times.spans import DAY, FOREVER, MINUTE, Span, days, merge, whole_day


@dataclass
class Reach:
    """The live bookings that meet any of these terms. It may take in too many, and never too few."""

    everything: bool = False
    unpaid: bool = False
    services: set[str] = field(default_factory=set)
    slots: set[int] = field(default_factory=set)
    spans: dict[Span, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Whatever claims one of these resources within their span."""


def bookable(studio: Studio) -> set[str]:
    """The specialists and rooms, dropped ones included."""
    return {key for key, each in (studio.archive | studio.resources).items() if each.kind is not Kind.UNIT}


def of_change(old: Studio, new: Studio, heirs: Heirs, booked: Iterable[str], ahead: Span) -> Steps[Reach]:
    """The visits that a change can bear on. `booked` are the services that have any.

    The days `ahead`, which begin now, are looked at one by one. Whatever reaches beyond them is taken in.
    """
    if old.unfitted or old.timezone != new.timezone or has_moved(old, new):
        return Reach(everything=True)
    reach = Reach(slots=set(old.cramped), unpaid=_places_to_pay(old) != _places_to_pay(new))
    known, whole = bookable(old), reach.spans[Span(ahead.start, FOREVER)]
    whole.update(key for key in known if _kind(old, key) != _kind(new, key) or heirs.resource(key) != key)
    for key in booked:
        before, after = old.find_service(key), new.find_service(key)
        if before and after and _shape(old, before) == _shape(new, after):
            for had, has in zip(old.needs_of(before), new.needs_of(after), strict=True):
                whole.update(known & (set(had) ^ set(has)))
        else:
            reach.services.add(key)
        yield
    for was, off in zip(old.time_off, new.time_off, strict=True):
        if off.resource != was.resource and off.resource:
            whole.add(off.resource)
    kept = [key for key in known if key in old.resources and key in new.resources]
    retimed = [key for key in kept if _timing(old, old.resources[key]) != _timing(new, new.resources[key])]
    for day in _days(old, ahead):
        for key in retimed:
            had_hours, has_hours = old.hours_of(old.resources[key], day), new.hours_of(new.resources[key], day)
            for span in _in_only_one(had_hours, has_hours):
                reach.spans[span].add(key)
        today = whole_day(day, old.zone)
        for session in set(sessions_within(old, today)) ^ set(sessions_within(new, today)):
            reach.services.add(session.service)
            reach.spans[session.claim].update(session.team)
        yield
    timetabled = _timetabled(old) | _timetabled(new)
    _take_in_edges(reach, ahead, known if timetabled else retimed)
    return reach


def of_closed_time(studio: Studio, ahead: Span) -> Steps[Reach]:
    """The visits that may be stranded. `ahead` is as for `of_change`."""
    reach = Reach(slots=set(studio.cramped), services=_timetabled(studio))
    reach.spans[Span(ahead.start, FOREVER)].update(studio.archive.keys() - studio.resources.keys())
    for key in bookable(studio) & studio.resources.keys():
        hours = merge(span for day in _days(studio, ahead) for span in studio.hours_of(studio.resources[key], day))
        closed = [span for span in _in_only_one([ahead], hours) if ahead.covers(span)]
        for span in merge([*closed, *(off.span for off in studio.time_off_of([key], ahead))]):
            reach.spans[span].add(key)
        yield
    _take_in_edges(reach, ahead, bookable(studio))
    return reach


def _take_in_edges(reach: Reach, ahead: Span, resources: Iterable[str]) -> None:
    for key in resources:
        reach.spans[Span(ahead.start, ahead.start + MINUTE)].add(key)
        reach.spans[Span(ahead.end, FOREVER)].add(key)


def _days(studio: Studio, ahead: Span) -> Iterator[date]:
    return days(studio.day_of(ahead.start) - DAY, studio.day_of(ahead.end))  # last night's hours may run on


def _in_only_one(some: Sequence[Span], others: Sequence[Span]) -> list[Span]:
    """The time that lies in one of two lists and not in the other. Neither has spans that overlap."""
    edges = sorted(edge for span in (*some, *others) for edge in span)
    return [Span(start, end) for start, end in list(pairwise(edges))[::2] if start < end]


def _shape(studio: Studio, service: Service) -> object:
    """What all of a service's bookings depend on. Who is in its lists matters only to those who have them."""
    kinds = [{studio.resources[key].kind for key in options} for options in studio.needs_of(service)]
    buffers, place = (service.buffer_before, service.buffer_after), (service.online, service.link)
    return service.is_unit, kinds, buffers, service.seats, service.starts, leads(studio, service.id), place


def _timing(studio: Studio, resource: Resource) -> object:
    return studio.hours, studio.dates, resource.hours, resource.dates, resource.rota


def _kind(studio: Studio, key: str) -> Kind | None:
    return studio.resources[key].kind if key in studio.resources else None


def _timetabled(studio: Studio) -> set[str]:
    return {key for key, service in studio.services.items() if service.starts}


def _places_to_pay(studio: Studio) -> dict[str, str]:
    return {key: program.pay_to for key, program in studio.programs.items()}
