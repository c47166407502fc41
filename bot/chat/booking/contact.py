"""The contact step: a phone, shared or typed, sends the request for the time that was last picked."""

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message

from bot.chat.booking.picking import front_page
from bot.chat.booking.requesting import read_contact, read_guest, send, shown
from bot.chat.booking.screens import hold as screens
from bot.chat.routes import Routes
from bot.chat.turn import Reply, Turn
from bot.i18n import escape
from core.bookings.model import Booking, Status
from core.errors import Refusal
from storage.actions import hold as actions
from storage.views import account, own

routes = Routes()


@routes.message(lambda message: message.contact or message.text)
async def take_contact(turn: Turn, message: Message) -> Reply:
    booking = None
    if latest := await account.latest_pick(turn.db, turn.account, turn.now):
        turn, booking = turn.within(latest[0]), latest[1]
    if booking is None or booking.requested_at or booking.status is Status.CANCELLED:
        return await _out_of_turn(turn, message, booking)
    if not message.contact and sum(c.isdigit() for c in message.text or "") < 5:  # words, then, and no phone
        if booking.status is not Status.HELD:
            raise SkipHandler
        return Reply(*shown(turn, booking, turn.words("not-sent-yet")))
    try:
        await _note(turn, message, booking)
    except Refusal as refusal:
        return Reply(screens.ask_contact(turn.words, turn.studio, escape(turn.words.refusal(refusal))))
    return await _thank_and_send(turn, booking)


@routes.answer("contact")
async def take_contact_for_offer(turn: Turn, message: Message) -> Reply:
    await actions.introduce(turn.call, phone=read_contact(turn, message))
    return await _thank_and_send(turn, await own.booking(turn.viewer, turn.asked["booking"]))


async def _thank_and_send(turn: Turn, held: Booking) -> Reply:
    reply = await send(turn, held, None)
    picked = (held.shown_in, screens.picked(turn.words, held)) if held.shown_in else None
    return Reply(screens.put_keyboard_away(turn.words("phone-saved")), *reply.screens, ask=reply.ask, redraw=picked)


async def _note(turn: Turn, message: Message, held: Booking) -> None:
    """Someone else's contact card books for them. Any other phone is the visitor's own."""
    if message.contact and not _is_own(turn, message):
        name, phone = read_guest(turn, message)
        await actions.book_for_other(turn.call, held.id, name, phone)
        return
    await actions.introduce(turn.call, held.id, phone=read_contact(turn, message))


async def _out_of_turn(turn: Turn, message: Message, latest: Booking | None) -> Reply:
    """No time is waiting for a phone. A second tap on the contact button ends up here."""
    if not message.contact or not turn.known_studio:
        raise SkipHandler
    if _is_own(turn, message):
        await actions.introduce(turn.call, phone=read_contact(turn, message))
    if latest and latest.requested_at:
        return Reply(screens.put_keyboard_away(turn.words("have-request")))
    return Reply(screens.put_keyboard_away(turn.words("no-time-held")), await front_page(turn))


def _is_own(turn: Turn, message: Message) -> bool:
    return message.contact is not None and message.contact.user_id == turn.person.id
