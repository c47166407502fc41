"""How a payment stands, be it for a booking or for a pass."""

from bot.i18n import Html, Words, lines
from core.bookings.model import StaffNames
from core.money.payments import EarlierUse, Payment, ReceiptDoubt


def doubt(words: Words, payment: Payment) -> str:
    """Why staff want another receipt."""
    code = payment.doubt.removeprefix("#")
    return words.label(f"doubt-{code}") if code in list(ReceiptDoubt) and code != payment.doubt else payment.doubt


def reuse(words: Words, reused: EarlierUse | None) -> Html | None:
    if reused is None:
        return None
    return words("card-receipt-reused", id=str(reused.booking)) if reused.booking else words("receipt-reused-for-pass")


def standing(words: Words, paid: Payment, staff: StaffNames) -> Html:
    """How a payment stands, for staff. A card is refunded at the provider, by its charge id."""
    return lines(
        words(f"card-paid-{paid.method}", who=staff[paid.paid_by], when=paid.paid_at) if paid.paid_at else None,
        reuse(words, paid.reused),
        words("card-receipt-refused", why=doubt(words, paid)) if paid.doubt and not paid.receipt_at else None,
        words(f"card-refund-{paid.refund}", who=staff[paid.refund_by]) if paid.refund else None,
        words("card-charge", charge=charge)
        if (charge := paid.provider_charge or paid.charge) and paid.refund
        else None,
    )
