"""Adds an import's staged rows to the diary. Other writers may be waiting, so no row passes through Python."""

from typing import Any

from sqlalchemy import ColumnElement, Table, Text, cast, exc, exists, func, insert, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.access import Account
from core.exchange.webhooks import BOOKING_LANE
from storage.db import staging
from storage.db.columns import Instant
from storage.db.tables import clients, deliveries, events, slots, webhooks
from storage.exchange.imports.diary import has_changed
from storage.exchange.imports.draft import Draft, Staged
from storage.studio import staff_names
from storage.transaction import Transaction


class Outdated(Exception):
    """Something that the plan rests on has changed since it was read."""


async def add_rows(connection: AsyncConnection, staged: Staged) -> None:
    try:
        for table, rows in staged.additions.items():
            await staging.copy(connection, rows, table)
    except exc.IntegrityError as error:
        if "claims_never_overlap" in str(error.orig):  # someone has taken one of the times
            raise Outdated from None
        raise


async def finish(tx: Transaction, draft: Draft, staged: Staged) -> None:
    """Do what needs the studio's lock: see that the plan still holds, take seats in open sessions, and log."""
    if tx.studio.revision != draft.diary.studio.revision or await has_changed(tx, draft.diary, draft.strangers):
        raise Outdated
    await _check_clients(tx, staged.regulars)
    await _take_seats(tx, staged.joined)
    await _log(tx, staged.events)


async def _check_clients(tx: Transaction, regulars: Table) -> None:
    """A client who has been erased meanwhile must not get a booking with their name on it."""
    c = clients.c
    same = c.id == regulars.c.id, c.name == regulars.c.name, c.phone.is_not_distinct_from(regulars.c.phone)
    if (await tx.execute(select(regulars.c.id).where(~exists().where(*same)).limit(1))).first():
        raise Outdated


async def _take_seats(tx: Transaction, joined: Table) -> None:
    """An emptied session has given its time back, and cannot be joined."""
    taken = slots.c.taken + joined.c.taken
    fits = slots.c.id == joined.c.id, slots.c.taken > 0, taken <= joined.c.seats
    only_these = slots.c.id.in_(select(joined.c.id))  # or SQLite would walk all slots
    changed = await tx.execute(update(slots).where(only_these, *fits).values(seats=joined.c.seats, taken=taken))
    if changed.rowcount != (await tx.execute(select(func.count()).select_from(joined))).scalar():
        raise Outdated


async def _log(tx: Transaction, staged: Table) -> None:
    """Events get their ids only now, so that the log keeps the order of commits."""
    if isinstance(tx.by, Account):
        await staff_names.keep(tx.db, tx, tx.studio, tx.by)
    before = (await tx.execute(select(func.max(events.c.id)).where(events.c.studio == tx.studio.number))).scalar()
    shared = {
        "studio": tx.studio.number,
        "type": "booking.imported",
        "at": tx.now,
        "actor": tx.signer,
        "by_staff": tx.signer is not None,
    }
    rows = select(staged, *(literal(value, events.c[name].type) for name, value in shared.items()))
    await tx.execute(insert(events).from_select([*staged.c.keys(), *shared], rows.order_by(staged.c.booking)))
    if tx.studio.webhooks:
        await _enqueue(tx, before or 0)


async def _enqueue(tx: Transaction, after: int) -> None:
    """Each event is the first of its booking's lane, and so is due at once."""
    queued: dict[str, ColumnElement[Any]] = {
        "studio": events.c.studio,
        "webhook": webhooks.c.id,
        "event": events.c.id,
        "lane": literal(BOOKING_LANE) + cast(events.c.booking, Text),
        "attempts": literal(0),
        "due_at": literal(tx.now, Instant),
    }
    ours = events.c.studio == tx.studio.number, events.c.id > after, webhooks.c.studio == events.c.studio
    rows = select(*queued.values()).where(*ours).order_by(events.c.id)
    await tx.execute(insert(deliveries).from_select(list(queued), rows))
