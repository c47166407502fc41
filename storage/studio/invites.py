"""Makes, finds and spends one-time links. Only a digest of each code is kept."""

import secrets
from datetime import datetime
from hashlib import sha256
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.studio.invites import LIFETIME, Invite, Purpose
from core.studio.model import Role
from storage.db.database import Database, Source
from storage.db.tables import invites
from storage.transaction import Transaction


async def for_owner(db: Database, now: datetime, studio: int | None = None, *, only_first: bool = False) -> str:
    """A code that makes its opener an owner of this studio, or of a new one.

    With `only_first` it is void as soon as there is such an owner or studio, so it can safely lie about in a log.
    """
    purpose, data = (Purpose.STAFF, {"role": Role.OWNER}) if studio else (Purpose.NEW_STUDIO, {})
    async with db.writing() as connection:
        return await _add(connection, now, studio, purpose, data | {"only_first": only_first})


async def issue(tx: Transaction, purpose: Purpose, **data: Any) -> str:
    """A new code. Its data also says `by` whom it was made."""
    return await _add(tx.connection, tx.now, tx.studio.number, purpose, data | {"by": tx.by.id})


async def find(db: Source, code: str, person: int, now: datetime) -> Invite | None:
    """An invite that is open, or that this very person has spent: their update may have been delivered twice."""
    is_open = invites.c.used_by.is_(None) & (invites.c.expires_at > now)
    query = select(invites).where(invites.c.digest == _digest(code), is_open | (invites.c.used_by == person))
    row = (await db.execute(query)).first()
    return Invite(row.digest, row.studio, Purpose(row.purpose), row.data) if row else None


async def spend(tx: Source, invite: Invite, person: int) -> bool:
    """True only once, however many try at the same instant."""
    unspent = update(invites).where(invites.c.digest == invite.digest, invites.c.used_by.is_(None))
    return (await tx.execute(unspent.values(used_by=person))).rowcount == 1


async def withdraw(tx: Transaction, person: int) -> None:
    """Void the links that this person has handed out."""
    rows = await tx.execute(select(invites).where(invites.c.studio == tx.studio.number, invites.c.used_by.is_(None)))
    theirs = [row.digest for row in rows if row.data.get("by") == person]
    await tx.execute(delete(invites).where(invites.c.digest.in_(theirs)))


async def _add(
    connection: AsyncConnection, now: datetime, studio: int | None, purpose: Purpose, data: dict[str, Any]
) -> str:
    code = secrets.token_hex(12)
    row = {"digest": _digest(code), "studio": studio, "purpose": purpose, "data": data, "expires_at": now + LIFETIME}
    await connection.execute(insert(invites), row)
    return code


def _digest(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()
