"""Reads bookings for calendars, along with the moves that led to them."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from core.bookings.model import Booking
from core.exchange.calendars import Appointment, appointment, booking_in, is_in_feed, uid_of
from core.exchange.feeds import Scope
from core.studio.model import Studio
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings
from storage.pacing import in_batches, paced

LOOK_BACK = timedelta(days=30)
FEED_LIMIT = 5000


async def in_feed(db: Source, studio: Studio, scope: Scope, now: datetime) -> list[Appointment]:
    """All that lies ahead, and the recent past. Beyond the limit, what is furthest from now is left out."""
    shown: list[Appointment] = []
    async for batch in queries.batches(db, studio, now, await _nearest_first(db, studio, scope, now)):
        found = [booking for booking in batch if scope.covers(booking)]
        earlier = await _forebears(db, studio, found, now)
        shown += [appointment(booking, earlier) for booking in found if is_in_feed(booking, earlier)]
        if len(shown) >= FEED_LIMIT:
            break
    return sorted(shown[:FEED_LIMIT], key=lambda each: queries.by_start(each.booking))


async def _nearest_first(db: Source, studio: Studio, scope: Scope, now: datetime) -> list[int]:
    """The ids of the bookings that a feed may have."""
    query = select(bookings.c.id, bookings.c.starts_at).where(bookings.c.studio == studio.number)
    if scope.resource:
        query = query.where(queries.has_resource(scope.resource))
    if scope.agent:
        query = query.where(bookings.c.agent == scope.agent)
    recent = (bookings.c.starts_at >= now - LOOK_BACK) & (bookings.c.starts_at < now)
    distances: dict[int, float] = {}
    for condition in (recent, bookings.c.deadline > now):  # apart, as each has an index of its own
        async for row in paced(await db.execute(query.where(condition))):
            distances[row.id] = abs(row.starts_at - now).total_seconds()
    return sorted(distances, key=distances.__getitem__)


async def latest(db: Source, studio: Studio, booking: Booking, now: datetime) -> Appointment:
    """The booking, or the one that it has since been moved to."""
    booking = await queries.successor(db, studio, booking, now)
    return appointment(booking, await _forebears(db, studio, [booking], now))


async def own_among(db: Source, studio: Studio, uids: Iterable[str]) -> set[str]:
    """Those of the UIDs that are this studio's own bookings. Another studio's are as busy as any other event."""
    own = set[str]()
    async for ids in in_batches(list(filter(None, map(booking_in, uids))), db):
        query = select(bookings.c.id, bookings.c.studio, bookings.c.created_at).where(bookings.c.id.in_(ids))
        own.update(uid_of(row.id, row.created_at) for row in await db.execute(query) if row.studio == studio.number)
    return own


async def _forebears(db: Source, studio: Studio, found: Sequence[Booking], now: datetime) -> dict[int, Booking]:
    earlier: dict[int, Booking] = {}
    while wanted := {booking.replaces for booking in found if booking.replaces}:
        found = [each async for batch in queries.batches(db, studio, now, list(wanted)) for each in batch]
        earlier |= {booking.id: booking for booking in found}
    return earlier
