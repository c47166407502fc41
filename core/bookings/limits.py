"""How much one account may book and ask for, so that it cannot spoil a studio for the others."""

from collections.abc import Collection
from datetime import timedelta
from enum import StrEnum, auto

from core.bookings.model import REQUESTED, Booking, Status
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio

REQUESTS_AN_HOUR = 10
SEATS_WAITING = 10
TIME_WAITING = timedelta(hours=8)
"""The most that may wait for approval at once, unless it is all in one request."""


class Act(StrEnum):
    """What is limited by the hour."""

    REQUEST = auto()
    MESSAGE = auto()
    ANSWER = auto()
    """Staff's, to the client."""


def check_waiting(new: Booking, alive: Collection[Booking]) -> None:
    """Refuse a request that would leave too much off sale on nobody's word but its client's."""
    gives_way = (b for b in alive if new.replaces and new.replaces in (b.id, b.replaces))
    others = [
        booking
        for booking in set(alive).difference(gives_way)
        if booking.status is Status.PENDING and not booking.follows
    ]
    seats = sum(booking.seats for booking in (*others, new))
    time = sum((booking.terms.duration for booking in (*others, new)), timedelta())
    if others and (seats > SEATS_WAITING or time > TIME_WAITING):
        raise Refusal(RefusalCode.TOO_MUCH_WAITING, seats=SEATS_WAITING, time=TIME_WAITING)


def check_room(studio: Studio, service: str, alive: Collection[Booking]) -> None:
    """Refuse one more booking to a client who has these."""
    if not has_room(studio, service, alive):
        raise Refusal(RefusalCode.TOO_MANY, limit=_limit(studio, service))


def has_room(studio: Studio, service: str, alive: Collection[Booking]) -> bool:
    """Whether a client who has these may ask for one more. A booking and its move count once, and so does a series."""
    moving = {booking.replaces for booking in alive if booking.requested_at}
    booked = (booking for booking in alive if booking.status in REQUESTED and booking.id not in moving)
    return len({(booking.series, None if booking.series else booking.id) for booking in booked}) < _limit(
        studio, service
    )


def _limit(studio: Studio, service: str) -> int:
    return studio.rules_of(studio.find_service(service)).max_active
