"""Reads the records that a list of clients could join, and writes what it adds to them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, insert, select, update

from core.bookings.model import Client
from core.exchange.spreadsheets.client_list import ClientPlan, ListedClient
from core.studio.model import Studio
from storage.clients import directory
from storage.db.database import Database
from storage.db.staging import BATCH
from storage.db.tables import clients, events
from storage.exchange.imports.publishing import Outdated
from storage.pacing import in_batches, paced
from storage.transaction import Transaction


class Mark(NamedTuple):
    """How far a studio's rows reached when a plan was made."""

    client: int
    event: int


async def plan(db: Database, studio: Studio, listed: Sequence[ListedClient]) -> tuple[ClientPlan, Mark]:
    planned, last = ClientPlan(studio.number), 0
    async with db.snapshot() as snapshot:
        event = await snapshot.scalar(select(func.max(events.c.id)).where(events.c.studio == studio.number))
        async with snapshot.stream(select(clients).where(clients.c.studio == studio.number)) as rows:
            async for batch in rows.partitions(BATCH):
                planned.know(Client(**row._asdict()) for row in batch)
                last = max(last, *(row.id for row in batch))
        planned.know_other_phones(await directory.by_phone(snapshot, studio, clients.c.merged_into.is_not(None)))
    async for client in paced(listed):
        planned.add(client)
    return planned, Mark(last, event or 0)


async def write(tx: Transaction, planned: ClientPlan, mark: Mark) -> None:
    await _check(tx, planned, mark)
    async for batch in in_batches(list(planned.new.values()), tx):
        rows = [{"studio": new.studio, "name": new.name, "phone": new.phone, "note": new.note} for new in batch]
        await tx.connection.execute(insert(clients), rows)
    noting = update(clients).where(clients.c.id == bindparam("client")).values(note=bindparam("text"))
    async for batch in in_batches(list(planned.noted.values()), tx):
        await tx.connection.execute(noting, [{"client": each.id, "text": each.note} for each in batch])
    await tx.log("clients.imported", None, added=len(planned.new), noted=len(planned.noted))


async def _check(tx: Transaction, planned: ClientPlan, mark: Mark) -> None:
    """No record has been noted, merged, erased or imported since, and nobody on the list has been entered."""
    since = events.c.studio == tx.studio.number, events.c.id > mark.event
    if (await tx.execute(select(events.c.id).where(*since, events.c.type.startswith("client")).limit(1))).first():
        raise Outdated
    entered = select(clients.c.phone).where(clients.c.studio == tx.studio.number, clients.c.id > mark.client)
    phones = set((await tx.execute(entered)).scalars()) - {None}
    if any(new.phone in phones for new in planned.new.values()):
        raise Outdated
