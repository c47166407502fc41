"""Looks up a studio's clients, and what it knows of each. Nothing here writes."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, exists, func, or_, select

from core.bookings.model import Booking, Client, Dossier, History, Status, counts
from core.clients.search import Lookup
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings, clients, deals, people
from storage.studio import staff_names

_CLIENT = select(clients).where(clients.c.person == bindparam("person"), clients.c.studio == bindparam("studio"))


async def client(db: Source, studio: Studio, client_id: int) -> Client:
    query = select(clients).where(clients.c.id == client_id, clients.c.studio == studio.number)
    row = (await db.execute(query)).first()
    if row is None:
        raise Refusal(RefusalCode.NOT_FOUND)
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
    """A client's bookings, latest first."""
    found = await queries.bookings_where(db, studio, now, bookings.c.client == client.id)
    return [booking for booking in reversed(found) if counts(booking)]


async def client_of(db: Source, studio: Studio, person: int) -> Client | None:
    row = (await db.execute(_CLIENT, {"person": person, "studio": studio.number})).first()
    return Client(**row._asdict()) if row else None


async def history(db: Source, client_id: int) -> History:
    visits = bookings.c.client == client_id, ~bookings.c.hidden, bookings.c.deal.is_(None)
    query = select(bookings.c.status, func.count().label("total")).where(*visits).group_by(bookings.c.status)
    totals = {row.status: row.total for row in await db.execute(query)}
    return History(visits=totals.get(Status.COMPLETED, 0), no_shows=totals.get(Status.NO_SHOW, 0))


async def dossier(db: Source, studio: Studio, booking: Booking, now: datetime) -> Dossier:
    query = select(clients, people.c.blocked).outerjoin(people, people.c.id == clients.c.person)
    *client, blocked = (await db.execute(query.where(clients.c.id == booking.client))).one()
    return Dossier(
        booking,
        Client(*client),
        await history(db, booking.client),
        bool(blocked),
        await staff_names.of(db, studio),
        await queries.open_move(db, studio, booking.id, now),
    )


async def unreachable(db: Source, among: Iterable[Booking]) -> set[int]:
    """The people of these bookings to whom the bot cannot write."""
    blocked = select(people.c.id).where(people.c.id.in_({b.person for b in among if b.person}), people.c.blocked)
    return set((await db.execute(blocked)).scalars())
