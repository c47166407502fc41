"""Deciding on a card."""

import re

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message

from bot.chat.permissions import allow, staff_screen, staff_viewer
from bot.chat.review.cards import card, decided, too_late
from bot.chat.review.screens import card as screens
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.review import Approve, Card, End, Keep, Mark, Requests
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import lifecycle
from core.bookings.model import Reason
from core.bookings.options import Option
from core.errors import Refusal
from core.parsing.scalars import NOTE_LIMIT, read_text
from storage.actions import review
from storage.views import bookings

routes = Routes(in_groups=True)

_ENDINGS = {"reject": (Option.REJECT, review.reject), "cancel": (Option.CANCEL, review.cancel)}


@routes.tap(Card)
async def show_card(turn: Turn, tap: Card) -> Reply:
    return Reply(await card(turn, tap.booking), fresh=tap.fresh)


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
    option, action = _ENDINGS[tap.how]
    if tap.reason not in (None, Reason.OTHER):
        return await decided(turn, tap.booking, action(turn.call, tap.booking, tap.reason))
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    try:
        lifecycle.allow(option, turn.studio, booking, turn.actor, turn.now)
    except Refusal as refusal:
        return await too_late(turn, tap.booking, refusal)
    if tap.reason is None:
        dossier = await bookings.dossier(turn.viewer, booking.id)
        return Reply(screens.reasons(turn.words, turn.studio, dossier, tap))
    question = screens.ask_reason(turn.words, turn.account, booking)
    return Reply(await card(turn, booking.id), question, ask=turn.ask("reason", booking=booking.id, how=tap.how))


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


@staff_screen(routes, "requests", Requests)
async def show_requests(turn: Turn, tap: Requests) -> Reply:
    return Reply(screens.requests(turn.words, turn.studio, await bookings.requests(turn.viewer), tap.page))
