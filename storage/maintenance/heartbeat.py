"""The last moment at which any worker could hear Telegram."""

from datetime import datetime

from sqlalchemy import select, update

from core.bookings.absence import time_away
from storage.bookings import absence
from storage.db.database import Database, Source
from storage.db.tables import album_pages, deliveries, heartbeat, outbox, studios, webhooks


async def last(db: Source) -> datetime | None:
    return (await db.execute(select(heartbeat.c.at))).scalar()


async def has_missed_deadline(db: Source, studio: int, now: datetime) -> bool:
    """Whether the bot is away, and a deadline that waits on a person has passed in this studio."""
    return time_away(await last(db), None, now) is not None and studio in await absence.studios_waiting(db, now)


async def advance(db: Database, now: datetime) -> None:
    """Never backwards, as workers' clocks differ a little."""
    row = db.upsert(heartbeat).values(id=1, at=now)
    beat = row.on_conflict_do_update(index_elements=["id"], set_={"at": now}, where=heartbeat.c.at < now)
    if db.is_sqlite:
        async with db.writing() as connection:
            await connection.execute(beat)
    else:
        await db.execute(beat)  # in no transaction, so that a worker that freezes cannot keep the row locked


async def rewind(db: Database, now: datetime) -> None:
    """The clock has been set back. Whatever was stamped as due, or as taken, must not wait for it to catch up."""
    for statement in (
        update(outbox).where(~outbox.c.planned, outbox.c.due_at > now).values(due_at=now),
        update(outbox).where(outbox.c.busy_until > now).values(busy_until=now),
        update(album_pages).where(album_pages.c.received_at > now).values(received_at=now),
        update(deliveries).where(deliveries.c.due_at > now).values(due_at=now),
        update(webhooks).where(webhooks.c.busy_until > now).values(busy_until=now),
        update(studios).values(digest_at=None, excused_until=None),
        update(heartbeat).values(at=now),  # last, so that a rewind that is cut short is done again
    ):
        async with db.writing() as connection:  # one each, so as to hold no row while waiting for a studio's
            await connection.execute(statement)
