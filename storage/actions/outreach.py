"""Writes to clients unasked: an invitation back, or the owner's news. Each can opt out for good."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import insert, literal, select, update

from core.access import Right
from core.errors import Refusal, RefusalCode
from core.notices import UNASKED, Notice, Topic
from core.parsing.texts import Text
from storage.actions.action import action
from storage.clients import client_rows, outreach
from storage.db.tables import clients, outbox
from storage.transaction import Transaction


@action(Right.VISIT, key="outreach.opt_out")
async def opt_out(tx: Transaction, *, out: bool) -> None:
    await client_rows.save(tx, replace(await client_rows.acting(tx), opted_out=out))


@action(Right.OPERATE, key=None)
async def invite_back(tx: Transaction, last_visits: Sequence[int]) -> None:
    """Invite the clients of these visits, each once. Whether they are still due is seen as it is sent."""
    for booking_id in last_visits:
        visit = await tx.booking(booking_id)
        uninvited = clients.c.recalled_at.is_(None) | (clients.c.recalled_at < visit.starts_at)
        invited = update(clients).where(clients.c.id == visit.client, uninvited).values(recalled_at=tx.now)
        if visit.person and (await tx.execute(invited)).rowcount:
            await tx.notify([Notice(Topic.RECALL, visit.person, due_at=tx.now, data={"visit": visit.id}, rank=UNASKED)])


@action(Right.CONFIGURE, key="outreach.write_to_clients")
async def write_to_clients(tx: Transaction, text: Text, away: timedelta | None = None) -> int:
    """Queue a message to all clients, or to those who have not come for a while. Returns how many they are."""
    unsent = outbox.c.planned, outbox.c.rank == UNASKED, outbox.c.studio == tx.studio.number
    if (await tx.execute(select(outbox.c.id).where(*unsent, outbox.c.topic == Topic.MAILING).limit(1))).first():
        raise Refusal(RefusalCode.STILL_SENDING)
    shared = {"studio": tx.studio.number, "topic": Topic.MAILING, "data": {"text": text}, "for_staff": False}
    shared |= {"planned": True, "rank": UNASKED, "due_at": tx.now, "attempts": 0}
    rows = outreach.readers(tx.studio, tx.now, away).add_columns(
        *(literal(value, outbox.c[name].type) for name, value in shared.items())
    )
    count = (await tx.execute(insert(outbox).from_select(["chat", *shared], rows))).rowcount
    await tx.log("clients.written", None, count=count)
    tx.has_notices = True
    return count
