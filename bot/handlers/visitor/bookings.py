"""A client's own bookings and details."""

from bot.handlers.visitor.browse import choice_of, free_times
from bot.handlers.visitor.hold import own, profile, shown
from bot.routes import Routes
from bot.screens import Screen
from bot.screens.visitor import bookings as screens
from bot.screens.visitor import home
from bot.taps.visitor import Again, Cancel, Mine, Open, Profile
from bot.turn import Reply, Turn
from core.booking import REQUESTED, Status
from storage import queries, studios
from storage.actions import booking as actions

routes = Routes()


@routes.command("my")
async def my(turn: Turn, _: str) -> Reply:
    return Reply(await _mine(turn, 0))


@routes.tap(Mine)
async def show_mine(turn: Turn, tap: Mine) -> Reply:
    return Reply(await _mine(turn, tap.page))


@routes.tap(Open)
async def show_booking(turn: Turn, tap: Open) -> Reply:
    return Reply(screens.opened(turn.words, turn.studio, await own(turn, tap.booking), turn.now))


@routes.tap(Profile)
async def show_profile(turn: Turn, _: Profile) -> Reply:
    return Reply(await profile(turn))


@routes.tap(Cancel)
async def cancel(turn: Turn, tap: Cancel) -> Reply:
    booking = await own(turn, tap.booking)
    if booking.status not in REQUESTED:
        return Reply(*shown(turn, booking))
    if not tap.sure:
        return Reply(screens.sure(turn.words, turn.studio, booking, turn.now))
    booking = await actions.cancel(turn.call, booking.id)
    if booking.status is Status.CANCELLED:  # the news itself comes through the outbox
        return Reply(screens.struck_out(turn.words, booking))
    return Reply(*shown(turn, booking))


@routes.tap(Again)
async def pick_again(turn: Turn, tap: Again) -> Reply:
    return Reply(await free_times(turn, choice_of(turn.studio, await own(turn, tap.booking))), fresh=True)


async def _mine(turn: Turn, page: int) -> Screen:
    """Upcoming bookings in every studio. A lone one opens at once."""
    places = [
        await studios.load(turn.db, number) for number in await queries.studios_booked_by(turn.db, turn.person.id)
    ]
    mine = [
        (place, booking)
        for place in places
        for booking in await queries.alive_for(turn.db, place, turn.person.id, turn.now)
        if booking.status in REQUESTED
    ]
    mine.sort(key=lambda pair: queries.by_start(pair[1]))
    if len(mine) == 1:
        [(place, booking)] = mine
        return screens.opened(turn.within(place).words, place, booking, turn.now)
    if studio := turn.known_studio or next(iter(places), None):
        return screens.listing(turn.words, studio, mine, page)
    return home.way_out(turn.words, None, turn.words("my-none"))
