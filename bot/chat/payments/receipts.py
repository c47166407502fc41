"""Works out what a file is: a receipt, a contract or a signed one, and for which booking or pass."""

from dataclasses import replace
from typing import Literal

from bot.chat import questions
from bot.chat.booking.screens import home
from bot.chat.payments.screens import money as screens
from bot.chat.permissions import allow, sent_nowhere, staff_viewer
from bot.chat.question import Question
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen, back, button
from bot.chat.taps.booking import Open
from bot.chat.taps.clients import WriteTo
from bot.chat.taps.passes import PassReceipt
from bot.chat.taps.payments import FileFor
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import lifecycle
from core.bookings.documents import BookingDocument, DocumentKind, Pages
from core.bookings.model import UNSERVED, Booking, Status
from core.bookings.options import Option
from core.chat.talk import Media, MediaKind, Remark
from core.errors import Refusal, RefusalCode
from core.times.spans import DAY
from storage.actions import passes, payment, talk
from storage.chat import prompts
from storage.views import account, bookings, money, own

routes = Routes(in_groups=True)


async def reply_to_card(turn: Turn, booking_id: int, said: Said) -> Reply:
    """Staff reply to a card with a contract, or with the receipt for cash. Nothing else on it reaches the client."""
    if said.content is not Content.FILE:
        if not turn.viewer.may(Right.DECIDE):
            return Reply(sent_nowhere(turn) if turn.in_private else None, taken=False)
        return Reply(_not_for_the_client(turn, await bookings.booking(staff_viewer(turn), booking_id)), taken=False)
    allow(turn, Right.DECIDE)
    booking, remark = await bookings.booking(turn.viewer, booking_id), said.remark()
    takes_receipt = booking.payable and booking.status in (Status.AWAITING_PAYMENT, *UNSERVED)
    by_contract = bool(booking.terms.program and booking.terms.program.contract)
    takes_contract = by_contract and booking.deadline is not None
    if takes_receipt and by_contract and (booking.has_contract or not takes_contract):  # or it has just ended
        if not await _is_its_contract(turn, booking, remark):
            return Reply(screens.which_kind(turn.words, booking, remark))
        return Reply(Screen(turn.words("file-attached", kind="contract", id=str(booking.id))))
    if not takes_receipt and not takes_contract:
        return Reply(_not_for_the_client(turn, booking).under(turn.words.refusal(Refusal(RefusalCode.NO_FILE_NEEDED))))
    return await _attach(turn, "contract" if takes_contract else "receipt", booking.id, remark)


async def _is_its_contract(turn: Turn, booking: Booking, remark: Remark) -> bool:
    """As when a message comes again, after a failure between attaching its file and saying so."""
    files = await bookings.files(turn.viewer, booking.id) if booking.has_contract else ()
    latest = next((pages for kind, pages in reversed(files) if kind is DocumentKind.CONTRACT), ())
    return not remark.text and [page.fingerprint for page in latest] == [file.fingerprint for file in remark.files]


async def reply_to_contract(turn: Turn, said: Said) -> Reply | None:
    """A client replies to their contract with the signed one, which must not pass for a receipt."""
    contract = said.quoted and said.quoted.file
    if not turn.in_private or not contract or said.content is not Content.FILE:
        return None
    if not (found := await account.with_contract(turn.db, turn.account, turn.now, contract.fingerprint)):
        return None
    studio, booking = found
    return await _attach(turn.within(studio), "signed", booking.id, said.remark())


async def take_receipt(turn: Turn, said: Said, addressed_to: int | None = None) -> Reply | None:
    """Take a file from someone who owes money for its receipt. Where it could be something else, they are asked.

    `addressed_to` is the studio whose message it answers.
    """
    if said.content is not Content.FILE or not all(map(_is_safe_to_open, said.files)):
        return None
    owed = [
        each for each in await account.billed(turn.db, turn.account, turn.now) if addressed_to in (None, each[0].number)
    ]
    orders = [
        (studio, held)
        for studio, held in await money.in_hand(turn.db, turn.account, turn.now)
        if held.takes_receipt and addressed_to in (None, studio.number)
    ]
    if not owed and not orders:
        return None
    remark, talking = said.remark(), await account.talking_to(turn.db, turn.account, turn.now)
    if owed:
        is_expected = owed[0][1].awaits_receipt or not talking
    else:  # tapping Buy commits nobody to paying
        seller, order = orders[0]
        is_still_there = turn.person.studio in (None, seller.number)
        is_expected = is_still_there and turn.now - order.ordered_at < DAY and not (talking and order.waits_for_staff)
    in_talk = addressed_to or turn.just_wrote or turn.asked(questions.MoreFiles)
    unsigned = [each.id for where, each in owed if await own.has_to_sign(turn.within(where).viewer, each.id)]
    if len(owed) + len(orders) > 1 or in_talk or unsigned or not is_expected:
        opened = [turn.known_studio] if orders and turn.known_studio else []
        studios = [*(each for each, _ in (*owed, *orders)), *(() if addressed_to else (*talking, *opened))]
        return Reply(screens.which_booking(turn.words, owed, unsigned, studios, remark, orders))
    if orders:
        return await _attach_to_order(turn.within(orders[0][0]), orders[0][1].id, remark)
    studio, booking = owed[0]
    after = await payment.attach_receipt(turn.within(studio).call, booking.id, _pages(remark), note=remark.text)
    return Reply(Screen(turn.words("receipt-again")) if after.payment == booking.payment else None)


async def ask_again(turn: Turn, booking: Booking) -> Screen | None:
    """Before a booking runs out unpaid, ask about a file that its client has sent and never named."""
    asked = (prompt for prompt in await prompts.in_chat(turn.db, turn.chat) if prompt.asked_at >= booking.created_at)
    sent = next((each for each in (Question.of(p.asked) for p in asked) if isinstance(each, questions.WhichFile)), None)
    if sent is None:
        return None
    unsigned = [booking.id] if await own.has_to_sign(turn.viewer, booking.id) else []
    screen = screens.which_booking(turn.words, [(turn.studio, booking)], unsigned, [turn.studio], sent.remarks[0])
    headline = turn.words("file-unnamed", deadline=booking.deadline)
    return replace(screen.under(headline), question=sent, quotes=sent.remarks[0].message)


@routes.tap(FileFor)
async def name_file(turn: Turn, tap: FileFor) -> Reply:
    sent = turn.asked(questions.WhichFile)
    if tap.kind == "signed" and turn.in_private and not sent:
        lifecycle.allow(Option.SIGN, turn.studio, await own.booking(turn.viewer, tap.booking), turn.actor, turn.now)
        way_back = back(turn.words, Open(studio=tap.studio, booking=tap.booking))
        question = questions.SignedContract(studio=tap.studio, booking=tap.booking)
        return Reply(Screen(turn.words("ask-signed"), [[way_back]], question=question), fresh=True)
    if not sent:
        return Reply(toast=turn.words.label("send-file-again"), alert=True)
    reply = await _attach(turn, tap.kind, tap.booking, sent.remarks[0])
    reply.closes = sent
    return reply


@routes.tap(PassReceipt)
async def name_receipt(turn: Turn, tap: PassReceipt) -> Reply:
    if not (sent := turn.asked(questions.WhichFile)):
        return Reply(toast=turn.words.label("send-file-again"), alert=True)
    reply = await _attach_to_order(turn, tap.pass_id, sent.remarks[0])
    reply.closes = sent
    return reply


@routes.answer(questions.SignedContract)
async def take_signed(turn: Turn, question: questions.SignedContract, said: Said) -> Reply:
    return await _attach(turn, "signed", question.booking, said.remark())


async def _attach(turn: Turn, kind: Literal["receipt", "contract", "signed"], booking_id: int, remark: Remark) -> Reply:
    if kind == "contract":
        booking = await payment.attach_contract(turn.call, booking_id, _pages(remark))
        if remark.text and booking.person:
            await talk.answer(turn.call, booking.client, [replace(remark, files=())])
    else:
        attach = payment.attach_receipt if kind == "receipt" else payment.return_contract
        await attach(turn.call, booking_id, _pages(remark), note=remark.text)
    return Reply(Screen(turn.words("file-attached", kind=kind, id=str(booking_id))))


async def _attach_to_order(turn: Turn, pass_id: int, remark: Remark) -> Reply:
    is_new = await passes.attach_receipt(turn.call, pass_id, _pages(remark), note=remark.text)
    return Reply(home.way_out(turn.words, turn.studio, turn.words("pass-receipt-sent" if is_new else "receipt-again")))


def _not_for_the_client(turn: Turn, booking: Booking) -> Screen:
    write = button(turn.words.label("write-to-client"), WriteTo(studio=booking.studio, client=booking.client))
    return Screen(turn.words("card-reply-stays"), [[write if booking.person else None]])


def _pages(remark: Remark) -> Pages:
    return tuple(BookingDocument(file.file_id, file.fingerprint, file.kind is MediaKind.PHOTO) for file in remark.files)


def _is_safe_to_open(file: Media) -> bool:
    """A receipt is a picture or a PDF, which staff can open on a phone with no risk. A contract may be any file."""
    return file.kind is MediaKind.PHOTO or file.mime.startswith(("image/", "application/pdf"))
