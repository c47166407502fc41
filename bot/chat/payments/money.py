"""What staff decide about money: a receipt is good or not, and a refund is settled."""

from bot.chat import questions
from bot.chat.payments.screens import money as screens
from bot.chat.payments.screens import refunds
from bot.chat.permissions import allow, staff_screen, staff_viewer
from bot.chat.review.cards import card, decided, open_to, too_late
from bot.chat.review.screens.typed import sure_of_reason
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen, ask
from bot.chat.taps.payments import Documents, Doubt, OpenOwed, Paid, Refunds, Settle, SettleOwed
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import stamps
from core.bookings.documents import DocumentKind
from core.bookings.model import Booking
from core.bookings.options import Option
from core.clients.money import Owed
from core.errors import Refusal
from core.money.payments import ReceiptDoubt
from core.parsing.texts import COMMENT_LIMIT, read_text
from storage.actions import payment
from storage.views import bookings, money

routes = Routes(in_groups=True)


@routes.tap(Paid)
async def accept_payment(turn: Turn, tap: Paid) -> Reply:
    return await decided(
        turn, tap.booking, payment.accept_payment(turn.call, tap.booking), turn.words.label("card-confirmed")
    )


@routes.tap(Doubt)
async def doubt(turn: Turn, tap: Doubt) -> Reply:
    allow(turn, Right.DECIDE)
    try:
        booking = await open_to(turn, Option.DOUBT_RECEIPT, tap.booking)
    except Refusal as refusal:
        return await too_late(turn, tap.booking, refusal)
    question = questions.WhyDoubt(studio=tap.studio, booking=booking.id)
    if tap.why is None:
        offhand = question.model_copy(update={"offhand": True, "seen": stamps.stamp(booking.version)})
        return Reply(screens.doubts(turn.words, await card(turn, booking.id), tap).asking(offhand))
    if tap.why != "other":
        return await decided(
            turn, booking.id, payment.ask_another_receipt(turn.call, booking.id, ReceiptDoubt(tap.why))
        )
    return Reply(
        await card(turn, booking.id), ask(turn.account, turn.words("type-doubt", id=str(booking.id)), question)
    )


@routes.answer(questions.WhyDoubt)
async def take_doubt(turn: Turn, question: questions.WhyDoubt, said: Said) -> Reply:
    allow(turn, Right.DECIDE)
    why = read_text(said.text, COMMENT_LIMIT)
    if question.needs_tap(said):
        return Reply(sure_of_reason(turn.words, question, said.remark()), taken=False)
    if question.seen and question.seen != stamps.stamp((await bookings.booking(turn.viewer, question.booking)).version):
        again = await doubt(turn, Doubt(studio=turn.studio.number, booking=question.booking))
        return again.under(turn.words("refusal-ask_again"))
    booking = await payment.ask_another_receipt(turn.call, question.booking, why)
    return Reply(Screen(turn.words("doubt-taken", id=str(booking.id))))


@routes.tap(Documents)
async def show_documents(turn: Turn, tap: Documents) -> Reply:
    kept = await bookings.files(staff_viewer(turn), tap.booking)
    booking = await bookings.booking(turn.viewer, tap.booking)
    if not kept:
        return Reply(toast=turn.words.label("files-erased"), alert=True)
    receipts = [each for each in kept if each[0] is DocumentKind.RECEIPT]
    shown = (screens.document(turn.words, booking, *each, is_old=each not in receipts[-1:]) for each in kept[-5:])
    return Reply(*shown, fresh=True)


@staff_screen(routes, "refunds", Refunds)
async def show_refunds(turn: Turn, tap: Refunds) -> Reply:
    due: list[Booking | Owed] = [*await bookings.refunds(turn.viewer), *await money.owed_back(turn.viewer)]
    return Reply(refunds.listing(turn.words, turn.studio, due, tap.page))


@routes.tap(Settle)
async def settle(turn: Turn, tap: Settle) -> Reply:
    reply = await decided(turn, tap.booking, payment.settle_refund(turn.call, tap.booking, tap.how))
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    return Reply(*reply.screens, toast=turn.words.label("toast-settled", refund=booking.refund or ""))


@routes.tap(OpenOwed)
async def show_owed(turn: Turn, tap: OpenOwed) -> Reply:
    return Reply(refunds.owed(turn.words, await money.owed(staff_viewer(turn), tap.payment)), fresh=True)


@routes.tap(SettleOwed)
async def settle_owed(turn: Turn, tap: SettleOwed) -> Reply:
    allow(turn, Right.DECIDE)
    await payment.settle_spare(turn.call, tap.payment, tap.how)
    return Reply(refunds.owed(turn.words, await money.owed(turn.viewer, tap.payment)))
