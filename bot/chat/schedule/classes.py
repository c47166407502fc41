"""Class sessions: who is coming, and calling one off."""

from datetime import UTC, datetime

from bot.chat.permissions import allow, sees_less, staff_screen
from bot.chat.routes import Routes
from bot.chat.schedule.screens import classes as screens
from bot.chat.taps.schedule import CancelSession, Roster, Sessions
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.errors import Refusal, RefusalCode
from core.schedule.timetable import check_not_over
from core.studio.catalog import Service
from storage.actions import classes as actions
from storage.views import schedule

routes = Routes(in_groups=True)


@staff_screen(routes, "classes", Sessions)
async def show_sessions(turn: Turn, tap: Sessions) -> Reply:
    return Reply(screens.sessions(turn.words, turn.studio, await schedule.sessions(turn.viewer), tap.page))


@routes.tap(Roster)
async def show_roster(turn: Turn, tap: Roster) -> Reply:
    allow(turn, Right.SEE)
    service, start = _session(turn, tap.service, tap.start)
    seated = await schedule.roster(turn.viewer, service.id, start)
    return Reply(
        screens.roster(turn.words, turn.studio, service, start, seated, tap.page, turn.now),
        fresh=tap.fresh or sees_less(turn),
    )


@routes.tap(CancelSession)
async def cancel_session(turn: Turn, tap: CancelSession) -> Reply:
    allow(turn, Right.DECIDE)
    service, start = _session(turn, tap.service, tap.start)
    if not tap.sure:
        check_not_over(service, start, turn.now)
        seated = await schedule.roster(turn.viewer, service.id, start)
        return Reply(screens.sure(turn.words, service, start, seated, tap))
    told = await actions.cancel_session(turn.call, service.id, start, seen=tap.seen)
    return Reply(screens.cancelled(turn.words, turn.studio, service, start, told))


def _session(turn: Turn, code: int, seconds: int) -> tuple[Service, datetime]:
    service = turn.studio.service(turn.studio.id_of(code) or "")
    if not service.is_class:
        raise Refusal(RefusalCode.SERVICE_GONE)
    return service, datetime.fromtimestamp(seconds, UTC)
