"""Keeps the visits of a series together: one request, one decision and one message for all."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select, update

from core.access import System
from core.bookings.deadlines import deadline_for, warnings
from core.bookings.lifecycle import Change, StepFields
from core.bookings.model import REQUESTED, Booking, Status
from core.bookings.series import ends_for_all, in_series, standing
from core.bookings.steps import Step
from core.notices import Topic, to_client, to_staff
from core.schedule.rescue import is_displaced
from storage.bookings import approval, queries
from storage.db import tables
from storage.transaction import Transaction

_ENDINGS = {Status.REJECTED: Step.REJECT, Status.EXPIRED: Step.EXPIRE, Status.CANCELLED: Step.CANCEL}


async def follow(tx: Transaction, change: Change) -> None:
    """What is decided about a leader is decided about the requests that follow it."""
    before, leader = change.before, change.after
    if not leader.series or before.status is not Status.PENDING:
        return
    if before.follows:
        if before.leader and not leader.leader:  # it has gone its own way
            await tx.redraw_card(await tx.booking(before.leader))
        return
    if leader.status is Status.PENDING and not leader.rescue:
        return
    visits = await queries.with_series(tx, tx.studio, leader, tx.now)
    waiting, by = [visit for visit in visits if visit.follows and visit.leader == leader.id], System(leader.decided_by)
    if leader.status in REQUESTED and leader.status is not Status.PENDING:
        closed = [visit for visit in waiting if is_displaced(tx.studio, visit)]
        if is_displaced(tx.studio, leader):  # so staff have said "anyway"
            closed = [visit for visit in closed if visit.slot in tx.studio.cramped]
        for visit in waiting:
            if visit not in closed:
                await approval.approve(tx, visit, by, leader=leader.id)
        await _ask_apart(tx, closed)
    elif ends_for_all(leader):
        why: StepFields = {"reason": leader.reason, "reason_text": leader.reason_text, "leader": leader.id}
        for visit in waiting:
            await tx.take(_ENDINGS[leader.status], visit, by, **why)
    else:
        await _ask_apart(tx, waiting)


async def recount(tx: Transaction, change: Change) -> None:
    """Redraw the cards of a series that has gained or lost a visit, since each names its place or its fellows."""
    series = change.after.series
    if not series or not _alters_count(change):
        return
    if any(later.after.series == series and _alters_count(later) for later in tx.changes):
        return  # once for all
    await redraw(tx, change.after)


async def redraw(tx: Transaction, booking: Booking) -> None:
    """Bring the cards of a booking's series up to date."""
    visits = {visit.id: visit for visit in standing(await queries.with_series(tx, tx.studio, booking, tx.now))}
    drawn = await tx.execute(select(tables.cards.c.booking).where(tables.cards.c.booking.in_(visits)).distinct())
    for booking_id in sorted(drawn.scalars()):
        await tx.notify(to_staff(Topic.CARD, tx.studio, visits[booking_id], tx.now))  # planned: nobody waits for it


def _alters_count(change: Change) -> bool:
    return bool(standing([change.before])) != bool(standing([change.after]))


async def call_off(tx: Transaction, booking: Booking) -> Sequence[Booking]:
    """End a series at this visit, so that no more is offered. Returns the later ones, for the caller to cancel."""
    where = in_series(booking, await queries.with_series(tx, tx.studio, booking, tx.now))
    await tx.execute(update(tables.series).where(tables.series.c.id == booking.series).values(called_off=True))
    return where.later if where else ()


async def _ask_apart(tx: Transaction, visits: Sequence[Booking]) -> None:
    """Make requests that their leader can no longer speak for a request of their own, with a card."""
    if not visits:
        return
    first = replace(visits[0], leader=None)
    first = await tx.amend(visits[0], replace(first, deadline=deadline_for(tx.studio, first, tx.now)))
    for visit in visits[1:]:
        await tx.amend(visit, replace(visit, leader=first.id))
    news = to_client(Topic.STATUS, first, status=first.status, apart=True)
    await tx.notify(to_staff(Topic.CARD, tx.studio, first) + news)
    await tx.notify(warnings(tx.studio, visits[0], first, tx.now))
