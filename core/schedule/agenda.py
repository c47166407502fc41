"""What a day holds for staff."""

from dataclasses import dataclass
from datetime import date

from core.bookings.model import Booking


@dataclass(frozen=True)
class Agenda:
    day: date
    visits: list[Booking]
    to_phone: list[Booking]
    """Those of the visits still to come whose clients the bot cannot remind."""
    waiting: int
    """Requests without an answer, for whichever day."""
