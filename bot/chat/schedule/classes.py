"""Class sessions: who is coming, the door, the teacher, and calling one off."""

from datetime import UTC, datetime

from bot.chat import questions
from bot.chat.permissions import allow, audience, sees_less, staff_screen
from bot.chat.review.staff_booking import nameless, read_client, with_matches
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.schedule.screens import classes as screens
from bot.chat.screen import Screen, ask
from bot.chat.taps.schedule import AddToClass, CancelSession, CheckIn, HandOver, Roster, Sessions, WriteToClass
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.errors import Refusal, RefusalCode
from core.parsing.phones import example_phone
from core.parsing.texts import read_text
from core.schedule.rescue import is_session_off
from core.schedule.timetable import check_not_over
from core.studio.catalog import Service
from storage.actions import classes as actions
from storage.actions import review, staff_booking
from storage.views import schedule

routes = Routes(in_groups=True)


@staff_screen(routes, "classes", Sessions)
async def show_sessions(turn: Turn, tap: Sessions) -> Reply:
    return Reply(screens.sessions(turn.words, turn.studio, await schedule.sessions(turn.viewer), tap.page))


@routes.tap(Roster)
async def show_roster(turn: Turn, tap: Roster) -> Reply:
    allow(turn, Right.SEE)
    service, start = _session(turn, tap.service, tap.start)
    return Reply(await _roster(turn, service, start, tap.page), fresh=tap.fresh or sees_less(turn))


@routes.tap(CheckIn)
async def check_in(turn: Turn, tap: CheckIn) -> Reply:
    allow(turn, Right.MARK)
    service, start = _session(turn, tap.service, tap.start)
    if tap.came:
        await actions.check_in(turn.call, service.id, start, tap.booking or None)
    else:
        await review.mark(turn.call, tap.booking, came=False)
    return Reply(await _roster(turn, service, start, tap.page))


@routes.tap(AddToClass)
async def ask_whom(turn: Turn, tap: AddToClass) -> Reply:
    service, start, roster = await _own_session(turn, tap.service, tap.start, to_join=True)
    text = turn.words("class-type-client", service=service.name, when=start, example=example_phone(turn.studio.country))
    return Reply(ask(turn.account, text, questions.NewInClass(studio=tap.studio, session=roster)), fresh=True)


@routes.answer(questions.NewInClass)
async def add_to_class(turn: Turn, question: questions.NewInClass, said: Said) -> Reply:
    service, start, _ = await _own_session(turn, question.session.service, question.session.start, to_join=True)
    name, phone = read_client(turn, said)
    return await with_matches(
        turn, await staff_booking.enter(turn.call, service.id, start, name or nameless(turn), phone)
    )


@routes.tap(WriteToClass)
async def ask_message(turn: Turn, tap: WriteToClass) -> Reply:
    service, start, roster = await _own_session(turn, tap.service, tap.start)
    text = turn.words("class-type-message", service=service.name, when=start)
    return Reply(ask(turn.account, text, questions.ToClass(studio=tap.studio, session=roster)), fresh=True)


@routes.answer(questions.ToClass)
async def write_to_class(turn: Turn, question: questions.ToClass, said: Said) -> Reply:
    service, start, _ = await _own_session(turn, question.session.service, question.session.start)
    await actions.write_to_all(turn.call, service.id, start, read_text(said.text))
    return Reply(screens.written(turn.words, await schedule.roster(turn.viewer, service.id, start)))


@routes.tap(HandOver)
async def hand_over(turn: Turn, tap: HandOver) -> Reply:
    allow(turn, Right.DECIDE)
    service, start = _session(turn, tap.service, tap.start)
    if not (teacher := turn.studio.id_of(tap.who)):
        free = await schedule.stand_ins_for(turn.viewer, service.id, start)
        return Reply(screens.stand_ins(turn.words, turn.studio, service, start, free, tap))
    await actions.hand_over(turn.call, service.id, start, teacher)
    return await show_roster(await turn.reloaded(), Roster(studio=tap.studio, service=tap.service, start=tap.start))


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


async def _roster(turn: Turn, service: Service, start: datetime, page: int) -> Screen:
    seated, decides = await schedule.roster(turn.viewer, service.id, start), audience(turn).may(Right.DECIDE)
    return screens.roster(turn.words, turn.studio, service, start, seated, page, turn.now, decides=decides)


async def _own_session(
    turn: Turn, code: int, seconds: int, *, to_join: bool = False
) -> tuple[Service, datetime, Roster]:
    """A session whose roster the person may see, and the button that opens that."""
    allow(turn, Right.MARK)
    service, start = _session(turn, code, seconds)
    seated = await schedule.roster(turn.viewer, service.id, start)
    if to_join and is_session_off(turn.studio, service, start, seated):
        raise Refusal(RefusalCode.CLASS_OFF)
    return service, start, Roster(studio=turn.studio.number, service=code, start=seconds)


def _session(turn: Turn, code: int, seconds: int) -> tuple[Service, datetime]:
    service = turn.studio.service(turn.studio.id_of(code) or "")
    if not service.is_class:
        raise Refusal(RefusalCode.SERVICE_GONE)
    return service, datetime.fromtimestamp(seconds, UTC)
