"""When resources are at work."""

from datetime import date, timedelta

from core.studio.catalog import Catalog, Team
from core.times.spans import DAY, Span, days, merge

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
