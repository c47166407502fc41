"""What every action shares: the studio's lock, deadlines settled first, the idempotency key and one commit."""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from sqlalchemy import bindparam, select, update

from core.access import SYSTEM, Actor
from core.bookings import lifecycle
from core.bookings.model import Booking
from storage.bookings import deals, moves, queries
from storage.db import idempotency, tables
from storage.db.database import Database
from storage.db.idempotency import Key
from storage.db.tables import bookings
from storage.schedule import offers, rescues
from storage.studio import studios
from storage.transaction import Transaction

P = ParamSpec("P")
R = TypeVar("R")

# Updating the row makes every other writer of this studio wait, in any process, until the transaction ends.
_LOCK = (
    update(tables.studios)
    .where(tables.studios.c.number == bindparam("studio"))
    .values(writes=tables.studios.c.writes + 1)
    .returning(tables.studios.c.revision)
)
_OVERDUE = (
    select(bookings)
    .where(bookings.c.studio == bindparam("studio"), bookings.c.deadline <= bindparam("now"))
    .order_by(bookings.c.deadline, bookings.c.id)
)


@dataclass(frozen=True)
class Call:
    """Who asks which studio for something, and when."""

    db: Database
    studio: int
    now: datetime
    by: Actor = SYSTEM
    key: Key | None = None


def action(
    rule: Callable[Concatenate[Transaction, P], Awaitable[R]],
) -> Callable[Concatenate[Call, P], Coroutine[Any, Any, R]]:
    """Make `rule(tx, …)` callable as `rule(call, …)`. A refusal rolls everything back.

    With a key, the rule runs once, and a repeat gets its result: a booking as it now stands, or plain JSON.
    """
    name = f"{rule.__module__.rpartition('.')[2]}.{rule.__name__}"

    @wraps(rule)
    async def run(call: Call, /, *args: P.args, **kwargs: P.kwargs) -> R:
        async with transaction(call) as tx:
            if call.key and (stored := await idempotency.recall(tx, call.key, name)):
                return cast("R", await tx.booking(stored["booking"]) if "booking" in stored else stored["value"])
            result = await rule(tx, *args, **kwargs)
            if call.key:
                stored = {"booking": result.id} if isinstance(result, Booking) else {"value": result}
                await idempotency.record(tx.connection, call.key, name, stored, call.now)
            return result

    return run


@asynccontextmanager
async def transaction(call: Call) -> AsyncIterator[Transaction]:
    async with call.db.writing(call.studio) as connection:
        revision = (await connection.execute(_LOCK, {"studio": call.studio})).scalar()
        studio = await studios.load(connection, call.studio, revision)
        tx = Transaction(call.db, connection, studio, call.by, call.now)
        await _settle_deadlines(tx)
        await _follow_up(tx)
        yield tx
        await _follow_up(tx)
    if tx.has_notices:
        call.db.on_notices()


async def _settle_deadlines(tx: Transaction) -> None:
    for row in await tx.execute(_OVERDUE, {"studio": tx.studio.number, "now": tx.now}):
        booking = queries.to_booking(row)
        if step := lifecycle.overdue(booking, tx.now):
            await tx.take(step, booking, SYSTEM)


async def _follow_up(tx: Transaction) -> None:
    """Carry out what the steps so far mean for other bookings, and offer whatever time they have freed."""
    while tx.changes:
        change = tx.changes.popleft()
        await moves.follow(tx, change)
        await offers.follow(tx, change)
        await deals.follow(tx, change)
        await rescues.follow(tx, change)
    if tx.freed:
        tx.freed = False
        await offers.serve(tx)
