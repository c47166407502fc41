"""Takes a new studio from its owner's link to its first row. Until then, the link keeps what they have answered."""

from datetime import datetime
from itertools import count

from sqlalchemy import delete, update

from core.access import Account, require_account
from core.studio.catalog import Catalog
from core.studio.invites import Answers, Purpose
from core.studio.model import Member, Role, Studio
from storage.db import tables
from storage.db.database import Database, Source
from storage.studio import invites, staff_chats, studios
from storage.transaction import Transaction


async def begin(db: Database, account: Account, now: datetime, code: str) -> Answers | None:
    """Spend a link, and return the answers so far. None if it leads nowhere."""
    person = require_account(account).id
    async with db.writing() as connection:
        invite = await invites.find(connection, code, person, now)
        if invite is None or invite.purpose is not Purpose.NEW_STUDIO:
            return None
        answers = await invites.answers_of(connection, person)
        overtaken = invite.data.get("only_first") and await studios.ids(connection)
        if overtaken or not await invites.spend(connection, invite, person):
            return answers if invite.studio is None and "answers" in invite.data else None
        others = tables.invites.c.digest != invite.digest
        await connection.execute(delete(tables.invites).where(invites.unfinished(person), others))
        await _keep(connection, person, answers or {})
    return answers or {}


async def keep_answers(db: Database, account: Account, answers: Answers) -> None:
    async with db.writing() as connection:
        await _keep(connection, require_account(account).id, answers)


async def finish(db: Database, account: Account, now: datetime, catalog: Catalog) -> Studio | None:
    """Create the studio with its owner. A taken id gets a number. None if this has been done already."""
    person = require_account(account).id
    async with db.writing() as connection:
        if not await _keep(connection, person, {}):  # which also makes a second attempt wait, and then find nothing
            return None
        for n in count(2):
            if number := await studios.add(db, connection, catalog):
                break
            catalog = catalog.model_copy(update={"id": f"{catalog.id.removesuffix(f'-{n - 1}')}-{n}"})
        assert number
        await connection.execute(update(tables.invites).where(invites.unfinished(person)).values(studio=number))
        await connection.execute(update(tables.people).where(tables.people.c.id == person).values(studio=number))
        tx = Transaction(db, connection, await studios.load(connection, number), account, now)
        await staff_chats.set_staff(tx, [Member(id=person, role=Role.OWNER)])
    db.on_notices()
    return tx.studio


async def _keep(tx: Source, person: int, answers: Answers) -> bool:
    kept = await tx.execute(update(tables.invites).where(invites.unfinished(person)).values(data={"answers": answers}))
    return kept.rowcount > 0
