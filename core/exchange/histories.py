"""A booking or a deal with its events: who did what, and when."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.bookings.deals import Deal
from core.bookings.model import Booking, StaffNames
from core.exchange.events import Event


@dataclass(frozen=True)
class Timeline:
    booking: Booking
    events: Sequence[Event]
    staff: StaffNames


@dataclass(frozen=True)
class DealStory:
    deal: Deal
    name: str
    phone: str | None
    attempts: Sequence[Booking]
    events: Sequence[Event]
    staff: StaffNames
