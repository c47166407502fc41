"""Keeps a move and the booking that it replaces in step."""

from core.access import SYSTEM, System
from core.bookings.lifecycle import Change
from core.bookings.model import OPEN, REQUESTED, UNSERVED, Booking, Origin, Reason, Status
from core.bookings.steps import Step
from core.notices import Topic, to_staff
from storage.bookings import queries
from storage.transaction import Transaction


async def drop_open_move(tx: Transaction, old: Booking) -> None:
    """A booking has one open move at a time, and none once something else is decided about it."""
    if move := await queries.open_move(tx, tx.studio, old.id, tx.now):
        await tx.take(Step.SUPERSEDE if move.requested_at else Step.DISCARD, move, SYSTEM, reason=Reason.SUPERSEDED)


async def follow(tx: Transaction, change: Change) -> None:
    before, booking = change.before, change.after
    if booking.status is before.status:
        return
    # Any decision settles the question, but an offer of another time outlives the request that it answers.
    if before.status in REQUESTED and booking.status is not Status.EXPIRED:
        await drop_open_move(tx, booking)
    if not booking.replaces or before.status not in OPEN:
        return
    old = await tx.booking(booking.replaces)
    if old.status not in REQUESTED:
        return
    if booking.status in (Status.CONFIRMED, Status.AWAITING_PAYMENT):
        await tx.take(Step.MOVE, old, System(booking.decided_by), reason=Reason.MOVED, moved_to=booking.starts_at)
    elif booking.requested_at or booking.origin is not Origin.CLIENT:
        await tx.notify(to_staff(Topic.CARD, tx.studio, old))  # which mentions an open move
        if booking.origin is Origin.PROPOSAL and booking.status in UNSERVED and booking.reason is not Reason.SUPERSEDED:
            await tx.notify(to_staff(Topic.NOT_ACCEPTED, tx.studio, old, status=old.status))
