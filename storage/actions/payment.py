"""Contracts, receipts, payments and refunds. People vouch for all of these."""

from dataclasses import replace
from decimal import Decimal

from core.access import Right, may, require
from core.bookings import lifecycle
from core.bookings.documents import DocumentKind, Pages
from core.bookings.model import UNSERVED, Booking, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.money.payments import EarlierUse, Method, Payment, ReceiptDoubt, Refund
from core.notices import Topic, to_client, to_staff
from core.parsing.texts import Text
from storage.actions.action import action
from storage.bookings import documents
from storage.clients import erasure
from storage.db import tables
from storage.money import payments, spares
from storage.transaction import Transaction


@action(Right.DECIDE, key="payment.attach_contract")
async def attach_contract(tx: Transaction, booking_id: int, pages: Pages) -> Booking:
    """Attach a contract. The client gets it once they are approved, and their time to pay runs from then."""
    booking = await tx.booking(booking_id)
    if booking.status is not Status.PENDING:  # these go ahead of the invoice that the step may send
        await tx.notify(to_client(Topic.CONTRACT, booking))
    if booking.awaits_receipt:
        await tx.notify(to_client(Topic.STATUS, booking, status=booking.status))
    booking = await tx.take(Step.CONTRACT, booking, has_contract=True)
    await documents.add(tx, booking, DocumentKind.CONTRACT, pages)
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
    payment = booking.payment or Payment(
        studio=booking.studio,
        method=Method.RECEIPT,
        amount=booking.amount or Decimal(),
        currency=booking.terms.currency,
    )
    if not booking.requested_at or payment.method is not Method.RECEIPT:  # a hold has no card to refund it from
        raise Refusal(RefusalCode.NO_FILE_NEEDED)
    if not payment.may_be_real:  # a pass may have paid for a seat since the last receipt was turned down
        payment = replace(payment, amount=booking.amount or Decimal())
    uses = await documents.first_uses(tx, pages)
    if set(uses) == {EarlierUse(booking.id, None)} and booking.receipt_at:
        return booking  # sent twice
    payment = payment.with_receipt(tx.now, next(filter(None, uses), None))
    if booking.status in UNSERVED and booking.payable and not booking.moved_to:
        booking = await tx.take(Step.LATE_RECEIPT, booking, payment=payment.owed_back(), awaits_client=False)
    else:
        booking = await tx.take(Step.RECEIPT, booking, payment=payment, awaits_client=False)
    place = await documents.add(tx, booking, DocumentKind.RECEIPT, pages)
    if may(tx.studio, tx.by, Right.OWN, booking):
        await _show_staff(tx, booking, place, note, reused=payment.reused)
    return booking


@action(Right.DECIDE, key="payment.accept_payment")
async def accept_payment(tx: Transaction, booking_id: int) -> Booking:
    """Record who saw the money and when, and confirm."""
    booking = await tx.allowed(Option.ACCEPT_PAYMENT, booking_id)
    payment = booking.payment and booking.payment.accepted(tx.now, tx.signer)
    paid = await tx.take(Step.PAY, booking, paid_at=tx.now, payment=payment)
    return await tx.take(Step.APPROVE, paid)


@action(Right.DECIDE, key="payment.ask_another_receipt")
async def ask_another_receipt(tx: Transaction, booking_id: int, why: ReceiptDoubt | Text) -> Booking:
    booking = await tx.allowed(Option.DOUBT_RECEIPT, booking_id)
    if not why.strip():
        raise Refusal(RefusalCode.NEEDS_REASON)
    return await tx.take(Step.DOUBT_RECEIPT, booking, payment=booking.payment and booking.payment.doubted(why))


@action(Right.DECIDE, key="payment.settle_refund")
async def settle_refund(tx: Transaction, booking_id: int, how: Refund = Refund.SETTLED) -> Booking:
    """Record that the money was paid back, is kept, or never came."""
    if how in (Refund.DUE, Refund.REBOOKED):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    booking = await tx.booking(booking_id)
    if Option.SETTLE_REFUND not in lifecycle.options(tx.studio, booking, tx.by, tx.now):
        return booking  # a colleague was quicker
    booking = await tx.take(Step.SETTLE, booking, payment=booking.payment and booking.payment.settled(how, tx.signer))
    await tx.notify(to_client(Topic.REFUND, booking))
    await erasure.finish(tx, booking.client)
    return await tx.booking(booking_id)


@action(Right.DECIDE, key="payment.settle_spare")
async def settle_spare(tx: Transaction, payment_id: int, how: Refund = Refund.SETTLED) -> None:
    """The same, for money that no booking has: a pass's, or a charge that paid for nothing."""
    payment = await payments.find(tx, tx.studio, payment_id)
    if how in (Refund.DUE, Refund.REBOOKED) or (payment.booking and not payment.spare):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    if payment.refund is Refund.DUE:
        settled = await payments.save(tx, replace(payment.settled(how, tx.signer), payer=None))
        await spares.announce(tx, "payment.settled", settled)
        if payment.pass_id:
            await tx.redraw_passes(tables.passes.c.id == payment.pass_id)
        if payment.client:
            await erasure.finish(tx, payment.client)


async def _show_staff(
    tx: Transaction, booking: Booking, place: int, note: Text | None, reused: EarlierUse | None = None
) -> None:
    """What a client wrote under the file is kept only in the notice, which erasure finds by its client."""
    words = {"client": booking.client, "text": note} if note else {}
    await tx.notify(to_staff(Topic.DOCUMENT, tx.studio, booking, None, place=place, reused=reused, **words))
