"""What the desk keeps about clients, and does with a booking besides deciding on it."""

from core.access import Right, require
from core.bookings.figures import can_hide
from core.bookings.model import Booking, Status
from core.errors import Refusal, RefusalCode
from core.notices import Topic, reminders, to_client, to_staff
from core.studio.invites import Invite, Purpose, can_attach
from storage.actions.action import action
from storage.bookings import queries
from storage.clients import client_rows, directory
from storage.studio import invites
from storage.transaction import Transaction


@action
async def set_note(tx: Transaction, client_id: int, note: str) -> None:
    require(tx.studio, tx.by, Right.DECIDE)
    await client_rows.change(tx, await directory.client(tx, tx.studio, client_id), note=note)
    await tx.log("client.noted", None, client=client_id)


@action
async def set_banned(tx: Transaction, client_id: int, *, banned: bool) -> None:
    """Their bookings stand: staff cancel those themselves, with a reason."""
    require(tx.studio, tx.by, Right.DECIDE)
    client = await directory.client(tx, tx.studio, client_id)
    if client.banned != banned:
        await client_rows.change(tx, client, banned=banned)
        await tx.log("client.banned" if banned else "client.unbanned", None, client=client_id)
        tx.freed = True  # they may be on the waitlist


@action
async def set_hidden(tx: Transaction, booking_id: int, *, hidden: bool) -> Booking:
    """Hiding frees its time for good, so that the booking that was meant can be entered."""
    require(tx.studio, tx.by, Right.DECIDE)
    booking = await tx.booking(booking_id)
    if not booking.requested_at:
        raise Refusal(RefusalCode.NOT_FOUND)
    if not can_hide(booking):
        raise Refusal(RefusalCode.WRONG_STATUS, status=booking.status.value)
    if booking.hidden != hidden:
        booking = await tx.amend(booking, hidden=hidden, released=booking.released or not booking.gave_back)
        await tx.log("booking.hidden" if hidden else "booking.unhidden", booking)
    return booking


@action
async def invite_client(tx: Transaction, booking_id: int) -> str | None:
    """The code of a link for the booking's client. None if there is nothing to attach any more."""
    booking = await tx.booking(booking_id)
    require(tx.studio, tx.by, Right.ENTER, booking)
    return await invites.issue(tx, Purpose.BOOKING, booking=booking.id) if can_attach(booking, tx.now) else None


@action
async def attach(tx: Transaction, invite: Invite, nameless: str) -> Booking | None:
    """Give a booking to whoever opens its link: that one only, whatever else was entered under the same phone.

    `nameless` is what stands for the name of a booking that was entered without one.
    """
    booking = await queries.successor(tx, tx.studio, await tx.booking(invite.data["booking"]), tx.now)
    if tx.by.id is None or booking.person == tx.by.id:
        return booking
    if not can_attach(booking, tx.now) or not await invites.spend(tx, invite, tx.by.id):
        return None
    client = await client_rows.welcome(tx)
    client = await client_rows.change(tx, client, phone=client.phone or booking.phone)
    name = client.name if booking.name == nameless else booking.name
    booking = await client_rows.reassign(tx, booking, client, name=name, phone=booking.phone or client.phone)
    await tx.log("booking.attached", booking)
    await tx.notify(to_client(Topic.STATUS, booking, status=Status.CONFIRMED) + reminders(tx.studio, booking, tx.now))
    await tx.notify(to_staff(Topic.CARD, tx.studio, booking))
    return booking
