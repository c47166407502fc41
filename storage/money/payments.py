"""Reads and writes payments."""

from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import Column, ColumnElement, insert, literal_column, select, update

from core.errors import Refusal, RefusalCode
from core.money.invoices import Charge, Order
from core.money.payments import Method, Payment, Refund
from core.studio.model import Studio
from core.times.spans import Span
from storage.db.database import Database, Source
from storage.db.tables import payments, studios
from storage.pacing import in_batches

IS_DUE = payments.c.refund == Refund.DUE
IS_APPLIED: ColumnElement[bool] = literal_column("NOT payments.spare")
"""Spelt as the partial indexes are. SQLite would get `spare = 0`, and not see that they serve it."""


async def find(db: Source, studio: Studio, payment_id: int) -> Payment:
    for found in await where(db, payments.c.id == payment_id, payments.c.studio == studio.number):
        return found
    raise Refusal(RefusalCode.NOT_FOUND)


async def where(db: Source, *conditions: ColumnElement[bool]) -> list[Payment]:
    rows = await db.execute(select(payments).where(*conditions))
    return sorted((Payment(**row._asdict()) for row in rows), key=lambda payment: payment.id)


async def paying_for(db: Source, column: Column[int], ids: Collection[int]) -> dict[int, Payment]:
    """The payment of each of these bookings, or passes, that has one."""
    found = {}
    async for some in in_batches(list(ids), db):
        for payment in await where(db, column.in_(some), IS_APPLIED):
            found[getattr(payment, column.name)] = payment
    return found


async def kept_spares(db: Source, studio: Studio, span: Span) -> list[Payment]:
    """What was paid within a span and paid for nothing, and the studio has kept."""
    within = payments.c.studio == studio.number, payments.c.paid_at >= span.start, payments.c.paid_at < span.end
    return await where(db, *within, payments.c.spare, payments.c.refund == Refund.KEPT)


async def save(tx: Source, payment: Payment) -> Payment:
    values = asdict(payment)
    if number := values.pop("id"):
        await tx.execute(update(payments).where(payments.c.id == number).values(values))
        return payment
    return replace(payment, id=(await tx.execute(insert(payments).returning(payments.c.id), values)).scalar_one())


async def add_charge(db: Database, tx: Source, charge: Charge, now: datetime) -> Payment:
    """Keep a charge, once. Until it is applied, it is owed back."""
    order = Order.read(charge.payload)
    known = select(studios.c.number).where(studios.c.number == (order.studio if order else 0))
    new = Payment(
        studio=(await tx.execute(known)).scalar(),
        spare=True,
        method=Method.CARD,
        amount=charge.sum.amount,
        currency=charge.sum.currency,
        charge=charge.id,
        provider_charge=charge.provider_id,
        payload=charge.payload,
        payer=charge.payer,
        paid_at=now,
        refund=Refund.DUE,
    )
    values = {name: value for name, value in asdict(new).items() if name != "id"}
    await tx.execute(db.upsert(payments).on_conflict_do_nothing(index_elements=["charge"]), values)
    return (await where(tx, payments.c.charge == charge.id))[0]
