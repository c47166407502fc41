"""A client's own bookings."""

from bot.chat.booking.phones import offer_to_prove
from bot.chat.booking.picking import choice_of, free_times
from bot.chat.booking.requesting import cancel_question, drawn, shown, with_move, with_series
from bot.chat.booking.screens import home
from bot.chat.booking.screens import mine as screens
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.booking import Again, Cancel, Coming, Late, Mine, Move, Open
from bot.chat.turn import Reply, Turn
from core.bookings import lifecycle
from core.bookings.model import REQUESTED, Booking, Status
from core.bookings.options import Option
from core.schedule.waitlist import WaitlistEntry
from core.studio.model import Studio
from storage.actions import own_booking as actions
from storage.views import money, own

routes = Routes()


@routes.command("my")
async def my(turn: Turn, _: str) -> Reply:
    return Reply(await offer_to_prove(turn), await plans(turn))


@routes.tap(Mine)
async def show_mine(turn: Turn, tap: Mine) -> Reply:
    return Reply(await plans(turn, tap.page))


@routes.tap(Open)
async def show_booking(turn: Turn, tap: Open) -> Reply:
    booking = await own.booking(turn.viewer, tap.booking)
    return Reply(*await shown(turn, booking)) if booking.moved_to else Reply(await _opened(turn, booking))


@routes.tap(Cancel)
async def cancel(turn: Turn, tap: Cancel) -> Reply:
    booking = await own.booking(turn.viewer, tap.booking)
    if booking.status not in REQUESTED:
        return Reply(*await shown(turn, booking))
    if not tap.sure:
        return Reply(await cancel_question(turn, booking))
    booking = await actions.cancel(turn.call, booking.id, seen=tap.seen, following=tap.following)
    if booking.status is Status.CANCELLED:  # the news itself comes through the outbox
        return Reply(screens.struck_out(turn.words, booking))
    return Reply(*await shown(turn, booking))


@routes.tap(Move)
async def move(turn: Turn, tap: Move) -> Reply:
    booking = await own.booking(turn.viewer, tap.booking)
    if booking.status not in REQUESTED:
        return Reply(*await shown(turn, booking))
    choice = choice_of(turn.studio, booking).but(move=booking.id)
    return Reply(await free_times(turn, choice, turn.words.about(booking).day_of(booking.starts_at)), fresh=True)


@routes.tap(Coming)
async def say_coming(turn: Turn, tap: Coming) -> Reply:
    booking = await own.booking(turn.viewer, tap.booking)
    if booking.status is Status.CONFIRMED:
        booking = await actions.say_coming(turn.call, booking.id)
    return Reply(*await shown(turn, booking))


@routes.tap(Late)
async def say_late(turn: Turn, tap: Late) -> Reply:
    booking = await own.booking(turn.viewer, tap.booking)
    if Option.SAY_LATE not in lifecycle.options(turn.studio, booking, turn.actor, turn.now):
        return Reply(*await shown(turn, booking), toast=turn.words.label("old-button"))
    return Reply(*await shown(turn, await actions.say_late(turn.call, booking.id)))


@routes.tap(Again)
async def pick_again(turn: Turn, tap: Again) -> Reply:
    choice = choice_of(turn.studio, await own.booking(turn.viewer, tap.booking)).but(move=0)
    return Reply(await free_times(turn, choice), fresh=True)


async def plans(turn: Turn, page: int = 0) -> Screen:
    """Upcoming bookings, open offers, waitlist entries and passes, in every studio. A lone booking opens at once."""
    theirs = await turn.plans()
    in_hand = await money.in_hand(turn.db, turn.account, turn.now)
    passes = [(studio, held) for studio, held in in_hand if held.remaining or held.waits_for_staff]
    used_up = theirs.paid_by - {held.id for _, held in passes}
    for studio in {each.number: each for each, visit in theirs.booked if visit.credits and used_up}.values():
        owned = await money.own_passes(turn.within(studio).viewer)
        passes += [(studio, held) for held in owned if held.id in used_up and not held.remaining]
    if (
        len(theirs.booked) == 1
        and not theirs.waiting
        and {held.id for _, held in passes} <= {credit.pass_id for credit in theirs.booked[0][1].credits}
    ):
        [(studio, booking)] = theirs.booked
        return await _opened(turn.within(studio), booking)
    mine: list[tuple[Studio, Booking | WaitlistEntry]] = [*theirs.booked, *theirs.waiting]
    if current := turn.known_studio or next((studio for studio, _ in (*mine, *passes)), None):
        return screens.listing(turn.words, current, mine, passes, turn.now, page)
    return home.way_out(turn.words, None, turn.words("my-none"))


async def _opened(turn: Turn, booking: Booking) -> Screen:
    screen = await drawn(turn, screens.without_news(booking))
    screen = screens.with_way_on(turn.words, turn.studio, booking, screen, turn.now)
    return await with_move(turn, booking, await with_series(turn, booking, screen))
