"""What a program costs and promises, and what a client is asked to pay."""

from bot.chat.booking.screens import payments
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.booking import Choice, Services
from bot.chat.taps.sales import Units
from bot.i18n import Html, Words, bold, dotted, lines, paragraphs
from core.bookings.checkout import takes_card
from core.bookings.model import Booking, Status
from core.money.payments import Refund
from core.schedule.availability import Search
from core.studio.catalog import Program
from core.studio.model import Studio


def terms(words: Words, program: Program, currency: str | None, *, is_unit: bool, seats: int = 1) -> Html:
    """The price, the deadlines and the refund policy, which a client sees before asking."""
    amount = words.money(program.price * seats, currency) if program.price and seats > 0 else None
    pay = "program-pay" if is_unit else "program-pay-visit"
    return lines(
        words(pay, amount=amount, within=program.time_to_pay(is_unit=is_unit)) if amount else None,
        words("program-contract") if program.contract else None,
        words("program-keeps", keeps=program.keeps) if is_unit else None,
        words("program-refunds", policy=program.refund_policy) if program.refund_policy else None,
    )


def of_booking(words: Words, booking: Booking) -> Html | None:
    program = booking.terms.program
    if program is None:
        return words("program-keeps", keeps=booking.terms.keeps) if booking.is_unit else None
    details = terms(
        words, program, booking.terms.currency, is_unit=booking.is_unit, seats=booking.seats - booking.terms.on_pass
    )
    is_waived = booking.terms.on_pass >= booking.seats and not program.contract
    return None if is_waived else lines(bold(program.name), details)


def choose(words: Words, search: Search, choice: Choice, page: int) -> Screen:
    studio, service = search.studio, search.service
    shown, arrows = paged(words, service.programs, page, 3, lambda n: choice.browsing(page=n))
    programs = {key: studio.programs[key] for key in shown}
    described = (
        lines(bold(one.name), terms(words, one, studio.currency, is_unit=service.is_unit) or words("program-free"))
        for one in programs.values()
    )
    rows: list[Row] = [
        [
            button(
                dotted(one.name, words.money(one.price, studio.currency)),
                choice.browsing(program=studio.code_of(key)),
            )
        ]
        for key, one in programs.items()
    ]
    way_back = back(words, (Units if choice.staff else Services)(studio=studio.number))
    return Screen(paragraphs(bold(service.name), *described, words("pick-program")), [*rows, arrows, [way_back]])


def headline(words: Words, booking: Booking) -> Html:
    """How a booking that awaits payment stands, under the news of the move that it comes from."""
    if booking.moved_from is None:
        return _standing(words, booking, "client-awaiting_payment")
    moved = words(
        "move-made-same-time" if booking.moved_from == booking.starts_at else "move-made", old=booking.moved_from
    )
    return lines(moved, _standing(words, booking, "move-left-to-pay"))


def _standing(words: Words, booking: Booking, to_pay: str) -> Html:
    if booking.receipt_at:
        return words("client-receipt-sent")
    if booking.needs_contract:
        return words("client-contract-coming")
    return words("client-receipt-doubted" if booking.payment and booking.payment.doubt else to_pay)


def outlook(words: Words, studio: Studio, booking: Booking) -> Html | None:
    """Where the client's money stands."""
    program, amount = booking.terms.program, words.money(booking.amount, booking.terms.currency)
    if program is None or not booking.payable:
        return None
    if booking.refund in (Refund.DUE, Refund.KEPT):
        policy = words("program-refunds", policy=booking.refund_policy) if booking.refund_policy else None
        return lines(words("refund-follows") if booking.refund is Refund.DUE else None, policy)
    if booking.rescue and booking.deadline:
        return (
            words("payment-moves-too", by_card=int(not booking.receipt_at))
            if booking.receipt_at or booking.paid_at
            else None
        )
    if booking.status is Status.CONFIRMED:
        return words("client-paid", amount=amount)
    if booking.status is not Status.AWAITING_PAYMENT or booking.receipt_at or booking.needs_contract:
        return None
    return paragraphs(
        words("line-reason", text=payments.doubt(words, booking.payment))
        if booking.payment and booking.payment.doubt
        else None,
        ways_to_pay(
            words,
            words("pay-by", amount=amount, deadline=booking.deadline),
            program.pay_to,
            by_card=takes_card(studio, booking),
        ),
    )


def ways_to_pay(words: Words, request: Html, pay_to: str, *, by_card: bool) -> Html:
    if not by_card:
        return paragraphs(lines(request, pay_to or words("ask-where-to-pay")), words("send-receipt"))
    otherwise = lines(words("pay-otherwise"), pay_to, words("send-receipt")) if pay_to else None
    return paragraphs(lines(request, words("pay-with-invoice")), otherwise)
