"""The work that should have been done by now."""

from datetime import datetime

from sqlalchemy import Column, ColumnElement, func, select

from storage.db.database import Source
from storage.db.tables import bookings, outbox


async def notices(db: Source, before: datetime) -> tuple[int, datetime | None]:
    """How many were due by then and are still unsent, and when the oldest was due."""
    return await _due(db, outbox.c.due_at, before, outbox.c.planned.in_([False, True]))  # which lets the index serve


async def deadlines(db: Source, before: datetime) -> tuple[int, datetime | None]:
    """How many had passed by then and are not acted on, and the oldest."""
    return await _due(db, bookings.c.deadline, before)


async def _due(
    db: Source, column: Column[datetime], before: datetime, *more: ColumnElement[bool]
) -> tuple[int, datetime | None]:
    count, oldest = (await db.execute(select(func.count(), func.min(column)).where(column <= before, *more))).one()
    return count, oldest
