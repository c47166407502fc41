"""The lines and buttons of a card that are about its payment."""

from collections.abc import Collection
from functools import partial

from bot import facts
from bot.chat.screen import Row, button_for
from bot.chat.taps.payments import Documents, Doubt, Paid, Rebook, Settle
from bot.chat.taps.review import Reschedule
from bot.i18n import Html, Words, dotted, lines
from core.bookings.model import Booking, Refund, StaffNames
from core.bookings.options import Option

_SETTLEMENTS = {Refund.SETTLED: "settle", Refund.KEPT: "keep-deposit", Refund.UNPAID: "nothing-paid"}


def card_lines(words: Words, booking: Booking, staff: StaffNames) -> Html:
    program = booking.terms.program
    if program is None:
        return lines()
    amount = words.money(booking.amount, booking.terms.currency)
    is_refused = booking.receipt_doubt and not booking.receipt_at
    return lines(
        words("card-program", program=dotted(program.name, amount)),
        words("card-needs-contract") if booking.needs_contract and booking.deadline else None,
        words("card-paid", who=staff[booking.paid_by], when=booking.paid_at) if booking.paid_at else None,
        words("card-receipt-reused", id=str(booking.reused_from)) if booking.reused_from else None,
        words("card-receipt-refused", why=facts.doubt(words, booking)) if is_refused else None,
        words(f"card-refund-{booking.refund}", who=staff[booking.refund_by]) if booking.refund else None,
    )


def card_rows(words: Words, booking: Booking, options: Collection[Option]) -> list[Row]:
    offer = partial(button_for, words, options)
    ref = {"studio": booking.studio, "booking": booking.id}
    handed_on = booking.moved_to or booking.refund is Refund.REBOOKED
    documents = None
    if (booking.receipts or booking.has_contract) and not handed_on:
        documents = offer(Option.SEE_DOCUMENTS, "documents", Documents(**ref))
    if booking.refund is Refund.DUE:
        rebook = offer(Option.REBOOK_UNIT, "rebook", Rebook(**ref)) or offer(
            Option.RESCHEDULE, "rebook", Reschedule(**ref)
        )
        settle, keep, unpaid = (
            offer(Option.SETTLE_REFUND, label, Settle(**ref, how=how)) for how, label in _SETTLEMENTS.items()
        )
        return [[settle, keep], [None if booking.paid_at else unpaid], [rebook, documents]]
    paid = offer(Option.ACCEPT_PAYMENT, "paid", Paid(**ref), "success")
    return [[paid], [offer(Option.DOUBT_RECEIPT, "doubt", Doubt(**ref)), documents]]
