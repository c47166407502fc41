"""Keeps a move and the booking that it replaces in step."""

from dataclasses import replace

from core.access import SYSTEM, System
from core.bookings.deadlines import deadline_for, warnings
from core.bookings.lifecycle import Change, StepFields
from core.bookings.model import OPEN, REQUESTED, UNSERVED, Booking, Origin, Reason, Status
from core.bookings.steps import Step
from core.notices import Topic, to_client, to_staff
from storage.bookings import documents, queries
from storage.money.moving import carry_money
from storage.transaction import Transaction


async def drop_open_move(tx: Transaction, old: Booking, but: int = 0) -> None:
    """A booking has one open move at a time, and none once something else is decided about it."""
    for move in await queries.open_moves(tx, tx.studio, old.id, tx.now):
        if move.id != but:
            step = Step.SUPERSEDE if move.requested_at else Step.DISCARD
            await tx.take(step, move, SYSTEM, reason=Reason.SUPERSEDED)


async def announce(tx: Transaction, old: Booking, offer: Booking) -> None:
    """Tell a client of the time that is held for them in place of their own."""
    await _pass_turn(tx, await tx.booking(old.id))
    await tx.notify([*to_client(Topic.STATUS, offer, status=offer.status), *to_staff(Topic.CARD, tx.studio, old)])


async def clear_the_way(tx: Transaction, held: Booking) -> tuple[Booking, System | None]:
    """Prepare a move for being asked for. Also returns whoever has already said yes to it."""
    if not held.replaces:
        return held, None
    old = await tx.booking(held.replaces)
    await drop_open_move(tx, old, but=held.id)
    if held.origin is Origin.PROPOSAL:
        return held, System(held.decided_by)
    if held.forced and old.is_unapproved:  # time off approves nothing
        return await _take_over(tx, old, held), None
    return held, System(old.decided_by) if held.origin is Origin.RESCUE else None


async def follow(tx: Transaction, change: Change) -> None:
    before, booking = change.before, change.after
    if booking.status is before.status:
        return
    # A decision settles the question, unless the booking still has to move, or its move is what ended it.
    still_asked = booking.status is Status.EXPIRED or (booking.rescue and booking.status in REQUESTED)
    if before.status in REQUESTED and not still_asked and not booking.moved_to:
        await drop_open_move(tx, booking)
    if not booking.replaces or before.status not in OPEN:
        return
    old = await tx.booking(booking.replaces)
    if old.status not in REQUESTED:
        return
    if booking.status in (Status.CONFIRMED, Status.AWAITING_PAYMENT):
        await drop_open_move(tx, old)
        leader = (await tx.booking(booking.leader)).replaces if booking.leader else None
        moved: StepFields = {"reason": Reason.MOVED, "moved_to": booking.starts_at, "leader": leader}
        await tx.take(Step.MOVE, old, System(booking.decided_by), **moved)
    elif booking.requested_at or booking.origin is not Origin.CLIENT:
        if booking.status in UNSERVED:
            await _pass_turn(tx, old)
        await tx.redraw_card(old)  # which mentions an open move
        if booking.origin is Origin.PROPOSAL and booking.status in UNSERVED and booking.reason is not Reason.SUPERSEDED:
            withdrawn = booking.reason is Reason.UNAVAILABLE
            await tx.notify(to_staff(Topic.NOT_ACCEPTED, tx.studio, old, status=old.status, withdrawn=withdrawn))


async def _take_over(tx: Transaction, old: Booking, new: Booking) -> Booking:
    """Make a held time the request, in place of one that nobody has approved and the studio cannot keep."""
    await documents.hand_over(tx, old, new)
    new = await carry_money(tx, old, new)
    if old.status is Status.PENDING:
        await tx.take(Step.MOVE, await tx.booking(old.id), SYSTEM, reason=Reason.MOVED, moved_to=new.starts_at)
    return await tx.amend(new, replace(new, has_contract=old.has_contract, moved_from=None, forced=False))


async def _pass_turn(tx: Transaction, request: Booking) -> None:
    """A request waits for as long as the offer that answers it. If that is declined, staff's wait starts anew."""
    if request.status is not Status.PENDING and not request.awaits_receipt:
        return
    offer = await queries.open_move(tx, tx.studio, request.id, tx.now)
    if offer and offer.status is Status.HELD:
        await tx.amend(request, replace(request, awaits_client=True, deadline=offer.deadline))
    elif request.awaits_client and request.has_begun(tx.now):
        await tx.take(Step.EXPIRE if request.status is Status.PENDING else Step.RUN_OUT, request, SYSTEM)
    elif request.awaits_client:
        anew = replace(request, awaits_client=False, deadline=deadline_for(tx.studio, request, tx.now))
        await tx.notify(warnings(tx.studio, request, await tx.amend(request, anew), tx.now))
