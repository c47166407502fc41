"""What a visitor may type if they wish: a comment, answers, whom it is for, and their own name and phone."""

from bot.chat import questions
from bot.chat.booking.phones import offer_to_prove, read_contact, read_guest
from bot.chat.booking.picking import choice_of
from bot.chat.booking.requesting import instead, shown
from bot.chat.booking.screens import hold as screens
from bot.chat.booking.screens import home
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.taps.booking import Detail, ForMe, OpenQuestion, Profile
from bot.chat.turn import Reply, Turn
from core.bookings.model import ACTIVE, Booking, Status
from core.errors import Refusal, RefusalCode
from core.parsing.contacts import bare_name
from core.parsing.texts import COMMENT_LIMIT, read_name, read_text
from storage.actions import hold as actions
from storage.actions import own_booking as booking_actions
from storage.views import own

routes = Routes()

ANSWER_LIMIT = 200


@routes.tap(Profile)
async def show_profile(turn: Turn, _: Profile) -> Reply:
    return Reply(await profile(turn), await offer_to_prove(turn))


@routes.tap(Detail)
async def ask_detail(turn: Turn, tap: Detail) -> Reply:
    if tap.booking and (booking := await own.booking(turn.viewer, tap.booking)).requested_at:
        return Reply(*await shown(turn, booking))
    question = questions.Detail(studio=tap.studio, booking=tap.booking, field=tap.field)
    return Reply(screens.ask_detail(turn.words, turn.studio, tap).asking(question))


@routes.answer(questions.Detail)
async def take_detail(turn: Turn, question: questions.Detail, said: Said) -> Reply:
    hold_id, field, text = question.booking, question.field, said.text
    brought = None
    if field == "comment":
        await actions.set_comment(turn.call, hold_id, read_text(text, COMMENT_LIMIT))
    elif field == "guest":
        await actions.book_for_other(turn.call, hold_id, *read_guest(turn, said))
    elif field == "name":
        await actions.introduce(turn.call, hold_id, name=read_name(bare_name(text)))
    else:
        phone = read_contact(turn, said)
        brought = await actions.introduce(turn.call, hold_id, phone=phone, is_shared=said.is_own_card)
    reply = await _back_to(turn, await own.booking(turn.viewer, hold_id)) if hold_id else Reply(await profile(turn))
    if found := screens.found_by_phone(turn.words, brought):
        reply.screens[0] = reply.screens[0].under(found)
    return reply


@routes.tap(ForMe)
async def for_me(turn: Turn, tap: ForMe) -> Reply:
    return Reply(*await shown(turn, await actions.book_for_self(turn.call, tap.booking)))


@routes.tap(OpenQuestion)
async def ask_question(turn: Turn, tap: OpenQuestion) -> Reply:
    booking = await own.booking(turn.viewer, tap.booking)
    if (await own.profile(turn.viewer)).banned:
        raise Refusal(RefusalCode.BANNED)
    if booking.requested_at and booking.status not in ACTIVE:
        raise Refusal(RefusalCode.WRONG_STATUS, status=booking.standing)
    return await _ask(turn, booking, tap.place)


@routes.answer(questions.ServiceQuestion)
async def take_answer(turn: Turn, question: questions.ServiceQuestion, said: Said) -> Reply:
    text = read_text(said.text, ANSWER_LIMIT)
    booking = await booking_actions.answer(turn.call, question.booking, question.text, text)
    return await _ask(turn, booking, question.place + 1)


async def _ask(turn: Turn, booking: Booking, place: int) -> Reply:
    service = turn.studio.find_service(booking.service)
    if not service or place >= len(service.questions):
        return await _back_to(turn, booking)
    question = questions.ServiceQuestion(
        studio=booking.studio, booking=booking.id, place=place, text=service.questions[place]
    )
    return Reply(screens.ask_question(turn.words, booking, service.questions, place).asking(question))


async def _back_to(turn: Turn, booking: Booking) -> Reply:
    """Typing takes a while. If the hold has lapsed meanwhile and its time is still free, it is simply held again."""
    if booking.status is Status.EXPIRED:
        try:
            booking = await actions.renew(turn.call, booking.id)
        except Refusal as refusal:
            return Reply(
                await instead(turn.about(booking), refusal, choice_of(turn.studio, booking), booking.starts_at)
            )
    return Reply(*await shown(turn, booking))


async def profile(turn: Turn) -> Screen:
    known = await own.profile(turn.viewer)
    return home.profile(turn.words, turn.studio, known.name, known.phone, turn.own_zone, opted_out=known.opted_out)
