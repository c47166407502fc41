"""When resources are at work."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import reduce
from itertools import chain

from core.studio.catalog import Catalog, Service, Team
from core.studio.model import Studio
from core.times.hours import on_day
from core.times.spans import DAY, Span, days, intersect, merge

Hours = tuple[Span, ...]


def hours_around(studio: Catalog, resource: str, day: date, length: timedelta) -> Hours:
    """The ranges that a visit starting on `day` could lie in: last night's may run on, and so may the visit."""
    near = days(day - DAY, day + DAY * (length.days + 1))
    return tuple(span for other in near for span in studio.hours_of(studio.resources[resource], other))


def is_open_for(studio: Catalog, team: Team, visit: Span) -> bool:
    """Whether a visit lies within everyone's hours, on the grid or off it."""
    day, length = studio.day_of(visit.start), visit.end - visit.start
    return all(
        key in studio.resources and any(span.covers(visit) for span in merge(hours_around(studio, key, day, length)))
        for key in team
    )


def is_shut(studio: Catalog, visit: Span) -> bool:
    """Whether the studio's own hours for that date, which bind everyone, leave a visit out."""
    day = studio.day_of(visit.start)
    if day not in studio.dates:
        return False
    near = days(day - DAY, studio.day_of(visit.end) + DAY)
    hours = (on_day(studio.dates.get(each, studio.hours[each.weekday()]), each, studio.zone) for each in near)
    return not any(span.covers(visit) for span in merge(chain(*hours)))


def working_hours(studio: Catalog, service: Service, day: date, resource: str | None = None) -> Sequence[Span]:
    """When there is someone from each of a service's lists, with `resource` standing for its own."""
    lists = []
    for need in studio.needs_of(service):
        keys = [key for key in need if resource not in need or key == resource]
        lists.append(tuple(merge(span for key in keys for span in studio.hours_of(studio.resources[key], day))))
    return reduce(intersect, lists)


def opening_hours(studio: Studio, day: date) -> list[Span]:
    """When any visit can be had. Time off counts where it takes a whole range: an errand does not close a studio."""

    def at_work(key: str) -> Iterator[Span]:
        for span in studio.hours_of(studio.resources[key], day):
            if not any(off.span.covers(span) for off in studio.time_off_of([key], span)):
                yield span

    needs = {tuple(studio.needs_of(service)) for service in studio.services.values() if not service.is_unit}
    at_work_in = {need: tuple(merge(chain(*map(at_work, need)))) for lists in needs for need in lists}
    return merge(span for lists in needs for span in reduce(intersect, map(at_work_in.__getitem__, lists)))
