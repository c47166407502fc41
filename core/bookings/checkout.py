"""Whether a card may pay for a booking or a pass now."""

from core.bookings.model import Booking, Status
from core.errors import RefusalCode
from core.money.invoices import Sum
from core.money.passes import Pass, PassState
from core.studio.model import Studio


def against_booking(booking: Booking, amount: Sum) -> RefusalCode | None:
    """Why this amount cannot be a booking's deposit, if it cannot."""
    if booking.moved_to:
        return RefusalCode.INVOICE_CHANGED
    if booking.status is Status.CONFIRMED:
        return RefusalCode.INVOICE_PAID
    if booking.status is not Status.AWAITING_PAYMENT:
        return RefusalCode.INVOICE_OVER
    if booking.needs_contract or amount != Sum.of(booking.amount, booking.terms.currency):
        return RefusalCode.INVOICE_CHANGED
    return None


def against_pass(order: Pass, amount: Sum) -> RefusalCode | None:
    if order.state is PassState.ACTIVE:
        return RefusalCode.INVOICE_PAID
    if order.state is not PassState.ORDERED or amount != Sum.of(order.terms.price, order.currency):
        return RefusalCode.INVOICE_CHANGED
    return None


def takes_receipts(studio: Studio, booking: Booking) -> bool:
    """Whether its client may pay some other way than by card, so that a file from them could be a receipt."""
    program = booking.terms.program
    return not takes_card(studio, booking) or bool(program and (program.pay_to or program.contract))


def takes_card(studio: Studio, booking: Booking) -> bool:
    return studio.takes_cards and bool(booking.terms.currency)
