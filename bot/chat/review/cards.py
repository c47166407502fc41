"""Draws a booking's card in answer to a tap, for whichever feature the button belongs to."""

from collections.abc import Awaitable

from bot.chat.permissions import audience, is_staff_chat, staff_viewer
from bot.chat.question import Question
from bot.chat.review.screens import card as screens
from bot.chat.screen import Screen
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import lifecycle
from core.bookings.model import Booking
from core.bookings.options import Option
from core.errors import Refusal, RefusalCode
from storage.chat import cards
from storage.views import bookings, staff


async def card(turn: Turn, booking_id: int) -> Screen:
    dossier = await bookings.dossier(staff_viewer(turn), booking_id)
    options = lifecycle.options(turn.studio, dossier.booking, audience(turn).actor, turn.now)
    return screens.card(turn.words, turn.studio, dossier, options)


async def open_to(turn: Turn, option: Option, booking_id: int) -> Booking:
    """A booking with which this can be done now. Nobody is asked to type what would then be refused."""
    booking = await bookings.booking(staff_viewer(turn), booking_id)
    lifecycle.allow(option, turn.studio, booking, turn.actor, turn.now)
    return booking


async def decided(turn: Turn, booking_id: int, action: Awaitable[Booking], toast: str = "") -> Reply:
    """Carry out a decision. The outbox redraws the card itself; a copy of it elsewhere is redrawn here."""
    try:
        booking = await action
    except Refusal as refusal:
        return await too_late(turn, booking_id, refusal)
    is_card = turn.chat in turn.studio.card_chats and turn.message == await cards.message_of(
        turn.db, booking_id, turn.chat
    )
    is_copy = not is_card and is_staff_chat(turn) and turn.viewer.may(Right.SEE, booking)
    toast = toast or screens.outcome(turn.words, booking, await staff.names(turn.viewer))
    return Reply(await card(turn, booking.id) if is_copy else None, toast=toast, closes=turn.asked(Question))


async def too_late(turn: Turn, booking_id: int, refusal: Refusal) -> Reply:
    """Tell the slower of two people what the other did."""
    if refusal.code not in (RefusalCode.WRONG_STATUS, RefusalCode.EXPIRED, RefusalCode.UNPAID, RefusalCode.NO_RECEIPT):
        raise refusal
    booking = await bookings.booking(staff_viewer(turn), booking_id)
    toast = turn.words.label("too-late", outcome=screens.outcome(turn.words, booking, await staff.names(turn.viewer)))
    return Reply(await card(turn, booking.id), toast=toast, alert=True)
