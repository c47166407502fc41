"""Takes a time out of the diary: the slot, its claims and the conditional update that holds its seats."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, insert, select, update

from core import lifecycle, moves
from core.availability import Availability, Search
from core.booking import Booking, Client, Origin, terms_of
from core.catalog import Service, Team
from core.errors import Code, Refusal
from core.rescue import is_stranded
from storage import diary
from storage.tables import claims, slots
from storage.transaction import Transaction

_ADD_SLOT = insert(slots).returning(slots.c.id)
_ADD_CLAIMS = insert(claims)
_TAKE_SEATS = (
    update(slots)
    .where(slots.c.id == bindparam("slot"), slots.c.taken + bindparam("count") <= slots.c.seats)
    .values(taken=slots.c.taken + bindparam("count"))
)


async def look(tx: Transaction, search: Search, start: datetime) -> Availability:
    day = tx.studio.day_of(start)
    return await diary.availability(tx, search, day, day)


async def hold(tx: Transaction, search: Search, start: datetime, client: Client, **details: Any) -> Booking:
    """Hold a start if a listing would offer it. `details` are further fields of the booking."""
    free = await look(tx, search, start)
    return await place(tx, free, free.team_for(start), start, client, **details)


async def place(
    tx: Transaction, free: Availability, team: Team, start: datetime, client: Client, **details: Any
) -> Booking:
    """Hold a start for a team that was found free in this transaction."""
    service, old, gathering = free.search.service.with_team(team), free.search.moving, free.gatherings.get(start)
    new = Booking(
        studio=tx.studio.number,
        service=service.id,
        resources=team,
        starts_at=start,
        ends_at=gathering.end if gathering else start + service.duration,
        terms=terms_of(tx.studio, service),
        client=client.id,
        person=client.person,
        name=client.name,
        phone=client.phone,
        created_at=tx.now,
    )
    new = replace(new, **(details | (moves.inherited(old, service) if old else {})))
    if new.origin in (Origin.STAFF, Origin.PROPOSAL):
        new = replace(new, off_hours=is_stranded(tx.studio, new))
    slot = gathering.slot if gathering else await _open_slot(tx, service, new, old)
    await take_seats(tx, slot, new.seats, service if gathering else None)
    return await tx.add(replace(new, slot=slot, deadline=lifecycle.hold_deadline(tx.studio, new, tx.now)))


async def take_seats(tx: Transaction, slot: int, count: int, resized_to: Service | None = None) -> None:
    """A session that is already open first takes on its class's present size, though never below what is taken."""
    if resized_to:
        fits = slots.c.id == slot, slots.c.taken <= resized_to.seats
        if (await tx.execute(update(slots).where(*fits).values(seats=resized_to.seats))).rowcount != 1 and count > 0:
            raise Refusal(Code.FULL)
    if (await tx.execute(_TAKE_SEATS, {"slot": slot, "count": count})).rowcount != 1:
        raise Refusal(Code.FULL)


async def _open_slot(tx: Transaction, service: Service, new: Booking, old: Booking | None) -> int:
    row = {"studio": new.studio, "service": service.id, "starts_at": new.starts_at, "seats": service.seats, "taken": 0}
    slot: int = (await tx.execute(_ADD_SLOT, row)).scalar_one()
    family = slot
    if old and service.seats == 1:  # a move may overlap the time that it replaces
        family = (await tx.execute(select(claims.c.family).where(claims.c.slot == old.slot))).scalar() or slot
    start, end = service.padded(new.visit)
    claim = {"studio": new.studio, "slot": slot, "family": family, "starts_at": start, "ends_at": end}
    await tx.connection.execute(_ADD_CLAIMS, [claim | {"resource": resource} for resource in new.resources])
    return slot
