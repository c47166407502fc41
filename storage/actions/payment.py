"""Contracts, receipts, payments and refunds. No money passes through the bot: people vouch for it."""

from typing import Any

from core.access import Right, may, require
from core.bookings import lifecycle
from core.bookings.documents import BookingDocument, DocumentKind
from core.bookings.lifecycle import Step
from core.bookings.model import UNSERVED, Booking, Refund, Status
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_client, to_staff
from storage.actions.action import action
from storage.bookings import documents
from storage.clients import erasure
from storage.transaction import Transaction


@action
async def attach_contract(tx: Transaction, booking_id: int, document: BookingDocument) -> Booking:
    """The client gets it once they are approved, and their time to pay runs from then."""
    booking = await tx.take(Step.CONTRACT, await tx.booking(booking_id), has_contract=True)
    await documents.add(tx, booking, DocumentKind.CONTRACT, document)
    if booking.status is not Status.PENDING:
        await tx.notify(to_client(Topic.CONTRACT, booking))
    if booking.status is Status.AWAITING_PAYMENT and not booking.receipt_at:
        await tx.notify(to_client(Topic.STATUS, booking, status=booking.status))
    return booking


@action
async def return_contract(tx: Transaction, booking_id: int, document: BookingDocument) -> Booking:
    booking = await tx.take(Step.SIGN, await tx.own(booking_id))
    place = await documents.add(tx, booking, DocumentKind.SIGNED, document)
    await tx.notify(to_staff(Topic.PAPER, tx.studio, booking, place=place))
    return booking


@action
async def attach_receipt(tx: Transaction, booking_id: int, document: BookingDocument) -> Booking:
    """From the client, or from staff for cash. One that comes too late takes nothing back, and goes to the refunds."""
    booking = await tx.booking(booking_id)
    from_client = may(tx.studio, tx.by, Right.OWN, booking)
    if not from_client:
        require(tx.studio, tx.by, Right.DECIDE)
    used_for = await documents.first_use(tx, document)
    if used_for == booking.id and booking.receipt_at:
        return booking  # sent twice
    changes: dict[str, Any] = {
        "receipts": booking.receipts + 1,
        "receipt_at": tx.now,
        "reused_from": used_for or booking.reused_from,
    }
    if booking.status in UNSERVED and booking.payable and not booking.moved_to:
        booking = await tx.take(Step.LATE_RECEIPT, booking, refund=Refund.DUE, **changes)
    else:
        booking = await tx.take(Step.RECEIPT, booking, **changes)
    place = await documents.add(tx, booking, DocumentKind.RECEIPT, document)
    await tx.notify(to_staff(Topic.PAPER, tx.studio, booking, place=place) if from_client else [])
    return booking


@action
async def accept_payment(tx: Transaction, booking_id: int) -> Booking:
    """Record who saw the money and when, and confirm."""
    paid = await tx.take(Step.PAY, await tx.booking(booking_id), paid_at=tx.now, paid_by=tx.by.name)
    return await tx.take(Step.APPROVE, paid)


@action
async def ask_another_receipt(tx: Transaction, booking_id: int, why: str) -> Booking:
    booking = await tx.booking(booking_id)
    lifecycle.check(Step.DOUBT_RECEIPT, tx.studio, booking, tx.by)
    if not booking.receipt_at:
        raise Refusal(RefusalCode.NO_RECEIPT)
    if not why.strip():
        raise Refusal(RefusalCode.NEEDS_REASON)
    return await tx.take(Step.DOUBT_RECEIPT, booking, receipt_at=None, receipt_doubt=why)


@action
async def settle_refund(tx: Transaction, booking_id: int) -> Booking:
    booking = await tx.booking(booking_id)
    require(tx.studio, tx.by, Right.DECIDE)
    if booking.refund is not Refund.DUE:
        return booking
    await tx.take(Step.SETTLE, booking, refund=Refund.SETTLED, refund_by=tx.by.name)
    await erasure.finish(tx, booking.client)
    return await tx.booking(booking_id)
