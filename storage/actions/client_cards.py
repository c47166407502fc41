"""What the desk keeps about clients, and does with a booking besides deciding on it."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import delete, select, update

from core.access import SYSTEM, Account, Right, may_know, require
from core.bookings import lifecycle
from core.bookings.model import Booking, Client, Status
from core.bookings.options import Option
from core.clients.briefing import NOTES_LIMIT
from core.clients.erasure import has_left, is_erased
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_client, to_staff
from core.parsing.texts import Text
from core.studio.invites import Purpose
from storage.actions.action import action
from storage.bookings import queries, series
from storage.clients import acts, client_rows, directory, merging
from storage.db.tables import bookings, clients, outbox
from storage.money import credits
from storage.studio import invites
from storage.transaction import Transaction

_FROM_CLIENT = (Topic.QUESTION, Topic.QUESTION_FILES, Topic.CLIENT_CANCELLED, Topic.RUNNING_LATE)


@action(Right.DECIDE, key="client_cards.set_note")
async def set_note(tx: Transaction, client_id: int, note: Text | None) -> None:
    client = await directory.client(tx, tx.studio, client_id)
    if note and has_left(client):
        raise Refusal(RefusalCode.ERASED)
    await client_rows.save(tx, replace(client, note=note or ""))
    await tx.log("client.noted", None, client=client.id)


@action(Right.SEE, key="client_cards.add_note")
async def add_note(tx: Transaction, booking_id: int, text: Text) -> None:
    """Add a dated line to the note about a visit's client. Only the desk can change what is there."""
    booking = await tx.allowed(Option.ADD_NOTE, booking_id)
    client = await directory.client(tx, tx.studio, booking.client)
    about = f" ({booking.name})" if booking.for_other else ""
    note = f"{client.note}\n{tx.studio.day_of(tx.now)}{about}: {text}".strip()
    if len(note) > NOTES_LIMIT:
        raise Refusal(RefusalCode.NOTE_FULL)
    await client_rows.save(tx, replace(client, note=note))
    await tx.log("client.noted", None, client=client.id)


@action(Right.DECIDE, key="client_cards.set_banned")
async def set_banned(tx: Transaction, client_id: int, *, banned: bool) -> None:
    """Block a client's account, or unblock it. Their bookings stand: staff cancel those themselves, with a reason."""
    client = await directory.client(tx, tx.studio, client_id)
    if client.banned == banned:
        return
    records = await acts.same_account(tx, client) | {client.id}
    await tx.execute(update(clients).where(clients.c.id.in_(records)).values(banned=banned))
    await tx.log("client.banned" if banned else "client.unbanned", None, client=client.id)
    if client.person:
        tx.freed.people.add(client.person)  # they may be on the waitlist
    if banned:
        await _drop_queued(tx, records)


async def _drop_queued(tx: Transaction, records: Collection[int]) -> None:
    """What a blocked client has sent and staff have yet to get. Cards still go, as bookings stand."""
    queued = select(outbox.c.id, outbox.c.data, bookings.c.client).outerjoin(
        bookings, bookings.c.id == outbox.c.booking
    )
    rows = await tx.execute(queued.where(outbox.c.studio == tx.studio.number, outbox.c.topic.in_(_FROM_CLIENT)))
    theirs = [row.id for row in rows if row.data.get("client", row.client) in records]
    await tx.execute(delete(outbox).where(outbox.c.id.in_(theirs)))


@action(Right.DECIDE, key="client_cards.merge")
async def merge(tx: Transaction, client_id: int, other_id: int) -> int:
    """Make two records one. Returns its id."""
    one, other = [await directory.client(tx, tx.studio, each) for each in (client_id, other_id)]
    if one.id != other.id:  # or this is a second tap
        one = await client_rows.vouch_for(tx, await merging.merge(tx, one, other))
    return one.id


@action(Right.DECIDE, key="client_cards.set_hidden")
async def set_hidden(tx: Transaction, booking_id: int, *, hidden: bool) -> Booking:
    """Hide a booking made by mistake. That frees its time and credits for good, for the one that was meant."""
    booking = await tx.allowed(Option.HIDE, booking_id)
    if booking.hidden != hidden:
        released = booking.released or not booking.gave_back
        booking = await credits.give_back(tx, booking)
        booking = await tx.amend(booking, replace(booking, hidden=hidden, released=released))
        await tx.log("booking.hidden" if hidden else "booking.unhidden", booking)
        if booking.series:
            await series.redraw(tx, booking)
    return booking


@action(Right.ENTER, key=None)
async def invite_client(tx: Transaction, booking_id: int) -> str | None:
    """The code of a link for the booking's client. None if there is nothing to attach any more."""
    booking = await tx.booking(booking_id)
    require(tx.studio, tx.by, Right.ENTER, booking)
    return await invites.issue(tx, Purpose.BOOKING, booking=booking.id) if _is_linkable(tx, booking) else None


@action(Right.VISIT, key="client_cards.attach")
async def attach(tx: Transaction, code: str, nameless: str) -> Booking | None:
    """Give a booking, with the rest of its client's record, to whoever opens its link.

    `nameless` is what stands for the name of a booking that was entered without one.
    """
    if not (invite := await invites.opened(tx, code, Purpose.BOOKING)):
        return None
    booking = await queries.successor(tx, tx.studio, await tx.booking(invite.data["booking"]), tx.now)
    if booking.person == tx.account.id:
        return booking
    if not _is_linkable(tx, booking) or not await invites.spend(tx, invite, tx.account.id):
        return None
    client, entered = await client_rows.welcome(tx), await directory.client(tx, tx.studio, booking.client)
    if booking.name == nameless or is_erased(entered) or not await _knows_all(tx, invite.data.get("by"), entered):
        name = client.name if booking.name == nameless or is_erased(entered) else booking.name
        client = await client_rows.save(tx, replace(client, phone=client.phone or booking.phone))
        booking = await client_rows.reassign(tx, booking, client, name, booking.phone or client.phone)
        await tx.plan_reminders([booking])
    else:
        await merging.merge(tx, client, entered)
        booking = await tx.booking(booking.id)
    await tx.log("booking.attached", booking)
    await tx.notify(to_client(Topic.STATUS, booking, status=Status.CONFIRMED))
    await tx.notify(to_staff(Topic.CARD, tx.studio, booking))
    return booking


async def _knows_all(tx: Transaction, maker: int | None, client: Client) -> bool:
    """Whether a link's maker sees all of a record. Her link opens no more than she could see herself."""
    visits = await directory.bookings_of(tx, tx.studio, client, tx.now)
    return not maker or all(may_know(tx.studio, Account(maker), visit) for visit in visits)


def _is_linkable(tx: Transaction, booking: Booking) -> bool:
    return Option.LINK_CLIENT in lifecycle.options(tx.studio, booking, SYSTEM, tx.now)
