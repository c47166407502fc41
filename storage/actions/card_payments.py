"""Card payments. A charge is kept before anything else is tried, so that nothing can lose it."""

from dataclasses import replace
from datetime import datetime

from core.access import Account, Right, System, require_system
from core.bookings import checkout
from core.bookings.model import BLANK, UNSERVED, Booking, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal
from core.money.invoices import Charge, Order, Sum
from core.money.passes import Pass
from core.money.payments import Needless, Payment
from core.notices import Notice, Topic, to_client, to_owners, to_staff
from storage.actions.action import action
from storage.bookings import queries
from storage.chat import people
from storage.clients import client_rows
from storage.db.database import Database
from storage.money import passes, payments, sales, spares
from storage.transaction import Transaction


@action(Right.VISIT, key="cards.ask_for_invoice")
async def ask_for_invoice(tx: Transaction, booking_id: int) -> None:
    await tx.notify(to_client(Topic.INVOICE, await tx.allowed(Option.PAY_BY_CARD, booking_id)))


@action(Right.OPERATE, key=None)
async def report_failed_invoice(tx: Transaction, person: int, error: str) -> None:
    """Telegram would not send an invoice. Its client would otherwise wait for it."""
    await tx.notify([Notice(Topic.INVOICE_FAILED, person), *to_owners(Topic.CARDS_REFUSED, tx.studio, error=error)])


async def keep_charge(db: Database, by: System, now: datetime, charge: Charge) -> Payment:
    """Store a charge, as owed back. It takes no studio's lock and settles no deadline."""
    require_system(by)
    async with db.writing() as connection:
        return await payments.add_charge(db, connection, charge, now)


@action(Right.OPERATE, key=None)
async def apply_charge(tx: Transaction, payment_id: int) -> None:
    """Let a stored charge pay for what it was meant for, if that still waits for just this money from this person."""
    stored = await payments.find(tx, tx.studio, payment_id)
    if not stored.payer:
        return  # this has been done
    known = await people.find(tx, stored.payer)
    client = await client_rows.of_account(tx, Account(stored.payer, known.name if known else BLANK))
    payment, amount = replace(stored, spare=False, refund=None, payer=None), Sum.of(stored.amount, stored.currency)
    match await _meant_for(tx, stored):
        case Booking() as booking if (
            amount and booking.client == client.id and await _pay(tx, booking, payment, amount)
        ):
            pass
        case Booking() as booking:
            why = Needless.TWICE if booking.paid_at else Needless.LATE
            await spares.set_aside(tx, replace(stored, booking=booking.id), client.id, why)
        case Pass() as order if amount and order.client == client.id and not checkout.against_pass(order, amount):
            if order.payment:
                await spares.set_aside(tx, order.payment, client.id, Needless.TWICE)
            await sales.activate(tx, order, payment)
            await tx.notify(to_staff(Topic.PASS_CARD, tx.studio, None, None, pass_id=order.id))
        case other:
            why = Needless.TWICE if other and other.payment and other.payment.paid_at else Needless.LATE
            await spares.set_aside(tx, replace(stored, pass_id=other.id if other else None), client.id, why)


async def _meant_for(tx: Transaction, charge: Payment) -> Booking | Pass | None:
    """A booking's money is meant for whatever it has been moved to."""
    order = Order.read(charge.payload or "")
    try:
        if order and order.kind == "pass":
            return await passes.find(tx, tx.studio, order.id)
        return await queries.successor(tx, tx.studio, await tx.booking(order.id if order else 0), tx.now)
    except Refusal:  # as after a restore from an older backup
        return None


async def _pay(tx: Transaction, booking: Booking, payment: Payment, amount: Sum) -> bool:
    """False if the booking has no use for the money. One that has ended unpaid keeps it, to be rebooked or refunded."""
    if not checkout.against_booking(booking, amount):
        if booking.payment:
            await spares.set_aside(tx, booking.payment, booking.client, Needless.TWICE)
        await tx.take(Step.APPROVE, await tx.take(Step.PAY, booking, paid_at=tx.now, payment=payment))
        return True
    was_billed = booking.status in UNSERVED and booking.phase is Status.AWAITING_PAYMENT and not booking.payment
    if was_billed and booking.payable and amount == Sum.of(booking.amount, booking.terms.currency):
        await tx.take(Step.LATE_CHARGE, booking, paid_at=tx.now, payment=payment.owed_back())
        return True
    return False
