"""What the bot remembers of each person: their name, their language and their last studio."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from sqlalchemy import bindparam, exists, select

from core.chat.people import Person
from storage.db.database import Database, Source
from storage.db.tables import people, prompts

_PERSON = select(people, exists().where(prompts.c.chat == people.c.id).label("is_asked")).where(
    people.c.id == bindparam("id")
)


class Known(TypedDict, total=False):
    name: str
    telegram_language: str | None
    chosen_language: str
    studio: int
    blocked: bool


async def find(db: Source, person: int) -> Person | None:
    row = (await db.execute(_PERSON, {"id": person})).first()
    return Person(**row._asdict()) if row else None


async def names(db: Source, ids: Iterable[int]) -> dict[int, str]:
    rows = await db.execute(select(people.c.id, people.c.name).where(people.c.id.in_(ids)))
    return {row.id: row.name for row in rows}


async def remember(db: Database, person: int, **known: Unpack[Known]) -> None:
    row = db.upsert(people).values(id=person, **known)
    async with db.writing() as connection:
        await connection.execute(row.on_conflict_do_update(index_elements=[people.c.id], set_=dict(known)))
