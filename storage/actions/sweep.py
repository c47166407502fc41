"""Acts on deadlines that nobody's tap has run into yet."""

from datetime import datetime

from sqlalchemy import bindparam, select

from storage.actions.action import Call, transaction
from storage.db.database import Database
from storage.db.tables import bookings

_OVERDUE = select(bookings.c.studio).where(bookings.c.deadline <= bindparam("now"))


async def overdue_studios(db: Database, now: datetime) -> set[int]:
    return set((await db.execute(_OVERDUE, {"now": now})).scalars())


async def sweep(call: Call) -> None:
    async with transaction(call):
        pass  # every transaction begins by settling its studio's deadlines
