"""Reads the event log, oldest first."""

from collections.abc import AsyncIterator
from datetime import datetime

from sqlalchemy import ColumnElement, select

from core.bookings.deals import Deal
from core.bookings.model import Booking
from core.exchange.events import Event
from core.studio.model import Studio
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import events

_BATCH = 500


async def of_studio(db: Source, studio: Studio) -> AsyncIterator[Event]:
    """Read a few at a time. A studio has one writer, so no event can appear behind those already read."""
    query, last = select(events).where(events.c.studio == studio.number).order_by(events.c.id).limit(_BATCH), 0
    while rows := (await db.execute(query.where(events.c.id > last))).all():
        for row in rows:
            yield Event(**row._asdict())
        last = rows[-1].id


async def of_booking(db: Source, studio: Studio, booking: Booking, now: datetime) -> list[Event]:
    """With those of the bookings that it was moved from."""
    return await _where(db, events.c.booking.in_([each.id for each in await queries.lineage(db, studio, booking, now)]))


async def of_deal(db: Source, deal: Deal) -> list[Event]:
    return await _where(db, events.c.deal == deal.id)


async def _where(db: Source, condition: ColumnElement[bool]) -> list[Event]:
    rows = await db.execute(select(events).where(condition))
    return sorted((Event(**row._asdict()) for row in rows), key=lambda event: event.id)
