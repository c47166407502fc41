"""A person asks to be forgotten: their plans are called off, and then every studio erases them."""

from datetime import datetime

from sqlalchemy import func, select, union

from core.access import Actor
from core.booking import Booking, Reason, Status
from core.deals import RESERVING, Stage
from core.forgetting import Stakes
from core.lifecycle import Step
from storage import deals, erasure, offers, queries, studios, tables, waitlist
from storage.actions.action import Call, action
from storage.database import Database
from storage.tables import bookings, cards, clients, events, outbox, rescues
from storage.transaction import Transaction


async def stakes(db: Database, person: int, now: datetime) -> Stakes:
    upcoming, banned_in, money_in = [], [], []
    for number in await _studios_knowing(db, person):
        studio = await studios.load(db, number)
        alive = await queries.alive_for(db, studio, person, now)
        ahead = [booking for booking in alive if booking.requested_at and _lies_ahead(booking, now)]
        upcoming += [(studio, booking) for booking in ahead]
        unsettled = await queries.bookings_where(db, studio, now, bookings.c.person == person, erasure.MONEY_IS_OPEN)
        if unsettled or any(booking.receipts for booking in ahead):
            money_in.append(studio)
        if (client := await queries.client(db, studio, person)) and client.banned:
            banned_in.append(studio)
    asked_for = bookings.c.person == person, bookings.c.requested_at.is_not(None)
    newest = (await db.execute(select(func.max(bookings.c.id)).where(*asked_for))).scalar()
    upcoming.sort(key=lambda each: queries.by_start(each[1]))
    return Stakes(upcoming, banned_in, await studios.employing(db, person), money_in, newest or 0)


async def forget(db: Database, person: int, now: datetime) -> None:
    """One transaction for each studio. Cut short by a crash, it is simply run again, and keeps no key of its own."""
    for number in await _studios_knowing(db, person):
        await _leave(Call(db, number, now, Actor(person)), person)
    async with db.writing() as connection:
        await erasure.erase_person(connection, person)


@action
async def _leave(tx: Transaction, person: int) -> None:
    """Notices are written when they are sent, so those that tell staff of this already lack the name."""
    for entry in await waitlist.waiting(tx, tx.studio, tx.now, person):
        await offers.end_entry(tx, entry)
    for booking in await queries.alive_for(tx, tx.studio, person, tx.now):
        if booking.status is Status.HELD:
            await tx.take(Step.RELEASE, booking, reason=Reason.CLIENT_ASKED)
        elif _lies_ahead(booking, tx.now):  # however late: staff would have nobody to talk it over with
            await tx.take(Step.WITHDRAW, booking, reason=Reason.CLIENT_ASKED)
    client = await queries.client(tx, tx.studio, person)
    if client and (deal := await deals.open_for(tx, client.id)) and deal.stage in RESERVING:
        await deals.set_stage(tx, deal, Stage.CANCELLED)
        await tx.log("deal.cancelled", None, deal=deal.id, client=client.id, stage=Stage.CANCELLED)
    await erasure.erase_in_studio(tx, person)


def _lies_ahead(booking: Booking, now: datetime) -> bool:
    return not booking.has_begun(now) or booking.status is not Status.CONFIRMED or bool(booking.rescue)


async def _studios_knowing(db: Database, person: int) -> list[int]:
    traces = (clients.c.person, bookings.c.person, events.c.actor, outbox.c.chat, cards.c.chat, rescues.c.chat)
    columns = (*traces, tables.deals.c.agent)
    query = union(*(select(column.table.c.studio).where(column == person) for column in columns))
    return sorted((await db.execute(query)).scalars())
