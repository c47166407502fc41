"""What a specialist needs to know before a visit."""

from dataclasses import dataclass

from core.bookings.model import Booking, InSeries

NOTES_LIMIT = 3000
"""Of all that is noted about one client."""


@dataclass(frozen=True)
class Briefing:
    booking: Booking
    note: str
    last_visit: Booking | None
    """The same person's latest, with anyone."""
    booked_by: str | None = None
    """The client, if the visit is for someone else. The note is then theirs."""
    series: InSeries | None = None
    is_still_hers: bool = True
    """False for a visit that has moved to a colleague."""
