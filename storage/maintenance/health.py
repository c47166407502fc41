"""Whether the database takes writes, and who has to hear when it does not."""

import secrets
from datetime import datetime

from sqlalchemy import delete

from core.chat.people import Person
from core.schedule.outside import CalendarState
from core.studio.model import Studio
from storage.chat import people
from storage.db import idempotency
from storage.db.database import Database
from storage.db.tables import idempotency_keys
from storage.exchange import outside_calendars
from storage.studio import studios

TRIAL_BYTES = 256 * 1024
"""More than a booking writes, since a disk that is as good as full still takes a small write."""


async def try_writing(db: Database, now: datetime) -> None:
    """Commit a large write that leaves no row behind, or raise `Unavailable`."""
    key = idempotency.Key(f"trial:{secrets.token_hex(8)}")
    filler = secrets.token_hex(TRIAL_BYTES // 2)  # random, or PostgreSQL would compress it
    async with db.writing() as connection:
        await idempotency.record(connection, key, "health.trial", {"value": filler}, now)
        await connection.execute(delete(idempotency_keys).where(idempotency_keys.c.key == key.value))


async def people_to_alert(db: Database) -> dict[int, tuple[Person | None, Studio]]:
    """Everyone who hears of a studio's trouble, by chat, each with one of their studios."""
    found = {}
    for studio_id in await studios.ids(db):
        if studio := await studios.named(db, studio_id):
            for chat in studio.alert_chats:
                found[chat] = await people.find(db, chat), studio
    return found


async def calendar_states(db: Database) -> list[tuple[Studio, CalendarState]]:
    """How every studio's outside calendars are doing."""
    found = []
    for studio_id in await studios.ids(db):
        if (studio := await studios.named(db, studio_id)) and studio.calendars:
            found += [(studio, state) for state in await outside_calendars.states(db, studio)]
    return found
