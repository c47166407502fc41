"""From a tapped time, or an offer, to a sent request."""

from datetime import UTC, datetime

from bot.chat.booking.browse import choice_of, free_times, search_for, service_gone
from bot.chat.booking.screens import hold as screens
from bot.chat.booking.screens import home, mine
from bot.chat.routes import Routes
from bot.chat.screen import Screen, back, button
from bot.chat.taps.booking import Choice, Confirm, Hold, Release, Seats, Times
from bot.chat.turn import Reply, Turn
from core.access import Right, require
from core.bookings.model import Booking, Origin, Status
from core.errors import Refusal, RefusalCode
from storage.actions import hold as actions

routes = Routes()

_LOST = (RefusalCode.TAKEN, RefusalCode.FULL, RefusalCode.NOT_OFFERED, RefusalCode.UNIT_TAKEN, RefusalCode.SERVICE_GONE)


@routes.tap(Hold)
async def hold(turn: Turn, tap: Hold) -> Reply:
    start = datetime.fromtimestamp(tap.start, UTC)
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    try:
        if tap.move:
            booking = await actions.hold_move(turn.call, tap.move, start, search.resource)
        else:
            booking = await actions.hold(
                turn.call,
                search.service.id,
                start,
                search.resource,
                program=search.program,
                another_seat=tap.again,
                shown_in=turn.message,
            )
    except Refusal as refusal:
        return Reply(await instead(turn, refusal, tap, start))
    return Reply(*shown(turn, booking))


@routes.tap(Seats)
async def set_seats(turn: Turn, tap: Seats) -> Reply:
    booking = await actions.set_seats(turn.call, tap.booking, tap.seats)
    return Reply(mine.booking(turn.words, turn.studio, booking, turn.now))


@routes.tap(Release)
async def release(turn: Turn, tap: Release) -> Reply:
    """Back from one's own hold, or Decline on an offer."""
    booking = await actions.release(turn.call, tap.booking)
    if booking.requested_at:
        return Reply(*shown(turn, booking))
    if booking.origin is Origin.WAITLIST:
        return Reply(home.way_out(turn.words, turn.studio, turn.words("offer-declined")))
    if booking.origin is Origin.PROPOSAL and booking.replaces:
        return Reply(*shown(turn, await turn.booking(booking.replaces), turn.words("proposal-declined")))
    return Reply(await free_times(turn, choice_of(turn.studio, booking), turn.studio.day_of(booking.starts_at)))


@routes.tap(Confirm)
async def confirm(turn: Turn, tap: Confirm) -> Reply:
    """Confirm on one's own hold, or Accept on an offer."""
    held = await own(turn, tap.booking)
    return await send(turn, held, mine.sent(turn.words, held))


async def own(turn: Turn, booking_id: int) -> Booking:
    booking = await turn.booking(booking_id)
    require(turn.studio, turn.actor, Right.OWN, booking)
    return booking


def shown(turn: Turn, booking: Booking, headline: str | None = None) -> list[Screen]:
    """A booking as it stands, and the contact step if it still needs that."""
    screen = mine.booking(turn.words, turn.studio, booking, turn.now).under(headline)
    choosing = booking.status is Status.HELD and booking.origin is Origin.CLIENT and not booking.replaces
    return [screen, screens.ask_contact(turn.words, turn.studio)] if choosing and not booking.phone else [screen]


async def send(turn: Turn, held: Booking, sent: Screen | None) -> Reply:
    """Send the request. The news of it comes through the outbox, so `sent` only takes the hold's place."""
    try:
        booking = await actions.request(turn.call, held.id)
    except Refusal as refusal:
        if refusal.code is RefusalCode.NEEDS_PHONE:
            return Reply(screens.ask_contact(turn.words, turn.studio), ask=turn.ask("contact", booking=held.id))
        if refusal.code is RefusalCode.EXPIRED:
            return Reply(*shown(turn, await turn.booking(held.id)))
        return Reply(await instead(turn, refusal, choice_of(turn.studio, held), held.starts_at))
    if booking.status is Status.HELD:
        return Reply(*shown(turn, booking, turn.words("terms-changed")))
    return Reply(sent) if booking.requested_at else Reply(*shown(turn, booking))


async def instead(turn: Turn, refusal: Refusal, choice: Choice, start: datetime) -> Screen:
    """Say why a time was not had, and show what can be done now."""
    words, day = turn.words, turn.studio.day_of(start)
    if refusal.code is RefusalCode.TOO_MANY:
        return Screen(words("refusal-too_many", **refusal.details), [[home.my_bookings(words, turn.studio)]])
    if refusal.code in (RefusalCode.DEAL_BUSY, RefusalCode.WRONG_STAGE):
        return Screen(words("one-reservation"), [[home.my_bookings(words, turn.studio)]])
    if refusal.code is RefusalCode.HAVE_SEAT and not choice.move:
        another = button(words.label("another-seat"), choice.then(Hold, start=int(start.timestamp()), again=True))
        way_back = [back(words, choice.then(Times, day=day.toordinal())), home.my_bookings(words, turn.studio)]
        return Screen(words("refusal-have_seat"), [[another], way_back])
    if refusal.code not in _LOST:
        raise refusal
    screen = await free_times(turn, choice, day)
    return screen if refusal.code is RefusalCode.SERVICE_GONE else screen.under(words.refusal(refusal))
