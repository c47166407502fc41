"""The waitlist's rows, and the search for whom a free time suits."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import BindParameter, bindparam, select

from core.bookings.limits import has_room
from core.bookings.model import Booking, Origin, Status
from core.errors import Refusal, RefusalCode
from core.schedule import waitlist
from core.schedule.availability import Availability
from core.schedule.waitlist import WaitlistEntry
from core.studio.model import Studio
from storage.bookings import queries
from storage.clients import directory
from storage.db.database import Source
from storage.db.tables import bookings, clients, entries, people
from storage.schedule import busy_times

_now: BindParameter[datetime] = bindparam("now")
_WAITING = select(entries).where(entries.c.studio == bindparam("studio"), entries.c.ends_at > _now)


@dataclass(frozen=True)
class Fit:
    entry: WaitlistEntry
    free: Availability
    start: datetime


async def waiting(db: Source, studio: Studio, now: datetime, person: int | None = None) -> list[WaitlistEntry]:
    """The queue, longest-waiting first."""
    query = _WAITING.where(entries.c.person == person) if person else _WAITING
    rows = await db.execute(query, {"studio": studio.number, "now": now})
    return sorted((WaitlistEntry(**row._asdict()) for row in rows), key=lambda entry: entry.id)


async def entry(db: Source, studio: Studio, entry_id: int, now: datetime, person: int | None = None) -> WaitlistEntry:
    found = next((entry for entry in await waiting(db, studio, now, person) if entry.id == entry_id), None)
    if found is None:
        raise Refusal(RefusalCode.NOT_WAITING)
    return found


async def studios_waited_in(db: Source, now: datetime, person: int | None = None) -> set[int]:
    query = select(entries.c.studio).where(entries.c.ends_at > now)
    return set((await db.execute(query.where(entries.c.person == person) if person else query)).scalars())


async def names(db: Source, queue: list[WaitlistEntry]) -> dict[int, str]:
    """The names of those who wait, by client."""
    query = select(clients.c.id, clients.c.name).where(clients.c.id.in_({entry.client for entry in queue}))
    return {row.id: row.name for row in await db.execute(query)}


async def offers(db: Source, studio: Studio, now: datetime, person: int | None = None) -> list[Booking]:
    """Every offer ever made, newest first."""
    mine = [bookings.c.person == person] if person else []
    found = await queries.bookings_where(db, studio, now, bookings.c.entry.is_not(None), *mine)
    return sorted(found, key=lambda offer: -offer.id)


async def fits(db: Source, studio: Studio, queue: list[WaitlistEntry], now: datetime) -> AsyncIterator[Fit]:
    """For each entry in turn, the earliest free time that could be offered. The caller may hold it before the next."""
    known: dict[tuple[str, str | None, date, date], Availability] = {}
    for entry in queue:
        if not (search := waitlist.search_of(studio, entry, now)):
            continue
        days = waitlist.days_of(entry, search)
        key = entry.service, entry.specialist, *days
        if key in known and not waitlist.first_fit(entry, known[key], ()):
            continue  # times are only ever taken during one pass, so an earlier look can rule an entry out
        free = known[key] = await busy_times.availability(db, search, *days)
        if waitlist.first_fit(entry, free, ()) and (start := await _fit_for_person(db, studio, entry, free)):
            yield Fit(entry, free, start)


async def _fit_for_person(db: Source, studio: Studio, entry: WaitlistEntry, free: Availability) -> datetime | None:
    now = free.search.now
    blocked = (await db.execute(select(people.c.blocked).where(people.c.id == entry.person))).scalar()
    if blocked or (await directory.client(db, studio, entry.client)).banned:
        return None
    alive = await queries.alive_for(db, studio, entry.person, now)
    has_offer = any(booking.status is Status.HELD and booking.origin is Origin.WAITLIST for booking in alive)
    if has_offer or not has_room(studio, entry.service, alive):
        return None
    passed_up = [offer for offer in await offers(db, studio, now, entry.person) if offer.created_at >= entry.created_at]
    earlier = (
        passed_up if free.search.service.seats > 1 else [*passed_up, *alive]
    )  # whoever has a seat may wait for a second
    return waitlist.first_fit(entry, free, [booking.visit for booking in earlier if booking.service == entry.service])
