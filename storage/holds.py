"""Takes a time out of the diary: the slot, its claims and the conditional update that holds its seats."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, insert, update

from core import lifecycle
from core.booking import Booking, Client, terms_of
from core.catalog import Service, Team
from core.errors import Code, Refusal
from storage.tables import claims, slots
from storage.transaction import Transaction

_ADD_SLOT = insert(slots).returning(slots.c.id)
_ADD_CLAIMS = insert(claims)
_TAKE_SEATS = (
    update(slots)
    .where(slots.c.id == bindparam("slot"), slots.c.taken + bindparam("count") <= slots.c.seats)
    .values(taken=slots.c.taken + bindparam("count"))
)


async def place(
    tx: Transaction, service: Service, team: Team, start: datetime, client: Client, **details: Any
) -> Booking:
    """Hold a time that was found free in this transaction. `details` are further fields of the booking."""
    hold = Booking(
        studio=tx.studio.number,
        service=service.id,
        resources=team,
        starts_at=start,
        ends_at=start + service.duration,
        terms=terms_of(tx.studio, service),
        client=client.id,
        person=client.person,
        name=client.name,
        phone=client.phone,
        created_at=tx.now,
    )
    hold = replace(hold, **details)
    slot = await _open_slot(tx, service, hold)
    await take_seats(tx, slot, hold.seats)
    return await tx.add(replace(hold, slot=slot, deadline=lifecycle.hold_deadline(tx.studio, hold, tx.now)))


async def take_seats(tx: Transaction, slot: int, count: int) -> None:
    if (await tx.execute(_TAKE_SEATS, {"slot": slot, "count": count})).rowcount != 1:
        raise Refusal(Code.TAKEN)


async def _open_slot(tx: Transaction, service: Service, hold: Booking) -> int:
    row = {"studio": hold.studio, "service": service.id, "starts_at": hold.starts_at, "seats": 1, "taken": 0}
    slot: int = (await tx.execute(_ADD_SLOT, row)).scalar_one()
    start, end = service.padded(hold.visit)
    claim = {"studio": hold.studio, "slot": slot, "family": slot, "starts_at": start, "ends_at": end}
    await tx.connection.execute(_ADD_CLAIMS, [claim | {"resource": resource} for resource in hold.resources])
    return slot
