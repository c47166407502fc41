"""Deciding on a card."""

import re
from collections.abc import Awaitable

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message

from bot.chat.permissions import allow, is_staff_chat, staff_screen, visible
from bot.chat.review.screens import card as screens
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.review import Approve, Card, End, Keep, Mark, Requests
from bot.chat.turn import Reply, Turn
from core.access import Right, may
from core.bookings import lifecycle
from core.bookings.lifecycle import Step
from core.bookings.model import Booking, Reason
from core.errors import Refusal, RefusalCode
from core.parsing.scalars import NOTE_LIMIT, read_text
from storage.actions import review
from storage.bookings import queries
from storage.chat import cards
from storage.clients import directory

routes = Routes(in_groups=True)

_ENDINGS = {"reject": (Step.REJECT, review.reject), "cancel": (Step.CANCEL, review.cancel)}


@routes.tap(Card)
async def show_card(turn: Turn, tap: Card) -> Reply:
    return Reply(await card(turn, await visible(turn, tap.booking)), fresh=tap.fresh)


@routes.tap(Approve)
async def approve(turn: Turn, tap: Approve) -> Reply:
    return await decided(turn, tap.booking, review.approve(turn.call, tap.booking))


@routes.tap(Keep)
async def keep(turn: Turn, tap: Keep) -> Reply:
    return await decided(turn, tap.booking, review.keep(turn.call, tap.booking))


@routes.tap(Mark)
async def mark(turn: Turn, tap: Mark) -> Reply:
    return await decided(turn, tap.booking, review.mark(turn.call, tap.booking, came=tap.came))


@routes.tap(End)
async def end(turn: Turn, tap: End) -> Reply:
    allow(turn, Right.CANCEL)
    step, action = _ENDINGS[tap.how]
    if tap.reason not in (None, Reason.OTHER):
        return await decided(turn, tap.booking, action(turn.call, tap.booking, tap.reason))
    booking = await visible(turn, tap.booking)
    try:
        lifecycle.check(step, turn.studio, booking, turn.actor)
    except Refusal as refusal:
        return await _too_late(turn, tap.booking, refusal)
    if tap.reason is None:
        dossier = await directory.dossier(turn.db, turn.studio, booking, turn.now)
        return Reply(screens.reasons(turn.words, turn.studio, dossier, tap))
    question = screens.ask_reason(turn.words, turn.actor, booking)
    return Reply(await card(turn, booking), question, ask=turn.ask("reason", booking=booking.id, how=tap.how))


@routes.answer("reason")
async def take_reason(turn: Turn, message: Message) -> Reply:
    allow(turn, Right.CANCEL)
    _, action = _ENDINGS[turn.asked["how"]]
    booking = await action(turn.call, turn.asked["booking"], Reason.OTHER, read_text(message.text or ""))
    return Reply(Screen(turn.words("reason-taken", id=str(booking.id), status=booking.status)))


@routes.message(lambda message: message.chat.type != "private" and message.reply_to_message)
async def stray_reason(turn: Turn, message: Message) -> Reply:
    """A reply to a colleague's question, or to an old one. Whoever wrote it believes that the client has it."""
    assert message.reply_to_message
    question = message.reply_to_message.text or ""
    for number in re.findall(r"#([0-9]+)", question):
        if turn.words.label("type-reason", id=number, limit=NOTE_LIMIT) in question:
            return Reply(Screen(turn.words("reason-not-taken", id=number)))
    raise SkipHandler


@staff_screen(routes, "requests", Requests, Right.SEE)
async def show_requests(turn: Turn, tap: Requests) -> Reply:
    waiting = await queries.waiting_for_staff(turn.db, turn.studio, turn.now)
    theirs = [booking for booking in waiting if may(turn.studio, turn.actor, Right.SEE, booking)]
    return Reply(screens.requests(turn.words, turn.studio, theirs, tap.page))


async def card(turn: Turn, booking: Booking) -> Screen:
    dossier = await directory.dossier(turn.db, turn.studio, booking, turn.now)
    return screens.card(turn.words, turn.studio, dossier, turn.now)


async def decided(turn: Turn, booking_id: int, action: Awaitable[Booking]) -> Reply:
    """Carry out a decision. The outbox redraws the card itself; a copy of it elsewhere is redrawn here."""
    try:
        booking = await action
    except Refusal as refusal:
        return await _too_late(turn, booking_id, refusal)
    is_card = turn.chat in turn.studio.card_chats and turn.message == await cards.message_of(
        turn.db, booking_id, turn.chat
    )
    copy = None if is_card or not is_staff_chat(turn) else await card(turn, booking)
    return Reply(copy, toast=screens.outcome(turn.words, booking))


async def _too_late(turn: Turn, booking_id: int, refusal: Refusal) -> Reply:
    """Tell the slower of two people what the other did."""
    if refusal.code not in (RefusalCode.WRONG_STATUS, RefusalCode.EXPIRED, RefusalCode.UNPAID, RefusalCode.NO_RECEIPT):
        raise refusal
    booking = await visible(turn, booking_id)
    toast = turn.words.label("too-late", outcome=screens.outcome(turn.words, booking))
    return Reply(await card(turn, booking), toast=toast, alert=True)
