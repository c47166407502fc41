"""What staff decide about a booking."""

from core.access import Right
from core.bookings import stamps
from core.bookings.model import Booking, Reason, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.parsing.texts import Text
from core.schedule.rescue import is_displaced
from storage.actions.action import action
from storage.bookings import approval, series
from storage.transaction import Transaction

_RESERVED = (Reason.MOVED, Reason.SUPERSEDED)
"""Reasons that say what became of a booking, and that nobody can choose."""


@action(Right.DECIDE, key="review.approve")
async def approve(tx: Transaction, booking_id: int, *, anyway: bool = False) -> Booking:
    """Approve a request. One in closed time takes `anyway`, unless it lacks a room or its client was told to move."""
    booking = await tx.allowed(Option.APPROVE, booking_id)
    is_closed = is_displaced(tx.studio, booking) or booking.has_begun(tx.now)
    is_out_of_reach = booking.rescue or booking.slot in tx.studio.cramped
    if booking.status is Status.PENDING and is_closed and (is_out_of_reach or not anyway):
        raise Refusal(RefusalCode.CLOSED_THEN)
    return await approval.approve(tx, booking)


@action(Right.DECIDE, key="review.reject")
async def reject(tx: Transaction, booking_id: int, reason: Reason | None, text: Text | None = None) -> Booking:
    return await _end(tx, Step.REJECT, await tx.allowed(Option.REJECT, booking_id), reason, text)


@action(Right.CANCEL, key="review.cancel")
async def cancel(
    tx: Transaction,
    booking_id: int,
    reason: Reason | None,
    text: Text | None = None,
    *,
    seen: int | None = None,
    following: bool = False,
) -> Booking:
    """With `following`, also the later visits of its series."""
    booking = await tx.allowed(Option.CANCEL, booking_id)
    stamps.check(seen, stamps.of_cancellation(booking))
    booking = await _end(tx, Step.CANCEL, booking, reason, text)
    for visit in await series.call_off(tx, booking) if following else ():
        await tx.take(Step.CANCEL, visit, reason=reason, reason_text=text or "", leader=booking.id)
    return booking


@action(Right.DECIDE, key="review.keep")
async def keep(tx: Transaction, booking_id: int) -> Booking:
    """Turn down a client's late request to cancel."""
    return await tx.take(Step.KEEP, await tx.allowed(Option.KEEP, booking_id), cancel_asked=False)


@action(Right.MARK, key="review.mark")
async def mark(tx: Transaction, booking_id: int, *, came: bool) -> Booking:
    """Say whether the client came, or correct that."""
    option, step = (Option.MARK_CAME, Step.COMPLETE) if came else (Option.MARK_NO_SHOW, Step.NO_SHOW)
    return await tx.take(step, await tx.allowed(option, booking_id))


async def _end(tx: Transaction, step: Step, booking: Booking, reason: Reason | None, text: Text | None) -> Booking:
    if reason in _RESERVED:
        raise Refusal(RefusalCode.NEEDS_REASON)
    return await tx.take(step, booking, reason=reason, reason_text=text or "")
