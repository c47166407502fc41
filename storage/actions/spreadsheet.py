"""Brings in a sheet of bookings, all or none. It writes in bulk, as the studio's other writers are waiting."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import Table, func, insert, select

from core.access import Account, Right
from core.bookings.model import Booking
from core.exchange.events import describe
from core.exchange.spreadsheets.planning import Plan, PlannedSlot
from core.exchange.spreadsheets.problems import BadRows, Problem
from core.exchange.spreadsheets.visits import Visit
from core.exchange.webhooks import lane_of
from core.parsing.folding import fold
from storage.actions.action import action
from storage.bookings import holds, queries
from storage.db.tables import bookings, claims, clients, events, slots
from storage.exchange import webhooks
from storage.studio import staff_names
from storage.transaction import Transaction

_FIELDS = [each.name for each in fields(Booking) if each.name != "id"]
_REACH = timedelta(days=62)
"""Further than any visit and its buffers reach from its start."""


class Imported(NamedTuple):
    added: int
    present: int


@action(Right.CONFIGURE, key=None)
async def bring_in(tx: Transaction, visits: list[Visit], unreadable: Sequence[Problem] = ()) -> Imported:
    """Add the visits that are new, notifying nobody. With `unreadable` rows it only finds what else is wrong."""
    plan = await _plan(tx, visits)
    if unreadable or plan.problems:
        raise BadRows([*unreadable, *plan.problems])
    new = await _with_clients(tx, await _take_slots(tx, plan.slots))
    ids = await _add(tx, bookings, [{name: getattr(booking, name) for name in _FIELDS} for booking in new])
    logged = {"type": "booking.imported", "at": tx.now, "actor": tx.signer, "by_staff": tx.signer is not None}
    if isinstance(tx.by, Account):
        await staff_names.keep(tx.db, tx, tx.studio, tx.by)
    written = await _add(
        tx, events, [logged | {"booking": n, "data": describe(tx.studio, b)} for n, b in zip(ids, new, strict=True)]
    )
    lanes = {event: lane_of(booking, None) for event, booking in zip(written, ids, strict=True)}
    await webhooks.enqueue(tx.connection, tx.studio, lanes, tx.now)
    return Imported(len(new), plan.present)


async def _plan(tx: Transaction, visits: list[Visit]) -> Plan:
    starts = [visit.start for visit in visits] or [tx.now]
    first, last = min(starts) - _REACH, max(starts) + _REACH
    existing = await queries.bookings_where(tx, tx.studio, tx.now, bookings.c.starts_at.between(first, last))
    claimed = select(claims.c.resource, claims.c.starts_at, claims.c.ends_at, claims.c.slot).where(
        claims.c.studio == tx.studio.number, claims.c.ends_at > first, claims.c.starts_at < last
    )
    plan = Plan(tx.studio, tx.now, existing, [tuple(row) for row in await tx.execute(claimed)])
    plan.add(visits)
    return plan


async def _take_slots(tx: Transaction, planned: list[PlannedSlot]) -> list[Booking]:
    """Open the slots and claim their time, where the database checks for overlaps once more."""
    for slot in planned:
        if slot.id:
            await holds.take_seats(tx, slot.id, sum(booking.seats for booking in slot.bookings), slot.service)
    fresh = [slot for slot in planned if not slot.id]
    rows = [
        {
            "service": slot.service.id,
            "starts_at": slot.visit.start,
            "seats": slot.service.seats,
            "taken": slot.taken,
        }
        for slot in fresh
    ]
    claimed = []
    for slot, number in zip(fresh, await _add(tx, slots, rows), strict=True):
        slot.id = number
        start, end = slot.service.padded(slot.visit)
        claim = {"slot": number, "family": number, "starts_at": start, "ends_at": end}
        claimed += [claim | {"resource": resource} for resource in slot.team if slot.taken]
    await _add(tx, claims, claimed)
    return [replace(booking, slot=slot.id or 0) for slot in planned for booking in slot.bookings]


async def _with_clients(tx: Transaction, new: list[Booking]) -> list[Booking]:
    """As for any entry by staff: the same name and phone is the same client, and never a Telegram account."""

    def identity(row: int, booking: Booking) -> object:
        return (fold(booking.name), booking.phone) if booking.phone else row

    walk_ins = select(clients).where(clients.c.studio == tx.studio.number, clients.c.person.is_(None))
    known: dict[object, int] = {(fold(row.name), row.phone): row.id for row in await tx.execute(walk_ins)}
    strangers = {identity(n, b): b for n, b in enumerate(new) if identity(n, b) not in known}
    ids = await _add(tx, clients, [{"name": booking.name, "phone": booking.phone} for booking in strangers.values()])
    known.update(zip(strangers, ids, strict=True))
    return [replace(booking, client=known[identity(n, booking)]) for n, booking in enumerate(new)]


async def _add(tx: Transaction, table: Table, rows: Sequence[dict[str, Any]]) -> list[int]:
    """Insert rows and return their ids in order. RETURNING would keep the order on SQLite only by going row by row."""
    if not rows:
        return []
    before = (await tx.execute(select(func.max(table.c.id)))).scalar() or 0
    await tx.connection.execute(insert(table), [row | {"studio": tx.studio.number} for row in rows])
    ours = select(table.c.id).where(table.c.id > before, table.c.studio == tx.studio.number)  # under the studio's lock
    return sorted((await tx.execute(ours)).scalars())
