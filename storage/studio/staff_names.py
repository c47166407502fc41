"""Keeps and looks up the names of those who have acted as a studio's staff."""

from sqlalchemy import select

from core.access import Account
from core.bookings.model import StaffNames
from core.studio.model import Studio
from storage.db.database import Database, Source
from storage.db.tables import staff_names


async def of(db: Source, studio: Studio) -> StaffNames:
    rows = await db.execute(select(staff_names).where(staff_names.c.studio == studio.number))
    return StaffNames({row.person: row.name for row in rows})


async def keep(db: Database, tx: Source, studio: Studio, member: Account) -> None:
    row = db.upsert(staff_names).values(studio=studio.number, person=member.id, name=member.name)
    await tx.execute(row.on_conflict_do_update(index_elements=["person", "studio"], set_={"name": member.name}))
