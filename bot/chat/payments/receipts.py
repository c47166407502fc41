"""Files and money, from both sides: receipts, contracts, payments and refunds."""

from dataclasses import asdict

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message

from bot.chat.payments.screens import money as screens
from bot.chat.permissions import allow, staff_screen, staff_viewer
from bot.chat.review.cards import card, decided
from bot.chat.routes import Routes
from bot.chat.screen import Screen, ask, back
from bot.chat.taps.booking import Open
from bot.chat.taps.payments import Documents, Doubt, FileFor, Paid, Refunds, Settle
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings.documents import BookingDocument
from core.bookings.model import UNSERVED, ReceiptDoubt, Status
from core.errors import Refusal, RefusalCode
from core.parsing.scalars import COMMENT_LIMIT, read_text
from storage.actions import payment
from storage.chat import cards
from storage.views import account, bookings, own

routes = Routes(in_groups=True)

_ATTACH = {"receipt": payment.attach_receipt, "contract": payment.attach_contract, "signed": payment.return_contract}


@routes.message(lambda message: (message.photo or message.document) and message.reply_to_message)
async def file_on_card(turn: Turn, message: Message) -> Reply:
    """Staff reply to a card with a contract, or with the receipt for cash."""
    assert message.reply_to_message
    found = await cards.booking_at(turn.db, turn.chat, message.reply_to_message.message_id)
    if found is None:
        raise SkipHandler
    turn = await turn.at(found[0])
    allow(turn, Right.DECIDE)
    booking, document = await bookings.booking(staff_viewer(turn), found[1]), _document(message, any_kind=True)
    takes_receipt = booking.payable and booking.status in (Status.AWAITING_PAYMENT, *UNSERVED)
    takes_contract = bool(booking.terms.program and booking.terms.program.contract and booking.deadline)
    if takes_receipt and takes_contract and booking.has_contract:
        return Reply(screens.which_kind(turn.words, booking), ask=turn.ask("file-sent", **asdict(document)))
    if not takes_receipt and not takes_contract:
        raise Refusal(RefusalCode.NO_FILE_NEEDED)
    return await _attach(turn, "contract" if takes_contract else "receipt", booking.id, document)


@routes.message(lambda message: (message.photo or message.document) and message.reply_to_message)
async def file_on_contract(turn: Turn, message: Message) -> Reply:
    """A client replies to their contract with the signed one, which must not pass for a receipt."""
    quoted = message.reply_to_message
    if not turn.in_private or not quoted or not (quoted.photo or quoted.document):
        raise SkipHandler
    found = await account.with_contract(turn.db, turn.account, turn.now, _document(quoted, any_kind=True).fingerprint)
    if found is None:
        raise SkipHandler
    studio, booking = found
    return await _attach(turn.within(studio), "signed", booking.id, _document(message, any_kind=True))


@routes.message(lambda message: (message.photo or message.document) and message.chat.type == "private")
async def file_from_client(turn: Turn, message: Message) -> Reply:
    """A file from someone who owes money is its receipt."""
    owed = await account.billed(turn.db, turn.account, turn.now)
    if not owed or (message.document and (message.document.file_name or "").endswith(".toml")):  # an owner's
        raise SkipHandler
    document = _document(message)
    if len(owed) > 1:
        return Reply(screens.which_booking(turn.words, owed), ask=turn.ask("file-sent", **asdict(document)))
    [(studio, booking)] = owed
    after = await payment.attach_receipt(turn.within(studio).call, booking.id, document)
    return Reply(Screen(turn.words("receipt-again")) if after.receipts == booking.receipts else None)


@routes.tap(FileFor)
async def name_file(turn: Turn, tap: FileFor) -> Reply:
    dialog = turn.person.dialog
    if tap.kind != "signed" and dialog and dialog.step == "file-sent" and dialog.chat == turn.chat:
        return await _attach(turn, tap.kind, tap.booking, BookingDocument(**dialog.data))
    if tap.kind != "signed" or not turn.in_private:
        return Reply(toast=turn.words.label("send-file-again"), alert=True)
    await own.booking(turn.viewer, tap.booking)
    question = Screen(turn.words("ask-signed"), [[back(turn.words, Open(studio=tap.studio, booking=tap.booking))]])
    return Reply(question, ask=turn.ask("signed", booking=tap.booking), fresh=True)


@routes.answer("signed")
async def take_signed(turn: Turn, message: Message) -> Reply:
    return await _attach(turn, "signed", turn.asked["booking"], _document(message, any_kind=True))


@routes.tap(Paid)
async def accept_payment(turn: Turn, tap: Paid) -> Reply:
    return await decided(turn, tap.booking, payment.accept_payment(turn.call, tap.booking))


@routes.tap(Doubt)
async def doubt(turn: Turn, tap: Doubt) -> Reply:
    allow(turn, Right.DECIDE)
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    if tap.why is None:
        return Reply(screens.doubts(turn.words, await card(turn, booking.id), tap))
    if tap.why != "other":
        return await decided(
            turn, booking.id, payment.ask_another_receipt(turn.call, booking.id, ReceiptDoubt(tap.why))
        )
    question = ask(turn.account, turn.words("type-doubt", id=str(booking.id)))
    return Reply(await card(turn, booking.id), question, ask=turn.ask("doubt", booking=booking.id))


@routes.answer("doubt")
async def take_doubt(turn: Turn, message: Message) -> Reply:
    booking = await payment.ask_another_receipt(
        turn.call, turn.asked["booking"], read_text(message.text or "", COMMENT_LIMIT)
    )
    return Reply(Screen(turn.words("doubt-taken", id=str(booking.id))))


@routes.tap(Documents)
async def show_documents(turn: Turn, tap: Documents) -> Reply:
    kept = await bookings.files(staff_viewer(turn), tap.booking)
    booking = await bookings.booking(turn.viewer, tap.booking)
    return Reply(*(screens.document(turn.words, booking, *each) for each in kept[-5:]), fresh=True)


@staff_screen(routes, "refunds", Refunds)
async def show_refunds(turn: Turn, tap: Refunds) -> Reply:
    return Reply(screens.refunds(turn.words, turn.studio, await bookings.refunds(turn.viewer), tap.page))


@routes.tap(Settle)
async def settle(turn: Turn, tap: Settle) -> Reply:
    reply = await decided(turn, tap.booking, payment.settle_refund(turn.call, tap.booking))
    return Reply(*reply.screens, toast=turn.words.label("toast-settled"))


async def _attach(turn: Turn, kind: str, booking_id: int, document: BookingDocument) -> Reply:
    booking = await _ATTACH[kind](turn.call, booking_id, document)
    return Reply(Screen(turn.words("file-attached", kind=kind, id=str(booking.id))))


def _document(message: Message, *, any_kind: bool = False) -> BookingDocument:
    """A receipt is a picture or a PDF, which staff can open on a phone with no risk. A contract may be any file."""
    if message.photo:
        return BookingDocument(message.photo[-1].file_id, message.photo[-1].file_unique_id, is_photo=True)
    file = message.document
    if file and (any_kind or (file.mime_type or "").startswith(("image/", "application/pdf"))):
        return BookingDocument(file.file_id, file.file_unique_id, is_photo=False)
    raise Refusal(RefusalCode.WRONG_FILE)
