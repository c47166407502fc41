"""Staff let a visit end later or sooner than it was booked for."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import delete, insert, select

from core.access import Right
from core.bookings import bills
from core.bookings.model import Booking
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_client
from core.schedule.busy_times import BusyTimes
from core.schedule.freed import Opening
from core.schedule.rescue import is_stranded
from core.studio.pricing import in_proportion, price_at
from core.times.spans import Span
from storage.actions.action import action
from storage.bookings import clashes, queries
from storage.db.tables import claims
from storage.schedule import busy_times
from storage.transaction import Transaction

SHORTEST, LONGEST = timedelta(minutes=5), timedelta(days=30)


@action(Right.ENTER, key="closing.resize")
async def resize(tx: Transaction, booking_id: int, length: timedelta) -> Booking:
    """Let a visit end later or sooner. Hours do not bind staff, but a clash does. Only hire by length changes price."""
    booking = await tx.allowed(Option.RESIZE, booking_id)
    service = tx.studio.find_service(booking.service)
    has_move = await queries.open_move(tx, tx.studio, booking.id, tx.now)
    if has_move or booking.slot in tx.studio.cramped or (service and service.is_class):
        raise Refusal(RefusalCode.CANNOT_RESIZE)
    least = SHORTEST + max((until for _, until in booking.terms.pauses), default=timedelta())
    if not least <= length <= LONGEST:
        raise Refusal(RefusalCode.OUT_OF_RANGE, least=least, most=LONGEST)
    ends_at = booking.starts_at + length
    if ends_at == booking.ends_at:
        return booking
    await _move_ends(tx, booking, ends_at - booking.ends_at)
    terms = booking.terms.model_copy(update={"duration": length})
    if service and service.lengths:
        before, after = (
            price_at(service.stretched(each), booking.resources, booking.starts_at, tx.studio.zone)
            for each in (booking.terms.duration, length)
        )
        terms = terms.priced(in_proportion(terms.quote, before, after))
    resized = replace(booking, ends_at=ends_at, terms=terms)
    off_hours = booking.off_hours or (is_stranded(tx.studio, resized) and not is_stranded(tx.studio, booking))
    credits = bills.refitted(tx.studio, resized) if service and service.lengths else booking.credits
    booking = await tx.take(Step.RESIZE, booking, ends_at=ends_at, terms=terms, off_hours=off_hours, credits=credits)
    if not booking.has_begun(tx.now):
        await tx.notify(to_client(Topic.RESIZED, booking, end=ends_at.isoformat()))
    return booking


async def _move_ends(tx: Transaction, booking: Booking, by: timedelta) -> None:
    """Move the end of each resource's last claim, buffer and all."""
    last = select(claims).where(claims.c.slot == booking.slot, claims.c.ends_at >= booking.ends_at)
    for claim in (await tx.execute(last)).all():
        gained = Span(*sorted((claim.ends_at, claim.ends_at + by)))
        if by > timedelta():
            busy = BusyTimes()
            await busy_times.fill(tx, busy, tx.studio, {claim.resource}, gained, tx.now, outside=False)
            if not busy.is_free(claim.resource, *gained):
                await clashes.refuse(tx, (claim.resource,), gained, booking.service, booking)
        else:
            tx.freed.openings.add(Opening(frozenset({claim.resource}), gained))
        await tx.execute(delete(claims).where(claims.c.id == claim.id))  # a new id tells kept pages of the change
        row = {name: value for name, value in claim._asdict().items() if name != "id"}
        await tx.execute(insert(claims), row | {"ends_at": claim.ends_at + by})
