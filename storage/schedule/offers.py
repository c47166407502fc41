"""Serves the waitlist, in the transaction that frees a time, so that no passer-by gets there first."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import aclosing
from dataclasses import asdict, replace

from sqlalchemy import update

from core.access import SYSTEM
from core.bookings.lifecycle import Change
from core.bookings.model import Booking, Origin, Reason, Status
from core.bookings.steps import Step
from core.notices import Notice, Topic, to_client, to_staff
from core.schedule.freed import Opening
from core.schedule.waitlist import MOST_MISSED, WaitlistEntry, is_automatic, is_met, is_spent
from storage.bookings import holds, queries
from storage.clients import directory
from storage.db.tables import bookings, entries
from storage.schedule import fits, waitlist
from storage.schedule.fits import Fit, Matcher, TooMuch
from storage.transaction import Transaction

MOST_OPENINGS, MOST_CLAIMS, MOST_OFFERS = 20, 5000, 10
"""How much one transaction takes on, since other writers wait for it. A review after its commit does the rest."""


async def serve(tx: Transaction, openings: Collection[Opening]) -> None:
    """Offer what has come free to the longest-waiting people whom it suits."""
    if not openings or not tx.studio.alert_chats:
        return
    if len(openings) > MOST_OPENINGS:
        tx.to_review.anything = True
        return
    try:
        matcher = await fits.within(tx, tx.studio, tx.now, openings, most_claims=MOST_CLAIMS)
        _, for_staff = await _make_all(tx, matcher)
    except TooMuch:
        tx.to_review.anything = True
        return
    news = []
    for fit in for_staff:
        told = fit.entry.flagged_for
        if told is None or fit.start < told:
            news.append(fit)
        elif told < fit.start:  # which is news only if that earlier time has gone
            tx.to_review.people.add(fit.entry.person)
    if await flag(tx, news):
        await tell_staff(tx)


async def serve_up_to(tx: Transaction, entry: WaitlistEntry, opening: Opening) -> list[Booking]:
    """Offer a time that a review has found for an entry, unless those before it want it. Returns the offers made."""
    made, _ = await _make_all(tx, await fits.within(tx, tx.studio, tx.now, [opening], entries.c.id <= entry.id))
    return made


async def flag(tx: Transaction, news: Iterable[Fit]) -> bool:
    """Record the times that staff are told of. Returns whether any is new to them."""
    by_start = defaultdict(list)
    for fit in news:
        by_start[fit.start].append(fit.entry.id)
    changed = 0
    for start, ids in by_start.items():
        untold = entries.c.id.in_(ids), entries.c.flagged_for.is_distinct_from(start)
        changed += (await tx.execute(update(entries).where(*untold).values(flagged_for=start))).rowcount
    return changed > 0


async def tell_staff(tx: Transaction) -> None:
    await tx.notify(to_staff(Topic.SOMEONE_FITS, tx.studio))


async def _make_all(tx: Transaction, matcher: Matcher) -> tuple[list[Booking], list[Fit]]:
    """Make the offers that go out by themselves. Returns them, and the fits that staff are to choose from."""
    made: list[Booking] = []
    for_staff: list[Fit] = []
    async with aclosing(matcher.fits()) as found:
        async for fit in found:
            if not is_automatic(fit.search):
                for_staff.append(fit)
            elif len(made) < MOST_OFFERS:
                made.append(await make(tx, matcher, fit))
            else:
                tx.to_review.anything = True
                break
    return made, for_staff


async def make(tx: Transaction, matcher: Matcher, fit: Fit, chosen_by: int | None = None) -> Booking:
    """Hold a time that was found in this transaction, and tell its person."""
    client = await directory.client(tx, tx.studio, fit.entry.client)
    free = await matcher.availability(fit)
    team = free.team_for(fit.start)
    offer = await holds.hold_team(
        tx, free, team, fit.start, client, origin=Origin.WAITLIST, entry=fit.entry.id, decided_by=chosen_by
    )
    matcher.note(offer)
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


async def call_off(tx: Transaction, entry: WaitlistEntry, service_name: str) -> None:
    """End an entry for what the studio no longer offers, and tell its person."""
    await end_entry(tx, entry)
    await tx.notify([Notice(Topic.WAIT_ENDED, entry.person, data={"client": entry.client, "service": service_name})])


async def follow(tx: Transaction, change: Change) -> None:
    """An entry ends when its person books what it waits for, or leaves two offers unanswered.

    One for a class session has no other time to wait for, so it ends with the first offer that is passed up.
    One for written times ends when all of them are.
    """
    booking = change.after
    booked = change.event == "booking.created" and not booking.replaces
    missed = booking.entry and change.event == "hold.expired"
    declined = booking.entry and change.event == "hold.released" and booking.reason is Reason.CLIENT_ASKED
    if not booking.person or not (booked or missed or declined):
        return
    if booked and booking.entry:  # with this offer closed, they may have the next
        tx.freed.people.add(booking.person)
    for entry in await waitlist.waiting(tx, tx.studio, tx.now, booking.person):
        if booked and is_met(tx.studio, entry, booking):
            await end_entry(tx, entry)
        elif not booked and entry.id == booking.entry:
            count = entry.missed + bool(missed)
            last = entry.session or count >= MOST_MISSED or await _is_spent(tx, entry)
            await save_entry(tx, replace(entry, missed=count, ends_at=tx.now if last else entry.ends_at))


async def _is_spent(tx: Transaction, entry: WaitlistEntry) -> bool:
    if not entry.wish:
        return False
    its = bookings.c.client == entry.client, bookings.c.entry == entry.id
    return is_spent(tx.studio, entry, await queries.bookings_where(tx, tx.studio, tx.now, *its), tx.now)
