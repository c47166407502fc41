"""Looks up a studio's clients, and what it knows of each. Nothing here writes."""

from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, exists, func, or_, select

from core.bookings.model import Booking, Client, Dossier, History, Status, counts
from core.bookings.series import in_series
from core.clients.erasure import is_erased
from core.clients.search import Lookup
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio
from storage.bookings import queries
from storage.db import tables
from storage.db.database import Source
from storage.db.tables import bookings, clients, deals, people
from storage.money import passes
from storage.studio import staff_names

_CLIENT = select(clients).where(clients.c.person == bindparam("person"), clients.c.studio == bindparam("studio"))
_THEIRS = bookings.c.client == clients.c.id, bookings.c.requested_at.is_not(None)
_CAME = bookings.c.status == Status.COMPLETED, ~bookings.c.hidden, bookings.c.deal.is_(None)
_KNOWN = or_(
    clients.c.person.is_(None) & clients.c.merged_into.is_(None) & ~clients.c.erased,  # whom staff have named
    clients.c.banned,
    clients.c.note != "",
    clients.c.talks_until.is_not(None),
    exists().where(*_THEIRS),
    exists().where(deals.c.client == clients.c.id),
    exists().where(tables.passes.c.client == clients.c.id),
)
"""Someone who has only looked at times is no client yet."""
GUESTS_SOUGHT = timedelta(days=365)
"""Guests have no record, and a search through all bookings would grow with a studio's past."""


async def client(db: Source, studio: Studio, client_id: int) -> Client:
    query = select(clients).where(clients.c.id == client_id, clients.c.studio == studio.number)
    row = (await db.execute(query)).first()
    if row is None:
        raise Refusal(RefusalCode.NOT_FOUND)
    return await client(db, studio, row.merged_into) if row.merged_into else Client(**row._asdict())


async def with_phone(db: Source, studio: Studio, phone: str) -> list[Client]:
    found = {each.id: each for _, each in await by_phone(db, studio, clients.c.phone == phone)}
    return sorted(found.values(), key=lambda each: each.id)


async def by_phone(db: Source, studio: Studio, *which: ColumnElement[bool]) -> list[tuple[str, Client]]:
    """The phone of each of these records, and whose it is. That of a merged record is its client's other phone."""
    whose = clients.alias("whose")
    query = select(clients.c.phone.label("found_by"), whose).join_from(
        clients, whose, whose.c.id == func.coalesce(clients.c.merged_into, clients.c.id)
    )
    rows = await db.execute(query.where(clients.c.studio == studio.number, *which))
    return [(phone, Client(*columns)) for phone, *columns in rows if phone]


async def everyone(db: Source, studio: Studio) -> AsyncIterator[tuple[Client, int]]:
    """Each client once, oldest first, with the number of their visits."""
    visits = select(func.count()).where(*_CAME, bookings.c.client == clients.c.id).scalar_subquery()
    query = select(clients, visits).where(clients.c.studio == studio.number, _KNOWN).order_by(clients.c.id).limit(500)
    last = 0
    while rows := (await db.execute(query.where(clients.c.id > last))).all():
        for *columns, count in rows:
            if not is_erased(found := Client(*columns)):
                yield found, count
        last = rows[-1].id


async def find(db: Source, studio: Studio, lookup: Lookup, limit: int, resource: str | None = None) -> list[Client]:
    """The newest that match: of all clients, or of those who have been booked with a resource."""
    if not (matches := _matches(lookup, clients.c.name + " " + clients.c.known_as, _any_phone_has)):
        return []
    known = exists().where(*_THEIRS, queries.has_resource(resource)) if resource else _KNOWN
    query = select(clients).where(clients.c.studio == studio.number, *matches, known)
    return [Client(**row._asdict()) for row in await db.execute(query.order_by(clients.c.id.desc()).limit(limit))]


async def with_guest(db: Source, studio: Studio, lookup: Lookup, limit: int, now: datetime) -> list[Client]:
    """The newest of those who have lately booked for someone else who matches."""
    if not (matches := _matches(lookup, bookings.c.name, bookings.c.phone.contains)):
        return []
    lately = bookings.c.studio == studio.number, bookings.c.starts_at > now - GUESTS_SOUGHT
    guests = bookings.c.for_other, bookings.c.requested_at.is_not(None), ~bookings.c.hidden
    hosts = select(bookings.c.client).where(*lately, *guests, *matches)
    query = select(clients).where(clients.c.id.in_(hosts)).order_by(clients.c.id.desc()).limit(limit)
    return [Client(**row._asdict()) for row in await db.execute(query)]


def _any_phone_has(digits: str) -> ColumnElement[bool]:
    merged = clients.alias("merged")
    other_has = exists().where(merged.c.merged_into == clients.c.id, merged.c.phone.contains(digits))
    return clients.c.phone.contains(digits) | other_has


def _matches(
    lookup: Lookup, name: ColumnElement[str], phone_has: Callable[[str], ColumnElement[bool]]
) -> list[ColumnElement[bool]]:
    matches = [name.regexp_match(word) for word in lookup.words]
    if lookup.digits:
        matches.append(or_(*map(phone_has, lookup.digits)))
    return matches


async def has_been_with(db: Source, client_id: int, resource: str) -> bool:
    theirs = bookings.c.client == client_id, bookings.c.requested_at.is_not(None), queries.has_resource(resource)
    return bool((await db.execute(select(exists().where(*theirs)))).scalar())


async def bookings_of(db: Source, studio: Studio, client: Client, now: datetime) -> list[Booking]:
    """A client's bookings, latest first."""
    found = await queries.bookings_where(db, studio, now, bookings.c.client == client.id)
    return [booking for booking in reversed(found) if counts(booking)]


async def last_visit(db: Source, studio: Studio, booking: Booking, now: datetime) -> Booking | None:
    """The latest visit of whoever a booking is for, apart from that one."""
    came = bookings.c.status.in_([Status.CONFIRMED, Status.COMPLETED]), bookings.c.rescue.is_(None), ~bookings.c.hidden
    earlier = bookings.c.client == booking.client, bookings.c.ends_at <= min(now, booking.starts_at)
    same_person = (
        bookings.c.for_other & (bookings.c.name == booking.name) if booking.for_other else ~bookings.c.for_other
    )
    rows = await db.execute(select(bookings.c.starts_at, bookings.c.id).where(*earlier, *came, same_person))
    latest = max(map(tuple, rows), default=None)
    return await queries.booking(db, studio, latest[1], now) if latest else None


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
    if booking.moved_to and booking.paid_at and (gone := (await queries.successor(db, studio, booking, now)).payment):
        booking = replace(booking, payment=gone.settled(None, None))  # so that its card still says who saw the money
    return Dossier(
        booking,
        Client(*client),
        await history(db, booking.client),
        bool(blocked),
        await staff_names.of(db, studio),
        studio.day_of(now),
        await queries.open_move(db, studio, booking.id, now),
        in_series(booking, await queries.with_series(db, studio, booking, now)),
        await passes.sold_to(db, booking.client) if studio.passes or booking.terms.on_pass or booking.credits else (),
    )


async def unreachable(db: Source, among: Iterable[Booking]) -> set[int]:
    """The people of these bookings to whom the bot cannot write."""
    blocked = select(people.c.id).where(people.c.id.in_({b.person for b in among if b.person}), people.c.blocked)
    return set((await db.execute(blocked)).scalars())
