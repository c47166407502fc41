"""Contracts, receipts, payments and refunds. No money passes through the bot: people vouch for it."""

from core.access import Right, may, require
from core.bookings import lifecycle
from core.bookings.documents import DocumentKind, Pages
from core.bookings.lifecycle import StepFields
from core.bookings.model import UNSERVED, Booking, ReceiptDoubt, Refund, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_client, to_staff
from core.parsing.scalars import Text
from storage.actions.action import action
from storage.bookings import documents
from storage.clients import erasure
from storage.transaction import Transaction


@action(Right.DECIDE, key="payment.attach_contract")
async def attach_contract(tx: Transaction, booking_id: int, pages: Pages) -> Booking:
    """Attach a contract. The client gets it once they are approved, and their time to pay runs from then."""
    booking = await tx.take(Step.CONTRACT, await tx.booking(booking_id), has_contract=True)
    await documents.add(tx, booking, DocumentKind.CONTRACT, pages)
    if booking.status is not Status.PENDING:
        await tx.notify(to_client(Topic.CONTRACT, booking))
    if booking.status is Status.AWAITING_PAYMENT and not booking.receipt_at:
        await tx.notify(to_client(Topic.STATUS, booking, status=booking.status))
    return booking


@action(Right.VISIT, key="payment.return_contract")
async def return_contract(tx: Transaction, booking_id: int, pages: Pages, note: Text | None = None) -> Booking:
    booking = await tx.take(Step.SIGN, await tx.allowed(Option.SIGN, booking_id))
    place = await documents.add(tx, booking, DocumentKind.SIGNED, pages)
    await _show_staff(tx, booking, place, note)
    return booking


@action(Right.VISIT, key="payment.attach_receipt")
async def attach_receipt(tx: Transaction, booking_id: int, pages: Pages, note: Text | None = None) -> Booking:
    """Attach a receipt, the client's or the staff's for cash. One that comes too late goes to the refunds."""
    booking = await tx.booking(booking_id)
    require(tx.studio, tx.by, Right.PAY, booking)
    if not booking.requested_at:  # staff have no card to refund it from
        raise Refusal(RefusalCode.NO_FILE_NEEDED)
    uses = [await documents.first_use(tx, page) for page in pages]
    if set(uses) == {booking.id} and booking.receipt_at:
        return booking  # sent twice
    used_for = min(filter(None, uses), default=None)
    changes: StepFields = {
        "receipts": booking.receipts + 1,
        "receipt_at": tx.now,
        "awaits_client": False,
        "reused_from": used_for,
    }
    if booking.status in UNSERVED and booking.payable and not booking.moved_to:
        booking = await tx.take(Step.LATE_RECEIPT, booking, **changes | {"refund": Refund.DUE})
    else:
        booking = await tx.take(Step.RECEIPT, booking, **changes)
    place = await documents.add(tx, booking, DocumentKind.RECEIPT, pages)
    if may(tx.studio, tx.by, Right.OWN, booking):
        await _show_staff(tx, booking, place, note, reused_from=used_for)
    return booking


@action(Right.DECIDE, key="payment.accept_payment")
async def accept_payment(tx: Transaction, booking_id: int) -> Booking:
    """Record who saw the money and when, and confirm."""
    paid = await tx.take(
        Step.PAY, await tx.allowed(Option.ACCEPT_PAYMENT, booking_id), paid_at=tx.now, paid_by=tx.signer
    )
    return await tx.take(Step.APPROVE, paid)


@action(Right.DECIDE, key="payment.ask_another_receipt")
async def ask_another_receipt(tx: Transaction, booking_id: int, why: ReceiptDoubt | Text) -> Booking:
    booking = await tx.allowed(Option.DOUBT_RECEIPT, booking_id)
    if not why.strip():
        raise Refusal(RefusalCode.NEEDS_REASON)
    doubt = f"#{why}" if isinstance(why, ReceiptDoubt) else why
    void = booking.void_receipts + (why is ReceiptDoubt.MISSING)
    return await tx.take(Step.DOUBT_RECEIPT, booking, receipt_at=None, receipt_doubt=doubt, void_receipts=void)


@action(Right.DECIDE, key="payment.settle_refund")
async def settle_refund(tx: Transaction, booking_id: int, how: Refund = Refund.SETTLED) -> Booking:
    """Record that the money was paid back, is kept, or never came."""
    if how in (Refund.DUE, Refund.REBOOKED):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    booking = await tx.booking(booking_id)
    if Option.SETTLE_REFUND not in lifecycle.options(tx.studio, booking, tx.by, tx.now):
        return booking  # a colleague was quicker
    await tx.notify(to_client(Topic.REFUND, await tx.take(Step.SETTLE, booking, refund=how, refund_by=tx.signer)))
    await erasure.finish(tx, booking.client)
    return await tx.booking(booking_id)


async def _show_staff(
    tx: Transaction, booking: Booking, place: int, note: Text | None, reused_from: int | None = None
) -> None:
    """What a client wrote under the file is kept only in the notice, which erasure finds by its client."""
    words = {"client": booking.client, "text": note} if note else {}
    await tx.notify(to_staff(Topic.DOCUMENT, tx.studio, booking, None, place=place, reused_from=reused_from, **words))
