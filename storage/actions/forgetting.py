"""A person asks to be forgotten: their plans are called off, and then every studio erases them."""

from datetime import datetime

from core.access import Account, Right, require_account
from core.bookings.deals import RESERVING, Stage
from core.bookings.lifecycle import is_late
from core.bookings.model import ACTIVE, Client, Reason, Status
from core.bookings.steps import Step
from core.clients.erasure import is_called_off, is_erased
from storage.actions.action import Call, action
from storage.bookings import deals, queries
from storage.chat import people
from storage.clients import directory, erasure
from storage.db.database import Database
from storage.db.tables import bookings
from storage.money import credits
from storage.schedule import offers, waitlist
from storage.studio import invites
from storage.transaction import Transaction


async def forget(db: Database, account: Account, now: datetime) -> None:
    """Erase an account everywhere, a transaction for each studio. Cut short by a crash, it is simply run again."""
    person = require_account(account).id
    for number in await erasure.studios_knowing(db, person):
        await _leave(Call(db, number, now, account))
    async with db.writing() as connection:
        await erasure.erase_person(connection, person)
    await db.scrub()


@action(Right.DECIDE, key="forgetting.erase_client")
async def erase_client(tx: Transaction, client_id: int, newest: int) -> bool:
    """Erase someone who has asked the desk, in this studio only. False if they have booked since `newest`."""
    client = await directory.client(tx, tx.studio, client_id)
    if await erasure.newest_booking(tx, bookings.c.client == client.id) > newest:
        return False
    if is_erased(client):
        return True
    await _call_off(tx, client, Step.DISCARD, Step.CANCEL)
    await erasure.erase_client(tx, client)
    if client.person and not await _is_known_elsewhere(tx, client.person):
        await erasure.erase_person(tx, client.person)
    return True


@action(Right.VISIT, key=None)
async def _leave(tx: Transaction) -> None:
    """Notices are written when they are sent, so those that tell staff of this already lack the name."""
    person = tx.account.id
    if client := await directory.client_of(tx, tx.studio, person):
        await _call_off(tx, client, Step.RELEASE, Step.WITHDRAW)
    await erasure.erase_in_studio(tx, person)


async def _call_off(tx: Transaction, client: Client, release: Step, cancel: Step) -> None:
    if client.person:
        for entry in await waitlist.waiting(tx, tx.studio, tx.now, client.person):
            await offers.end_entry(tx, entry)
    alive = bookings.c.client == client.id, bookings.c.status.in_(ACTIVE)
    leaders: dict[int | None, int] = {}
    for booking in await queries.bookings_where(tx, tx.studio, tx.now, *alive):
        if booking.status is Status.HELD:
            await tx.take(release, booking, reason=Reason.CLIENT_ASKED)
        elif is_called_off(booking, tx.now):  # however late: staff would have nobody to talk it over with
            # Credits go back now: on a cancelled pass they become a refund, for which the erasure keeps a name.
            bare = booking if is_late(booking, tx.now) else await credits.give_back(tx, booking)
            await tx.take(cancel, bare, reason=Reason.CLIENT_ASKED, leader=leaders.get(booking.series))
            if booking.series:
                leaders.setdefault(booking.series, booking.id)
    if (deal := await deals.open_for(tx, client.id)) and deal.stage in RESERVING:
        await deals.set_stage(tx, deal, Stage.CANCELLED)
        await tx.log("deal.cancelled", None, deal=deal.id, client=client.id, stage=Stage.CANCELLED)


async def _is_known_elsewhere(tx: Transaction, person: int) -> bool:
    """One studio's desk must not touch what someone does in another, or a studio that they are setting up."""
    known = await people.find(tx, person)
    places = {*await erasure.studios_knowing(tx, person), known.studio if known else None}
    return bool(places - {None, tx.studio.number}) or await invites.answers_of(tx, person) is not None


@action(Right.OPERATE, key=None)
async def finish(tx: Transaction, client_id: int) -> None:
    """Erase the name and phone that were kept for a pass, now that it has run out."""
    await erasure.finish(tx, client_id)
