"""The contact step: a phone, shared or typed, sends the request for the time that was last picked."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot import facts
from bot.chat import questions
from bot.chat.booking import mine
from bot.chat.booking.phones import read_contact, read_guest
from bot.chat.booking.picking import front_page
from bot.chat.booking.requesting import drawn, send
from bot.chat.booking.screens import hold as screens
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.taps.booking import PhoneOf
from bot.chat.turn import Reply, Turn
from bot.i18n import Html, escape
from core.bookings.model import Booking, Status
from core.chat.prompts import ANSWER_WITHIN
from core.clients.identity import Brought
from core.errors import Refusal
from core.parsing.contacts import contact_in, is_full_name
from core.parsing.folding import latin
from core.parsing.phones import Phone, read_phone
from core.parsing.texts import Name, read_name
from storage.actions import hold as actions
from storage.views import account, money, own

routes = Routes()


async def take_phone(turn: Turn, said: Said) -> Reply | None:
    """Give a phone to the hold, waitlist entry or pass that waits for one. None if nothing does, or it is no phone."""
    if not questions.is_phone(said):
        return None
    latest = None
    if found := await account.latest_pick(turn.db, turn.account, turn.now):
        latest = found[1]
        if await _waits(turn, latest, said):
            return await _request(turn.within(found[0]), latest, said)
    if not turn.known_studio or not await _is_own(turn, said):
        return None
    if not (await own.profile(turn.viewer)).phone:
        if await own.entries(turn.viewer):
            return await _save(turn, said, turn.words("phone-saved-to-wait"))
        if turn.studio.passes and await money.own_passes(turn.viewer):
            return await _save(turn, said, turn.words("phone-saved"))
    if not said.contact and not (latest and _answers_its_prompt(said, latest)):
        return None
    if latest and latest.status is Status.PENDING and (await own.profile(turn.viewer)).is_proven:
        return await _save(turn, said, turn.words("have-request"))  # a second tap on the contact button
    is_booked = bool((await turn.plans()).booked)
    thanks = turn.words("phone-proven" if is_booked else "no-time-held")
    return await _save(turn, said, thanks, mine.plans if is_booked else front_page)


@routes.answer(questions.Contact)
async def take_contact_for_offer(turn: Turn, question: questions.Contact, said: Said) -> Reply:
    return await _request(turn, await own.booking(turn.viewer, question.booking), said)


@routes.tap(PhoneOf)
async def take_whose(turn: Turn, tap: PhoneOf) -> Reply:
    if not (asked := turn.asked(questions.WhosePhone)):
        return Reply(toast=turn.words.label("question-closed"), alert=True)
    held, name, phone = (
        await own.booking(turn.viewer, asked.booking),
        read_name(asked.name),
        read_phone(asked.number, None),
    )
    if tap.who == "guest":
        await actions.book_for_other(turn.call, held.id, name, phone)
    else:
        await actions.introduce(turn.call, held.id, name=name if tap.who == "me" else None, phone=phone)
    reply = await _send(turn, held, None)
    reply.closes = asked
    return reply


async def _waits(turn: Turn, pick: Booking, said: Said) -> bool:
    """Whether a phone sends this hold. For a while after it has lapsed, its time is simply held again."""
    if pick.phone and not said.contact and not _is_its_phone(turn, pick, said):  # nobody has asked for one
        return False
    if said.quoted and said.quoted.message < (pick.shown_in or 0) and not said.is_own_card:
        return False  # it answers something from before this time was picked
    if pick.status is Status.HELD and (said.is_own_card or not pick.phone):
        return True
    just_lapsed = pick.status is Status.EXPIRED and not pick.requested_at and turn.now - pick.created_at < ANSWER_WITHIN
    if pick.status is not Status.HELD and not just_lapsed:
        return False
    if said.is_own_card:
        return True
    talking = {studio.number for studio in await account.talking_to(turn.db, turn.account, turn.now)}
    return not talking & {pick.studio, turn.just_wrote}  # or their staff may have asked for it


def _is_its_phone(turn: Turn, pick: Booking, said: Said) -> bool:
    """As when a message comes again, after a failure between saving its phone and sending the request."""
    with suppress(Refusal):
        return pick.status is Status.HELD and read_contact(turn, said) == pick.phone
    return False


def _answers_its_prompt(said: Said, pick: Booking) -> bool:
    """Whether it replies to the request for a phone that followed this pick, however long ago that was."""
    asked = not (pick.phone or pick.requested_at) and pick.shown_in
    return bool(asked and said.quoted and not said.quoted.taps and said.quoted.message > asked)


async def _request(turn: Turn, held: Booking, said: Said) -> Reply:
    """Someone else's card or full name books for them, and a lone word is asked about. Any other phone is their own."""
    try:
        if await _is_own(turn, said):
            own_phone = read_contact(turn, said)
            brought = await actions.introduce(turn.call, held.id, phone=own_phone, is_shared=said.is_own_card)
            return await _send(turn, held, _own_phone(turn), brought)
        name, phone = _guest(turn, said)
    except Refusal as refusal:
        if not refusal.code.is_about_typing:
            raise
        return _ask_again(turn, refusal)
    if phone and not said.contact and not is_full_name(name):
        question = questions.WhosePhone(studio=held.studio, booking=held.id, name=name, number=phone)
        return Reply(screens.whose_phone(turn.words, question), taken=False)
    await actions.book_for_other(turn.call, held.id, name, phone)
    return await _send(turn, held, None)


async def _send(
    turn: Turn, held: Booking, correction: questions.Detail | None, brought: Brought | None = None
) -> Reply:
    reply = await send(turn, held, thanks=False)
    picked = (held.shown_in, screens.picked(turn.words, held)) if held.shown_in else None
    thanks = screens.put_keyboard_away(turn.words("phone-saved")).above(screens.found_by_phone(turn.words, brought))
    return Reply(thanks, *reply.screens, redraw=picked, correction=correction)


async def _save(turn: Turn, said: Said, thanks: Html, then: Callable[[Turn], Awaitable[Screen]] | None = None) -> Reply:
    """Whatever a phone has brought, and any open offer, is shown in place of what would have come next."""
    try:
        brought = await actions.introduce(turn.call, phone=read_contact(turn, said), is_shared=said.is_own_card)
    except Refusal as refusal:
        return _ask_again(turn, refusal)
    offers = [
        await _still_open(turn.within(at), each)
        for at, each in (await turn.plans()).booked
        if each.status is Status.HELD
    ]
    if brought:
        thanks, then = turn.words("phone-proven"), mine.plans
    elif offers:
        thanks, then = turn.words("phone-saved"), None
    answer = screens.put_keyboard_away(thanks).above(screens.found_by_phone(turn.words, brought))
    return Reply(answer, await then(turn) if then else None, *offers, correction=_own_phone(turn))


async def _still_open(turn: Turn, offer: Booking) -> Screen:
    words = turn.words.about(offer)
    reminder = words("not-accepted-yet", what=facts.brief_for_client(words, offer), deadline=offer.deadline)
    return (await drawn(turn, offer)).under(reminder)


async def _is_own(turn: Turn, said: Said) -> bool:
    if said.contact:
        return said.is_own_card
    name = latin((contact_in(said.text) or ("", ""))[0]).split()
    known = [turn.person.name, (await own.profile(turn.viewer)).name]
    return not name or any(set(latin(each).split()[:1]) & set(name) for each in known)


def _guest(turn: Turn, said: Said) -> tuple[Name, Phone | None]:
    typed = None if said.contact else contact_in(said.text)
    return (read_name(typed[0]), read_contact(turn, said)) if typed else read_guest(turn, said)


def _ask_again(turn: Turn, refusal: Refusal) -> Reply:
    return Reply(screens.ask_contact(turn.words, turn.studio, escape(turn.words.refusal(refusal))), taken=False)


def _own_phone(turn: Turn) -> questions.Detail:
    return questions.Detail(studio=turn.studio.number, booking=0, field="phone")
