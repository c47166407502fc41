"""Reads the waitlist's rows."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Select, bindparam, exists, select

from core.bookings.lifecycle import as_of
from core.bookings.model import ACTIVE, Booking, Origin, Status
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.waitlist import WaitlistEntry
from core.studio.model import Studio
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings, clients, entries, people
from storage.pacing import paced

_now: BindParameter[datetime] = bindparam("now")
_OPEN = entries.c.studio == bindparam("studio"), entries.c.ends_at > _now
_WAITING = select(entries).where(*_OPEN)
_SERVICES = select(entries.c.service).distinct().where(*_OPEN)
_OFFERABLE = _WAITING.where(
    ~exists().where(people.c.id == entries.c.person, people.c.blocked),
    ~exists().where(clients.c.id == entries.c.client, clients.c.banned),
    ~exists().where(
        bookings.c.person == entries.c.person,
        bookings.c.studio == entries.c.studio,
        bookings.c.status == Status.HELD,
        bookings.c.origin == Origin.WAITLIST,
        bookings.c.deadline > _now,
    ),
)
_THEIRS = select(bookings).where(
    bookings.c.person.in_(bindparam("people", expanding=True)),
    bookings.c.studio == bindparam("studio"),
    bookings.c.status.in_(ACTIVE) | bookings.c.entry.is_not(None),
)


async def waiting(db: Source, studio: Studio, now: datetime, person: int | None = None) -> list[WaitlistEntry]:
    """The queue, longest-waiting first."""
    return await _read(db, studio, now, _WAITING.where(entries.c.person == person) if person else _WAITING)


async def offerable(db: Source, studio: Studio, now: datetime, *among: ColumnElement[bool]) -> list[WaitlistEntry]:
    """The queue, without those who cannot be reached, are blocked, or have an offer open."""
    return await _read(db, studio, now, _OFFERABLE.where(*among))


async def services_waited_for(db: Source, studio: Studio, now: datetime, *among: ColumnElement[bool]) -> list[str]:
    return list((await db.execute(_SERVICES.where(*among), {"studio": studio.number, "now": now})).scalars())


async def entry(db: Source, studio: Studio, entry_id: int, now: datetime, person: int | None = None) -> WaitlistEntry:
    check_bounds(entry_id)
    for found in await _read(db, studio, now, _WAITING.where(entries.c.id == entry_id)):
        if person in (None, found.person):
            return found
    raise Refusal(RefusalCode.NOT_WAITING)


async def studios_waited_in(db: Source, now: datetime) -> set[int]:
    query = select(entries.c.studio).distinct().where(entries.c.ends_at > now)
    return set((await db.execute(query)).scalars())


async def names(db: Source, studio: Studio, now: datetime) -> dict[int, str]:
    """The names of those who wait, by client."""
    query = select(clients.c.id, clients.c.name).join(entries, entries.c.client == clients.c.id).where(*_OPEN)
    rows = await db.execute(query, {"studio": studio.number, "now": now})
    return {row.id: row.name async for row in paced(rows, db)}


async def offers(db: Source, studio: Studio, now: datetime) -> list[Booking]:
    """Every offer ever made, newest first."""
    offered = select(bookings).where(bookings.c.studio == studio.number, bookings.c.entry.is_not(None))
    found = [as_of(studio, offer, now) for offer in await queries.read(db, offered)]
    return sorted(found, key=lambda offer: -offer.id)


async def bookings_of(db: Source, studio: Studio, among: Collection[int], now: datetime) -> dict[int, list[Booking]]:
    """For each of these people, their live bookings and the offers that they have had."""
    found: dict[int, list[Booking]] = {person: [] for person in among}
    for booking in await queries.read(db, _THEIRS, {"studio": studio.number, "people": list(among)}):
        found[booking.person or 0].append(as_of(studio, booking, now))
    return found


async def _read(db: Source, studio: Studio, now: datetime, query: Select[*tuple[Any, ...]]) -> list[WaitlistEntry]:
    rows = await db.execute(query, {"studio": studio.number, "now": now})
    return sorted([WaitlistEntry(**row._asdict()) async for row in paced(rows, db)], key=lambda entry: entry.id)
