"""Joining, narrowing and leaving the waitlist, and staff choosing from it."""

from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date, datetime, timedelta

from sqlalchemy import insert

from core.access import SYSTEM, Right, require
from core.bookings.limits import check_room
from core.bookings.model import Booking, Origin, Reason, Status
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.freed import Opening
from core.schedule.waitlist import MOST_ENTRIES, Part, WaitlistEntry, keeps_waitlist, lapses_at, only_session
from core.times.spans import whole_day
from core.wishes.wish import Wish
from storage.actions.action import Call, action
from storage.bookings import queries
from storage.chat import people
from storage.clients import client_rows
from storage.db.tables import entries
from storage.schedule import fits, offers, rescues, waitlist
from storage.schedule.review import MOST_TRIES
from storage.studio import studios
from storage.transaction import Transaction


@action(Right.VISIT, key="waitlist.join")
async def join(
    tx: Transaction,
    service: str,
    day: date | None,
    specialist: str | None = None,
    session: datetime | None = None,
    program: str | None = None,
    wish: Wish | None = None,
    length: timedelta | None = None,
) -> int:
    """Join the waitlist, and return the entry's id. Joining again for the same thing keeps the first place."""
    if not keeps_waitlist(tx.studio, tx.studio.service(service).lasting(length)):
        raise Refusal(RefusalCode.NO_WAITLIST)
    client = await client_rows.welcome(tx)
    own_zone = (
        (await people.zones(tx, [tx.account.id])).get(tx.account.id) if tx.studio.service(service).online else None
    )
    zone, timezone = own_zone or tx.studio.zone, own_zone.key if own_zone else None
    if day and not session:
        session = only_session(tx.studio, service, whole_day(day, zone))
    check_room(
        tx.studio, service, await queries.alive_for(tx, tx.studio, tx.account.id, tx.now)
    )  # or no offer could come
    mine = await waitlist.waiting(tx, tx.studio, tx.now, client.person)
    wanted = service, day, session, wish, length, timezone
    if same := next((e for e in mine if (e.service, e.day, e.session, e.wish, e.length, e.timezone) == wanted), None):
        await offers.save_entry(tx, replace(same, created_at=tx.now, missed=0))
        tx.freed.people.add(same.person)
        return same.id
    if len(mine) >= MOST_ENTRIES:
        raise Refusal(RefusalCode.TOO_MANY_WAITS, limit=MOST_ENTRIES)
    entry = WaitlistEntry(
        studio=client.studio,
        client=client.id,
        person=client.person or 0,
        service=service,
        day=day,
        session=session,
        wish=wish,
        length=length,
        timezone=timezone,
        specialist=_known(tx, specialist),
        program=program if program in tx.studio.programs else None,
        created_at=tx.now,
        ends_at=lapses_at(zone, wish.last_day if wish else day, session, tx.now),
    )
    if entry.ends_at <= tx.now:
        raise Refusal(RefusalCode.NOT_OFFERED)
    row = {name: value for name, value in asdict(entry).items() if name != "id"}
    entry_id: int = (await tx.execute(insert(entries).returning(entries.c.id), row)).scalar_one()
    await tx.log("waitlist.joined", None, entry=entry_id, client=client.id, service=service)
    tx.freed.people.add(entry.person)  # a time may have come free since the screen was drawn
    return entry_id


@action(Right.VISIT, key="waitlist.narrow")
async def narrow(tx: Transaction, entry_id: int, part: Part, specialist: str | None) -> None:
    await offers.save_entry(tx, replace(await _own(tx, entry_id), part=part, specialist=_known(tx, specialist)))
    tx.freed.people.add(tx.account.id)  # the wish may have got wider


@action(Right.VISIT, key="waitlist.leave")
async def leave(tx: Transaction, entry_id: int) -> None:
    entry = await _own(tx, entry_id)
    await offers.end_entry(tx, entry)
    await tx.log("waitlist.left", None, entry=entry.id, client=entry.client, service=entry.service)


async def offer(call: Call, entry_id: int) -> Booking:
    """Staff choose who gets the earliest time that suits them. The horizon is searched before the lock is taken."""
    check_bounds(call.studio, entry_id)
    for _ in range(MOST_TRIES):
        studio = await studios.load(call.db, call.studio)
        require(studio, call.by, Right.DECIDE)
        matcher = await fits.anywhere(call.db, studio, call.now, entries.c.id == entry_id)
        openings = [fit.opening async for fit in matcher.fits()]
        with suppress(_Taken):
            return await _offer(call, entry_id, openings)
    raise Refusal(RefusalCode.NOTHING_FITS)


class _Taken(Exception):
    """The time that a search found has gone since."""


@action(Right.DECIDE, key="waitlist.offer")
async def _offer(tx: Transaction, entry_id: int, openings: list[Opening]) -> Booking:
    entry = await waitlist.entry(tx, tx.studio, entry_id, tx.now)
    if not openings:
        raise Refusal(RefusalCode.NOTHING_FITS)
    matcher = await fits.within(tx, tx.studio, tx.now, openings, entries.c.id == entry.id)
    for fit in [fit async for fit in matcher.fits()]:
        return await offers.make(tx, matcher, fit, tx.signer)
    raise _Taken


@action(Right.OPERATE, key=None)
async def pass_on(tx: Transaction, booking_id: int) -> None:
    """An offer could not be delivered, so the next person need not wait for its deadline."""
    held = await tx.booking(booking_id)
    if held.status is Status.HELD and held.origin in (Origin.WAITLIST, Origin.PROPOSAL):
        await tx.take(Step.DISCARD, held, SYSTEM, reason=Reason.UNREACHABLE)
    old = await tx.booking(held.replaces) if held.replaces and held.status is Status.HELD else held
    if old.rescue:  # the time stays held, for staff to offer by phone
        await rescues.redraw(tx, old.rescue)


@action(Right.OPERATE, key=None)
async def review(tx: Transaction) -> None:
    """Serve the list although nothing was freed: the horizon moves on, and people unblock the bot."""
    tx.freed.anything = True


async def _own(tx: Transaction, entry_id: int) -> WaitlistEntry:
    return await waitlist.entry(tx, tx.studio, entry_id, tx.now, tx.account.id)


def _known(tx: Transaction, specialist: str | None) -> str | None:
    """A specialist who has left counts as any."""
    return specialist if specialist in tx.studio.resources else None
