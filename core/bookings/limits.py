"""How much one client may have booked at a time."""

from collections.abc import Collection

from core.bookings.model import REQUESTED, Booking
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio


def check_room(studio: Studio, service: str, alive: Collection[Booking]) -> None:
    """Refuse one more booking to a client who has these."""
    if not has_room(studio, service, alive):
        raise Refusal(RefusalCode.TOO_MANY, limit=_limit(studio, service))


def has_room(studio: Studio, service: str, alive: Collection[Booking]) -> bool:
    """Whether a client who has these may ask for one more. A booking and its move count once."""
    moving = {booking.replaces for booking in alive if booking.requested_at}
    return sum(booking.status in REQUESTED and booking.id not in moving for booking in alive) < _limit(studio, service)


def _limit(studio: Studio, service: str) -> int:
    return studio.rules_of(studio.find_service(service)).max_active
