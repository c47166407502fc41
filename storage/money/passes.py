"""Reads and writes passes, and keeps their ledger."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import date, datetime
from decimal import Decimal

from sqlalchemy import ColumnElement, bindparam, exists, insert, select, update

from core.errors import Refusal, RefusalCode
from core.money.passes import Credit, Pass, PassState
from core.money.payments import Payment
from core.studio.model import Studio
from core.times.spans import Span
from storage.db.database import Rows, Source
from storage.db.tables import clients, ledger, passes, payments
from storage.money.payments import IS_APPLIED, IS_DUE, paying_for

_STORED = [each.name for each in fields(Pass) if each.name not in ("id", "payment")]
_SOLD_TO = select(passes).where(passes.c.client == bindparam("client"), passes.c.state == PassState.ACTIVE)
_UNCHECKED = (passes.c.state == PassState.ORDERED) & exists().where(
    payments.c.pass_id == passes.c.id, IS_APPLIED, payments.c.receipt_at.is_not(None)
)
NEEDS_RECEIPT = _UNCHECKED | exists().where(
    payments.c.client == passes.c.client, payments.c.pass_id == passes.c.id, IS_DUE, payments.c.receipts > 0
)
"""Staff have yet to check a pass's receipt, or to pay it back."""


async def find(db: Source, studio: Studio, pass_id: int) -> Pass:
    for found in await where(db, passes.c.id == pass_id, passes.c.studio == studio.number):
        return found
    raise Refusal(RefusalCode.NOT_FOUND)


async def where(db: Source, *conditions: ColumnElement[bool]) -> list[Pass]:
    """Oldest first, each with its payment."""
    found = _read(await db.execute(select(passes).where(*conditions)))
    paid = await paying_for(db, payments.c.pass_id, [each.id for each in found])
    return [replace(each, payment=paid.get(each.id)) for each in found]


async def sold_to(db: Source, client: int) -> list[Pass]:
    """All that a client's bookings could have credits of, without their payments."""
    return _read(await db.execute(_SOLD_TO, {"client": client}))


async def paid_within(db: Source, studio: Studio, span: Span) -> list[Pass]:
    within = payments.c.studio == studio.number, payments.c.paid_at >= span.start, payments.c.paid_at < span.end
    return await where(
        db, passes.c.id.in_(select(payments.c.pass_id).where(*within, payments.c.pass_id.is_not(None), IS_APPLIED))
    )


async def owed_on(db: Source, studio: Studio, payment: Payment) -> Decimal:
    """How much of a payment a refund is for: all of it or, for a cancelled pass, what is left."""
    if payment.spare or not payment.pass_id:
        return payment.amount
    return (await find(db, studio, payment.pass_id)).unspent


def of_person(person: int) -> ColumnElement[bool]:
    return passes.c.client.in_(select(clients.c.id).where(clients.c.person == person))


def keeps_client(today: date) -> ColumnElement[bool]:
    """Whether the studio needs a client's name and phone: for visits left, a receipt to check or money owed back."""
    has_visits = (passes.c.remaining > 0) & (passes.c.until.is_(None) | (passes.c.until >= today))
    is_open = ((passes.c.state == PassState.ACTIVE) & has_visits) | _UNCHECKED
    owed = exists().where(payments.c.client == clients.c.id, IS_DUE)
    return exists().where(passes.c.client == clients.c.id, is_open) | owed


async def save(tx: Source, held: Pass) -> Pass:
    """Everything but its balance, which only `book` changes."""
    values = {name: getattr(held, name) for name in _STORED if name != "remaining"}
    if held.id:
        await tx.execute(update(passes).where(passes.c.id == held.id).values(values))
        return held
    added = await tx.execute(insert(passes).returning(passes.c.id), values | {"remaining": 0})
    return replace(held, id=added.scalar_one())


async def book(tx: Source, studio: int, pass_id: int, change: int, booking: int | None, now: datetime) -> None:
    """Add credits to a pass or take some, if it has them."""
    enough = passes.c.id == pass_id, passes.c.remaining + change >= 0
    if (await tx.execute(update(passes).where(*enough).values(remaining=passes.c.remaining + change))).rowcount != 1:
        raise Refusal(RefusalCode.NO_CREDIT)
    row = {"studio": studio, "pass_id": pass_id, "booking": booking, "change": change, "at": now}
    await tx.execute(insert(ledger), row)


def changes(before: Iterable[Credit], after: Iterable[Credit]) -> dict[int, int]:
    """What each pass gains when a booking's credits change."""
    gained = Counter(credit.pass_id for credit in before)
    gained.subtract(credit.pass_id for credit in after)
    return {pass_id: change for pass_id, change in gained.items() if change}


def _read(rows: Rows) -> list[Pass]:
    return sorted((Pass(**row._asdict()) for row in rows), key=lambda each: each.id)
