"""When the studio cannot keep a booking: who is affected, what to offer them, and how that is going."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from core.bookings.model import ACTIVE, Booking, Status
from core.schedule.availability import Availability, least_busy
from core.schedule.open_hours import is_open_for
from core.schedule.timetable import session_at
from core.studio.catalog import Team
from core.studio.model import Studio
from core.times.spans import Span


class RescueOutcome(StrEnum):
    MOVED = auto()
    CANCELLED = auto()
    CAME = auto()
    SILENT = auto()
    TO_PHONE = auto()


class Rescued(NamedTuple):
    """One line of a rescue's tally."""

    booking: Booking
    outcome: RescueOutcome
    successor: Booking
    """What it has become. Until it has moved, itself."""


def is_stranded(studio: Studio, booking: Booking) -> bool:
    """Whether time off, shorter hours, a dropped resource, a new timetable or a new need has fallen on a booking."""
    if booking.is_unit:
        return False
    if (
        studio.is_off(booking.resources, booking.visit, booking.pauses)
        or not set(booking.resources) <= studio.resources.keys()
    ):
        return True
    if booking.slot in studio.cramped:
        return True
    if booking.off_hours:
        return False
    service = studio.find_service(booking.service)
    if service and service.starts:
        if not (session := session_at(studio, service.id, booking.starts_at)):
            return True
        if session.has_stand_in and session.team == booking.resources:  # whose own hours do not count
            return False
    return not is_open_for(studio, booking.resources, booking.visit)


def is_displaced(studio: Studio, booking: Booking) -> bool:
    """Whether a live booking lies in closed time, be its client told or not."""
    return booking.status in ACTIVE and (bool(booking.rescue) or is_stranded(studio, booking))


def colleague(free: Availability, old: Booking) -> Team | None:
    """A team that can do it at the very same time, on the grid or off it."""
    studio, service = free.search.studio, free.search.service
    if service.is_class:
        return None

    idle = free.idle(studio.teams_of(service), old.starts_at)
    teams = [team for team in idle if is_open_for(studio, team, service.visit(team, old.starts_at))]
    teams = [team for team in teams if team[0] == old.resources[0]] or teams  # perhaps only the room is out
    return least_busy(studio, free.busy, teams, studio.day_of(old.starts_at)) if teams else None


def nearest(free: Availability, old: Booking, among: Iterable[date], others: Iterable[Span]) -> datetime | None:
    """The free start closest to the old one on these days, that does not run into the client's `others`."""

    def distance(start: datetime) -> tuple[timedelta, bool]:
        """Of two that are as near, the later wins."""
        return abs(start - old.starts_at), start < old.starts_at

    search, busy = free.search, list(others)
    origin = search.studio.day_of(old.starts_at)
    best = None
    for day in sorted(among, key=lambda day: abs(day - origin)):
        if best and abs(day - origin).days > abs(best - old.starts_at).days + 1:
            break
        fitting = [s for s in free.on(day) if not any(Span(s, s + old.terms.duration).overlaps(o) for o in busy)]
        best = min([*fitting, best] if best else fitting, key=distance, default=None)
    return best


def outcome_of(booking: Booking, unreachable: Collection[int]) -> RescueOutcome:
    if booking.moved_to:
        return RescueOutcome.MOVED
    if booking.status is Status.COMPLETED:
        return RescueOutcome.CAME
    if booking.status not in ACTIVE:
        return RescueOutcome.CANCELLED
    return RescueOutcome.TO_PHONE if booking.person is None or booking.person in unreachable else RescueOutcome.SILENT
