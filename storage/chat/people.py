"""What the bot remembers of each person: their language, their last studio and the question that they were asked."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.chat.people import Dialog, Person
from storage.db import idempotency
from storage.db.database import Database, Source
from storage.db.idempotency import Key
from storage.db.tables import people

_PERSON = select(*(column for column in people.c if column.name != "asked_at")).where(people.c.id == bindparam("id"))
_DIALOG = "people.dialog"


async def find(db: Source, person: int) -> Person | None:
    row = (await db.execute(_PERSON, {"id": person})).first()
    return Person(**row._asdict()) if row else None


async def names(db: Source, ids: Iterable[int]) -> dict[int, str]:
    rows = await db.execute(select(people.c.id, people.c.name).where(people.c.id.in_(ids)))
    return {row.id: row.name for row in rows}


async def remember(db: Database, person: int, **columns: Any) -> None:
    async with db.writing() as connection:
        await _save(db, connection, person, columns)


async def set_dialog(db: Database, person: Person, dialog: Dialog | None, key: Key, now: datetime) -> None:
    """Ask a new question, or none. The key keeps the old one, for `dialog_at`."""
    async with db.writing() as connection:
        if not await idempotency.recall(connection, key, _DIALOG):
            await _save(db, connection, person.id, {"dialog": dialog, "asked_at": dialog and now})
            await idempotency.record(connection, key, _DIALOG, {"was": person.dialog and asdict(person.dialog)}, now)


async def dialog_at(db: Source, person: Person, key: Key) -> Dialog | None:
    """The question that was open when a message first came. Redelivered, it must not answer the next one."""
    if stored := await idempotency.recall(db, key, _DIALOG):
        return Dialog(**stored["was"]) if stored["was"] else None
    return person.dialog


async def _save(db: Database, connection: AsyncConnection, person: int, columns: dict[str, Any]) -> None:
    row = db.upsert(people).values(id=person, **columns)
    await connection.execute(row.on_conflict_do_update(index_elements=[people.c.id], set_=columns))
