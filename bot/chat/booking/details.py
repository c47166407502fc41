"""What a visitor may type if they wish: a comment, answers, whom it is for, and their own name and phone."""

from aiogram.types import Message

from bot.chat.booking.browse import choice_of
from bot.chat.booking.contact import read_contact, read_guest, take_contact
from bot.chat.booking.hold import instead, own, shown
from bot.chat.booking.screens import hold as screens
from bot.chat.booking.screens import home
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.booking import Detail, ForMe, Profile, Question
from bot.chat.turn import Reply, Turn
from core.bookings.model import Booking, Status
from core.errors import Refusal
from core.parsing.scalars import COMMENT_LIMIT, read_name, read_text
from storage.actions import hold as actions
from storage.actions import own_booking as booking_actions
from storage.clients import directory

routes = Routes()

ANSWER_LIMIT = 200


@routes.tap(Profile)
async def show_profile(turn: Turn, _: Profile) -> Reply:
    return Reply(await _profile(turn))


@routes.tap(Detail)
async def ask_detail(turn: Turn, tap: Detail) -> Reply:
    if tap.booking and (booking := await own(turn, tap.booking)).requested_at:
        return Reply(*shown(turn, booking))
    return Reply(
        screens.ask_detail(turn.words, turn.studio, tap), ask=turn.ask("detail", booking=tap.booking, field=tap.field)
    )


@routes.answer("detail")
async def take_detail(turn: Turn, message: Message) -> Reply:
    hold_id, field, text = turn.asked["booking"], turn.asked["field"], message.text or ""
    if message.contact and field not in ("guest", "phone"):
        return await take_contact(turn, message)
    if field == "comment":
        await actions.amend(turn.call, hold_id, comment=read_text(text, COMMENT_LIMIT))
    elif field == "guest":
        name, phone = read_guest(turn, message)
        await actions.amend(turn.call, hold_id, name=name, for_other=True, **({"phone": phone} if phone else {}))
    elif field == "name":
        await actions.introduce(turn.call, hold_id, name=read_name(text))
    else:
        await actions.introduce(turn.call, hold_id, phone=read_contact(turn, message))
    return await _back_to(turn, await turn.booking(hold_id)) if hold_id else Reply(await _profile(turn))


@routes.tap(ForMe)
async def for_me(turn: Turn, tap: ForMe) -> Reply:
    client = await directory.client(turn.db, turn.studio, (await own(turn, tap.booking)).client)
    booking = await actions.amend(turn.call, tap.booking, name=client.name, phone=client.phone, for_other=False)
    return Reply(*shown(turn, booking))


@routes.tap(Question)
async def ask_question(turn: Turn, tap: Question) -> Reply:
    return await _ask(turn, await own(turn, tap.booking), tap.place)


@routes.answer("question")
async def take_answer(turn: Turn, message: Message) -> Reply:
    asked = turn.asked
    if message.contact:
        return await take_contact(turn, message)
    text = read_text(message.text or "", ANSWER_LIMIT)
    booking = await booking_actions.answer(turn.call, asked["booking"], asked["text"], text)
    return await _ask(turn, booking, asked["place"] + 1)


async def _ask(turn: Turn, booking: Booking, place: int) -> Reply:
    service = turn.studio.find_service(booking.service)
    if not service or place >= len(service.questions):
        return await _back_to(turn, booking)
    ask = turn.ask("question", booking=booking.id, place=place, text=service.questions[place])
    return Reply(screens.ask_question(turn.words, booking, service.questions, place), ask=ask)


async def _back_to(turn: Turn, booking: Booking) -> Reply:
    """Typing takes a while. If the hold has lapsed meanwhile and its time is still free, it is simply held again."""
    if booking.status is Status.EXPIRED:
        try:
            booking = await actions.renew(turn.call, booking.id)
        except Refusal as refusal:
            return Reply(await instead(turn, refusal, choice_of(turn.studio, booking), booking.starts_at))
    return Reply(*shown(turn, booking))


async def _profile(turn: Turn) -> Screen:
    client = await directory.client_of(turn.db, turn.studio, turn.person.id)
    name, phone = (client.name, client.phone) if client else (turn.person.name, None)
    return home.profile(turn.words, turn.studio, name, phone)
