"""Blocking time, and looking after the clients who were booked in it."""

from dataclasses import replace

from sqlalchemy import delete, insert

from core.access import SYSTEM, Right, may, may_block, own_resource
from core.bookings import stamps
from core.bookings.model import Booking, Reason, Status
from core.bookings.series import with_leaders
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_client
from core.parsing.weekly_off import WeeklyOff
from core.schedule.rescue import is_stranded
from core.studio.model import TimeOff
from core.times.hours import write_ranges, write_week
from core.times.spans import Span
from storage.actions.action import action
from storage.bookings import queries
from storage.bookings.moves import drop_open_move
from storage.db import tables
from storage.schedule import rescues, stand_ins
from storage.transaction import Transaction

Message = tuple[int, int]
"""The chat and message that show a rescue's tally."""


@action(Right.BLOCK, key="time_off.block")
async def block(
    tx: Transaction,
    resource: str | None,
    span: Span,
    tally_on: Message | None = None,
    *,
    seen: int | None = None,
    weekly: WeeklyOff | None = None,
) -> int | None:
    """Block a resource or the whole studio. With `tally_on`, also rescue whoever is booked then.

    `weekly` takes its hours out of every week from the span's start on.
    """
    _check(tx, resource)
    if resource and resource not in tx.studio.resources:
        raise Refusal(RefusalCode.NOT_FOUND)
    if span.end <= span.start:
        raise Refusal(RefusalCode.ONE_STRETCH)
    off = TimeOff.of(resource, span, weekly)
    off.check_not_over(tx.now)
    if not any(map(off.repeats, tx.studio.time_off)):
        stamps.check(seen, stamps.of_affected(await rescues.in_the_way(tx, tx.studio, off, tx.now)))
        row = {"studio": tx.studio.number, "resource": resource, "weekly": off.weekly, "label": off.label}
        await tx.execute(insert(tables.time_off), row | {"starts_at": off.span.start, "ends_at": off.span.end})
        hours = write_week(weekly.hours, write_ranges) if weekly else None
        end = None if weekly else span.end.isoformat()
        await tx.log("time.blocked", None, resource=resource, start=span.start.isoformat(), end=end, weekly=hours)
        await tx.revise()
    return await _clear(tx, await rescues.in_the_way(tx, tx.studio, off, tx.now), tally_on)


@action(Right.BLOCK, key="time_off.rescue_stranded")
async def rescue_stranded(tx: Transaction, tally_on: Message, *, seen: int | None = None) -> int | None:
    """Rescue whoever shorter hours, or time blocked earlier, have left without a place."""
    theirs = [b for b in await rescues.stranded(tx, tx.studio, tx.now) if may(tx.studio, tx.by, Right.BLOCK, b)]
    if untold := [booking for booking in theirs if not booking.rescue]:
        stamps.check(seen, stamps.of_affected(untold))
    return await _clear(tx, theirs, tally_on)


@action(Right.BLOCK, key="time_off.unblock")
async def unblock(tx: Transaction, off_id: int) -> None:
    """Open blocked time again. Clients who have not moved yet hear that their booking stands.

    A class that was closed for want of a teacher goes to one who is now free.
    """
    off = next((off for off in tx.studio.time_off if off.id == off_id), None)
    _check(tx, off.resource if off else own_resource(tx.studio, tx.by))
    if off is None:
        return
    were_stranded = await rescues.stranded(tx, tx.studio, tx.now, off)
    await tx.execute(delete(tables.time_off).where(tables.time_off.c.id == off.id))
    await tx.revise()
    await tx.log("time.unblocked", None, resource=off.resource, start=off.span.start.isoformat())
    await stand_ins.find_for(tx, await rescues.still_closed(tx, off.span))
    await rescues.reinstate(tx)
    for booking in were_stranded:
        if booking.requested_at and not is_stranded(tx.studio, booking):
            await tx.redraw_card(booking)


def _check(tx: Transaction, resource: str | None) -> None:
    if not may_block(tx.studio, tx.by, resource):
        raise Refusal(RefusalCode.NOT_ALLOWED)


async def _clear(tx: Transaction, stranded: list[Booking], tally_on: Message | None) -> int | None:
    """Holds, offers and moves into the time simply end. Bookings get a rescue, whose id is returned."""
    if tally_on:
        stranded = await stand_ins.find_for(tx, stranded)
        await rescues.reinstate(tx)
    affected, to_rescue = [], {booking.id for booking in stranded} if tally_on else set()
    for booking in stranded:
        if booking.asks_move and booking.replaces in to_rescue:  # unless forced, it would say that the old time stands
            forced = await tx.amend(booking, replace(booking, forced=True))
            await tx.take(Step.REJECT, forced, SYSTEM, reason=Reason.UNAVAILABLE)
        elif booking.status is Status.HELD:
            await tx.take(Step.REVOKE, booking, SYSTEM, reason=Reason.UNAVAILABLE)
        elif booking.asks_move:
            await tx.take(Step.REJECT, booking, SYSTEM, reason=Reason.UNAVAILABLE)
        elif not booking.rescue:
            affected.append(booking)
    if not tally_on:
        for booking in affected:
            await tx.redraw_card(booking)
    if not tally_on or not affected:
        return await rescues.shown_on(tx, *tally_on) if tally_on else None  # a double tap leaves the first one's tally
    row = {"studio": tx.studio.number, "chat": tally_on[0], "message": tally_on[1]}
    rescue: int = (await tx.execute(insert(tables.rescues).returning(tables.rescues.c.id), row)).scalar_one()
    homeless = []
    for booking, leader in with_leaders(affected):
        move = await queries.open_move(tx, tx.studio, booking.id, tx.now)
        asked = move if move and move.asks_move else None  # which is a better answer than any offer
        await drop_open_move(tx, booking, but=asked.id if asked else 0)
        displaced = await tx.take(Step.DISPLACE, booking, SYSTEM, rescue=rescue, leader=leader)
        if asked:
            asked = await tx.amend(asked, replace(asked, forced=True))
            await tx.notify(to_client(Topic.MOVE_NEEDED, asked, status=asked.status))
        else:
            homeless.append(displaced)
    for old in await rescues.offer_times(tx, homeless):
        await tx.notify(to_client(Topic.STATUS, old, status=old.status))
    await rescues.redraw(tx, rescue)
    return rescue
