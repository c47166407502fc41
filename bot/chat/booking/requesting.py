"""What follows a hold, on whichever screen it was made: its contact step, its request, or why it failed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot import facts
from bot.chat import questions
from bot.chat.booking.picking import choice_of, free_times
from bot.chat.booking.screens import hold as screens
from bot.chat.booking.screens import home, mine
from bot.chat.screen import Screen, back, button
from bot.chat.taps import Tap
from bot.chat.taps.booking import Choice, Hold, Open, Times
from bot.chat.turn import Reply, Turn
from bot.i18n import Html, escape
from core.bookings.model import REQUESTED, UNSERVED, Booking, InSeries, Origin, Status
from core.errors import Refusal, RefusalCode
from core.money.passes import Pass
from core.wishes.reader import Intent, Reading
from storage.actions import hold as actions
from storage.views import money, own, series

_OVER_LIMIT = (RefusalCode.TOO_MANY, RefusalCode.TOO_MANY_REQUESTS, RefusalCode.TOO_MUCH_WAITING)
_LOST = (RefusalCode.TAKEN, RefusalCode.FULL, RefusalCode.NOT_OFFERED, RefusalCode.UNIT_TAKEN, RefusalCode.SERVICE_GONE)


async def passes_for(turn: Turn, booking: Booking) -> Sequence[Pass]:
    """The reader's, unless they can have no bearing on this booking."""
    return await money.own_passes(turn.viewer) if turn.studio.passes or booking.credits or booking.terms.on_pass else ()


async def drawn(turn: Turn, booking: Booking, headline: Html | None = None) -> Screen:
    """A booking as its client sees it."""
    passes = await passes_for(turn, booking)
    where = await series_of(turn, booking) if passes and booking.status in UNSERVED else None
    along, for_request = where.along if where else (), await _is_for_request(turn, booking)
    return mine.booking(turn.words, turn.studio, booking, passes, turn.now, headline, along, for_request=for_request)


async def _is_for_request(turn: Turn, offer: Booking) -> bool:
    """Whether it is offered in place of a displaced request, which accepting it does not approve."""
    if offer.origin is Origin.RESCUE and offer.status is Status.HELD and offer.replaces:
        with suppress(Refusal):  # it was moved before it became theirs
            old = await own.booking(turn.viewer, offer.replaces)
            return old.is_unapproved
    return False


async def shown(turn: Turn, booking: Booking, headline: str | None = None) -> list[Screen]:
    """A booking as it stands, and the contact step if it still needs that. One that has moved is what it became.

    An offer of another time that has ended gives way to the visit that it was for.
    """
    is_ended_offer = booking.origin is not Origin.CLIENT and booking.status in UNSERVED and not booking.requested_at
    if is_ended_offer and booking.replaces:
        return await shown(turn, await own.booking(turn.viewer, booking.replaces), turn.words("offer-over"))
    if booking.moved_to:
        booking = await own.successor(turn.viewer, booking.id)
        headline = turn.words("client-moved-since") if booking.status in REQUESTED else None
    screen = await with_move(turn, booking, (await drawn(turn, mine.without_news(booking))).under(headline))
    choosing = booking.status is Status.HELD and booking.origin is Origin.CLIENT and not booking.replaces
    return [screen, screens.ask_contact(turn.words, turn.studio)] if choosing and not booking.phone else [screen]


async def moved_since(turn: Turn, tap: Tap, refusal: Refusal) -> Reply | None:
    """The visit as it stands, if a client's button was refused because it has moved."""
    is_moved = refusal.code is RefusalCode.WRONG_STATUS and refusal.details.get("status") == "moved"
    if not (is_moved and turn.in_private) or turn.studio.member(turn.person.id):
        return None
    booking_id = tap.move if isinstance(tap, Choice) else getattr(tap, "booking", 0)
    booking = await own.booking(turn.viewer, booking_id) if booking_id else None
    return Reply(*await shown(turn, booking)) if booking and booking.moved_to else None


async def send(turn: Turn, held: Booking, *, thanks: bool) -> Reply:
    """Send the request. The news of it comes through the outbox, so `thanks` only take the hold's place."""
    try:
        booking = await actions.request(turn.call, held.id)
    except Refusal as refusal:
        if refusal.code is RefusalCode.NEEDS_PHONE:
            return Reply(
                screens.ask_contact(turn.words, turn.studio).asking(
                    questions.Contact(studio=held.studio, booking=held.id)
                )
            )
        if refusal.code is RefusalCode.EXPIRED:
            return Reply(*await shown(turn, await own.booking(turn.viewer, held.id)))
        return Reply(await instead(turn.about(held), refusal, choice_of(turn.studio, held), held.starts_at))
    if booking.status is Status.HELD:
        return Reply(*await shown(turn, booking, turn.words("terms-changed")))
    if not booking.requested_at:
        return Reply(*await shown(turn, booking))
    return Reply(mine.sent(turn.words, booking) if thanks else None)


async def instead(turn: Turn, refusal: Refusal, choice: Choice, start: datetime) -> Screen:
    """Say why a time was not had, and show what can be done now. `turn` is on the clock that it was picked by."""
    words, day = turn.words, turn.words.day_of(start)
    if refusal.code in _OVER_LIMIT:
        return Screen(escape(words.refusal(refusal)), [[home.my_bookings(words, turn.studio)]])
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


async def series_of(turn: Turn, booking: Booking) -> InSeries | None:
    return await series.of(turn.viewer, booking.id) if booking.series else None


async def with_series(turn: Turn, booking: Booking, screen: Screen) -> Screen:
    """A client's screen about a booking, with a last line about its series."""
    return screen.above(facts.series(turn.words.about(booking), turn.studio, booking, await series_of(turn, booking)))


async def with_move(turn: Turn, booking: Booking, screen: Screen, key: str = "move-waits") -> Screen:
    """A client's screen about a booking, with a last line about the other time that is asked for or on offer."""
    if booking.status not in REQUESTED or not (move := await own.open_move(turn.viewer, booking.id)):
        return screen
    words = turn.words.about(booking)
    if move.asks_move:
        return screen.above(words(key, when=move.starts_at))
    see = button(words.label("see-offer"), Open(studio=move.studio, booking=move.id))
    return replace(screen.above(words("offer-waits", when=move.starts_at)), rows=[[see], *screen.rows])


async def cancel_question(turn: Turn, booking: Booking) -> Screen:
    question = mine.sure(turn.words, turn.studio, booking, turn.now, await series_of(turn, booking))
    so_far = questions.Wished(studio=booking.studio, readings=(Reading(Intent.CANCEL),), move=booking.id)
    return await with_move(turn, booking, replace(question, so_far=so_far), "move-ends-too")
