"""The refunds to settle, and the screen of one that is on no booking's card."""

from collections.abc import Sequence
from decimal import Decimal

from bot.chat.booking.screens import payments
from bot.chat.screen import Button, Row, Screen, button, paged
from bot.chat.taps.payments import OpenOwed, Refunds, SettleOwed
from bot.chat.taps.review import Card
from bot.i18n import Html, Words, dotted, lines
from core.bookings.model import Booking
from core.clients.money import Owed
from core.money.payments import Payment, Refund
from core.parsing.phones import write_phone
from core.studio.model import Studio


def listing(words: Words, studio: Studio, due: Sequence[Booking | Owed], page: int) -> Screen:
    shown, arrows = paged(words, due, page, 10, lambda n: Refunds(studio=studio.number, page=n))
    return Screen(words("refunds", count=len(due)), [*([_item(words, studio, each)] for each in shown), arrows])


def owed(words: Words, refund: Owed, cause: str = "") -> Screen:
    payment, client, studio = refund.payment, refund.client, refund.payment.studio or 0
    why = "pass" if not payment.spare else "money" if payment.paid_at else "receipt"
    amount, paid = (words.money(each, payment.currency) for each in (refund.amount, payment.amount))
    is_used = payment.refund is Refund.REBOOKED
    if payment.refund not in (None, Refund.DUE):
        why = "used" if is_used else "closed"
    text = lines(
        words(f"owed-{why}", amount=amount, paid=paid, method=payment.method, why=cause),
        dotted(client.name, client.phone and write_phone(client.phone)) if client else None,
        dotted(refund.purpose, f"#{payment.booking}" if payment.booking else None),
        None if is_used else payments.standing(words, payment, refund.staff),
    )
    if payment.refund is not Refund.DUE:
        return Screen(text, [[button(words.label("all-refunds"), Refunds(studio=studio))]])

    def settle(label: str, how: Refund) -> Button:
        return button(words.label(label), SettleOwed(studio=studio, payment=payment.id, how=how))

    card = Card(studio=studio, booking=payment.booking or 0, fresh=True)
    rows: list[Row] = [
        [settle("settle", Refund.SETTLED), settle("keep-money", Refund.KEPT)],
        [None if payment.paid_at else settle("nothing-paid", Refund.UNPAID)],
        [button(words.label("open-booking"), card) if payment.booking else None],
    ]
    return Screen(text, rows)


def for_client(words: Words, payment: Payment, due: Decimal, cause: str) -> Html:
    amount, is_sure = words.money(due, payment.currency), int(bool(payment.paid_at))
    return words("client-owed", refund=payment.refund or "", sure=is_sure, amount=amount, why=cause)


def _item(words: Words, studio: Studio, due: Booking | Owed) -> Button:
    if isinstance(due, Booking):
        label = dotted(
            due.name, words.money(due.payment.amount if due.payment else None, due.terms.currency), f"#{due.id}"
        )
        return button(label, Card(studio=studio.number, booking=due.id, fresh=True))
    label = dotted(due.client.name if due.client else None, words.money(due.amount, due.payment.currency), due.purpose)
    return button(label, OpenOwed(studio=studio.number, payment=due.payment.id))
