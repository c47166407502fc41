"""Receipts and contracts, and what each is for."""

from collections.abc import Collection, Sequence

from bot import facts
from bot.chat import questions
from bot.chat.booking.screens import payments
from bot.chat.screen import Row, Screen, attachments, back, button
from bot.chat.taps.clients import PassOn
from bot.chat.taps.passes import PassReceipt
from bot.chat.taps.payments import Doubt, FileFor
from bot.chat.taps.review import Card
from bot.i18n import Words, dotted, lines, paragraphs
from core.bookings.documents import DocumentKind, Pages
from core.bookings.model import Booking, Status
from core.chat.talk import Remark
from core.money.passes import Pass
from core.money.payments import EarlierUse, ReceiptDoubt, Refund
from core.studio.model import Studio


def doubts(words: Words, card: Screen, tap: Doubt) -> Screen:
    rows: list[Row] = [[button(words.label(f"doubt-{why}"), tap.but(why=why))] for why in (*ReceiptDoubt, "other")]
    return Screen(
        paragraphs(card.text, words("why-doubt")), [*rows, [back(words, Card(studio=tap.studio, booking=tap.booking))]]
    )


def document(
    words: Words,
    booking: Booking,
    kind: DocumentKind,
    pages: Pages,
    note: str | None = None,
    reused: EarlierUse | None = None,
    *,
    is_old: bool = False,
) -> Screen:
    """`is_old` is for a receipt that a later one has replaced."""
    is_receipt = kind is DocumentKind.RECEIPT
    is_awaited = booking.status is Status.AWAITING_PAYMENT and booking.receipt_at
    is_unchecked = is_receipt and not is_old and (is_awaited or (booking.refund is Refund.DUE and not booking.paid_at))
    title = "document-to-check" if is_unchecked else f"document-{kind}"
    text = lines(
        words(title, amount=words.money(booking.amount, booking.terms.currency)),
        dotted(f"#{booking.id}", facts.in_brief(words, booking)),
        facts.whom(booking),
        words("line-comment", text=facts.one_line(note)) if note else None,
        payments.reuse(words, reused),
        words("document-late") if is_receipt and booking.refund is Refund.DUE else None,
    )
    return Screen(text, files=attachments(pages))


def which_kind(words: Words, booking: Booking, sent: Remark) -> Screen:
    ref = {"studio": booking.studio, "booking": booking.id}
    choices = [
        button(words.label("is-receipt"), FileFor(**ref, kind="receipt")),
        button(words.label("is-contract"), FileFor(**ref, kind="contract")),
    ]
    return Screen(
        words("which-kind", id=str(booking.id)),
        [choices],
        question=questions.WhichFile(studio=booking.studio, remarks=(sent,)),
    )


def which_booking(
    words: Words,
    owed: Sequence[tuple[Studio, Booking]],
    unsigned: Collection[int],
    studios: Sequence[Studio],
    sent: Remark,
    orders: Sequence[tuple[Studio, Pass]] = (),
) -> Screen:
    """Ask a client what their file is: a receipt, a signed contract, or a message to one of `studios`."""
    rows: list[Row] = []
    for studio, booking in owed[:20]:
        about = facts.brief_for_client(Words(words.language, studio), booking)
        receipt = FileFor(studio=studio.number, booking=booking.id, kind="receipt")
        rows.append([button(words("is-receipt-for", about=about), receipt)])
        if booking.id in unsigned:
            rows.append([button(words("is-signed-for", about=about), receipt.but(kind="signed"))])
    for studio, order in orders[:10]:
        label = words("is-receipt-for", about=order.terms.name)
        rows.append([button(label, PassReceipt(studio=studio.number, pass_id=order.id))])
    for studio in {studio.number: studio for studio in studios[:20]}.values():
        message = PassOn(studio=studio.number, message=sent.message)
        rows.append([button(words.label("pass-on-to", studio=studio.name), message)])
    question = questions.WhichFile(studio=(owed or orders)[0][0].number, remarks=(sent,))
    return Screen(words("receipt-for-which"), rows, question=question)
