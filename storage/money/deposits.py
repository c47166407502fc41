"""Keeps a paid deposit in step with its visit's bill: what is too much is owed back, until it is needed again."""

from dataclasses import replace
from decimal import Decimal

from core.bookings import bills
from core.bookings.lifecycle import Change
from core.bookings.model import Booking, Status
from core.money.payments import Payment
from storage.bookings import queries
from storage.db import tables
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
    deposit, aside = bills.bill_of(booking).deposit, await _still_aside(tx, booking)
    whole = deposit + sum(spare.amount for spare in aside)
    if whole - bills.surplus(booking, whole) > deposit:
        for spare in aside:
            booking = await _take_back(tx, booking, spare)
    if booking.payment and (surplus := bills.surplus(booking, booking.payment.amount)):
        await _give_up(tx, booking, booking.payment, surplus)


async def _still_aside(tx: Transaction, booking: Booking) -> list[Payment]:
    """The client's money for this visit that is yet to be paid back, up to the deposit that was asked."""
    program, found = booking.terms.program, []
    room = ((program and program.price) or 0) * booking.seats - bills.bill_of(booking).deposit
    ids = [each.id for each in await queries.lineage(tx, tx.studio, booking, tx.now)]
    for spare in await payments.where(tx, tables.payments.c.booking.in_(ids), tables.payments.c.spare, payments.IS_DUE):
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
    deposit = replace(spare, id=0, spare=False, client=None, refund=None)
    paid = replace(bills.with_credits(booking, booking.credits), paid_at=deposit.paid_at, payment=deposit)
    return await tx.amend(booking, paid)


async def _give_up(tx: Transaction, booking: Booking, deposit: Payment, surplus: Decimal) -> None:
    if surplus == deposit.amount:
        await spares.set_aside(tx, deposit, booking.client)
        await tx.amend(booking, replace(booking, payable=False, paid_at=None, payment=None))
    else:
        await spares.set_aside(tx, replace(deposit, id=0, amount=surplus, charge=None), booking.client)
        await tx.amend(booking, replace(booking, payment=replace(deposit, amount=deposit.amount - surplus)))
