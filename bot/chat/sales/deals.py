"""Units and deals, for the desk and for agents."""

from bot.chat import questions
from bot.chat.booking.picking import search_for
from bot.chat.booking.screens import board
from bot.chat.permissions import allow, staff_screen, staff_viewer
from bot.chat.review.cards import card, decided
from bot.chat.review.screens.card import ask_reason, why_end
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.sales.screens import deals as screens
from bot.chat.screen import Screen, ask
from bot.chat.taps.payments import Rebook
from bot.chat.taps.sales import (
    Board,
    CloseDeal,
    Complete,
    Deals,
    DropReservation,
    Extend,
    NewDeal,
    OpenDeal,
    TakeUnit,
    Units,
)
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import stamps
from core.bookings.model import Reason, Status
from core.errors import Refusal, RefusalCode
from core.parsing.phones import example_phone, split_phone
from core.parsing.texts import read_name
from core.schedule.availability import Search
from storage.actions import review, units
from storage.views import bookings, deals, free

routes = Routes(in_groups=True)


@staff_screen(routes, "units", Units)
async def show_units(turn: Turn, tap: Units) -> Reply:
    studio = turn.studio
    services = [service for service in studio.services.values() if service.is_unit]
    if len(services) != 1 or len(services[0].programs) > 1:
        return Reply(screens.pick_service(turn.words, studio, services, tap.deal))
    only = Board(studio=studio.number, service=studio.code_of(services[0].id), staff=True, deal=tap.deal)
    search = Search(studio, services[0], turn.now, by_staff=True)
    return Reply(board.board(turn.words, search, only, await free.units(turn.viewer, search)))


async def reserve(turn: Turn, search: Search, tap: TakeUnit) -> Reply:
    """A free unit was tapped on the staff's board."""
    if search.resource is None:
        raise Refusal(RefusalCode.UNIT_TAKEN)
    if not tap.deal:
        ready = await deals.ready(turn.viewer)
        return Reply(screens.for_whom(turn.words, turn.studio, search.resource, ready, tap))
    try:
        await units.reserve(turn.call, tap.deal, search.service.id, search.resource, search.program)
    except Refusal as refusal:
        if refusal.code not in (RefusalCode.UNIT_TAKEN, RefusalCode.DEAL_BUSY, RefusalCode.WRONG_STAGE):
            raise
        return Reply((await _deal(turn, tap.deal)).under(turn.words.refusal(refusal)))
    return Reply(await _deal(turn, tap.deal))


@routes.tap(NewDeal)
async def ask_client(turn: Turn, tap: NewDeal) -> Reply:
    allow(turn, Right.DEAL)
    text = turn.words("type-buyer", example=example_phone(turn.studio.country))
    return Reply(ask(turn.account, text, questions.Buyer(studio=tap.studio, choice=tap)), fresh=True)


@routes.answer(questions.Buyer)
async def take_client(turn: Turn, question: questions.Buyer, said: Said) -> Reply:
    allow(turn, Right.DEAL)
    tap = question.choice
    name, phone = split_phone(said.text, turn.studio.country)
    deal_id = await units.open_deal(turn.call, read_name(name), phone)
    if tap.service and (search := await search_for(turn, tap)):
        return await reserve(turn, search, tap.then(TakeUnit, deal=deal_id))
    return Reply(await _deal(turn, deal_id))


@staff_screen(routes, "deals", Deals)
async def show_deals(turn: Turn, tap: Deals) -> Reply:
    return Reply(screens.listing(turn.words, turn.studio, await deals.all_open(turn.viewer), tap.page))


@routes.tap(OpenDeal)
async def show_deal(turn: Turn, tap: OpenDeal) -> Reply:
    return Reply(await _deal(turn, tap.deal, tap.page), fresh=tap.fresh)


@routes.tap(CloseDeal)
async def close_deal(turn: Turn, tap: CloseDeal) -> Reply:
    allow(turn, Right.DECIDE)
    if not tap.sure:
        return Reply(screens.sure_to_close(turn.words, turn.studio, await deals.story(turn.viewer, tap.deal), tap))
    if tap.how == "complete":
        await units.complete_deal(turn.call, tap.deal)
    else:
        await units.cancel_deal(turn.call, tap.deal, seen=tap.seen)
    return Reply(await _deal(turn, tap.deal))


@routes.tap(DropReservation)
async def drop_reservation(turn: Turn, tap: DropReservation) -> Reply:
    booking = await deals.reservation(staff_viewer(turn), tap.booking)
    if tap.reason is None:
        return Reply(
            screens.why_drop(turn.words, tap.but(seen=stamps.of_cancellation(booking))).asking(
                why_end(booking, "cancel", offhand=True)
            )
        )
    if tap.reason is Reason.OTHER:
        return Reply(ask_reason(turn.words, turn.account, booking, "cancel"), fresh=True)
    await review.cancel(turn.call, booking.id, tap.reason, seen=tap.seen)
    return Reply(await _deal(turn, tap.deal))


@routes.tap(Extend)
async def extend(turn: Turn, tap: Extend) -> Reply:
    return await decided(turn, tap.booking, units.extend(turn.call, tap.booking, tap.seen))


@routes.tap(Complete)
async def complete(turn: Turn, tap: Complete) -> Reply:
    allow(turn, Right.DECIDE)
    booking = await bookings.booking(staff_viewer(turn), tap.booking)
    if not tap.sure and booking.status is Status.CONFIRMED:
        return Reply(screens.sure_to_complete(turn.words, await card(turn, booking.id), tap))
    return await decided(turn, booking.id, units.complete(turn.call, booking.id))


@routes.tap(Rebook)
async def rebook(turn: Turn, tap: Rebook) -> Reply:
    allow(turn, Right.DECIDE)
    booking = await units.rebook(turn.call, tap.booking)
    return Reply(await card(turn, tap.booking), toast=turn.words.label("toast-rebooked", id=str(booking.id)))


async def _deal(turn: Turn, deal_id: int, page: int = 0) -> Screen:
    story = await deals.story(staff_viewer(turn), deal_id)
    return screens.deal(turn.words, turn.studio, story, page, turn.actor, turn.now)
