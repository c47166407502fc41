"""Carries a client's words to the desk, and the desk's back. Only the outbox holds them, until they are sent."""

from datetime import timedelta

from sqlalchemy import select

from core.access import Right
from core.bookings.model import Client
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, to_staff
from core.parsing.scalars import Text
from storage.actions.action import action
from storage.clients import client_rows, directory
from storage.db.tables import events
from storage.transaction import Transaction

TEXT_LIMIT = 2000
QUESTIONS_AN_HOUR = 10
ANSWERS_AN_HOUR = 30

_RECENT = 5000
"""How many of a studio's events are looked through for the last hour's."""


@action(Right.VISIT, key="questions.ask")
async def ask(tx: Transaction, text: Text) -> None:
    client = await client_rows.welcome(tx)
    await _count(tx, "question.asked", client, QUESTIONS_AN_HOUR)
    await tx.notify(to_staff(Topic.QUESTION, tx.studio, client=client.id, text=text))


@action(Right.DECIDE, key="questions.answer")
async def answer(tx: Transaction, client_id: int, text: Text) -> None:
    client = await directory.client(tx, tx.studio, client_id)
    if client.person is None:
        raise Refusal(RefusalCode.NOT_FOUND)
    await _count(tx, "question.answered", client, ANSWERS_AN_HOUR)
    await tx.notify([Notice(Topic.ANSWER, client.person, data={"client": client.id, "text": text})])


async def _count(tx: Transaction, event: str, client: Client, limit: int) -> None:
    """Log one more message of a client's conversation, unless it is one too many."""
    latest = select(events).where(events.c.studio == tx.studio.number).order_by(events.c.id.desc())
    recent = latest.limit(_RECENT).subquery()
    query = select(recent.c.data).where(recent.c.type == event, recent.c.at > tx.now - timedelta(hours=1))
    if sum(data.get("client") == client.id for data in (await tx.execute(query)).scalars()) >= limit:
        raise Refusal(RefusalCode.TOO_OFTEN)
    await tx.log(event, None, client=client.id)
