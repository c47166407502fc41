"""Deciding on a card."""

from bot.chat import questions
from bot.chat.permissions import allow, is_staff_chat, staff_screen, staff_viewer
from bot.chat.review.cards import card, decided, too_late
from bot.chat.review.closing import sum_question
from bot.chat.review.screens import card as screens
from bot.chat.review.screens.typed import sure_of_reason
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.taps.review import Approve, Card, End, Keep, Mark, Requests
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import bills, lifecycle, stamps
from core.bookings.model import Booking, Reason, Status
from core.bookings.options import Option
from core.errors import Refusal, RefusalCode
from core.parsing.texts import Text, read_text
from storage.actions import review
from storage.views import bookings, money, staff

routes = Routes(in_groups=True)


@routes.tap(Card)
async def show_card(turn: Turn, tap: Card) -> Reply:
    return Reply(await card(turn, tap.booking), fresh=tap.fresh)


@routes.tap(Approve)
async def approve(turn: Turn, tap: Approve) -> Reply:
    try:
        return await decided(turn, tap.booking, review.approve(turn.call, tap.booking, anyway=tap.anyway))
    except Refusal as refusal:
        if refusal.code is not RefusalCode.CLOSED_THEN:
            raise
        dossier = await bookings.dossier(staff_viewer(turn), tap.booking)
        return Reply(screens.closed_then(turn.words, turn.studio, dossier), toast=turn.words.refusal(refusal))


@routes.tap(Keep)
async def keep(turn: Turn, tap: Keep) -> Reply:
    return await decided(turn, tap.booking, review.keep(turn.call, tap.booking))


@routes.tap(Mark)
async def mark(turn: Turn, tap: Mark) -> Reply:
    reply = await decided(turn, tap.booking, review.mark(turn.call, tap.booking, came=tap.came))
    if tap.came and not reply.alert and is_staff_chat(turn):
        booking = await bookings.booking(turn.viewer, tap.booking)
        if (price := bills.bill_of(booking).price) and not price.is_exact:
            return Reply(
                await sum_question(turn, booking),
                toast=reply.toast,
                fresh=True,
                redraw=(turn.message, reply.screens[0]) if turn.message and reply.screens else None,
            )
    return reply


@routes.tap(End)
async def end(turn: Turn, tap: End) -> Reply:
    allow(turn, Right.CANCEL)
    if tap.reason not in (None, Reason.OTHER):
        return await decided(
            turn,
            tap.booking,
            _end(turn, tap.how, tap.booking, tap.reason, None, tap.seen, following=bool(tap.following)),
        )
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    try:
        lifecycle.allow(
            Option.REJECT if tap.how == "reject" else Option.CANCEL, turn.studio, booking, turn.actor, turn.now
        )
    except Refusal as refusal:
        return await too_late(turn, tap.booking, refusal)
    if tap.reason is None:
        dossier = await bookings.dossier(turn.viewer, booking.id)
        later = len(dossier.series.later) if dossier.series and booking.status is not Status.PENDING else 0
        if later and tap.following is None:
            return Reply(screens.which_visits(turn.words, turn.studio, dossier, later, tap))
        return Reply(screens.reasons(turn.words, turn.studio, dossier, tap.but(seen=stamps.of_cancellation(booking))))
    return Reply(
        await card(turn, booking.id),
        screens.ask_reason(turn.words, turn.account, booking, tap.how, following=bool(tap.following)),
    )


@routes.answer(questions.WhyEnd)
async def take_reason(turn: Turn, question: questions.WhyEnd, said: Said) -> Reply:
    allow(turn, Right.CANCEL)
    text = read_text(said.text)
    if question.needs_tap(said):
        return Reply(sure_of_reason(turn.words, question, said.remark()), taken=False)
    try:
        booking = await _end(
            turn, question.how, question.booking, Reason.OTHER, text, question.seen, following=question.following
        )
    except Refusal as refusal:
        if refusal.code is not RefusalCode.ASK_AGAIN:
            raise
        changed = await turn.viewer.booking(Right.CANCEL, question.booking)
        again = screens.aside(turn.words, "cancel-anyway", changed, await staff.names(turn.viewer))
        again = again.asking(question.model_copy(update={"seen": stamps.of_cancellation(changed), "offhand": True}))
        return Reply(again.offering({turn.words.label("yes-cancel"): text}))
    return Reply(Screen(turn.words("reason-taken", id=str(booking.id), status=booking.status)))


@staff_screen(routes, "requests", Requests)
async def show_requests(turn: Turn, tap: Requests) -> Reply:
    orders = await money.to_check(turn.viewer) if turn.viewer.may(Right.DECIDE) else ()
    return Reply(screens.requests(turn.words, turn.studio, [*await bookings.requests(turn.viewer), *orders], tap.page))


async def _end(
    turn: Turn, how: str, booking: int, reason: Reason, text: Text | None, seen: int | None, *, following: bool
) -> Booking:
    """Only a request can be rejected, so that needs no stamp."""
    if how == "reject":
        return await review.reject(turn.call, booking, reason, text)
    return await review.cancel(turn.call, booking, reason, text, seen=seen, following=following)
