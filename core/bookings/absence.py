"""How a deadline that waits on a person stands still while the bot cannot hear or reach them."""

from datetime import datetime, timedelta

from core.bookings.deadlines import after_waking_time, deadline_for, latest_deadline
from core.bookings.model import Booking, Origin, Status
from core.studio.model import Studio
from core.times.spans import FOREVER, Span

GAP = timedelta(seconds=6)
"""A heartbeat that is older than this means that the bot is away."""
LATE_CARD = timedelta(minutes=1)
"""A card that takes longer than this to reach staff starts their wait anew."""


def time_away(beat: datetime | None, excused_until: datetime | None, now: datetime) -> Span | None:
    """The absence that a studio's deadlines have yet to be pushed back by. A bot that never ran is not away."""
    if beat is None or now - beat <= GAP:
        return None
    since = max(beat, excused_until or beat)
    return Span(since, now) if now - since >= timedelta(seconds=1) else None


def deadline_after(away: Span, studio: Studio, booking: Booking) -> datetime | None:
    """A booking's deadline once it has been pushed back by an absence."""
    deadline, gap = booking.deadline, away.end - away.start
    if deadline is None or not away.start < deadline < FOREVER:
        return deadline
    if booking.status is Status.CONFIRMED:
        return deadline + gap if booking.is_unit else deadline  # a visit is over when it is over
    if booking.status is Status.HELD and booking.origin is Origin.CLIENT:
        pushed = deadline + gap
    else:
        pushed = after_waking_time(studio, booking, deadline, gap)
    return max(deadline, min(pushed, latest_deadline(booking)))


def deadline_unseen(studio: Studio, request: Booking, now: datetime) -> datetime | None:
    """The deadline of a request whose card has not reached staff: their whole wait is still ahead."""
    anew = deadline_for(studio, request, now)
    if request.deadline is None or anew is None:
        return request.deadline
    return max(request.deadline, min(anew, latest_deadline(request)))
