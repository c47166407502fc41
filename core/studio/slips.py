"""Slips in a catalog: what works, and cannot be what its owner meant.

Stored studios and their files may have them, so a file is only warned of them, and an edit in chat may add none.
"""

from collections import Counter

from core.parsing.folding import fold
from core.studio.catalog import Catalog, Kind, Service
from core.studio.mistakes import Mistake
from core.studio.model import Studio
from core.times.hours import write_clock
from core.times.spans import MINUTE


def slips(catalog: Catalog, *, takes_cards: bool) -> list[Mistake]:
    found = [
        Mistake(f"programs.{key}.pay_to", "slip-nowhere-to-pay", {"name": program.name})
        for key, program in catalog.programs.items()
        if program.price and not program.pay_to and not takes_cards
    ]
    picked = [resource for resource in catalog.resources.values() if resource.kind is not Kind.ROOM]
    names = Counter((each.kind, fold(each.name)) for each in picked)
    namesakes = (each for each in picked if names[each.kind, fold(each.name)] > 1)
    return found + [
        Mistake(f"resources.{one.id}.name", f"slip-{one.kind}-namesakes", {"name": one.name}) for one in namesakes
    ]


def new_slips(old: Studio, new: Catalog) -> list[Mistake]:
    known = {slip.key for slip in slips(old, takes_cards=old.takes_cards)}
    return [slip for slip in slips(new, takes_cards=old.takes_cards) if slip.key not in known]


def doubts(catalog: Catalog) -> list[Mistake]:
    """What an owner may have meant, and so is only told of.

    That is a timetable that holds one court of several, or one with a time at which nobody is at work.
    """

    def holds_one_of_several(service: Service) -> bool:
        courts = [each for each in catalog.pickable_for(service) if each.kind is Kind.ROOM]
        return bool(service.starts and service.seats == 1 and courts)

    return [
        Mistake(f"services.{service.id}.starts", "slip-one-court", {"name": service.name})
        for service in filter(holds_one_of_several, catalog.services.values())
    ] + [
        Mistake(f"services.{service.id}.starts", "slip-out-of-hours", {"name": service.name, "time": write_clock(at)})
        for service in catalog.services.values()
        for at in _out_of_hours(catalog, service)[:1]
    ]


def _out_of_hours(catalog: Catalog, service: Service) -> list[int]:
    """The times of a timetable that the usual weeks of those whom it needs have no room for."""

    def works(key: str, day: int, start: int) -> bool:
        week, end = catalog.resources[key].hours or catalog.hours, start + service.shortest // MINUTE
        ranges = [*week[day], *((since - 1440, until - 1440) for since, until in week[day - 1])]
        has_both_ends = all(any(since <= at < until for since, until in ranges) for at in (start, end - 1))
        return has_both_ends or not any(week)  # with no usual week, it works by dates

    return [
        start
        for day, starts in enumerate(service.starts or ())
        for start in starts
        if not all(any(works(key, day, start) for key in options) for options in catalog.needs_of(service))
    ]
