"""A studio's webhooks: which events they get, in which order, how long each is tried, and when the owner hears."""

from datetime import datetime, timedelta
from enum import StrEnum, auto

from core.bookings.model import Booking

PAUSES = (*(timedelta(seconds=2**n) for n in range(1, 12)), *[timedelta(hours=1)] * 72)
"""Between the tries of one event. They are counted, so time for which the bot is down uses none of them up."""
PATIENCE = timedelta(minutes=1)
"""A receiver that is back within this, as after a restart, is no news to the owner."""
BOOKING_LANE = "booking:"


class Health(StrEnum):
    """A receiver's. In one spell of failures it only gets worse, so nobody is told the same thing twice."""

    WELL = auto()
    FAILING = auto()
    DOWN = auto()
    LOSING = auto()
    """An event has run out of tries."""


def is_published(event: str, booking: Booking | None) -> bool:
    """A hold is nobody's business until it becomes a request."""
    return not event.startswith("hold.") and (booking is None or booking.requested_at is not None)


def lane_of(booking: int | None, deal: int | None) -> str:
    """The events of one lane are delivered in order, and wait for no other lane."""
    return f"deal:{deal}" if deal else f"{BOOKING_LANE}{booking}" if booking else "studio"


def after_failure(health: Health, failing_since: datetime, now: datetime, *, last_try: bool) -> Health:
    if last_try or health is Health.LOSING:
        return Health.LOSING
    return Health.DOWN if health is Health.DOWN or now - failing_since >= PATIENCE else Health.FAILING
