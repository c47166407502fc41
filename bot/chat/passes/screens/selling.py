"""Passes as staff see them: selling one, and the card of one."""

from datetime import datetime, timedelta

from bot import facts
from bot.chat.booking.screens import payments
from bot.chat.booking.screens.passes import balance, day
from bot.chat.passes.screens.buying import offer
from bot.chat.screen import Button, Row, Screen, attachments, back, button, grid, paged
from bot.chat.taps import Tap
from bot.chat.taps.clients import ClientCard
from bot.chat.taps.passes import CancelPass, ExtendPass, OpenPass, PassDoubt, PassFiles, PassPaid, SellPass
from bot.chat.taps.payments import OpenOwed
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.bookings.documents import Pages
from core.bookings.model import Client
from core.clients.erasure import is_erased
from core.clients.money import PassFile
from core.money.passes import Pass, PassState
from core.money.payments import ReceiptDoubt, Refund
from core.parsing.phones import write_phone
from core.studio.catalog import PassOffer
from core.studio.model import Studio

EXTENSIONS = (7, 14, 30, 60, 90, 180)
"""In days."""


def which(words: Words, studio: Studio, client: Client, tap: SellPass) -> Screen:
    shown, arrows = paged(words, list(studio.passes.items()), tap.page, 10, lambda n: tap.but(page=n))
    rows: list[Row] = [
        [button(dotted(terms.name, words.money(terms.price, studio.currency)), tap.but(offer=studio.code_of(key)))]
        for key, terms in shown
    ]
    way_back = back(words, ClientCard(studio=studio.number, client=client.id))
    return Screen(paragraphs(_whom(client), words("pass-sell-which")), [*rows, arrows, [way_back]])


def sure_to_sell(words: Words, studio: Studio, client: Client, terms: PassOffer, yes: SellPass) -> Screen:
    text = paragraphs(_whom(client), offer(words, studio, terms, studio.currency), words("pass-sell-sure"))
    paid = button(words.label("pass-sell-yes"), yes, "success")
    return Screen(text, [[paid], [back(words, ClientCard(studio=studio.number, client=client.id))]])


def card(words: Words, studio: Studio, file: PassFile, now: datetime) -> Screen:
    held, payment = file.held, file.held.payment
    ref = {"studio": studio.number, "pass_id": held.id}

    def choice(label: str, tap: Tap, applies: object) -> Button | None:
        return button(words.label(label), tap) if applies else None

    paid = button(words.label("paid"), PassPaid(**ref), "success") if held.waits_for_staff else None
    refund = OpenOwed(studio=studio.number, payment=payment.id if payment else 0)
    can_last_longer = held.state is PassState.ACTIVE and held.until and not is_erased(file.client)
    rows: list[Row] = [
        [paid],
        [choice("doubt", PassDoubt(**ref), paid), choice("documents", PassFiles(**ref), payment and payment.receipts)],
        [
            choice("pass-extend", ExtendPass(**ref), can_last_longer),
            choice("pass-cancel", CancelPass(**ref), held.state is not PassState.CANCELLED),
        ],
        [choice("pass-refund", refund, payment and payment.refund is Refund.DUE)],
    ]
    return Screen(_text(words, studio, file, now), rows)


def doubts(words: Words, studio: Studio, file: PassFile, now: datetime, tap: PassDoubt) -> Screen:
    rows: list[Row] = [[button(words.label(f"doubt-{why}"), tap.but(why=why))] for why in ReceiptDoubt]
    return _asking(words, studio, file, now, words("why-doubt"), rows)


def extensions(words: Words, studio: Studio, file: PassFile, now: datetime, tap: ExtendPass) -> Screen:
    """Counted from today, for a pass that has ended."""
    today = studio.day_of(now)
    ends = (max(file.held.until or today, today) + timedelta(days=count) for count in EXTENSIONS)
    choices = (button(day(words, until, today), tap.but(until=until.toordinal())) for until in ends)
    return _asking(words, studio, file, now, words("pass-extend-until"), grid(choices, 2))


def sure_to_cancel(words: Words, studio: Studio, file: PassFile, now: datetime, tap: CancelPass) -> Screen:
    yes = button(words.label("pass-cancel-yes"), tap.but(sure=True), "danger")
    has_money = bool(file.held.payment and file.held.payment.may_be_real)
    question = "pass-refuse-sure" if file.held.state is PassState.ORDERED else "pass-cancel-sure"
    return _asking(words, studio, file, now, words(question, paid=int(has_money)), [[yes]])


def receipt(words: Words, held: Pass, client: Client, pages: Pages, note: str | None = None) -> Screen:
    text = lines(
        words("document-pass-receipt", amount=words.money(held.terms.price, held.currency), name=held.terms.name),
        _whom(client),
        words("line-comment", text=facts.one_line(note)) if note else None,
    )
    return Screen(text, files=attachments(pages))


def _asking(words: Words, studio: Studio, file: PassFile, now: datetime, question: Html, rows: list[Row]) -> Screen:
    way_back = back(words, OpenPass(studio=studio.number, pass_id=file.held.id))
    return Screen(paragraphs(_text(words, studio, file, now), question), [*rows, [way_back]])


def _text(words: Words, studio: Studio, file: PassFile, now: datetime) -> Html:
    held = file.held
    return paragraphs(
        lines(offer(words, studio, held.terms, held.currency), _whom(file.client)),
        lines(
            balance(words, held, studio.day_of(now)),
            payments.standing(words, held.payment, file.staff) if held.payment else None,
        ),
    )


def _whom(client: Client) -> Html:
    return dotted(client.name, client.phone and write_phone(client.phone))
