"""Takes a new studio from its owner's link to its first row. Until then, the link keeps what they have answered."""

from datetime import datetime
from itertools import count
from typing import Any

from sqlalchemy import ColumnElement, delete, select, update

from core.access import Actor
from core.studio.catalog import Catalog
from core.studio.invites import Invite, Purpose
from core.studio.model import Member, Role, Studio
from storage.actions.setup import add_studio
from storage.db import tables
from storage.db.database import Database, Source
from storage.studio import invites, staff_chats, studios
from storage.transaction import Transaction

Answers = dict[str, Any]


async def begin(db: Database, invite: Invite, person: int) -> Answers | None:
    """Spend a link, and return the answers so far. None if it leads nowhere."""
    async with db.writing() as connection:
        answers = await answers_of(connection, person)
        overtaken = invite.data.get("only_first") and await studios.ids(connection)
        if overtaken or not await invites.spend(connection, invite, person):
            return answers if invite.studio is None and "answers" in invite.data else None
        others = tables.invites.c.digest != invite.digest
        await connection.execute(delete(tables.invites).where(_unfinished(person), others))
        await _keep(connection, person, answers or {})
    return answers or {}


async def answers_of(db: Source, person: int) -> Answers | None:
    """None unless this person is in the middle of setting a studio up."""
    data = (await db.execute(select(tables.invites.c.data).where(_unfinished(person)))).scalar()
    return data["answers"] if data else None


async def keep_answers(db: Database, person: int, answers: Answers) -> None:
    async with db.writing() as connection:
        await _keep(connection, person, answers)


async def finish(db: Database, person: int, catalog: Catalog, now: datetime) -> Studio | None:
    """Create the studio with its owner. A taken id gets a number. None if this has been done already."""
    async with db.writing() as connection:
        if not await _keep(connection, person, {}):  # which also makes a second attempt wait, and then find nothing
            return None
        for n in count(2):
            if number := await add_studio(db, connection, catalog):
                break
            catalog = catalog.model_copy(update={"id": f"{catalog.id.removesuffix(f'-{n - 1}')}-{n}"})
        assert number
        await connection.execute(update(tables.invites).where(_unfinished(person)).values(studio=number))
        await connection.execute(update(tables.people).where(tables.people.c.id == person).values(studio=number))
        tx = Transaction(db, connection, await studios.load(connection, number), Actor(person), now)
        await staff_chats.set_staff(tx, [Member(id=person, role=Role.OWNER)])
    db.on_notices()
    return tx.studio


async def _keep(tx: Source, person: int, answers: Answers) -> bool:
    kept = await tx.execute(update(tables.invites).where(_unfinished(person)).values(data={"answers": answers}))
    return kept.rowcount > 0


def _unfinished(person: int) -> ColumnElement[bool]:
    row = tables.invites.c
    return (row.used_by == person) & (row.purpose == Purpose.NEW_STUDIO) & row.studio.is_(None)
