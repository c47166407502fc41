"""Loads what a change of the catalog bears on, and stores what it does to bookings."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import delete, insert, select, update

from core.access import SYSTEM
from core.bookings.deadlines import warnings
from core.bookings.model import Booking, Reason, Status
from core.bookings.steps import Step
from core.notices import Notice, Topic, reminders, to_client, to_owners
from core.schedule.impact import Effect, Impact, assess, check_units
from core.schedule.refit import Claim
from core.schedule.rescue import is_stranded
from core.schedule.rezone import same_hour
from core.schedule.spared import spares_visits
from core.schedule.waitlist import WaitlistEntry
from core.studio.catalog import Catalog, Kind
from core.studio.model import Studio
from core.times.spans import DAY, FOREVER, Span
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import claims, outbox, slots, time_off
from storage.schedule import offers, rescues, waitlist
from storage.studio import staff_chats, studios
from storage.transaction import Transaction


async def of(db: Source, studio: Studio, catalog: Catalog, now: datetime, *, keep_hour: bool) -> Impact:
    """What this catalog would mean. Refuses one that would put a unit on sale twice."""
    known = studio.archive | studio.resources
    units = tuple(key for key, resource in known.items() if resource.kind is Kind.UNIT)
    taken = [b for b in await queries.in_the_way(db, studio, units, Span(now, FOREVER), now) if b.is_unit]
    check_units(studio, catalog, taken)
    if spares_visits(studio, catalog):  # a full diary is slow to read
        live = [booking for booking in taken if booking.deadline]
    else:
        live = [booking for booking in await queries.alive(db, studio, now) if booking.ends_at > now]
    ahead = []
    if starts := [booking.starts_at for booking in live if not booking.is_unit]:
        since = min(now, *starts) - DAY  # the longest buffer
        query = select(claims).where(
            claims.c.studio == studio.number,
            claims.c.resource.in_(known),
            claims.c.ends_at > since,
            claims.c.ends_at < FOREVER,
        )
        ahead = [Claim(c.slot, c.family, c.resource, Span(c.starts_at, c.ends_at)) for c in await db.execute(query)]
    queue = await waitlist.waiting(db, studio, now) if catalog is not studio else []
    return assess(studio, catalog, live, ahead, queue, now, keep_hour=keep_hour)


async def apply(tx: Transaction, catalog: Catalog, impact: Impact, *, keep_hour: bool) -> None:
    """Store a catalog, with all that it does to bookings."""
    old = tx.studio
    for off in set(impact.studio.time_off) - set(old.time_off):
        row = update(time_off).where(time_off.c.id == off.id)
        await tx.execute(
            row.values(resource=off.resource, service=off.service, starts_at=off.span.start, ends_at=off.span.end)
        )
    for entry in impact.waits_renamed:
        await offers.save_entry(tx, entry)
    if old.timezone != catalog.timezone:
        await _carry_waitlist(tx, catalog, keep_hour=keep_hour)
    await staff_chats.revise(tx, catalog=studios.stored_form(catalog, old, impact.studio.shortfalls))
    for slot in impact.claims:  # all go first, as one may move into what another leaves
        await tx.execute(delete(claims).where(claims.c.slot == slot))
    for claim in (claim for new in impact.claims.values() for claim in new):
        whose = {"studio": old.number, "slot": claim.slot, "family": claim.family, "resource": claim.resource}
        await tx.execute(insert(claims), whose | {"starts_at": claim.span.start, "ends_at": claim.span.end})
    redraws = False
    for touched in impact.touched:
        retimed = Effect.SAME_HOUR in touched.effects or Effect.OTHER_HOUR in touched.effects
        if not retimed and touched.after == touched.before:
            if is_stranded(old, touched.before) != is_stranded(tx.studio, touched.after):
                await tx.amend(touched.before, touched.after)  # so that its card is behind, and is redrawn
                redraws = True
            continue
        booking, redraws = await tx.amend(touched.before, touched.after), True
        if booking.service != touched.before.service:
            await tx.execute(update(slots).where(slots.c.id == booking.slot).values(service=booking.service))
        if booking.starts_at != touched.before.starts_at:
            await _follow_start(tx, touched.before, booking)
        if booking.requested_at:
            await tx.log("booking.adjusted", booking)
        if retimed:
            await tx.notify(to_client(Topic.REZONED, booking, status=booking.status))
    await _plan_reminders(tx, impact.reminded_anew)
    await _tell_of_address(tx, [touched.after for touched in impact.named.get(Effect.NEW_ADDRESS, ())])
    for touched in impact.named.get(Effect.WITHDRAWN, ()):
        await tx.take(Step.REVOKE, await tx.booking(touched.before.id), SYSTEM, reason=Reason.UNAVAILABLE)
    for entry in impact.waits_ended:
        await offers.end_entry(tx, entry)
        await tx.notify(
            [Notice(Topic.WAIT_ENDED, entry.person, data={"client": entry.client, "service": _name(old, entry)})]
        )
    if redraws:
        await staff_chats.redraw_cards(tx)
    await rescues.reinstate(tx)
    if Effect.STRANDED in impact.named:  # staff are about to offer them whatever has opened, ahead of the waitlist
        tx.freed.anything = False


async def relieve(tx: Transaction) -> bool:
    """Give cramped bookings whatever has come free, before anyone else can have it. Returns whether any changed."""
    if not (tx.studio.shortfalls or tx.studio.unfitted):
        return False
    impact = await of(tx, tx.studio, tx.studio, tx.now, keep_hour=False)
    if not (impact.claims or tx.studio.unfitted) and set(impact.studio.shortfalls) == set(tx.studio.shortfalls):
        return False
    if tx.studio.unfitted and impact.studio.shortfalls:
        await tx.notify(to_owners(Topic.STRANDED, tx.studio))
    await apply(tx, tx.studio, impact, keep_hour=False)
    return True


async def _follow_start(tx: Transaction, before: Booking, booking: Booking) -> None:
    """Move what hangs on a booking's start: its slot, and the notices that are planned for it."""
    await tx.execute(update(slots).where(slots.c.id == booking.slot).values(starts_at=booking.starts_at))
    if booking.status is Status.CONFIRMED:
        markable = outbox.c.booking == booking.id, outbox.c.planned, outbox.c.topic == Topic.CARD
        await tx.execute(update(outbox).where(*markable).values(due_at=booking.starts_at))
        await _plan_reminders(tx, [booking])
    elif booking.requested_at and booking.deadline != before.deadline:
        await tx.notify(warnings(tx.studio, before, booking, tx.now))


async def _plan_reminders(tx: Transaction, visits: Sequence[Booking]) -> None:
    """Replace the reminders of confirmed visits."""
    if visits:
        theirs = outbox.c.booking.in_([visit.id for visit in visits])
        await tx.execute(delete(outbox).where(theirs, outbox.c.topic == Topic.REMINDER))
        await tx.notify(notice for visit in visits for notice in reminders(tx.studio, visit, tx.now))


async def _tell_of_address(tx: Transaction, visits: Sequence[Booking]) -> None:
    """Each client hears once, with their next visit. `visits` are by start."""
    next_visits = {visit.person: visit for visit in reversed(visits)}.values()
    await tx.notify(notice for visit in next_visits for notice in to_client(Topic.NEW_ADDRESS, visit))


async def _carry_waitlist(tx: Transaction, new: Catalog, *, keep_hour: bool) -> None:
    """Keep those who wait with their day or their session."""
    for entry in await waitlist.waiting(tx, tx.studio, tx.now):
        service = new.services.get(entry.service)
        if keep_hour or not entry.session or (service and service.starts):
            session = entry.session and same_hour(entry.session, tx.studio, new)
            ends_at = same_hour(entry.ends_at, tx.studio, new)
            await offers.save_entry(tx, replace(entry, session=session, ends_at=ends_at))


def _name(studio: Studio, entry: WaitlistEntry) -> str:
    service = studio.find_service(entry.service)
    return service.name if service else entry.service
