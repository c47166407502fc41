"""Which of a studio's staff have been seen in its group. Only they can be found to have left it."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select

from storage.db.database import Database, Source
from storage.db.tables import presence, staff, studios


class Seat(NamedTuple):
    """One of the staff, and their studio's group."""

    studio: int
    person: int
    chat: int
    seen_in: int | None = None


async def unchecked_since(db: Source, moment: datetime, most: int) -> list[Seat]:
    """The longest unchecked first."""
    known = (presence.c.studio == staff.c.studio) & (presence.c.person == staff.c.person)
    query = (
        select(staff.c.studio, staff.c.person, studios.c.staff_chat, presence.c.seen_in)
        .join(studios, studios.c.number == staff.c.studio)
        .outerjoin(presence, known)
        .where(studios.c.staff_chat.is_not(None), ~studios.c.staff_chat_lost)
        .where(presence.c.checked_at.is_(None) | (presence.c.checked_at <= moment))
    )
    return [Seat(*row) for row in await db.execute(query.order_by(presence.c.checked_at.nulls_first()).limit(most))]


async def note_act(db: Database, seat: Seat, now: datetime) -> None:
    """They have done something in the group."""
    theirs = presence.c.studio == seat.studio, presence.c.person == seat.person
    if (await db.execute(select(presence.c.seen_in).where(*theirs))).scalar() != seat.chat:
        await note(db, seat, seat.chat, now)


async def note(db: Database, seat: Seat, seen_in: int | None, now: datetime) -> None:
    found = {"seen_in": seen_in, "checked_at": now}
    row = db.upsert(presence).values(studio=seat.studio, person=seat.person, **found)
    async with db.writing() as connection:
        await connection.execute(row.on_conflict_do_update(index_elements=["studio", "person"], set_=found))


async def keep_only(tx: Source, studio: int, people: Collection[int]) -> None:
    await tx.execute(delete(presence).where(presence.c.studio == studio, presence.c.person.not_in(people)))
