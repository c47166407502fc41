"""Removes what would only ever grow, and is nobody's history."""

import asyncio
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Table, delete, exists, select, text, tuple_

from storage.db.database import Database
from storage.db.tables import ABANDONED, acts, bookings, claims, clients, events, inbox, invites, outbox, prompts, slots
from storage.db.tables import idempotency_keys as keys

KEYS_KEPT = timedelta(days=7)
ACTS_KEPT = timedelta(days=7)
HOLDS_KEPT = timedelta(days=30)
"""Those that visitors let go or let lapse."""
PROMPTS_KEPT = timedelta(days=7)
SETUPS_KEPT = timedelta(days=30)
"""After its link has expired, for a studio that someone began to set up. The link holds their answers."""

BATCH = 100
"""Rows to a transaction, so that no tap waits long behind one."""
PAUSE_SECONDS = 0.01
"""Between transactions. SQLite keeps no queue of processes: another one gets its turn only by finding a gap."""


async def prune(db: Database, now: datetime) -> None:
    unfinished = invites.c.studio.is_(None) & invites.c.used_by.is_not(None)
    await _in_batches(db, keys, keys.c.at < now - KEYS_KEPT)
    await _in_batches(db, invites, (invites.c.expires_at <= now) & ~unfinished)
    await _in_batches(db, invites, invites.c.expires_at <= now - SETUPS_KEPT)
    await _in_batches(db, inbox, inbox.c.content.is_(None) & (inbox.c.received_at < now - KEYS_KEPT))
    await _in_batches(db, prompts, prompts.c.asked_at < now - PROMPTS_KEPT)
    holds_a_block = exists().where(clients.c.id == acts.c.client, clients.c.banned, clients.c.person.is_(None))
    await _in_batches(db, acts, (acts.c.at < now - ACTS_KEPT) & ~holds_a_block)
    await _prune_holds(db, now - HOLDS_KEPT)


async def _prune_holds(db: Database, before: datetime) -> None:
    batch = select(bookings.c.id, bookings.c.slot).where(text(ABANDONED), bookings.c.created_at < before).limit(BATCH)
    while rows := list(await db.execute(batch)):
        ids, unused = [row.id for row in rows], ~exists().where(bookings.c.slot == slots.c.id)
        unused &= ~exists().where(claims.c.family == slots.c.id)
        async with db.writing() as connection:
            for table in (outbox, events):
                await connection.execute(delete(table).where(table.c.booking.in_(ids)))
            await connection.execute(delete(bookings).where(bookings.c.id.in_(ids)))
            await connection.execute(delete(slots).where(slots.c.id.in_([row.slot for row in rows]), unused))
        await asyncio.sleep(PAUSE_SECONDS)


async def _in_batches(db: Database, table: Table, stale: ColumnElement[bool]) -> None:
    batch = select(*table.primary_key).where(stale).limit(BATCH).correlate(None)
    while (await db.execute(batch)).first():
        async with db.writing() as connection:
            # `stale` is said again for a row that someone has changed since it was picked.
            await connection.execute(delete(table).where(tuple_(*table.primary_key).in_(batch), stale))
        await asyncio.sleep(PAUSE_SECONDS)
