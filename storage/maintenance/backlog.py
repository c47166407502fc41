"""The work that should have been done by now."""

from datetime import datetime

from sqlalchemy import Column, ColumnElement, bindparam, func, select

from storage.db.database import Source
from storage.db.tables import bookings, outbox, passes, payments, studios

_OVERDUE = select(bookings.c.studio).where(bookings.c.deadline <= bindparam("now"))
_DIGEST_DUE = select(studios.c.number).where(studios.c.digest_at.is_(None) | (studios.c.digest_at <= bindparam("now")))


async def notices(db: Source, before: datetime) -> tuple[int, datetime | None]:
    """How many were due by then and are still unsent, and when the oldest was due."""
    return await _due(db, outbox.c.due_at, before, outbox.c.planned.in_([False, True]))  # which lets the index serve


async def deadlines(db: Source, before: datetime) -> tuple[int, datetime | None]:
    """How many had passed by then and are not acted on, and the oldest."""
    return await _due(db, bookings.c.deadline, before)


async def studios_overdue(db: Source, now: datetime) -> set[int]:
    return set((await db.execute(_OVERDUE, {"now": now})).scalars())


async def studios_with_digest_due(db: Source, now: datetime) -> list[int]:
    return list((await db.execute(_DIGEST_DUE, {"now": now})).scalars())


async def studios_with_passes_ending(db: Source, now: datetime) -> set[int]:
    return set((await db.execute(select(passes.c.studio).where(passes.c.warn_at <= now))).scalars())


async def unapplied_charges(db: Source) -> list[tuple[int, int]]:
    """The studio and id of each payment whose bot stopped, or failed, just after it had kept the charge."""
    query = select(payments.c.studio, payments.c.id).where(payments.c.payer.is_not(None))
    return [(studio, payment) for studio, payment in await db.execute(query) if studio]


async def _due(
    db: Source, column: Column[datetime], before: datetime, *more: ColumnElement[bool]
) -> tuple[int, datetime | None]:
    count, oldest = (await db.execute(select(func.count(), func.min(column)).where(column <= before, *more))).one()
    return count, oldest
