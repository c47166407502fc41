"""Receipts and contracts, what each is for, and the refunds to settle."""

from collections.abc import Collection, Sequence

from bot import facts
from bot.chat import questions
from bot.chat.screen import Row, Screen, attachments, back, button, paged
from bot.chat.taps.clients import PassOn
from bot.chat.taps.payments import Doubt, FileFor, Refunds
from bot.chat.taps.review import Card
from bot.i18n import Words, dotted, lines, paragraphs
from core.bookings.documents import DocumentKind, Pages
from core.bookings.model import Booking, ReceiptDoubt, Refund
from core.chat.talk import Remark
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
    reused_from: int | None = None,
) -> Screen:
    is_receipt = kind is DocumentKind.RECEIPT
    text = lines(
        words(f"document-{kind}", amount=words.money(booking.amount, booking.terms.currency)),
        dotted(f"#{booking.id}", facts.in_brief(words, booking)),
        facts.whom(booking),
        words("line-comment", text=facts.one_line(note)) if note else None,
        words("card-receipt-reused", id=str(reused_from)) if reused_from else None,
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


def refunds(words: Words, studio: Studio, due: Sequence[Booking], page: int) -> Screen:
    shown, arrows = paged(words, due, page, 10, lambda n: Refunds(studio=studio.number, page=n))
    rows: list[Row] = [
        [
            button(
                dotted(b.name, words.money(b.amount, b.terms.currency), f"#{b.id}"),
                Card(studio=studio.number, booking=b.id, fresh=True),
            )
        ]
        for b in shown
    ]
    return Screen(words("refunds", count=len(due)), [*rows, arrows])


def which_booking(
    words: Words,
    owed: Sequence[tuple[Studio, Booking]],
    unsigned: Collection[int],
    studios: Sequence[Studio],
    sent: Remark,
) -> Screen:
    """Ask a client what their file is: a receipt, a signed contract, or a message to one of `studios`."""
    rows: list[Row] = []
    for studio, booking in owed[:20]:
        about = facts.in_brief(Words(words.language, studio), booking)
        receipt = FileFor(studio=studio.number, booking=booking.id, kind="receipt")
        rows.append([button(words("is-receipt-for", about=about), receipt)])
        if booking.id in unsigned:
            rows.append([button(words("is-signed-for", about=about), receipt.but(kind="signed"))])
    for studio in {studio.number: studio for studio in studios[:20]}.values():
        message = PassOn(studio=studio.number, message=sent.message)
        rows.append([button(words.label("pass-on-to", studio=studio.name), message)])
    question = questions.WhichFile(studio=owed[0][0].number, remarks=(sent,))
    return Screen(words("receipt-for-which"), rows, question=question)
