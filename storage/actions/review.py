"""What staff decide about a booking."""

from core.bookings import lifecycle
from core.bookings.lifecycle import Step
from core.bookings.model import Booking, Reason
from core.errors import Refusal, RefusalCode
from storage.actions.action import action
from storage.bookings import approval
from storage.transaction import Transaction


@action
async def approve(tx: Transaction, booking_id: int) -> Booking:
    return await approval.approve(tx, await tx.booking(booking_id))


@action
async def reject(tx: Transaction, booking_id: int, reason: Reason | None, text: str = "") -> Booking:
    return await tx.take(Step.REJECT, await tx.booking(booking_id), reason=reason, reason_text=text)


@action
async def cancel(tx: Transaction, booking_id: int, reason: Reason | None, text: str = "") -> Booking:
    return await tx.take(Step.CANCEL, await tx.booking(booking_id), reason=reason, reason_text=text)


@action
async def keep(tx: Transaction, booking_id: int) -> Booking:
    """Turn down a client's late request to cancel."""
    booking = await tx.booking(booking_id)
    lifecycle.check(Step.KEEP, tx.studio, booking, tx.by)
    if not booking.cancel_asked:
        raise Refusal(RefusalCode.WRONG_STATUS, status=booking.status.value)
    return await tx.take(Step.KEEP, booking, cancel_asked=False)


@action
async def mark(tx: Transaction, booking_id: int, *, came: bool) -> Booking:
    """Say whether the client came, or correct that."""
    booking, step = await tx.booking(booking_id), Step.COMPLETE if came else Step.NO_SHOW
    lifecycle.check(step, tx.studio, booking, tx.by)
    if not booking.has_begun(tx.now):
        raise Refusal(RefusalCode.NOT_BEGUN)
    return await tx.take(step, booking)
