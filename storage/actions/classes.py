"""What staff do with a whole class session."""

from datetime import datetime

from sqlalchemy import insert

from core.access import Right, may
from core.bookings import stamps
from core.bookings.limits import Act
from core.bookings.model import ACTIVE, Booking, Reason, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.chat.talk import ANSWERS_AN_HOUR
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, specialist_chats, to_client, to_phone
from core.parsing.texts import Text
from core.schedule.timetable import check_not_over, is_on_timetable, session_at
from core.schedule.waitlist import Prospects
from storage.actions.action import action
from storage.bookings import queries
from storage.clients import acts, client_rows, directory
from storage.db.tables import time_off
from storage.schedule import offers, rescues, stand_ins, waitlist
from storage.transaction import Transaction


@action(Right.DECIDE, key="classes.cancel_session")
async def cancel_session(tx: Transaction, service_id: str, start: datetime, *, seen: int | None = None) -> int:
    """Take a session off the timetable and tell everyone in it. Returns how many bookings that ended."""
    service = tx.studio.service(service_id)
    if not service.is_class:
        raise Refusal(RefusalCode.SERVICE_GONE)
    could = Prospects(tx.studio, tx.now)
    if not tx.studio.is_cancelled(service.id, start):
        check_not_over(service, start, tx.now)
        stamps.check(seen, stamps.of_affected(seated := await _roster(tx, service.id, start)))
        await _tell_teachers(tx, service.id, start, seated)
        row = {
            "studio": tx.studio.number,
            "service": service.id,
            "starts_at": start,
            "ends_at": start + service.duration,
        }
        await tx.execute(insert(time_off), row)
        await tx.revise()
        await tx.log("session.cancelled", None, service=service.id, start=start.isoformat())
    seated = await queries.roster(tx, tx.studio, service.id, start, tx.now)
    for booking in seated:
        step = Step.CANCEL if booking.status in ACTIVE else Step.CALL_OFF
        await tx.take(step if booking.requested_at else Step.REVOKE, booking, reason=Reason.SESSION_CANCELLED)
    await tx.notify(to_phone(Topic.STATUS, tx.studio, seated))
    can = Prospects(tx.studio, tx.now)
    for entry in await waitlist.waiting(tx, tx.studio, tx.now):
        if entry.service == service.id and (entry.session == start or (could.meet(entry) and not can.meet(entry))):
            await offers.call_off(tx, entry, service.name)
    return sum(bool(booking.requested_at) for booking in seated)


@action(Right.MARK, key="classes.check_in")
async def check_in(tx: Transaction, service_id: str, start: datetime, booking_id: int | None = None) -> None:
    """Mark one person in a session as having come or, with no booking, all who are confirmed and unmarked."""
    for seat in await _own_class(tx, service_id, start):
        is_meant = seat.id == booking_id if booking_id else seat.status is Status.CONFIRMED and not seat.rescue
        if is_meant and seat.status is not Status.COMPLETED:
            await tx.take(Step.COMPLETE, await tx.allowed(Option.CHECK_IN, seat.id))


@action(Right.MARK, key="classes.write_to_all")
async def write_to_all(tx: Transaction, service_id: str, start: datetime, text: Text) -> None:
    """Send a message to everyone in a session who is on Telegram."""
    seats = {seat.person: seat for seat in await _own_class(tx, service_id, start) if seat.person and seat.requested_at}
    for seat in seats.values():
        client = await directory.client(tx, tx.studio, seat.client)
        if (await acts.last_hour(tx, client)).count(Act.ANSWER) >= ANSWERS_AN_HOUR:
            raise Refusal(RefusalCode.TOO_OFTEN)
        await acts.note(tx, client, Act.ANSWER)
        await client_rows.keep_talking(tx, client)
        await tx.notify(to_client(Topic.CLASS_NEWS, seat, text=text))


@action(Right.DECIDE, key="classes.hand_over")
async def hand_over(tx: Transaction, service_id: str, start: datetime, teacher: str) -> None:
    """Give one session to any specialist who is free then."""
    service = tx.studio.service(service_id)
    check_not_over(service, start, tx.now)
    lesson = await stand_ins.lesson(tx, tx.studio, service, start, tx.now)
    if teacher in lesson.team:  # a second tap
        return
    stand_ins.check_can_be_held(tx.studio, lesson)
    if not service.is_class or teacher not in await stand_ins.free_teachers(tx, tx.studio, lesson, tx.now):
        raise Refusal(RefusalCode.TEACHER_BUSY)
    await stand_ins.hand_over(tx, lesson, teacher)
    await stand_ins.announce(tx, [lesson], teacher)
    await rescues.reinstate(tx)


async def _tell_teachers(tx: Transaction, service_id: str, start: datetime, seated: list[Booking]) -> None:
    session = session_at(tx.studio, service_id, start)
    team = seated[0].resources if seated else session.team if session else ()
    about = {"service": service_id, "cancelled": start.isoformat()}
    await tx.notify(Notice(Topic.OWN_CLASS, chat, data=about) for chat in specialist_chats(tx.studio, team, tx.signer))


async def _roster(tx: Transaction, service_id: str, start: datetime) -> list[Booking]:
    """Refuses a start that the timetable has left since its button or question was sent."""
    seated = await queries.roster(tx, tx.studio, service_id, start, tx.now)
    service = tx.studio.find_service(service_id)
    if not seated and service and not is_on_timetable(tx.studio, service, start):
        raise Refusal(RefusalCode.NOT_FOUND)
    return seated


async def _own_class(tx: Transaction, service_id: str, start: datetime) -> list[Booking]:
    seated = await _roster(tx, service_id, start)
    if not all(may(tx.studio, tx.by, Right.MARK, seat) for seat in seated):
        raise Refusal(RefusalCode.NOT_YOUR_CLASS)
    return seated
