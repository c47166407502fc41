"""What online visits need done: their links sent before the start, and their cards kept to their clients' clocks."""

from core.access import Right
from core.bookings.meetings import link_of
from core.notices import Notice, Topic, to_staff
from storage.actions.action import action
from storage.bookings import queries
from storage.db import idempotency
from storage.db.idempotency import Key
from storage.transaction import Transaction

_SENT = "online.link_sent"


@action(Right.OPERATE, key=None)
async def send_link(tx: Transaction, booking_id: int) -> None:
    """Send a link to the visit's specialists or, if none of them is on the staff, to wherever the cards go.

    It goes once, however many seats the session has.
    """
    booking = await tx.booking(booking_id)
    once = Key(f"link:{booking.slot}:{booking.starts_at.timestamp()}:{booking.terms.link}")
    if booking.rescue or not link_of(tx.studio, booking) or await idempotency.recall(tx, once, _SENT) is not None:
        return
    await idempotency.record(tx.connection, once, _SENT, {}, tx.now)
    theirs = [
        Notice(Topic.OWN_LINK, each.id, booking.id) for each in tx.studio.staff if each.resource in booking.resources
    ]
    await tx.notify(theirs or to_staff(Topic.OWN_LINK, tx.studio, booking))


@action(Right.VISIT, key=None)
async def redraw_cards(tx: Transaction) -> None:
    """The actor has given another time zone, and the cards of their online visits show their hour."""
    for booking in await queries.alive_for(tx, tx.studio, tx.account.id, tx.now):
        if booking.terms.online:
            await tx.redraw_card(booking)
