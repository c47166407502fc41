"""Keeps the updates that have to wait, so that Telegram can forget them, and counts the tries of those in doubt."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import delete, select

from storage.db.database import Database, Source
from storage.db.tables import inbox

RawUpdate = dict[str, Any]


async def add(db: Database, updates: Collection[tuple[int, RawUpdate]], now: datetime) -> None:
    """Store updates, each given with its sender."""
    rows: list[Mapping[str, Any]] = [
        {"id": update["update_id"], "person": person, "content": update, "tries": 0, "received_at": now}
        for person, update in updates
    ]
    async with db.writing() as connection:
        await connection.execute(db.upsert(inbox).on_conflict_do_nothing(), rows)


async def left_over(db: Source) -> list[RawUpdate]:
    """The stored updates, in the order in which they came."""
    query = select(inbox.c.content).where(inbox.c.content.is_not(None)).order_by(inbox.c.received_at, inbox.c.id)
    return list((await db.execute(query)).scalars())


async def count_try(db: Database, update_id: int, now: datetime) -> int:
    """Note that an update is being begun, stored or not, and return how often it has been."""
    row = db.upsert(inbox).values(id=update_id, tries=1, received_at=now)
    counted = row.on_conflict_do_update(index_elements=["id"], set_={"tries": inbox.c.tries + 1})
    async with db.writing() as connection:
        tries: int = (await connection.execute(counted.returning(inbox.c.tries))).scalar_one()
    return tries


async def is_known(db: Source, update_id: int) -> bool:
    return (await db.execute(select(inbox.c.id).where(inbox.c.id == update_id))).first() is not None


async def remove(db: Database, update_ids: Collection[int]) -> None:
    async with db.writing() as connection:
        await connection.execute(delete(inbox).where(inbox.c.id.in_(update_ids)))
