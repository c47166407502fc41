"""Waiting for a time that is taken."""

from datetime import UTC, date, datetime

from bot.chat.booking.phones import ask_missing_phone
from bot.chat.booking.picking import search_for, service_gone
from bot.chat.booking.screens import home
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.waitlist import Join, Leave, Narrow, Waiting
from bot.chat.turn import Reply, Turn
from bot.chat.waitlist.screens import join as screens
from core.bookings.limits import has_room
from storage.actions import waitlist as actions
from storage.views import own

routes = Routes()


@routes.tap(Join)
async def join(turn: Turn, tap: Join) -> Reply:
    if not (search := await search_for(turn, tap)):
        return Reply(await service_gone(turn))
    day = date.fromordinal(tap.day) if tap.day else None
    session = datetime.fromtimestamp(tap.session, UTC) if tap.session else None
    entry = await actions.join(
        turn.call, search.service.id, day, search.resource, session, search.program, length=search.picked_length
    )
    return await joined(turn, entry)


async def joined(turn: Turn, entry: int) -> Reply:
    """A new entry, and the question for the phone that an offer will need."""
    return Reply(await _entry_screen(turn, entry), await ask_missing_phone(turn, "ask-contact-to-wait"))


@routes.tap(Waiting)
async def show_entry(turn: Turn, tap: Waiting) -> Reply:
    if not tap.choosing:
        return Reply(await _entry_screen(turn, tap.entry))
    entry = await own.entry(turn.viewer, tap.entry)
    return Reply(screens.specialists(turn.words, turn.studio, entry, tap))


@routes.tap(Narrow)
async def narrow(turn: Turn, tap: Narrow) -> Reply:
    await actions.narrow(turn.call, tap.entry, tap.part, turn.studio.id_of(tap.who))
    return Reply(await _entry_screen(turn, tap.entry))


@routes.tap(Leave)
async def leave(turn: Turn, tap: Leave) -> Reply:
    await actions.leave(turn.call, tap.entry)
    return Reply(home.way_out(turn.words, turn.studio, turn.words("left-waitlist")))


async def _entry_screen(turn: Turn, entry_id: int) -> Screen:
    entry = await own.entry(turn.viewer, entry_id)
    plans = await turn.plans()
    booked = [booking for _, booking in plans.booked if booking.studio == entry.studio]
    paused = None if has_room(turn.studio, entry.service, booked) else turn.words("wait-paused")
    return screens.waiting(turn.words, turn.studio, entry).under(paused)
