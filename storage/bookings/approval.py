"""Saying yes to a request, whoever says it."""

from core.access import SYSTEM, Actor
from core.bookings import lifecycle
from core.bookings.model import Booking, Status
from core.bookings.steps import Step
from storage.clients import directory
from storage.money.moving import carry_money
from storage.transaction import Transaction


async def approve(tx: Transaction, booking: Booking, by: Actor | None = None, *, leader: int | None = None) -> Booking:
    """Confirm a request or, if it has a price that is not paid yet, ask for that."""
    lifecycle.check(Step.APPROVE, tx.studio, booking, by or tx.by)
    if booking.status is Status.PENDING and booking.replaces and not (booking.credits or booking.payment):
        booking = await carry_money(tx, await tx.booking(booking.replaces), booking)
    asks_to_pay = booking.status is Status.PENDING and booking.owes
    return await tx.take(Step.BILL if asks_to_pay else Step.APPROVE, booking, by, leader=leader)


async def approve_by_rule(tx: Transaction, booking: Booking) -> Booking:
    """Approve a new request where the studio's rules leave nothing for staff to decide."""
    old = await tx.booking(booking.replaces) if booking.replaces else None
    if old and (lifecycle.is_late(old, tx.now) or old.is_unapproved):
        return booking  # another time does not answer a request that was waiting for staff
    if lifecycle.approves_itself(tx.studio, booking, await directory.history(tx, booking.client)):
        return await approve(tx, booking, SYSTEM)
    return booking
