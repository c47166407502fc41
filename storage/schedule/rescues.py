"""Finds the bookings that the studio cannot keep, and keeps each rescue's tally current."""

from datetime import datetime

from sqlalchemy import select

from core.access import SYSTEM
from core.bookings.lifecycle import Change
from core.bookings.model import Booking
from core.bookings.steps import Step
from core.notices import Notice, Topic
from core.schedule.rescue import RescueOutcome, is_stranded, outcome_of
from core.studio.model import Studio, TimeOff
from storage.bookings import queries
from storage.bookings.moves import drop_open_move
from storage.clients import directory
from storage.db.database import Source
from storage.db.tables import bookings, rescues
from storage.transaction import Transaction


async def stranded(db: Source, studio: Studio, now: datetime) -> list[Booking]:
    """The live bookings, holds and offers that the studio's hours and time off do not leave room for."""
    found = [b async for b in queries.each_alive(db, studio, now) if b.ends_at > now and is_stranded(studio, b)]
    return sorted(found, key=queries.by_start)


async def in_the_way(db: Source, studio: Studio, off: TimeOff, now: datetime) -> list[Booking]:
    """The live bookings, holds and offers that this time off would fall on."""
    alive = await queries.alive(db, studio, now)
    return [b for b in alive if not b.is_unit and b.ends_at > now and off.keeps(b.resources, b.visit)]


async def tally(db: Source, studio: Studio, rescue: int, now: datetime) -> list[tuple[Booking, RescueOutcome]]:
    affected = await queries.bookings_where(db, studio, now, bookings.c.rescue == rescue)
    unreachable = await directory.unreachable(db, affected)
    return [(booking, outcome_of(booking, unreachable)) for booking in affected]


async def reinstate(tx: Transaction) -> None:
    """Where time has opened again, tell the displaced clients who have not moved yet that their bookings stand."""
    for booking in await queries.upcoming(tx, tx.studio, tx.now, bookings.c.rescue.is_not(None)):
        if booking.rescue and not is_stranded(tx.studio, booking):
            await drop_open_move(tx, booking)
            await tx.take(Step.REINSTATE, booking, SYSTEM, rescue=None)
            await redraw(tx, booking.rescue)


async def shown_on(tx: Transaction, chat: int, message: int) -> int | None:
    here = rescues.c.studio == tx.studio.number, rescues.c.chat == chat, rescues.c.message == message
    rescue: int | None = (await tx.execute(select(rescues.c.id).where(*here))).scalar()
    return rescue


async def redraw(tx: Transaction, rescue: int) -> None:
    row = (await tx.execute(select(rescues).where(rescues.c.id == rescue))).one()
    await tx.notify([Notice(Topic.TALLY, row.chat, data={"rescue": rescue, "message": row.message})])


async def follow(tx: Transaction, change: Change) -> None:
    if change.after.rescue and change.after.status is not change.before.status:
        await redraw(tx, change.after.rescue)
