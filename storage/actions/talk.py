"""Carries a client's words and files to the desk, and the desk's back. Only the outbox holds them, until sent."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import takewhile

from sqlalchemy import select

from core.access import Right
from core.bookings.model import Client
from core.chat.talk import ANSWERS_AN_HOUR, UNANSWERED_AN_HOUR, Remark, text_of
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, to_staff
from storage.actions.action import action
from storage.clients import client_rows, directory
from storage.db.tables import events
from storage.transaction import Transaction

_ASKED, _ANSWERED = "question.asked", "question.answered"
_RECENT = 5000
"""How many of a studio's events are looked through for the last hour's."""


@action(Right.VISIT, key="questions.ask")
async def ask(tx: Transaction, remarks: Sequence[Remark]) -> None:
    """Send a client's messages to the desk, together."""
    client, text = await client_rows.welcome(tx), _text(remarks)
    unanswered = takewhile(_ASKED.__eq__, await _last_hour(tx, client))
    if len([*unanswered, *remarks]) > UNANSWERED_AN_HOUR:
        raise Refusal(RefusalCode.TOO_OFTEN)
    await client_rows.keep_talking(tx, client)
    await tx.notify(to_staff(Topic.QUESTION, tx.studio, client=client.id, text=text))
    for remark in remarks:
        await tx.log("question.asked", None, client=client.id)
        if remark.files:
            await tx.notify(to_staff(Topic.QUESTION_FILES, tx.studio, client=client.id, files=_files(remark)))


@action(Right.DECIDE, key="questions.answer")
async def answer(tx: Transaction, client_id: int, remarks: Sequence[Remark]) -> None:
    client, text = await directory.client(tx, tx.studio, client_id), _text(remarks)
    if client.person is None:
        raise Refusal(RefusalCode.NOT_FOUND)
    if (await _last_hour(tx, client)).count(_ANSWERED) >= ANSWERS_AN_HOUR:
        raise Refusal(RefusalCode.TOO_OFTEN)
    await client_rows.keep_talking(tx, client)
    await tx.log("question.answered", None, client=client.id)
    await tx.notify([Notice(Topic.ANSWER, client.person, data={"client": client.id, "text": text})])
    albums = ({"client": client.id, "files": _files(remark)} for remark in remarks if remark.files)
    await tx.notify([Notice(Topic.ANSWER_FILES, client.person, data=album) for album in albums])


@action(Right.OPERATE, key=None)
async def report_lost(tx: Transaction, client_id: int, *, files: bool) -> None:
    """Tell the desk that what they sent has not reached its client."""
    client = await directory.client(tx, tx.studio, client_id)
    await tx.notify(to_staff(Topic.ANSWER_LOST, tx.studio, client=client.id, files=files))


def _text(remarks: Sequence[Remark]) -> str:
    if not remarks or not all(remark.text or remark.files for remark in remarks):
        raise Refusal(RefusalCode.EMPTY)
    return text_of(remarks)


def _files(remark: Remark) -> list[tuple[str, str]]:
    return [(file.kind, file.file_id) for file in remark.files]


async def _last_hour(tx: Transaction, client: Client) -> list[str]:
    """The events of a client's conversation, newest first."""
    latest = select(events).where(events.c.studio == tx.studio.number).order_by(events.c.id.desc())
    recent = latest.limit(_RECENT).subquery()
    query = select(recent).where(recent.c.type.in_([_ASKED, _ANSWERED]), recent.c.at > tx.now - timedelta(hours=1))
    rows = await tx.execute(query.order_by(recent.c.id.desc()))
    return [row.type for row in rows if row.data.get("client") == client.id]
