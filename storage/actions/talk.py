"""Carries a client's words and files to the desk, and the desk's back. Only the outbox holds them, until sent."""

from collections.abc import Sequence
from itertools import takewhile

from core.access import Right
from core.bookings.limits import Act
from core.chat.talk import ANSWERS_AN_HOUR, UNANSWERED_AN_HOUR, Remark, text_of
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, to_staff
from storage.actions.action import action
from storage.clients import acts, client_rows, directory
from storage.transaction import Transaction


@action(Right.VISIT, key="questions.ask")
async def ask(tx: Transaction, remarks: Sequence[Remark]) -> None:
    """Send a client's messages to the desk, together."""
    client, text = await client_rows.welcome(tx), _text(remarks)
    unanswered = list(takewhile(Act.ANSWER.__ne__, await acts.last_hour(tx, client))).count(Act.MESSAGE)
    if unanswered + len(remarks) > UNANSWERED_AN_HOUR:
        raise Refusal(RefusalCode.TOO_OFTEN)
    await client_rows.keep_talking(tx, client)
    await tx.notify(to_staff(Topic.QUESTION, tx.studio, client=client.id, text=text))
    for remark in remarks:
        await acts.note(tx, client, Act.MESSAGE)
        await tx.log("question.asked", None, client=client.id)
        if remark.files:
            await tx.notify(to_staff(Topic.QUESTION_FILES, tx.studio, client=client.id, files=_files(remark)))


@action(Right.DECIDE, key="questions.answer")
async def answer(tx: Transaction, client_id: int, remarks: Sequence[Remark]) -> None:
    client, text = await directory.client(tx, tx.studio, client_id), _text(remarks)
    if client.person is None:
        raise Refusal(RefusalCode.NOT_FOUND)
    if (await acts.last_hour(tx, client)).count(Act.ANSWER) >= ANSWERS_AN_HOUR:
        raise Refusal(RefusalCode.TOO_OFTEN)
    await client_rows.keep_talking(tx, client)
    await acts.note(tx, client, Act.ANSWER)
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
