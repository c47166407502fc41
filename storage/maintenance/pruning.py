"""Removes what would only ever grow, and is nobody's history."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Table, delete, select, tuple_

from storage.db.database import Database
from storage.db.tables import idempotency_keys as keys
from storage.db.tables import invites, prompts

KEYS_KEPT = timedelta(days=7)
PROMPTS_KEPT = timedelta(days=7)
SETUPS_KEPT = timedelta(days=30)
"""After its link has expired, for a studio that someone began to set up. The link holds their answers."""

BATCH = 500
"""Rows to a transaction, so that no tap waits long behind one."""


async def prune(db: Database, now: datetime) -> None:
    unfinished = invites.c.studio.is_(None) & invites.c.used_by.is_not(None)
    await _in_batches(db, keys, keys.c.at < now - KEYS_KEPT)
    await _in_batches(db, invites, (invites.c.expires_at <= now) & ~unfinished)
    await _in_batches(db, invites, invites.c.expires_at <= now - SETUPS_KEPT)
    await _in_batches(db, prompts, prompts.c.asked_at < now - PROMPTS_KEPT)


async def _in_batches(db: Database, table: Table, stale: ColumnElement[bool]) -> None:
    batch = select(*table.primary_key).where(stale).limit(BATCH).correlate(None)
    while (await db.execute(batch)).first():
        async with db.writing() as connection:
            # `stale` is said again for a row that someone has changed since it was picked.
            await connection.execute(delete(table).where(tuple_(*table.primary_key).in_(batch), stale))
