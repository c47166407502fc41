"""Repeat, and moving all the visits that follow. A client gets here in private, and staff in their group too."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.chat import questions
from bot.chat.booking.screens import mine
from bot.chat.permissions import staff_viewer
from bot.chat.review.cards import card
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.series.screens import planning as screens
from bot.chat.taps import Tap
from bot.chat.taps.booking import Open
from bot.chat.taps.review import Card
from bot.chat.taps.series import Instead, Plan, Planning, Repeat
from bot.chat.turn import Reply, Turn
from bot.i18n import Words
from core.access import Right
from core.bookings import lifecycle
from core.bookings.model import Booking, Origin
from core.bookings.options import Option
from core.bookings.series import MOST_WEEKS, most_to_add
from core.errors import Refusal, RefusalCode
from core.parsing.counts import count_in
from core.schedule.series import SeriesWish
from storage.actions import series as actions
from storage.db.idempotency import Key
from storage.views import bookings, own, series
from storage.views.viewer import Viewer

routes = Routes(in_groups=True)


@routes.tap(Repeat)
async def ask_how_many(turn: Turn, tap: Repeat) -> Reply:
    booking, most, by_staff = await _repeatable(turn, tap.booking)
    if not tap.weeks:
        booking, weeks = await series.pattern(turn.viewer, booking.id)
        tap = tap.but(booking=booking.id, weeks=weeks)
    tap = tap.but(weeks=min(tap.weeks, MOST_WEEKS))
    screen = screens.how_many(
        _words(turn, booking, by_staff=by_staff), turn.studio, booking, most, tap, _home(booking, by_staff=by_staff)
    )
    return Reply(screen, fresh=tap.fresh)


@routes.answer(questions.HowMany)
async def take_count(turn: Turn, question: questions.HowMany, said: Said) -> Reply:
    return await _with_count(turn, question.repeat, said, {})


@routes.answer(questions.OtherCount)
async def take_other_count(turn: Turn, question: questions.OtherCount, said: Said) -> Reply:
    return await _with_count(turn, question.repeat, said, question.instead)


async def _with_count(turn: Turn, tap: Repeat, said: Said, picked: dict[int, int]) -> Reply:
    booking, most, _ = await _repeatable(turn, tap.booking)
    typed, itself = count_in(said.text), int(not booking.series)
    if typed is None:
        raise Refusal(RefusalCode.BAD_COUNT, least=1 + itself, most=most + itself)
    count = typed - itself
    if not 1 <= count <= most:
        raise Refusal(RefusalCode.OUT_OF_RANGE, least=1 + itself, most=most + itself)
    kept = {place: at for place, at in picked.items() if place < count}
    return await _preview(turn, Plan(studio=tap.studio, booking=booking.id, weeks=tap.weeks, count=count), kept)


@routes.tap(Plan)
async def plan(turn: Turn, tap: Plan) -> Reply:
    if not tap.seen:
        return await _preview(turn, tap, _picked(turn))
    _viewer(turn)
    # A double tap has two ids, and the second would add as many visits again.
    once = replace(turn, key=Key(f"series:{turn.chat}:{turn.message}:{tap.seen}"))
    first = await actions.carry_out(once.call, _wish(turn, tap, _picked(turn)), seen=tap.seen)
    if first.origin is not Origin.STAFF:
        return Reply(mine.sent(turn.words, first))
    if tap.start:
        return Reply(await card(turn, tap.booking), toast=turn.words.label("toast-moved", when=first.starts_at))
    where = await series.of(turn.viewer, first.id)
    return Reply(Screen(turn.words("series-booked", name=first.name, count=1 + len(where.along if where else ()))))


@routes.tap(Instead)
async def pick_instead(turn: Turn, tap: Instead) -> Reply:
    picked = _picked(turn)
    if tap.at or tap.skip:
        others = {place: at for place, at in picked.items() if place != tap.place}
        return await _preview(turn, tap, others | {tap.place: tap.at} if tap.at else others)
    wish = _wish(turn, tap, {})
    starts = await series.near_times(_viewer(turn), wish, tap.place)
    planned = await series.plan(turn.viewer, wish)
    words = _words(turn, planned.model, by_staff=planned.search.by_staff)
    return Reply(screens.near_times(words, planned.visits[tap.place], starts, tap).asking(_keeping(tap, picked)))


async def _preview(turn: Turn, tap: Planning, picked: dict[int, int]) -> Reply:
    planned = await series.plan(_viewer(turn), _wish(turn, tap, picked))
    repeat = Repeat(studio=tap.studio, booking=tap.booking, weeks=tap.weeks)
    way_back = _home(planned.model, by_staff=planned.search.by_staff) if tap.start else repeat
    asks = (
        _keeping(tap, picked) if tap.start else questions.OtherCount(studio=tap.studio, instead=picked, repeat=repeat)
    )
    covered = 0 if tap.start else await series.on_pass(turn.viewer, planned)
    words = _words(turn, planned.model, by_staff=planned.search.by_staff)
    return Reply(screens.preview(words, planned, covered, tap, way_back).asking(asks))


async def _repeatable(turn: Turn, booking_id: int) -> tuple[Booking, int, bool]:
    """A booking, how many visits this person may add to it, and whether as staff."""
    viewer = _viewer(turn)
    try:
        booking = await bookings.booking(viewer, booking_id)
    except Refusal:
        booking = await own.booking(viewer, booking_id)
    by_staff = viewer.may(Right.ENTER, booking)
    lifecycle.allow(Option.REPEAT if by_staff else Option.ASK_TO_REPEAT, turn.studio, booking, turn.actor, turn.now)
    if not (most := most_to_add(turn.studio, booking, by_staff=by_staff)):
        raise Refusal(RefusalCode.NO_REPEAT)
    return booking, most, by_staff


def _viewer(turn: Turn) -> Viewer:
    if not turn.in_private:
        staff_viewer(turn).require(Right.ENTER)
    return turn.viewer


def _words(turn: Turn, booking: Booking, *, by_staff: bool) -> Words:
    return turn.words if by_staff else turn.words.about(booking)


def _home(booking: Booking, *, by_staff: bool) -> Tap:
    return (Card if by_staff else Open)(studio=booking.studio, booking=booking.id)


def _picked(turn: Turn) -> dict[int, int]:
    kept = turn.asked(questions.NearTimes)
    return kept.instead if kept else {}


def _keeping(tap: Planning, picked: dict[int, int]) -> questions.NearTimes | None:
    return questions.NearTimes(studio=tap.studio, instead=picked) if picked else None


def _wish(turn: Turn, tap: Planning, picked: dict[int, int]) -> SeriesWish:
    start = datetime.fromtimestamp(tap.start, UTC) if tap.start else None
    instead = tuple((place, datetime.fromtimestamp(at, UTC)) for place, at in picked.items())
    return SeriesWish(tap.booking, tap.weeks, tap.count, start, turn.studio.id_of(tap.who), instead)
