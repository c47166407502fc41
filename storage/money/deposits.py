"""Keeps a paid deposit in step with its visit's bill: what is too much is owed back, until it is needed again."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from core.bookings import bills
from core.bookings.lifecycle import Change
from core.bookings.model import Booking, Status
from core.money.payments import Needless, Payment, Refund
from core.studio.model import Studio
from storage.bookings import queries
from storage.db import tables
from storage.db.database import Source
from storage.money import payments, spares
from storage.transaction import Transaction

_BILLED = (Status.CONFIRMED, Status.COMPLETED, Status.NO_SHOW)


async def follow(tx: Transaction, change: Change) -> None:
    before, after = change.before, change.after
    if after.is_unit or not after.terms.program or before.status not in _BILLED:
        return
    if (before.status, bills.bill_of(before)) == (after.status, bills.bill_of(after)):
        return
    booking = await tx.booking(after.id)
    if booking.status not in _BILLED or (booking.payment and not booking.payment.paid_at):
        return
    aside = await _still_aside(tx, tx.studio, booking, tx.now)
    if booking.status is Status.NO_SHOW:  # which keeps the money anyway, and may be a slip
        aside = [spare for spare in aside if spare.refund is not Refund.KEPT]
    whole = bills.bill_of(booking).deposit + sum(spare.amount for spare in aside)
    needed, was_kept = whole - bills.surplus(booking, whole), False
    for spare in aside:
        if bills.bill_of(booking).deposit < needed:
            booking, was_kept = await _take_back(tx, booking, spare), spare.refund is Refund.KEPT
    if booking.payment and (surplus := bills.surplus(booking, booking.payment.amount)):
        await _give_up(tx, booking, booking.payment, surplus, is_kept=was_kept)


async def in_hand(db: Source, studio: Studio, booking: Booking, now: datetime) -> Decimal:
    """What was paid in advance for a visit, and has not been paid back."""
    return sum((spare.amount for spare in await _still_aside(db, studio, booking, now)), bills.bill_of(booking).deposit)


async def _still_aside(db: Source, studio: Studio, booking: Booking, now: datetime) -> list[Payment]:
    """The client's money for this visit that is owed back, and then what is kept, up to the deposit that was asked."""
    program, found = booking.terms.program, []
    room = ((program and program.price) or 0) * booking.seats - bills.bill_of(booking).deposit
    ids = [each.id for each in await queries.lineage(db, studio, booking, now)]
    aside = await payments.where(db, tables.payments.c.booking.in_(ids), tables.payments.c.spare)
    for spare in (each for refund in (Refund.DUE, Refund.KEPT) for each in aside if each.refund is refund):
        is_theirs = (spare.client, spare.currency) == (booking.client, booking.terms.currency)
        if is_theirs and spare.paid_at and spare.amount <= room:
            found.append(spare)
            room -= spare.amount
    return found


async def _take_back(tx: Transaction, booking: Booking, spare: Payment) -> Booking:
    if deposit := booking.payment:
        await spares.put_to_use(tx, spare)
        return await tx.amend(booking, replace(booking, payment=replace(deposit, amount=deposit.amount + spare.amount)))
    await spares.put_to_use(tx, replace(spare, charge=None))  # which goes with the money
    deposit = replace(spare, id=0, spare=False, client=None, refund=None, refund_by=None)
    paid = replace(bills.with_credits(booking, booking.credits), paid_at=deposit.paid_at, payment=deposit)
    return await tx.amend(booking, paid)


async def _give_up(tx: Transaction, booking: Booking, deposit: Payment, surplus: Decimal, *, is_kept: bool) -> None:
    """`is_kept` is for what remains of money that staff have chosen to keep."""
    if surplus == deposit.amount:
        spare, rest = deposit, replace(booking, payable=False, paid_at=None, payment=None)
    else:
        spare = replace(deposit, id=0, amount=surplus, charge=None)
        rest = replace(booking, payment=replace(deposit, amount=deposit.amount - surplus))
    if is_kept:
        await spares.keep(tx, spare, booking.client)
    else:
        why = Needless.ON_PASS if booking.credits and not rest.payment else Needless.TOO_MUCH
        await spares.set_aside(tx, spare, booking.client, why)
    await tx.amend(booking, rest)
