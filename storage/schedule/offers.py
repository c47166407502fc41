"""Serves the waitlist, in the transaction that frees a time, so that no passer-by gets there first."""

from dataclasses import asdict, replace

from sqlalchemy import update

from core.access import SYSTEM
from core.bookings.lifecycle import Change
from core.bookings.model import Booking, Origin, Reason, Status
from core.bookings.steps import Step
from core.notices import Topic, to_client, to_staff
from core.schedule.waitlist import MOST_MISSED, WaitlistEntry, is_met
from storage.bookings import holds, queries
from storage.clients import directory
from storage.db.tables import entries
from storage.schedule import waitlist
from storage.schedule.waitlist import Fit
from storage.transaction import Transaction


async def serve(tx: Transaction) -> None:
    news_for_staff = False
    queue = await waitlist.waiting(tx, tx.studio, tx.now) if tx.studio.alert_chats else []
    async for fit in waitlist.fits(tx, tx.studio, queue, tx.now):
        if tx.studio.rules_of(fit.free.search.service).waitlist == "auto":
            await make(tx, fit)
        elif fit.entry.flagged_for != fit.start:
            await save_entry(tx, replace(fit.entry, flagged_for=fit.start))
            news_for_staff = True
    if news_for_staff:
        await tx.notify(to_staff(Topic.SOMEONE_FITS, tx.studio))


async def make(tx: Transaction, fit: Fit, chosen_by: int | None = None) -> Booking:
    client = await directory.client(tx, tx.studio, fit.entry.client)
    team = fit.free.team_for(fit.start)
    offer = await holds.hold_team(
        tx, fit.free, team, fit.start, client, origin=Origin.WAITLIST, entry=fit.entry.id, decided_by=chosen_by
    )
    await tx.notify(to_client(Topic.STATUS, offer, status=offer.status))
    return offer


async def save_entry(tx: Transaction, entry: WaitlistEntry) -> None:
    await tx.execute(update(entries).where(entries.c.id == entry.id).values(asdict(entry)))


async def end_entry(tx: Transaction, entry: WaitlistEntry) -> None:
    """Take an entry off the list, and pass on any offer that it has open."""
    await save_entry(tx, replace(entry, ends_at=tx.now))
    for offer in await queries.alive_for(tx, tx.studio, entry.person, tx.now):
        if offer.entry == entry.id and offer.status is Status.HELD:
            await tx.take(Step.DISCARD, offer, SYSTEM, reason=Reason.SUPERSEDED)


async def follow(tx: Transaction, change: Change) -> None:
    """An entry ends when its person books what it waits for, or leaves two offers unanswered.

    One for a class session has no other time to wait for, so it ends with the first offer that is passed up.
    """
    booking = change.after
    booked = change.event == "booking.created" and not booking.replaces
    missed = booking.entry and change.event == "hold.expired"
    declined = booking.entry and change.event == "hold.released" and booking.reason is Reason.CLIENT_ASKED
    if not booking.person or not (booked or missed or declined):
        return
    for entry in await waitlist.waiting(tx, tx.studio, tx.now, booking.person):
        if booked and is_met(tx.studio, entry, booking):
            await end_entry(tx, entry)
        elif not booked and entry.id == booking.entry:
            count = entry.missed + bool(missed)
            last = entry.session or count >= MOST_MISSED
            await save_entry(tx, replace(entry, missed=count, ends_at=tx.now if last else entry.ends_at))
