"""When the studio cannot keep a booking: who is affected, what to offer them, and how that is going."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from core.bookings.deadlines import rules_of
from core.bookings.model import ACTIVE, Booking, Status
from core.schedule.availability import Availability, least_busy
from core.schedule.open_hours import is_open_for
from core.schedule.timetable import session_at
from core.studio.catalog import Service, Team
from core.studio.model import Studio
from core.times.hours import add_waking_time, is_in_hours
from core.times.spans import DAY, Span

A_DAY_AWAY = timedelta(hours=4)
"""The same hour a day away suits a client about as well as a time so far from it on their own day."""
AT_NIGHT = 3 * A_DAY_AWAY
"""What it adds that a time is in their quiet hours."""
EDGE_OF_NIGHT = timedelta(hours=2)
"""A time that is further into their quiet hours is never picked for them."""
NEAR_DAYS = 7
SHORT_NOTICE = timedelta(hours=4)
"""No visit is brought forward to within so many of its client's waking hours, unless it is as near already."""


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


def is_session_off(studio: Studio, service: Service, start: datetime, seated: Sequence[Booking]) -> bool:
    """Whether a class will not take place as things stand, though people may still have seats in it.

    Seats name its real team. That the timetable has another team free does not open it.
    """
    session = session_at(studio, service.id, start)
    if not seated:
        return bool(service.starts) and not session
    if session and any(seat.resources == session.team for seat in seated):
        return False
    return all(is_displaced(studio, seat) for seat in seated)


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
    """The free start on these days that is most like the old one, and does not run into the client's `others`.

    If all that is near lies deep in their night, there is none: it is for them to choose between that and a long wait.
    """
    studio, busy = free.search.studio, list(others)
    origin = studio.day_of(old.starts_at)
    best: tuple[_Upset, datetime] | None = None
    has_near, earliest = False, _earliest(studio, old, free.search.now)
    for day in sorted(among, key=lambda day: abs(day - origin)):
        away = abs(day - origin).days
        if best and (away - 1) * A_DAY_AWAY > best[0].distance:
            break
        if not best and has_near and away > NEAR_DAYS:
            return None
        fitting = [s for s in free.on(day) if not any(Span(s, s + old.terms.duration).overlaps(o) for o in busy)]
        fitting = [start for start in fitting if start >= earliest]
        ranked = [(_upset(studio, old, start), start) for start in fitting if not _is_asleep(studio, old, start)]
        best = min([*ranked, best] if best else ranked, default=None)
        has_near |= bool(fitting) and away <= NEAR_DAYS
    return best[1] if best else None


def _earliest(studio: Studio, old: Booking, now: datetime) -> datetime:
    if old.starts_at - now <= SHORT_NOTICE:
        return now
    return min(old.starts_at, add_waking_time(now, SHORT_NOTICE, rules_of(studio, old).quiet, old.zone_in(studio)))


def _is_asleep(studio: Studio, old: Booking, start: datetime) -> bool:
    """Whether a start is deep in the client's quiet hours, and the one that they picked themselves was not in them."""
    quiet, zone = rules_of(studio, old).quiet, old.zone_in(studio)
    around = (start - EDGE_OF_NIGHT, start, start + EDGE_OF_NIGHT)
    return all(is_in_hours(each, quiet, zone) for each in around) and not is_in_hours(old.starts_at, quiet, zone)


class _Upset(NamedTuple):
    """How badly a new start suits, the weightiest first."""

    distance: timedelta
    days: int
    is_earlier: bool


def _upset(studio: Studio, old: Booking, start: datetime) -> _Upset:
    """By the client's own clock. The hour that they had picked themselves is never their night."""
    zone = old.zone_in(studio)
    shift = start.astimezone(zone).replace(tzinfo=None) - old.starts_at.astimezone(zone).replace(tzinfo=None)
    days = round(shift / DAY)
    hours = abs(shift - days * DAY)
    at_night = bool(hours) and is_in_hours(start, rules_of(studio, old).quiet, zone)
    return _Upset(hours + abs(days) * A_DAY_AWAY + at_night * AT_NIGHT, abs(days), start < old.starts_at)


def outcome_of(booking: Booking, unreachable: Collection[int]) -> RescueOutcome:
    if booking.moved_to:
        return RescueOutcome.MOVED
    if booking.status is Status.COMPLETED:
        return RescueOutcome.CAME
    if booking.status not in ACTIVE:
        return RescueOutcome.CANCELLED
    return RescueOutcome.TO_PHONE if booking.person is None or booking.person in unreachable else RescueOutcome.SILENT
