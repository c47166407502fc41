"""What a client does with a booking that they have asked for."""

from dataclasses import replace

from core.access import Right
from core.bookings import lifecycle, stamps
from core.bookings.model import ACTIVE, OPEN, Booking, Reason
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_staff
from core.parsing.texts import Text
from storage.actions.action import action
from storage.bookings import queries, series
from storage.clients import client_rows, directory
from storage.transaction import Transaction


@action(Right.VISIT, key="own_booking.cancel")
async def cancel(tx: Transaction, booking_id: int, *, seen: int | None = None, following: bool = False) -> Booking:
    """Cancel one's own booking or, too close to its start, ask staff to. `following` adds the rest of its series."""
    booking = await tx.allowed(Option.WITHDRAW, booking_id)
    stamps.check(seen, stamps.of_withdrawal(booking, tx.now))
    leader = None
    for visit in (booking, *(await series.call_off(tx, booking) if following else ())):
        if not lifecycle.is_late(visit, tx.now):
            await tx.take(Step.WITHDRAW, visit, reason=Reason.CLIENT_ASKED, leader=leader)
            leader = leader or visit.id
        elif not visit.cancel_asked:
            await tx.take(Step.ASK_CANCEL, visit, cancel_asked=True)
    return await tx.booking(booking.id)


@action(Right.VISIT, key="own_booking.say_coming")
async def say_coming(tx: Transaction, booking_id: int) -> Booking:
    booking = await tx.allowed(Option.SAY_COMING, booking_id)
    return booking if booking.coming else await tx.take(Step.COMING, booking, coming=True, cancel_asked=False)


@action(Right.VISIT, key="own_booking.say_late")
async def say_late(tx: Transaction, booking_id: int) -> Booking:
    """Tell staff that one is running late. Whatever one writes next goes straight to them."""
    booking = await tx.allowed(Option.SAY_LATE, booking_id)
    if booking.running_late:
        return booking
    await client_rows.keep_talking(tx, await directory.client(tx, tx.studio, booking.client))
    return await tx.take(Step.RUN_LATE, booking, running_late=True, cancel_asked=False)


@action(Right.VISIT, key="own_booking.answer")
async def answer(tx: Transaction, booking_id: int, question: str, text: Text) -> Booking:
    """Answer one of the service's questions, before or after the request is sent."""
    booking = await tx.own(booking_id)
    if (await directory.client(tx, tx.studio, booking.client)).banned:  # an answer is writing to the studio too
        raise Refusal(RefusalCode.BANNED)
    if booking.requested_at and booking.status not in ACTIVE:
        raise Refusal(RefusalCode.WRONG_STATUS, status=booking.standing)
    if question not in tx.studio.service(booking.service).questions:
        raise Refusal(RefusalCode.ASK_AGAIN)
    for each in await _with_its_moves(tx, booking):
        answers = tuple((dict(each.answers) | {question: text}).items())[-3:]
        answered = await tx.amend(each, replace(each, answers=answers))
        if answered.requested_at:
            await tx.notify(to_staff(Topic.CARD, tx.studio, answered))
    return await tx.booking(booking.id)


async def _with_its_moves(tx: Transaction, booking: Booking) -> list[Booking]:
    """A visit and the times that it may yet move to, since any of them may be the one that stands."""
    is_open_move = booking.moved_from and booking.status in OPEN
    visit = await tx.booking(booking.replaces) if booking.replaces and is_open_move else booking
    moves = await queries.open_moves(tx, tx.studio, visit.id, tx.now)
    return [visit, *moves] if visit is booking or visit.status in ACTIVE else moves
