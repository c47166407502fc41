"""What a client does with a booking that they have asked for."""

from core.bookings import lifecycle
from core.bookings.lifecycle import Step
from core.bookings.model import ACTIVE, Booking, Reason
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_staff
from storage.actions.action import action
from storage.transaction import Transaction


@action
async def cancel(tx: Transaction, booking_id: int) -> Booking:
    """Cancel one's own booking or, too close to its start, ask staff to."""
    booking = await tx.own(booking_id)
    lifecycle.check(Step.WITHDRAW, tx.studio, booking, tx.by)
    if not booking.rescue:  # or else the studio cannot serve it anyway
        if booking.has_begun(tx.now):
            raise Refusal(RefusalCode.BEGUN)
        if lifecycle.is_late(booking, tx.now):
            return booking if booking.cancel_asked else await tx.take(Step.ASK_CANCEL, booking, cancel_asked=True)
    return await tx.take(Step.WITHDRAW, booking, reason=Reason.CLIENT_ASKED)


@action
async def say_coming(tx: Transaction, booking_id: int) -> Booking:
    booking = await tx.own(booking_id)
    return booking if booking.coming else await tx.take(Step.COMING, booking, coming=True, cancel_asked=False)


@action
async def answer(tx: Transaction, booking_id: int, question: str, text: str) -> Booking:
    """Answer one of the service's questions, before or after the request is sent."""
    booking = await tx.own(booking_id)
    if booking.requested_at and booking.status not in ACTIVE:
        raise Refusal(RefusalCode.WRONG_STATUS, status=booking.status.value)
    booking = await tx.amend(booking, answers=tuple((dict(booking.answers) | {question: text}).items())[-3:])
    await tx.notify(to_staff(Topic.CARD, tx.studio, booking) if booking.requested_at else [])
    return booking
