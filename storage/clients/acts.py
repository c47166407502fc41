"""What each account has lately sent a studio. It outlasts `/forget`, which must not lift a limit or a block.

An account is known here only by a hash.
"""

from datetime import timedelta
from hashlib import blake2b

from sqlalchemy import bindparam, exists, insert, select

from core.bookings.limits import Act
from core.bookings.model import Client
from storage.db.database import Source
from storage.db.tables import acts, clients
from storage.transaction import Transaction

_earlier = clients.alias("earlier")
WAS_BANNED = exists().where(acts.c.mark == bindparam("mark"), _earlier.c.id == acts.c.client, _earlier.c.banned)
"""Whether an erased record of the account with this `mark` has been blocked."""


async def note(tx: Transaction, client: Client, kind: Act) -> None:
    row = {"studio": client.studio, "client": client.id, "mark": mark(client.studio, client.person or 0)}
    await tx.execute(insert(acts), row | {"kind": kind, "at": tx.now})


async def last_hour(tx: Transaction, client: Client) -> list[Act]:
    """Newest first. What a clock that was set back has left in the future does not count."""
    recent = (acts.c.at > tx.now - timedelta(hours=1)) & (acts.c.at <= tx.now)
    theirs = acts.c.mark == mark(client.studio, client.person or 0), recent
    return list((await tx.execute(select(acts.c.kind).where(*theirs).order_by(acts.c.id.desc()))).scalars())


async def same_account(db: Source, client: Client) -> set[int]:
    """Every record of a client's account that is still known to be one, from before an erasure and after."""
    marks = set((await db.execute(select(acts.c.mark).where(acts.c.client == client.id))).scalars())
    marks |= {mark(client.studio, client.person)} if client.person else set()
    return set((await db.execute(select(acts.c.client).where(acts.c.mark.in_(marks)))).scalars())


def mark(studio: int, person: int) -> str:
    return blake2b(f"{studio}:{person}".encode(), digest_size=8).hexdigest()
