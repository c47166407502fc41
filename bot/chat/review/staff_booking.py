"""Staff pick a time for a client, on the same screens as visitors do: for a walk-in, a phone booking or a move."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial

from bot.chat import questions, readings
from bot.chat.booking.phones import read_guest
from bot.chat.booking.picking import choice_of, for_whom, free_times, search_for, service_gone
from bot.chat.booking.requesting import series_of
from bot.chat.permissions import allow, sees_less, staff_viewer
from bot.chat.review.cards import card, open_to
from bot.chat.review.screens import staff_booking as screens
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import ask
from bot.chat.taps.booking import Choice, Times
from bot.chat.taps.review import BookFor, Enter, NameClient, New, PickClient, Reschedule, TypeTime
from bot.chat.turn import Reply, Turn
from bot.i18n import Words
from core.access import Right, own_resource
from core.bookings.model import UNSERVED, Booking, Client, Status
from core.bookings.options import Option
from core.clients.erasure import unerased
from core.clients.habits import usual_of
from core.clients.search import read_lookup
from core.errors import Refusal, RefusalCode
from core.parsing.moments import TimeContext, is_day_or_time
from core.parsing.phones import Phone, example_phone, split_phone
from core.parsing.texts import Name, read_name
from core.schedule.availability import Search
from core.schedule.open_hours import working_hours
from core.schedule.rescue import is_displaced, is_session_off
from core.studio import categories
from core.times.spans import MINUTE
from storage.actions import staff_booking
from storage.db.idempotency import Key
from storage.views import bookings, clients, schedule

routes = Routes(in_groups=True)

MOST_MATCHING = 5
_IN_THE_WAY = (
    RefusalCode.CLASH,
    RefusalCode.CLASS_CLASH,
    RefusalCode.TIME_OFF,
    RefusalCode.TAKEN,
    RefusalCode.FULL,
    RefusalCode.NOT_OFFERED,
)


@routes.tap(New)
async def pick_service(turn: Turn, tap: New) -> Reply:
    allow(turn, Right.ENTER)
    studio, own = turn.studio, own_resource(turn.studio, turn.actor)
    offered = [service for service in studio.on_offer(own, by_staff=True) if not service.is_unit]
    within = categories.find(offered, tap.category)
    listing = screens.services(turn.words, studio, within.services if within else offered, own, tap)
    return Reply(listing.under(await for_whom(turn, tap.client)), fresh=tap.fresh or sees_less(turn))


@routes.tap(BookFor)
async def book_for(turn: Turn, tap: BookFor) -> Reply:
    """Straight to the times of the client's usual service and specialist, if they have any."""
    client = unerased(await clients.client(staff_viewer(turn), tap.client))
    usual = usual_of(turn.studio, await clients.history(turn.viewer, client.id))
    if usual is None:
        return await pick_service(turn, New(studio=tap.studio, fresh=True, client=tap.client))
    choice = choice_of(turn.studio, usual).but(
        who=turn.studio.picked_code(usual.resources), program=0, move=0, staff=True
    )
    return Reply(await free_times(turn, choice.then(Times, client=tap.client)), fresh=True)


@routes.tap(Reschedule)
async def pick_another_time(turn: Turn, tap: Reschedule) -> Reply:
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    who = 0 if is_displaced(turn.studio, booking) else turn.studio.picked_code(booking.resources)
    choice = choice_of(turn.studio, booking).but(move=booking.id, who=who, staff=True)
    return Reply(await free_times(turn, choice, turn.studio.day_of(booking.starts_at)))


@routes.tap(Enter)
async def enter(turn: Turn, tap: Enter) -> Reply:
    start = datetime.fromtimestamp(tap.start, UTC) if tap.start else turn.now.replace(second=0, microsecond=0)
    if not tap.move:  # a double tap has two ids, and would book a colleague too: one message enters one booking
        turn = replace(turn, key=Key(f"entry:{turn.chat}:{turn.message}"))
    return await _put(turn, tap, start, alone=tap.alone, anyway=tap.anyway)


@routes.tap(TypeTime)
async def ask_time(turn: Turn, tap: TypeTime) -> Reply:
    allow(turn, Right.ENTER)
    if not await search_for(turn, tap.but(staff=True)):
        return Reply(await service_gone(turn))
    if tap.client:
        unerased(await clients.client(turn.viewer, tap.client))
    text = turn.words("type-time", day=date.fromordinal(tap.day))
    return Reply(ask(turn.account, text, questions.WhichTime(studio=tap.studio, choice=tap)), fresh=True)


@routes.answer(questions.WhichTime)
async def take_time(turn: Turn, question: questions.WhichTime, said: Said) -> Reply:
    studio, tap = turn.studio, question.choice.but(staff=True)
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    hours = partial(working_hours, studio, search.service, resource=search.resource)
    context = TimeContext(turn.now, studio.zone, studio.country, hours)
    found = readings.moment_or_day(turn.words, said.text, context, date.fromordinal(tap.day))
    if isinstance(found, date):
        return await ask_time(turn, question.choice.but(day=found.toordinal()))
    start = readings.only(found, partial(readings.moment, turn.words, context.today))
    why = _why_odd(start, search, context) or ("off" if await _is_class_off(turn, search, start) else None)
    if why or question.needs_tap(said):
        return Reply(screens.odd_time(turn.words, search, tap, start, why))
    return await _put(turn, tap, start)


async def _is_class_off(turn: Turn, search: Search, start: datetime) -> bool:
    service = search.service
    seated = (await schedule.sessions(turn.viewer)).get((start, service.id), ()) if service.is_class else ()
    return bool(seated) and is_session_off(turn.studio, service, start, seated)


def _why_odd(start: datetime, search: Search, context: TimeContext) -> str | None:
    if start + MINUTE <= search.now:
        return "past"
    if start > search.latest:
        return "far"
    return None if context.is_open_at(start) else "closed"


@routes.tap(NameClient)
async def ask_name(turn: Turn, tap: NameClient) -> Reply:
    booking = await open_to(turn, Option.NAME_CLIENT, tap.booking)
    text = turn.words("type-client", id=str(booking.id), example=example_phone(turn.studio.country))
    return Reply(ask(turn.account, text, questions.ClientName(studio=tap.studio, booking=booking.id)), fresh=True)


@routes.answer(questions.ClientName)
async def take_name(turn: Turn, question: questions.ClientName, said: Said) -> Reply:
    allow(turn, Right.ENTER)
    name, phone = read_client(turn, said)
    return await with_matches(turn, await staff_booking.name_client(turn.call, question.booking, name, phone))


@routes.tap(PickClient)
async def pick_client(turn: Turn, tap: PickClient) -> Reply:
    allow(turn, Right.ENTER)
    booking = await staff_booking.pick_client(turn.call, tap.booking, tap.client)
    return Reply(screens.entered(turn.words, turn.studio, booking))


def read_client(turn: Turn, said: Said) -> tuple[Name | None, Phone | None]:
    """A client's name, their phone or both, as staff type or forward them."""
    may_be_phone = re.fullmatch(r"(?:[\s+().-]*\d){5,}", said.text.strip())
    context = TimeContext(turn.now, turn.studio.zone, turn.studio.country, lambda _: ())
    if not (said.contact or may_be_phone) and is_day_or_time(said.text, context):
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=turn.words.label("time-is-no-name"))
    name, phone = read_guest(turn, said) if said.contact else split_phone(said.text, turn.studio.country)
    return None if phone and not name else read_name(name), phone


async def with_matches(turn: Turn, booking: Booking) -> Reply:
    """An entered booking that has just been named, with the clients whom staff may have meant."""
    matching: Sequence[Client] = ()
    for wanted in filter(None, () if booking.person else (booking.phone, booking.name)):
        if not matching and wanted != nameless(turn):
            lookup = read_lookup(wanted, turn.studio.country)
            matching = await clients.matching(turn.viewer, booking.id, lookup, MOST_MATCHING)
    return Reply(screens.entered(turn.words, turn.studio, booking, matching))


def nameless(turn: Turn) -> Name:
    return read_name(Words.of(None, turn.studio).label("walk-in"))


async def _put(turn: Turn, choice: Choice, start: datetime, *, alone: bool = False, anyway: bool = False) -> Reply:
    choice = choice.but(staff=True)
    if not (search := await search_for(turn, choice)):
        return Reply(await service_gone(turn))
    old = None if alone else search.moving
    if old and old.status is Status.CONFIRMED and (where := await series_of(turn, old)) and where.later_confirmed:
        return Reply(screens.which_visits(turn.words, old, choice, start, len(where.later_confirmed)))
    try:
        if not choice.move:
            entered = await _enter(turn, choice.for_client, search, start, anyway=anyway)
            return Reply(screens.entered(turn.words, turn.studio, entered))
        new = await staff_booking.move(turn.call, choice.move, start, search.resource, anyway=anyway)
    except Refusal as refusal:
        if refusal.code is RefusalCode.OUTSIDE_BUSY:
            return Reply(screens.over_outside(turn.words, turn.studio, refusal, choice, start))
        if refusal.code not in _IN_THE_WAY:
            raise
        return Reply((await free_times(turn, choice, turn.studio.day_of(start))).under(turn.words.refusal(refusal)))
    if search.moving and search.moving.status in UNSERVED:
        toast = turn.words.label("toast-rebooked", id=str(new.id))
    else:
        toast = turn.words.label("toast-offered" if new.status is Status.HELD else "toast-moved", when=start)
    changed = screens.other_specialist(turn.words, turn.studio, search.moving or new, new)
    return Reply(await card(turn, choice.move), changed, toast=toast)


async def _enter(turn: Turn, client: int, search: Search, start: datetime, *, anyway: bool) -> Booking:
    service, who, length = search.service.id, search.resource, search.picked_length
    if client:
        return await staff_booking.enter_for(turn.call, client, service, start, who, length, anyway=anyway)
    return await staff_booking.enter(turn.call, service, start, nameless(turn), None, who, length, anyway=anyway)
