"""From a tapped time to a sent request."""

from datetime import UTC, datetime

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message

from bot.handlers.visitor.browse import choice_of, free_times, front_page, search_for, service_gone
from bot.routes import Routes
from bot.screens import Screen
from bot.screens.visitor import bookings, home
from bot.screens.visitor import hold as screens
from bot.taps.visitor import Choice, Confirm, Detail, ForMe, Hold, Release
from bot.turn import Reply, Turn
from core.access import Right, require
from core.booking import Booking, Status
from core.errors import Code, Refusal
from core.phones import read_phone, read_shared_phone, split_phone
from core.typed import COMMENT_LIMIT, NAME_LIMIT, read_name, read_text
from storage import queries, studios
from storage.actions import booking as actions

routes = Routes()

_LOST = (Code.TAKEN, Code.NOT_OFFERED, Code.SERVICE_GONE)


@routes.tap(Hold)
async def hold(turn: Turn, tap: Hold) -> Reply:
    start = datetime.fromtimestamp(tap.start, UTC)
    if not (search := search_for(turn, tap)):
        return Reply(await service_gone(turn))
    try:
        booking = await actions.hold(turn.call, search.service.id, start, search.specialist)
    except Refusal as refusal:
        return Reply(await _instead(turn, refusal, tap, start))
    return Reply(*shown(turn, booking))


@routes.tap(Release)
async def release(turn: Turn, tap: Release) -> Reply:
    booking = await actions.release(turn.call, tap.booking)
    if booking.requested_at:
        return Reply(*shown(turn, booking))
    return Reply(await free_times(turn, choice_of(turn.studio, booking), turn.studio.day_of(booking.starts_at)))


@routes.tap(Confirm)
async def confirm(turn: Turn, tap: Confirm) -> Reply:
    return await _send(turn, await own(turn, tap.booking), Screen(turn.words("request-sent")))


@routes.message(lambda message: message.contact or message.text)
async def take_contact(turn: Turn, message: Message) -> Reply:
    """A phone, shared or typed, sends the request for the time that was last picked."""
    latest = await queries.latest_of(turn.db, turn.person.id, turn.now)
    if latest:
        turn = turn.within(await studios.load(turn.db, latest[0]))
    booking = await turn.booking(latest[1]) if latest else None
    if booking is None or booking.requested_at or booking.status is Status.CANCELLED:
        return await _contact_out_of_turn(turn, message, booking)
    try:
        await _note_contact(turn, message, booking)
    except Refusal as refusal:
        if booking.status is not Status.HELD and not any(c.isdigit() for c in message.text or ""):
            raise SkipHandler from None
        if booking.phone and not any(c.isdigit() for c in message.text or ""):
            return Reply(*shown(turn, booking, turn.words("tap-confirm")))
        return Reply(screens.ask_contact(turn.words, turn.studio).under(turn.words.refusal(refusal)))
    thanks = screens.put_keyboard_away(turn.words("phone-saved"))
    reply = await _send(turn, booking, None)
    return Reply(thanks, *reply.screens, ask=reply.ask)


@routes.tap(Detail)
async def ask_detail(turn: Turn, tap: Detail) -> Reply:
    if tap.booking and (booking := await own(turn, tap.booking)).requested_at:
        return Reply(*shown(turn, booking))
    ask = turn.ask("detail", booking=tap.booking, field=tap.field)
    return Reply(screens.ask_detail(turn.words, turn.studio, tap), ask=ask)


@routes.answer("detail")
async def take_detail(turn: Turn, message: Message) -> Reply:
    assert turn.dialog
    hold_id, field, text = turn.dialog.data["booking"], turn.dialog.data["field"], message.text or ""
    if message.contact and field not in ("guest", "phone"):
        return await take_contact(turn, message)
    if field == "comment":
        await actions.amend(turn.call, hold_id, comment=read_text(text, COMMENT_LIMIT))
    elif field == "guest":
        name, phone = _guest(turn, message)
        await actions.amend(turn.call, hold_id, name=name, for_other=True, **({"phone": phone} if phone else {}))
    elif field == "name":
        await actions.introduce(turn.call, name=read_name(text))
    else:
        await actions.introduce(turn.call, phone=_phone(turn, message))
    if not hold_id:
        return Reply(await profile(turn))
    booking = await turn.booking(hold_id)
    if booking.status is Status.EXPIRED:  # typing took a while
        try:
            booking = await actions.renew(turn.call, hold_id)
        except Refusal as refusal:
            return Reply(await _instead(turn, refusal, choice_of(turn.studio, booking), booking.starts_at))
    return Reply(*shown(turn, booking))


@routes.tap(ForMe)
async def for_me(turn: Turn, tap: ForMe) -> Reply:
    await own(turn, tap.booking)
    client = await queries.client(turn.db, turn.studio, turn.person.id)
    assert client
    booking = await actions.amend(turn.call, tap.booking, name=client.name, phone=client.phone, for_other=False)
    return Reply(*shown(turn, booking))


async def own(turn: Turn, booking_id: int) -> Booking:
    booking = await turn.booking(booking_id)
    require(turn.studio, turn.actor, Right.OWN, booking)
    return booking


async def profile(turn: Turn) -> Screen:
    client = await queries.client(turn.db, turn.studio, turn.person.id)
    name, phone = (client.name, client.phone) if client else (turn.person.name, None)
    return home.profile(turn.words, turn.studio, name, phone)


def shown(turn: Turn, booking: Booking, headline: str | None = None) -> list[Screen]:
    """A booking as it stands, and the contact step if it still needs that."""
    screen = bookings.booking(turn.words, turn.studio, booking, turn.now).under(headline)
    needs_phone = booking.status is Status.HELD and not booking.phone
    return [screen, screens.ask_contact(turn.words, turn.studio)] if needs_phone else [screen]


async def _send(turn: Turn, hold: Booking, sent: Screen | None) -> Reply:
    """Send the request. The news of it comes through the outbox, so `sent` only takes the hold's place."""
    try:
        booking = await actions.request(turn.call, hold.id)
    except Refusal as refusal:
        if refusal.code is Code.NEEDS_PHONE:
            return Reply(screens.ask_contact(turn.words, turn.studio))
        return Reply(await _instead(turn, refusal, choice_of(turn.studio, hold), hold.starts_at))
    if booking.status is Status.HELD:
        return Reply(*shown(turn, booking, turn.words("terms-changed")))
    return Reply(sent) if booking.requested_at else Reply(*shown(turn, booking))


async def _instead(turn: Turn, refusal: Refusal, choice: Choice, start: datetime) -> Screen:
    """Say why a time was not had, and show what can be done now."""
    if refusal.code is Code.TOO_MANY:
        return Screen(turn.words("refusal-too_many", **refusal.details), [[home.my_bookings(turn.words, turn.studio)]])
    if refusal.code not in _LOST:
        raise refusal
    screen = await free_times(turn, choice, turn.studio.day_of(start))
    return screen if refusal.code is Code.SERVICE_GONE else screen.under(turn.words.refusal(refusal))


async def _contact_out_of_turn(turn: Turn, message: Message, latest: Booking | None) -> Reply:
    """No time is waiting for a phone. A second tap on the contact button ends up here."""
    if not message.contact or not turn.known_studio:
        raise SkipHandler
    if latest and latest.requested_at:
        return Reply(screens.put_keyboard_away(turn.words("have-request")))
    if _is_own(turn, message):
        await actions.introduce(turn.call, phone=_phone(turn, message))
    return Reply(screens.put_keyboard_away(turn.words("no-time-held")), await front_page(turn))


async def _note_contact(turn: Turn, message: Message, hold: Booking) -> None:
    """Someone else's contact card books for them. Any other phone is the visitor's own."""
    if message.contact and not _is_own(turn, message):
        name, phone = _guest(turn, message)
        await actions.amend(turn.call, hold.id, name=name, phone=phone, for_other=True)
        return
    phone = _phone(turn, message)
    await actions.introduce(turn.call, phone=phone)
    if hold.status is not Status.HELD and not hold.for_other:
        await actions.amend(turn.call, hold.id, phone=phone)


def _is_own(turn: Turn, message: Message) -> bool:
    return message.contact is not None and message.contact.user_id == turn.person.id


def _phone(turn: Turn, message: Message) -> str:
    if message.contact and message.contact.user_id:
        return read_shared_phone(message.contact.phone_number)
    return read_phone(message.contact.phone_number if message.contact else message.text or "", turn.studio.country)


def _guest(turn: Turn, message: Message) -> tuple[str, str | None]:
    if message.contact:
        return read_name(message.contact.full_name[:NAME_LIMIT]), _phone(turn, message)
    name, phone = split_phone(message.text or "", turn.studio.country)
    return read_name(name), phone
