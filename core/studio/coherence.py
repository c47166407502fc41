"""Finds the parts of a studio file that are each spelt right, and do not go together."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import product
from math import prod

from core.studio.catalog import Catalog, Kind, Service
from core.studio.combos import can_join
from core.studio.document import Document, items_in, tables_in
from core.studio.mistakes import Mistake, unknown
from core.times.hours import WEEKDAYS, write_clock

TEAM_LIMIT = 5000
_OF_VISITS = ("pause", "lengths", "rates")


def crossed_wires(document: Document) -> Iterator[Mistake]:
    """Ids that lead nowhere. Read from the raw document, so that they are reported along with everything else."""
    resources, programs = tables_in(document, "resources"), tables_in(document, "programs")
    units = {name for name, resource in resources.items() if resource.get("kind") == Kind.UNIT}
    named: list[tuple[str, object]] = []
    for key, service in tables_in(document, "services").items():
        where = f"services.{key}.needs"
        named += [(where, item) for need in items_in(service.get("needs")) for item in items_in(need)]
        for item in items_in(service.get("programs")):
            if isinstance(item, str) and item not in programs:
                yield unknown(f"services.{key}.programs", "mistake-unknown-program", item, programs)
        yield from _half_a_unit(key, service, resources, units)
        named += [(f"services.{key}.by", item) for item in tables_in(service, "by")]
    yield from _unfit_for_passes(document)
    if document.get("payment_token") and "currency" not in document:
        yield Mistake("currency", "mistake-missing")
    staff = [member for member in items_in(document.get("staff")) if isinstance(member, dict)]
    ids = set[str]()
    for place, member in enumerate(staff, 1):
        named.append((f"staff[{place}].resource", member.get("resource")))
        if member.get("role") == "specialist" and "resource" not in member:
            yield Mistake(f"staff[{place}].resource", "mistake-missing")
        if "id" in member and str(member["id"]) in ids:
            yield Mistake(f"staff[{place}].id", "mistake-repeated")
        ids.add(str(member.get("id")))
    for key, item in named:
        if isinstance(item, str) and item not in resources:
            yield unknown(key, "mistake-unknown-resource", item, resources)
    tables = [document, *resources.values()]
    timed = any("duration" in service for service in tables_in(document, "services").values())
    only_units = not timed and bool(units)
    if not only_units and not any("hours" in table or "dates" in table for table in tables):
        yield Mistake("hours", "mistake-missing")


def _unfit_for_passes(document: Document) -> Iterator[Mistake]:
    services = tables_in(document, "services")
    for key, offer in tables_in(document, "passes").items():
        for item in items_in(offer.get("services")):
            if isinstance(item, str) and item not in services:
                yield unknown(f"passes.{key}.services", "mistake-unknown-service", item, services)
            elif isinstance(item, str) and "duration" not in services[item]:
                yield Mistake(f"passes.{key}.services", "mistake-pass-for-unit", {"text": item})


def _half_a_unit(key: str, service: Document, resources: dict[str, Document], units: set[str]) -> Iterator[Mistake]:
    """A service either takes time, or reserves a unit."""
    needs = [
        [item for item in items_in(need) if isinstance(item, str) and item in resources]
        for need in items_in(service.get("needs"))
    ]
    needed = {item for need in needs for item in need}
    if "duration" in service:
        if needed & units:
            yield Mistake(f"services.{key}.duration", "mistake-not-for-units")
    elif not units or (needed and not needed & units):
        yield Mistake(f"services.{key}.duration", "mistake-missing")
    else:
        if len(needs) > 1 or needed - units:
            yield Mistake(f"services.{key}.needs", "mistake-one-unit")
        for name in sorted(service.keys() & {"seats", "starts", "by", "buffer_before", "buffer_after", *_OF_VISITS}):
            yield Mistake(f"services.{key}.{name}", "mistake-not-for-units")


def unworkable(catalog: Catalog) -> Iterator[Mistake]:
    """Services that are spelt right, and that nobody could ever book."""
    for service in catalog.services.values():
        key, needs = f"services.{service.id}.needs", catalog.needs_of(service)
        if prod(map(len, needs)) > TEAM_LIMIT:
            yield Mistake(key, "mistake-teams", {"limit": TEAM_LIMIT})
        elif not any(len(set(team)) == len(team) for team in product(*needs)):
            anyone = any(resource.kind is Kind.SPECIALIST for resource in catalog.resources.values())
            yield Mistake(key, "mistake-no-team" if service.needs or anyone else "mistake-no-specialist")
        for stranger in (who for who in service.by if not any(who in options for options in needs)):
            yield Mistake(f"services.{service.id}.by.{stranger}", "mistake-not-theirs")
        yield from _at_odds(catalog, service)
    yield from _timetable_clashes(catalog)


def _at_odds(catalog: Catalog, service: Service) -> Iterator[Mistake]:
    """Keys of one service that cannot go together."""
    where = f"services.{service.id}"
    if service.is_class:
        yield from (
            Mistake(f"{where}.{key}", "mistake-not-for-classes")
            for key in ("pause", "lengths")
            if getattr(service, key)
        )
    if any(until >= service.shortest for _, until in service.pauses):
        yield Mistake(f"{where}.pause", "mistake-pause", {"length": service.shortest})
    if service.lengths and any(own.duration for own in service.by.values()):
        yield Mistake(f"{where}.lengths", "mistake-lengths")
    if service.bookable == "addon" and not can_join(catalog, service):
        yield Mistake(f"{where}.bookable", "mistake-addon")


def _timetable_clashes(catalog: Catalog) -> Iterator[Mistake]:
    """Two sessions that need the very same resource at once, in any week."""
    week, seen = timedelta(days=7), defaultdict[str, list[tuple[timedelta, timedelta, str]]](list)
    for service in catalog.services.values():
        fixed = [options[0] for options in catalog.needs_of(service) if len(options) == 1]
        length = service.buffer_before + service.duration_with(tuple(fixed)) + service.buffer_after
        for weekday, minutes in enumerate(service.starts or ()):
            for minute, key in product(minutes, fixed):
                start = timedelta(days=weekday, minutes=minute) - service.buffer_before
                sessions, start = seen[key], start % week
                place = bisect(sessions, (start,))
                # Those that are kept are in order and apart, so only its neighbours can be in its way.
                neighbours = (sessions[place - 1], sessions[place % len(sessions)]) if sessions else ()
                for other_start, other_length, other in neighbours:
                    if (start - other_start) % week < other_length or (other_start - start) % week < length:
                        details: dict[str, object] = {"resource": key, "other": other, "time": write_clock(minute)}
                        where = f"services.{service.id}.starts.{WEEKDAYS[weekday]}"
                        yield Mistake(where, "mistake-class-clash", details)
                        break
                else:
                    sessions.insert(place, (start, length, service.id))
