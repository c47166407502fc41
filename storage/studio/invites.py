"""Makes, finds and spends one-time links. Only a digest of each code is kept."""

import secrets
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.access import require_sender
from core.studio.invites import LIFETIME, Answers, Invite, Purpose
from storage.db.database import Source
from storage.db.tables import invites
from storage.transaction import Transaction


async def issue(tx: Transaction, purpose: Purpose, **data: Any) -> str:
    """A new code. Its data also says `by` whom it was made."""
    return await add(tx.connection, tx.now, tx.studio.number, purpose, data | {"by": tx.signer})


async def find(db: Source, code: str, person: int, now: datetime) -> Invite | None:
    """An invite that is open, or that this very person has spent: their update may have been delivered twice."""
    is_open = invites.c.used_by.is_(None) & (invites.c.expires_at > now)
    query = select(invites).where(invites.c.digest == _digest(code), is_open | (invites.c.used_by == person))
    row = (await db.execute(query)).first()
    return _to_invite(row) if row else None


async def opened(tx: Transaction, code: str, purpose: Purpose) -> Invite | None:
    """The invite behind a code that the actor has brought, if it is this studio's and has this purpose."""
    invite = await find(tx, code, require_sender(tx.by).id, tx.now)
    return invite if invite and (invite.studio, invite.purpose) == (tx.studio.number, purpose) else None


async def spend(tx: Source, invite: Invite, person: int) -> bool:
    """True only once, however many try at the same instant."""
    unspent = update(invites).where(invites.c.digest == invite.digest, invites.c.used_by.is_(None))
    return (await tx.execute(unspent.values(used_by=person))).rowcount == 1


async def open_to_staff(db: Source, studio: int, now: datetime) -> list[Invite]:
    """The links that would still give somebody a role, oldest first."""
    unspent = invites.c.studio == studio, invites.c.used_by.is_(None), invites.c.expires_at > now
    query = select(invites).where(*unspent, invites.c.purpose == Purpose.STAFF)
    return list(map(_to_invite, await db.execute(query.order_by(invites.c.expires_at, invites.c.digest))))


async def void(tx: Transaction, links: Iterable[Invite]) -> None:
    await tx.execute(delete(invites).where(invites.c.digest.in_([link.digest for link in links])))


async def withdraw(tx: Transaction, person: int) -> None:
    """Void the links that this person has handed out."""
    rows = await tx.execute(select(invites).where(invites.c.studio == tx.studio.number, invites.c.used_by.is_(None)))
    await void(tx, (link for link in map(_to_invite, rows) if link.data.get("by") == person))


async def add(
    connection: AsyncConnection, now: datetime, studio: int | None, purpose: Purpose, data: dict[str, Any]
) -> str:
    code = secrets.token_hex(12)
    row = {"digest": _digest(code), "studio": studio, "purpose": purpose, "data": data, "expires_at": now + LIFETIME}
    await connection.execute(insert(invites), row)
    return code


def _to_invite(row: Row[*tuple[Any, ...]]) -> Invite:
    return Invite(row.digest, row.studio, Purpose(row.purpose), row.data, row.expires_at)


def _digest(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()


async def answers_of(db: Source, person: int) -> Answers | None:
    """The wizard's answers, if this person is in the middle of setting a studio up."""
    data = (await db.execute(select(invites.c.data).where(unfinished(person)))).scalar()
    return data["answers"] if data else None


def unfinished(person: int) -> ColumnElement[bool]:
    row = invites.c
    return (row.used_by == person) & (row.purpose == Purpose.NEW_STUDIO) & row.studio.is_(None)
