"""Reads bookings for calendars, along with the moves that led to them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from core.bookings.model import Booking
from core.exchange.calendars import Appointment, appointment, is_in_feed
from core.exchange.feeds import Scope
from core.studio.model import Studio
from core.times.spans import Span
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings
from storage.schedule import agenda

LOOK_BACK = timedelta(days=30)
FEED_LIMIT = 5000


async def in_feed(db: Source, studio: Studio, scope: Scope, now: datetime) -> list[Appointment]:
    """All that lies ahead, and the recent past. Beyond the limit, what is furthest from now is left out."""
    past = await agenda.starting(db, studio, Span(now - LOOK_BACK, now), now)
    found = {b.id: b for b in (*past, *await queries.alive(db, studio, now)) if scope.covers(b)}
    earlier = await _forebears(db, studio, list(found.values()), now)
    shown = [booking for booking in found.values() if is_in_feed(booking, earlier)]
    shown.sort(key=lambda booking: abs(booking.starts_at - now))
    return [appointment(booking, earlier) for booking in sorted(shown[:FEED_LIMIT], key=queries.by_start)]


async def latest(db: Source, studio: Studio, booking: Booking, now: datetime) -> Appointment:
    """The booking, or the one that it has since been moved to."""
    booking = await queries.successor(db, studio, booking, now)
    return appointment(booking, await _forebears(db, studio, [booking], now))


async def _forebears(db: Source, studio: Studio, found: Sequence[Booking], now: datetime) -> dict[int, Booking]:
    earlier: dict[int, Booking] = {}
    while wanted := {booking.replaces for booking in found if booking.replaces}:
        found = await queries.bookings_where(db, studio, now, bookings.c.id.in_(wanted))
        earlier |= {booking.id: booking for booking in found}
    return earlier
