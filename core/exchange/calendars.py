"""Bookings as a calendar knows them: a visit stays one event however often it is moved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from core.bookings.model import OPEN, REQUESTED, UNSERVED, Booking
from core.times.spans import FOREVER


@dataclass(frozen=True)
class Appointment:
    booking: Booking
    uid: str
    sequence: int


def appointment(booking: Booking, earlier: Mapping[int, Booking]) -> Appointment:
    """`earlier` has every booking that this one descends from by moves. Their versions, added up, can only rise."""
    first, sequence = booking, booking.version
    while first.replaces:
        first = earlier[first.replaces]
        sequence += first.version
    return Appointment(booking, uid_of(first.id, first.created_at), sequence)


def uid_of(booking: int, created_at: datetime) -> str:
    """The instant keeps two installations' bookings apart in one person's calendar."""
    return f"{booking}-{created_at.timestamp():.0f}@slotkeeper"


def booking_in(uid: str) -> int | None:
    """The id of the booking that a UID would stand for, if it is one of this program's."""
    match = re.fullmatch(r"([0-9]{1,15})-[0-9]+@slotkeeper", uid)
    return int(match[1]) if match else None


def is_in_feed(booking: Booking, earlier: Mapping[int, Booking]) -> bool:
    """A unit is there by its deadline, while it has one. A move is not, until the old time is given up."""
    if not booking.requested_at or booking.hidden or booking.status in UNSERVED:
        return False
    if booking.is_unit:
        return booking.deadline not in (None, FOREVER)
    return not (booking.replaces and booking.status in OPEN and earlier[booking.replaces].status in REQUESTED)
