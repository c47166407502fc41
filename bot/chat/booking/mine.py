"""A client's own bookings."""

from bot.chat.booking.browse import choice_of, free_times
from bot.chat.booking.hold import own, shown
from bot.chat.booking.screens import home
from bot.chat.booking.screens import mine as screens
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.booking import Again, Cancel, Coming, Mine, Move, Open
from bot.chat.turn import Reply, Turn
from core.bookings.model import REQUESTED, Booking, Origin, Status
from core.schedule.waitlist import WaitlistEntry
from core.studio.model import Studio
from storage.actions import own_booking as actions
from storage.bookings import queries
from storage.schedule import waitlist
from storage.studio import studios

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


@routes.tap(Move)
async def move(turn: Turn, tap: Move) -> Reply:
    booking = await own(turn, tap.booking)
    if booking.status not in REQUESTED:
        return Reply(*shown(turn, booking))
    choice = choice_of(turn.studio, booking).but(move=booking.id)
    return Reply(await free_times(turn, choice), fresh=True)


@routes.tap(Coming)
async def say_coming(turn: Turn, tap: Coming) -> Reply:
    booking = await own(turn, tap.booking)
    if booking.status is Status.CONFIRMED:
        booking = await actions.say_coming(turn.call, booking.id)
    return Reply(*shown(turn, booking))


@routes.tap(Again)
async def pick_again(turn: Turn, tap: Again) -> Reply:
    choice = choice_of(turn.studio, await own(turn, tap.booking)).but(move=0)
    return Reply(await free_times(turn, choice), fresh=True)


async def _mine(turn: Turn, page: int) -> Screen:
    """Upcoming bookings, open offers and waitlist entries, in every studio. A lone booking opens at once."""
    db, person, now = turn.db, turn.person.id, turn.now
    numbers = {*await queries.studios_booked_by(db, person), *await waitlist.studios_waited_in(db, now, person)}
    places = [await studios.load(db, number) for number in sorted(numbers)]
    booked = [
        (place, booking)
        for place in places
        for booking in await queries.alive_for(db, place, person, now)
        if booking.requested_at or booking.origin is not Origin.CLIENT
    ]
    booked.sort(key=lambda pair: queries.by_start(pair[1]))
    waiting = [(place, entry) for place in places for entry in await waitlist.waiting(db, place, now, person)]
    if len(booked) == 1 and not waiting:
        [(place, booking)] = booked
        return screens.opened(turn.within(place).words, place, booking, now)
    mine: list[tuple[Studio, Booking | WaitlistEntry]] = [*booked, *waiting]
    if studio := turn.known_studio or next(iter(places), None):
        return screens.listing(turn.words, studio, mine, page)
    return home.way_out(turn.words, None, turn.words("my-none"))
