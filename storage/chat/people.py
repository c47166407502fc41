"""What the bot remembers of each person: their name, language, time zone and last studio."""

from collections.abc import Collection, Iterable
from typing import TypedDict, Unpack
from zoneinfo import ZoneInfo

from sqlalchemy import BigInteger, bindparam, exists, func, select

from core.chat.people import Person
from storage.db.database import Database, Source
from storage.db.tables import people, prompts, studios

_PERSON = select(people, exists().where(prompts.c.chat == people.c.id).label("is_asked")).where(
    people.c.id == bindparam("id")
)
_NAMED_OR_LAST = func.coalesce(bindparam("named", type_=BigInteger), people.c.studio)
_WITH_REVISION = _PERSON.add_columns(
    select(studios.c.revision).where(studios.c.number == _NAMED_OR_LAST).scalar_subquery().label("revision")
)


class Known(TypedDict, total=False):
    name: str
    telegram_language: str | None
    chosen_language: str
    studio: int
    blocked: bool
    timezone: str


async def find(db: Source, person: int) -> Person | None:
    row = (await db.execute(_PERSON, {"id": person})).first()
    return Person(**row._asdict()) if row else None


async def find_in(db: Source, person: int, studio: int | None) -> tuple[Person | None, str | None]:
    """With the revision of this studio, or else of the one that they opened last. Every update begins with it."""
    if not (row := (await db.execute(_WITH_REVISION, {"id": person, "named": studio})).first()):
        return None, None
    fields = row._asdict()
    revision = fields.pop("revision")
    return Person(**fields), revision


async def names(db: Source, ids: Iterable[int]) -> dict[int, str]:
    rows = await db.execute(select(people.c.id, people.c.name).where(people.c.id.in_(ids)))
    return {row.id: row.name for row in rows}


async def zones(db: Source, ids: Collection[int]) -> dict[int, ZoneInfo]:
    """The time zones of those of these people who have given theirs."""
    query = select(people.c.id, people.c.timezone).where(people.c.id.in_(ids), people.c.timezone != "")
    return {row.id: ZoneInfo(row.timezone) for row in await db.execute(query)}


async def remember(db: Database, person: int, **known: Unpack[Known]) -> None:
    row = db.upsert(people).values(id=person, **known)
    async with db.writing() as connection:
        await connection.execute(row.on_conflict_do_update(index_elements=[people.c.id], set_=dict(known)))
