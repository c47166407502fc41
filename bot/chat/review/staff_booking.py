"""Staff pick a time for a client, on the same screens as visitors do: for a walk-in, a phone booking or a move."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial, reduce

from bot.chat import questions, readings
from bot.chat.booking.picking import choice_of, free_times, search_for, service_gone, specialist_of
from bot.chat.permissions import allow, staff_screen, staff_viewer
from bot.chat.review.cards import card
from bot.chat.review.screens import staff_booking as screens
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import ask
from bot.chat.taps.booking import Choice
from bot.chat.taps.review import Enter, NameClient, New, Reschedule, TypeTime
from bot.chat.turn import Reply, Turn
from bot.i18n import Words
from core.access import Right, own_resource
from core.bookings.model import Status
from core.errors import Refusal, RefusalCode
from core.parsing.moments import Context
from core.parsing.phones import example_phone, split_phone
from core.parsing.scalars import read_name
from core.schedule.availability import Search
from core.schedule.rescue import is_displaced
from core.times.spans import MINUTE, Span, intersect, merge
from storage.actions import staff_booking
from storage.db.idempotency import Key
from storage.views import bookings

routes = Routes(in_groups=True)

_IN_THE_WAY = (
    RefusalCode.CLASH,
    RefusalCode.CLASS_CLASH,
    RefusalCode.TIME_OFF,
    RefusalCode.TAKEN,
    RefusalCode.FULL,
    RefusalCode.NOT_OFFERED,
)


@staff_screen(routes, "new", New)
async def pick_service(turn: Turn, tap: New) -> Reply:
    studio, own = turn.studio, own_resource(turn.studio, turn.actor)
    offered = studio.services_by(own) if own else [s for s in studio.services.values() if not s.is_unit]
    return Reply(screens.services(turn.words, studio, offered, own, tap.page), fresh=tap.fresh)


@routes.tap(Reschedule)
async def pick_another_time(turn: Turn, tap: Reschedule) -> Reply:
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    who = 0 if is_displaced(turn.studio, booking) else specialist_of(turn.studio, booking)
    choice = choice_of(turn.studio, booking).but(move=booking.id, who=who, staff=True)
    return Reply(await free_times(turn, choice, turn.studio.day_of(booking.starts_at)))


@routes.tap(Enter)
async def enter(turn: Turn, tap: Enter) -> Reply:
    start = datetime.fromtimestamp(tap.start, UTC) if tap.start else turn.now.replace(second=0, microsecond=0)
    if not tap.move:  # a double tap has two ids, and would book a colleague too: one message enters one booking
        turn = replace(turn, key=Key(f"entry:{turn.chat}:{turn.message}"))
    return await _put(turn, tap, start)


@routes.tap(TypeTime)
async def ask_time(turn: Turn, tap: TypeTime) -> Reply:
    allow(turn, Right.ENTER)
    text = turn.words("type-time", day=date.fromordinal(tap.day))
    return Reply(ask(turn.account, text, questions.WhichTime(studio=tap.studio, choice=tap)), fresh=True)


@routes.answer(questions.WhichTime)
async def take_time(turn: Turn, question: questions.WhichTime, said: Said) -> Reply:
    studio, tap = turn.studio, question.choice.but(staff=True)
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    context = Context(turn.now, studio.zone, studio.country, partial(_working_hours, search))
    found = readings.moment_or_day(turn.words, said.text, context, date.fromordinal(tap.day))
    if isinstance(found, date):
        return await ask_time(turn, question.choice.but(day=found.toordinal()))
    start = readings.only(found, partial(readings.moment, turn.words, context.today))
    if why := _why_odd(start, search, context):
        return Reply(screens.odd_time(turn.words, search, tap, start, why))
    return await _put(turn, tap, start)


def _working_hours(search: Search, day: date) -> Sequence[Span]:
    """When there is someone from each of the service's lists."""
    studio, lists = search.studio, []
    for need in studio.needs_of(search.service):
        keys = [key for key in need if search.resource not in need or key == search.resource]
        lists.append(tuple(merge(span for key in keys for span in studio.hours_of(studio.resources[key], day))))
    return reduce(intersect, lists)


def _why_odd(start: datetime, search: Search, context: Context) -> str | None:
    if start + MINUTE <= search.now:
        return "past"
    if start > search.latest:
        return "far"
    return None if context.is_open_at(start) else "closed"


@routes.tap(NameClient)
async def ask_name(turn: Turn, tap: NameClient) -> Reply:
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    text = turn.words("type-client", id=str(booking.id), example=example_phone(turn.studio.country))
    return Reply(ask(turn.account, text, questions.ClientName(studio=tap.studio, booking=booking.id)), fresh=True)


@routes.answer(questions.ClientName)
async def take_name(turn: Turn, question: questions.ClientName, said: Said) -> Reply:
    allow(turn, Right.ENTER)
    name, phone = split_phone(said.text, turn.studio.country)
    booking = await staff_booking.name_client(
        turn.call, question.booking, None if phone and not name else read_name(name), phone
    )
    return Reply(screens.entered(turn.words, turn.studio, booking))


async def _put(turn: Turn, choice: Choice, start: datetime) -> Reply:
    choice = choice.but(staff=True)
    if not (search := await search_for(turn, choice)):
        return Reply(await service_gone(turn))
    try:
        if not choice.move:
            nameless = read_name(Words.of(None, turn.studio).label("walk-in"))
            booking = await staff_booking.enter(turn.call, search.service.id, start, nameless, None, search.resource)
            return Reply(screens.entered(turn.words, turn.studio, booking))
        new = await staff_booking.move(turn.call, choice.move, start, search.resource)
    except Refusal as refusal:
        if refusal.code not in _IN_THE_WAY:
            raise
        return Reply((await free_times(turn, choice, turn.studio.day_of(start))).under(turn.words.refusal(refusal)))
    toast = turn.words.label("toast-offered" if new.status is Status.HELD else "toast-moved", when=start)
    changed = screens.other_specialist(turn.words, turn.studio, search.moving or new, new)
    return Reply(await card(turn, choice.move), changed, toast=toast)
