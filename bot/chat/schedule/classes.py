"""Class sessions: who is coming, and calling one off."""

from datetime import UTC, datetime, timedelta

from bot.chat.permissions import allow, staff_screen
from bot.chat.routes import Routes
from bot.chat.schedule.screens import classes as screens
from bot.chat.taps.schedule import CancelSession, Roster, Sessions
from bot.chat.turn import Reply, Turn
from core.access import Right, may, serves
from core.errors import Refusal, RefusalCode
from core.schedule.timetable import sessions_within
from core.studio.catalog import Service
from core.times.spans import Span
from storage.actions import classes as actions
from storage.bookings import queries

routes = Routes(in_groups=True)

AHEAD = timedelta(days=60)


@staff_screen(routes, "classes", Sessions, Right.SEE)
async def show_sessions(turn: Turn, tap: Sessions) -> Reply:
    studio = turn.studio
    planned = sessions_within(studio, Span(turn.now, turn.now + AHEAD))
    taken = {(s.visit.start, s.service): 0 for s in planned if serves(studio, turn.actor, s.team)}
    for booking in await queries.upcoming(turn.db, studio, turn.now):
        service = studio.find_service(booking.service)
        if service and service.is_class and may(studio, turn.actor, Right.SEE, booking):
            taken[booking.starts_at, service.id] = taken.get((booking.starts_at, service.id), 0) + booking.seats
    return Reply(screens.sessions(turn.words, studio, taken, tap.page))


@routes.tap(Roster)
async def show_roster(turn: Turn, tap: Roster) -> Reply:
    allow(turn, Right.SEE)
    service, start = _session(turn, tap.service, tap.start)
    seated = await queries.roster(turn.db, turn.studio, service.id, start, turn.now)
    theirs = [b for b in seated if b.requested_at and may(turn.studio, turn.actor, Right.SEE, b)]
    return Reply(screens.roster(turn.words, turn.studio, service, start, theirs, tap.page), fresh=tap.fresh)


@routes.tap(CancelSession)
async def cancel_session(turn: Turn, tap: CancelSession) -> Reply:
    allow(turn, Right.DECIDE)
    service, start = _session(turn, tap.service, tap.start)
    if not tap.sure:
        return Reply(screens.sure(turn.words, service, start, tap))
    told = await actions.cancel_session(turn.call, service.id, start)
    return Reply(screens.cancelled(turn.words, turn.studio, service, start, told))


def _session(turn: Turn, code: int, seconds: int) -> tuple[Service, datetime]:
    service = turn.studio.service(turn.studio.id_of(code) or "")
    if not service.is_class:
        raise Refusal(RefusalCode.SERVICE_GONE)
    return service, datetime.fromtimestamp(seconds, UTC)
