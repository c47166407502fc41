"""A person asks to be forgotten: their plans are called off, and then every studio erases them."""

from datetime import datetime

from sqlalchemy import func, select, union

from core.access import Actor, Right, require
from core.bookings.deals import RESERVING, Stage
from core.bookings.lifecycle import Step
from core.bookings.model import ACTIVE, Booking, Client, Reason, Status
from core.clients.erasure import ErasurePreview, is_erased
from core.studio.model import Studio
from storage.actions import new_studio
from storage.actions.action import Call, action
from storage.bookings import deals, queries
from storage.chat import people
from storage.clients import directory, erasure
from storage.db import tables
from storage.db.database import Database, Source
from storage.db.tables import bookings, cards, clients, events, outbox, rescues
from storage.schedule import offers, waitlist
from storage.studio import studios
from storage.transaction import Transaction


async def preview(db: Database, person: int, now: datetime) -> ErasurePreview:
    upcoming, banned_in, money_in = [], [], []
    for number in await _studios_knowing(db, person):
        studio = await studios.load(db, number)
        alive = await queries.alive_for(db, studio, person, now)
        ahead = [booking for booking in alive if booking.requested_at and _lies_ahead(booking, now)]
        upcoming += [(studio, booking) for booking in ahead]
        unsettled = await queries.bookings_where(db, studio, now, bookings.c.person == person, erasure.MONEY_IS_OPEN)
        if unsettled or any(booking.receipts for booking in ahead):
            money_in.append(studio)
        if (client := await directory.client_of(db, studio, person)) and client.banned:
            banned_in.append(studio)
    asked_for = bookings.c.person == person, bookings.c.requested_at.is_not(None)
    newest = (await db.execute(select(func.max(bookings.c.id)).where(*asked_for))).scalar()
    upcoming.sort(key=lambda each: queries.by_start(each[1]))
    return ErasurePreview(upcoming, banned_in, await studios.employing(db, person), money_in, newest or 0)


async def forget(db: Database, person: int, now: datetime) -> None:
    """One transaction for each studio. Cut short by a crash, it is simply run again, and keeps no key of its own."""
    for number in await _studios_knowing(db, person):
        await _leave(Call(db, number, now, Actor(person)), person)
    async with db.writing() as connection:
        await erasure.erase_person(connection, person)


async def client_preview(db: Source, studio: Studio, client: Client, now: datetime) -> ErasurePreview:
    """What `erase_client` would cancel and leave."""
    theirs = bookings.c.client == client.id, bookings.c.requested_at.is_not(None)
    found = await queries.bookings_where(db, studio, now, *theirs)
    ahead = [booking for booking in found if booking.status in ACTIVE and _lies_ahead(booking, now)]
    unsettled = await queries.bookings_where(db, studio, now, *theirs, erasure.MONEY_IS_OPEN)
    return ErasurePreview(
        upcoming=[(studio, booking) for booking in ahead],
        banned_in=[studio] if client.banned else [],
        staff_in=[],
        money_in=[studio] if unsettled or any(booking.receipts for booking in ahead) else [],
        newest=max((booking.id for booking in found), default=0),
    )


@action
async def erase_client(tx: Transaction, client_id: int, newest: int) -> bool:
    """For someone who has asked the desk, in this studio only. False if they have booked since `newest`."""
    require(tx.studio, tx.by, Right.DECIDE)
    client = await directory.client(tx, tx.studio, client_id)
    if (await client_preview(tx, tx.studio, client, tx.now)).newest > newest:
        return False
    if is_erased(client):
        return True
    await _call_off(tx, client, Step.DISCARD, Step.CANCEL)
    await erasure.erase_client(tx, client)
    if client.person and not await _is_known_elsewhere(tx, client.person):
        await erasure.erase_person(tx, client.person)
    return True


@action
async def _leave(tx: Transaction, person: int) -> None:
    """Notices are written when they are sent, so those that tell staff of this already lack the name."""
    if client := await directory.client_of(tx, tx.studio, person):
        await _call_off(tx, client, Step.RELEASE, Step.WITHDRAW)
    await erasure.erase_in_studio(tx, person)


async def _call_off(tx: Transaction, client: Client, release: Step, cancel: Step) -> None:
    for entry in await waitlist.waiting(tx, tx.studio, tx.now, client.person) if client.person else ():
        await offers.end_entry(tx, entry)
    alive = bookings.c.client == client.id, bookings.c.status.in_(ACTIVE)
    for booking in await queries.bookings_where(tx, tx.studio, tx.now, *alive):
        if booking.status is Status.HELD:
            await tx.take(release, booking, reason=Reason.CLIENT_ASKED)
        elif _lies_ahead(booking, tx.now):  # however late: staff would have nobody to talk it over with
            await tx.take(cancel, booking, reason=Reason.CLIENT_ASKED)
    if (deal := await deals.open_for(tx, client.id)) and deal.stage in RESERVING:
        await deals.set_stage(tx, deal, Stage.CANCELLED)
        await tx.log("deal.cancelled", None, deal=deal.id, client=client.id, stage=Stage.CANCELLED)


async def _is_known_elsewhere(tx: Transaction, person: int) -> bool:
    """One studio's desk must not touch what someone does in another, or a studio that they are setting up."""
    known = await people.find(tx, person)
    places = {*await _studios_knowing(tx, person), known.studio if known else None}
    return bool(places - {None, tx.studio.number}) or await new_studio.answers_of(tx, person) is not None


def _lies_ahead(booking: Booking, now: datetime) -> bool:
    return not booking.has_begun(now) or booking.status is not Status.CONFIRMED or bool(booking.rescue)


async def _studios_knowing(db: Source, person: int) -> list[int]:
    traces = (clients.c.person, bookings.c.person, events.c.actor, outbox.c.chat, cards.c.chat, rescues.c.chat)
    columns = (*traces, tables.deals.c.agent)
    query = union(*(select(column.table.c.studio).where(column == person) for column in columns))
    return sorted((await db.execute(query)).scalars())
