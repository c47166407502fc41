"""What online visits need done: their links sent before the start, and all else kept to their clients' clocks."""

from dataclasses import replace

from core.access import Right
from core.bookings.meetings import link_of, seed_of_link
from core.bookings.stamps import stamp
from core.notices import Notice, Topic, to_staff
from core.schedule.waitlist import lapses_at
from storage.actions.action import action
from storage.bookings import queries
from storage.chat import people
from storage.db import idempotency
from storage.db.idempotency import Key
from storage.schedule import offers, waitlist
from storage.transaction import Transaction

_SENT = "online.link_sent"


@action(Right.OPERATE, key=None)
async def send_link(tx: Transaction, booking_id: int) -> None:
    """Send a link to the visit's specialists or, if none of them is on the staff, to wherever the cards go.

    It goes once, however many seats the session has, and again if the link or the team changes.
    """
    booking = await tx.booking(booking_id)
    what = stamp(seed_of_link(booking), booking.terms.link, *booking.resources)
    once = Key(f"link:{booking.slot}:{booking.starts_at.timestamp()}:{what}")
    if booking.rescue or not link_of(tx.studio, booking) or await idempotency.recall(tx, once, _SENT) is not None:
        return
    await idempotency.record(tx.connection, once, _SENT, {}, tx.now)
    theirs = [
        Notice(Topic.OWN_LINK, each.id, booking.id) for each in tx.studio.staff if each.resource in booking.resources
    ]
    await tx.notify(theirs or to_staff(Topic.OWN_LINK, tx.studio, booking))


@action(Right.VISIT, key=None)
async def follow_zone(tx: Transaction) -> None:
    """The actor has given another time zone. Their cards show their hour, and they wait by their own days."""
    person = tx.account.id
    for booking in await queries.alive_for(tx, tx.studio, person, tx.now):
        if booking.terms.online:
            await tx.redraw_card(booking)
    zone = (await people.zones(tx, [person])).get(person)
    for entry in await waitlist.waiting(tx, tx.studio, tx.now, person):
        if (service := tx.studio.find_service(entry.service)) and service.online:
            last_day = entry.wish.last_day if entry.wish else entry.day
            ends_at = lapses_at(zone or tx.studio.zone, last_day, entry.session, entry.created_at)
            await offers.save_entry(tx, replace(entry, timezone=zone.key if zone else None, ends_at=ends_at))
            tx.freed.people.add(person)
