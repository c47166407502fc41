"""The lines and buttons of a card that are about its payment."""

from collections.abc import Collection
from decimal import Decimal
from functools import partial

from bot.chat.booking.screens import payments
from bot.chat.booking.screens.passes import balance
from bot.chat.screen import Row, button_for
from bot.chat.taps.passes import UsePass
from bot.chat.taps.payments import Documents, Doubt, Paid, Rebook, Settle
from bot.chat.taps.review import AgreedSum, Discount, OtherService, OtherSum, Reschedule
from bot.i18n import Html, Words, dotted, lines
from core.bookings import bills
from core.bookings.model import Booking, Dossier, Status
from core.bookings.options import Option
from core.clients.erasure import has_left
from core.money.closing import Closing
from core.money.payments import Refund
from core.parsing.quotes import Quote
from core.studio.model import Studio

_SETTLEMENTS = {Refund.SETTLED: "settle", Refund.KEPT: "keep-deposit", Refund.UNPAID: "nothing-paid"}


def card_lines(words: Words, studio: Studio, dossier: Dossier) -> Html:
    booking, program = dossier.booking, dossier.booking.terms.program
    amount = words.money(booking.amount, booking.terms.currency)
    is_waived = booking.terms.on_pass and not booking.payable
    is_whole = sum(credit.covers for credit in booking.credits) >= 1
    drawn_on = (held for held in dossier.passes if any(credit.pass_id == held.id for credit in booking.credits))
    return lines(
        words("card-program", program=dotted(program.name, amount)) if program and not is_waived else None,
        words("card-needs-contract") if booking.needs_contract and booking.deadline else None,
        payments.standing(words, booking.payment, dossier.staff) if booking.payment else None,
        words("card-on-pass" if is_whole else "card-part-on-pass", count=len(booking.credits))
        if booking.credits
        else None,
        *(balance(words, held, dossier.today) for held in drawn_on),
        bill_lines(words, booking) if booking.status is Status.COMPLETED and not booking.is_unit else None,
    )


def closing_rows(words: Words, studio: Studio, dossier: Dossier, options: Collection[Option]) -> list[Row]:
    """What can be done about the price of a visit, and about a pass that could pay for it."""
    booking, offer = dossier.booking, partial(button_for, words, options)
    ref, price = {"studio": booking.studio, "booking": booking.id}, bills.bill_of(booking).price
    has_others = sum(not service.is_unit for service in studio.services.values()) > 1
    is_open = price is None or not price.is_exact
    changes = [
        offer(
            Option.CHARGE,
            "set-sum" if is_open else "other-sum",
            OtherSum(**ref),
            "primary" if price and is_open else None,
        ),
        offer(Option.CHARGE, "other-service", OtherService(**ref)) if has_others else None,
    ]
    reductions = [
        offer(Option.CHARGE, "discount", Discount(**ref)) if price and (price.least or booking.closing) else None,
        offer(Option.CHARGE, "agreed-sum", AgreedSum(**ref)) if booking.closing else None,
    ]
    could_cover = bills.credits_for(studio, booking, dossier.passes)
    use = offer(Option.USE_PASS, "use-pass", UsePass(**ref, use=True)) if could_cover else None
    give_back = None
    if booking.status in (Status.CANCELLED, Status.NO_SHOW):
        give_back = offer(Option.RETURN_CREDITS, "return-credit", UsePass(**ref, use=False))
    has_prices = any(service.price for service in studio.services.values()) or price
    return [*([changes, reductions] if has_prices else []), [use, give_back]]


def bill_lines(words: Words, booking: Booking) -> Html:
    bill, closing = bills.bill_of(booking), booking.closing or Closing()

    def money(amount: Decimal | Quote | None) -> str:
        return words.money(amount, booking.terms.currency)

    left = None
    if bill.overpaid:
        left = words("card-overpaid", amount=money(bill.overpaid))
    elif bill.left_to_pay and (bill.deposit or booking.credits):
        is_nothing = bill.left_to_pay == Quote.of(Decimal())
        left = words("card-nothing-left") if is_nothing else words("card-left", amount=money(bill.left_to_pay))
    return lines(
        words("card-instead", service=closing.instead) if closing.instead else None,
        words("card-extras", services=", ".join(closing.extras)) if closing.extras else None,
        words("card-discount", amount=money(bill.discount)) if bill.discount else None,
        words("card-charged" if bill.charged.is_exact else "card-sum-open", amount=money(bill.charged))
        if bill.charged
        else None,
        left,
        words("card-at-pass-price", amount=money(bill.on_pass)) if bill.on_pass else None,
    )


def card_rows(words: Words, dossier: Dossier, options: Collection[Option]) -> list[Row]:
    booking, offer = dossier.booking, partial(button_for, words, options)
    ref = {"studio": booking.studio, "booking": booking.id}
    handed_on = booking.moved_to or booking.refund is Refund.REBOOKED
    documents = None
    if ((booking.payment and booking.payment.receipts) or booking.has_contract) and not handed_on:
        documents = offer(Option.SEE_DOCUMENTS, "documents", Documents(**ref))
    if booking.refund is Refund.DUE:
        rebook = offer(Option.REBOOK_UNIT, "rebook", Rebook(**ref)) or offer(
            Option.RESCHEDULE, "rebook", Reschedule(**ref)
        )
        settle, keep, unpaid = (
            offer(Option.SETTLE_REFUND, label, Settle(**ref, how=how)) for how, label in _SETTLEMENTS.items()
        )
        rebook = None if has_left(dossier.client) else rebook
        return [[settle, keep], [None if booking.paid_at else unpaid], [rebook, documents]]
    paid = offer(Option.ACCEPT_PAYMENT, "paid", Paid(**ref), "success")
    return [[paid], [offer(Option.DOUBT_RECEIPT, "doubt", Doubt(**ref)), documents]]
