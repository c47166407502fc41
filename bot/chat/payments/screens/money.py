"""Payment as staff see it: the card's lines and buttons, the documents, and the refunds to settle."""

from collections.abc import Sequence

from bot import facts
from bot.chat.screen import Attachment, Row, Screen, back, button, paged
from bot.chat.taps.payments import Documents, Doubt, FileFor, Paid, Rebook, Refunds, Settle
from bot.chat.taps.review import Card, Reschedule
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.bookings.documents import BookingDocument, DocumentKind
from core.bookings.model import Booking, Refund, Status
from core.studio.model import Studio


def card_lines(words: Words, booking: Booking) -> Html:
    program = booking.terms.program
    if program is None:
        return lines()
    amount = words.money(booking.amount, booking.terms.currency)
    return lines(
        words("card-program", program=dotted(program.name, amount)),
        words("card-needs-contract") if booking.needs_contract and booking.deadline else None,
        words("card-paid", who=booking.paid_by or "", when=booking.paid_at) if booking.paid_at else None,
        words("card-receipt-reused", id=str(booking.reused_from)) if booking.reused_from else None,
        words(f"card-refund-{booking.refund}", who=booking.refund_by or "") if booking.refund else None,
    )


def card_rows(words: Words, booking: Booking) -> list[Row]:
    ref = {"studio": booking.studio, "booking": booking.id}
    documents = button(words.label("documents"), Documents(**ref)) if booking.receipts or booking.has_contract else None
    if booking.status is Status.AWAITING_PAYMENT and booking.receipt_at:
        return [
            [button(words.label("paid"), Paid(**ref), "success")],
            [button(words.label("doubt"), Doubt(**ref)), documents],
        ]
    if booking.refund is Refund.DUE:
        rebook = button(words.label("rebook"), (Rebook if booking.is_unit else Reschedule)(**ref))
        return [[button(words.label("settle"), Settle(**ref))], [None if booking.released else rebook, documents]]
    return [] if booking.moved_to or booking.refund is Refund.REBOOKED else [[documents]]


def doubts(words: Words, card: Screen, tap: Doubt) -> Screen:
    rows: list[Row] = [[button(words.label(f"doubt-{why}"), tap.but(why=why))] for why in (*facts.DOUBTS, "other")]
    return Screen(
        paragraphs(card.text, words("why-doubt")), [*rows, [back(words, Card(studio=tap.studio, booking=tap.booking))]]
    )


def attachment(document: BookingDocument) -> Attachment:
    return Attachment("photo" if document.is_photo else "document", document.file_id)


def document(words: Words, booking: Booking, kind: DocumentKind, file: BookingDocument) -> Screen:
    is_receipt = kind is DocumentKind.RECEIPT
    text = lines(
        words(f"document-{kind}", amount=words.money(booking.amount, booking.terms.currency)),
        dotted(f"#{booking.id}", facts.in_brief(words, booking)),
        facts.whom(booking),
        words("card-receipt-reused", id=str(booking.reused_from)) if is_receipt and booking.reused_from else None,
        words("document-late") if is_receipt and booking.refund is Refund.DUE else None,
    )
    return Screen(text, file=attachment(file))


def which_kind(words: Words, booking: Booking) -> Screen:
    ref = {"studio": booking.studio, "booking": booking.id}
    choices = [
        button(words.label("is-receipt"), FileFor(**ref, kind="receipt")),
        button(words.label("is-contract"), FileFor(**ref, kind="contract")),
    ]
    return Screen(words("which-kind", id=str(booking.id)), [choices])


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
