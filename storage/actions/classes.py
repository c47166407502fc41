"""What staff do with a whole class session."""

from datetime import datetime

from sqlalchemy import insert

from core.access import Right
from core.bookings import stamps
from core.bookings.model import ACTIVE, Reason
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.schedule.timetable import check_not_over
from storage.actions.action import action
from storage.bookings import queries
from storage.db.tables import time_off
from storage.schedule import offers, waitlist
from storage.transaction import Transaction


@action(Right.DECIDE, key="classes.cancel_session")
async def cancel_session(tx: Transaction, service_id: str, start: datetime, *, seen: int | None = None) -> int:
    """Take a session off the timetable and tell everyone in it. Returns how many bookings that ended."""
    service = tx.studio.service(service_id)
    if not service.is_class:
        raise Refusal(RefusalCode.SERVICE_GONE)
    if not tx.studio.is_cancelled(service.id, start):
        check_not_over(service, start, tx.now)
        stamps.check(seen, stamps.of_affected(await queries.roster(tx, tx.studio, service.id, start, tx.now)))
        row = {
            "studio": tx.studio.number,
            "service": service.id,
            "starts_at": start,
            "ends_at": start + service.duration,
        }
        await tx.execute(insert(time_off), row)
        await tx.revise()
        await tx.log("session.cancelled", None, service=service.id, start=start.isoformat())
    seated = [b for b in await queries.roster(tx, tx.studio, service.id, start, tx.now) if b.status in ACTIVE]
    for booking in seated:
        await tx.take(Step.CANCEL if booking.requested_at else Step.REVOKE, booking, reason=Reason.SESSION_CANCELLED)
    for entry in await waitlist.waiting(tx, tx.studio, tx.now):
        if (entry.service, entry.session) == (service.id, start):
            await offers.end_entry(tx, entry)
    return sum(bool(booking.requested_at) for booking in seated)
