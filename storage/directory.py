"""Looks up a studio's clients, and what happened to their bookings."""

from datetime import datetime

from sqlalchemy import exists, or_, select

from core.booking import Booking, Client
from core.errors import Code, Refusal
from core.events import Event
from core.figures import counts
from core.lifecycle import as_of
from core.lookup import Lookup
from core.studio import Studio
from storage import queries
from storage.database import Source
from storage.tables import bookings, clients, deals, events


async def client(db: Source, studio: Studio, client_id: int) -> Client:
    row = (
        await db.execute(select(clients).where(clients.c.id == client_id, clients.c.studio == studio.number))
    ).first()
    if row is None:
        raise Refusal(Code.NOT_FOUND)
    return Client(**row._asdict())


async def find(db: Source, studio: Studio, lookup: Lookup, limit: int) -> list[Client]:
    """The newest that match. Someone who has only looked at times is no client yet."""
    matches = [clients.c.name.regexp_match(word) for word in lookup.words]
    if lookup.digits:
        matches.append(or_(*(clients.c.phone.contains(digits) for digits in lookup.digits)))
    if not matches:
        return []
    booked = exists().where(bookings.c.client == clients.c.id, bookings.c.requested_at.is_not(None))
    known = booked | exists().where(deals.c.client == clients.c.id) | clients.c.banned | (clients.c.note != "")
    query = select(clients).where(clients.c.studio == studio.number, *matches, known)
    return [Client(**row._asdict()) for row in await db.execute(query.order_by(clients.c.id.desc()).limit(limit))]


async def bookings_of(db: Source, studio: Studio, client: Client, now: datetime) -> list[Booking]:
    """Latest first. Sorted here, or the database would walk all of the studio's bookings in order of start."""
    rows = await db.execute(select(bookings).where(bookings.c.client == client.id))
    found = (as_of(studio, queries.to_booking(row), now) for row in rows)
    return sorted(filter(counts, found), key=queries.by_start, reverse=True)


async def lineage(db: Source, studio: Studio, booking: Booking, now: datetime) -> list[Booking]:
    """A booking, and then those that it was moved from."""
    chain = [booking]
    while earlier := chain[-1].replaces:
        chain.append(await queries.booking(db, studio, earlier, now))
    return chain


async def successor(db: Source, studio: Studio, booking: Booking, now: datetime) -> Booking:
    """The booking that this one has become, through any moves."""
    while booking.moved_to:
        moves = map(queries.to_booking, await db.execute(select(bookings).where(bookings.c.replaces == booking.id)))
        booking = max((move for move in moves if move.requested_at), key=lambda move: move.id)
    return as_of(studio, booking, now)


async def timeline(db: Source, studio: Studio, booking: Booking, now: datetime) -> list[Event]:
    ids = [each.id for each in await lineage(db, studio, booking, now)]
    rows = await db.execute(select(events).where(events.c.booking.in_(ids)))
    return sorted((Event(**row._asdict()) for row in rows), key=lambda event: event.id)
