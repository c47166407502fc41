"""What every action shares: the studio's lock, its deadlines, the actor's right, idempotency and one commit."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.access import SYSTEM, Actor, Right, may_know, require
from core.bookings import lifecycle
from core.bookings.absence import time_away
from core.bookings.model import Booking, Status
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.freed import Freed
from storage.bookings import absence, deals, moves, queries, series
from storage.db import idempotency, tables
from storage.db.database import Database, Unavailable
from storage.db.idempotency import Key
from storage.db.tables import bookings
from storage.money import credits, deposits
from storage.schedule import impacts, offers, outside_times, rescues
from storage.schedule.review import Review
from storage.studio import studios
from storage.transaction import Transaction

P = ParamSpec("P")
R = TypeVar("R")

_KEYED: dict[str, object] = {}

# Updating the row makes every other writer of this studio wait, in any process, until the transaction ends.
_LOCK = (
    update(tables.studios)
    .where(tables.studios.c.number == bindparam("studio"))
    .values(writes=tables.studios.c.writes + 1)
    .returning(
        tables.studios.c.revision, tables.studios.c.excused_until, select(tables.heartbeat.c.at).scalar_subquery()
    )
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
    by: Actor
    key: Key | None = None


Body = Callable[Concatenate[Transaction, P], Awaitable[R]]
Action = Callable[Concatenate[Call, P], Coroutine[Any, Any, R]]


def action(right: Right, *, key: str | None) -> Callable[[Body[P, R]], Action[P, R]]:
    """Make `body(tx, …)` callable as `body(call, …)` by those who have the right. A refusal rolls everything back.

    Under the name in `key`, the database remembers a call's idempotency key, so that a repeat only gets the first
    result: a booking as it now stands, or plain JSON. That name must never change. With None, nothing is remembered,
    which is for actions that are harmless to repeat or whose result is a secret.
    """

    def wrap(body: Body[P, R]) -> Action[P, R]:
        if key and _KEYED.setdefault(key, body) is not body:
            raise TypeError(f"two actions have the key {key!r}")

        @wraps(body)
        async def run(call: Call, /, *args: P.args, **kwargs: P.kwargs) -> R:
            check_bounds(call.studio, *args, *kwargs.values())
            async with transaction(call) as tx:
                require(tx.studio, call.by, right)
                if not (key and call.key):
                    return await _as_it_ends(tx, await body(tx, *args, **kwargs))
                if stored := await idempotency.recall(tx, call.key, key):
                    return cast("R", await _recalled(tx, stored))
                result = await _as_it_ends(tx, await body(tx, *args, **kwargs))
                stored = {"booking": result.id} if isinstance(result, Booking) else {"value": result}
                await idempotency.record(tx.connection, call.key, key, stored, call.now)
                return result

        return run

    return wrap


@asynccontextmanager
async def transaction(call: Call, on: AsyncConnection | None = None) -> AsyncIterator[Transaction]:
    """One commit, and after it whatever review of the waitlist it has called for."""
    async with _commit(call, on) as tx:
        yield tx
    if tx.to_review:
        with suppress(Unavailable):  # the action stands, and the review that comes every few minutes makes up for this
            await Review(call.db, call.studio, call.now, lambda: _commit(replace(call, by=SYSTEM))).run(tx.to_review)


@asynccontextmanager
async def _commit(call: Call, on: AsyncConnection | None = None) -> AsyncIterator[Transaction]:
    async with call.db.writing(call.studio, on) as connection:
        locked = (await connection.execute(_LOCK, {"studio": call.studio})).first()
        revision, excused_until, beat = locked or (None, None, None)
        studio = await studios.load(connection, call.studio, revision)
        tx = Transaction(call.db, connection, studio, call.by, call.now)
        if away := time_away(beat, excused_until, call.now):
            await absence.excuse(tx, away)
        await _settle_deadlines(tx)
        await _follow_up(tx)
        yield tx
        await _follow_up(tx)
    if tx.has_notices:
        call.db.on_notices()
    if tx.has_erased:
        call.db.erased_at = time.monotonic()
        await call.db.scrub()


async def _as_it_ends(tx: Transaction, result: R) -> R:
    """A booking is returned as what follows from the action's steps has left it."""
    if not isinstance(result, Booking):
        return result
    await _follow_changes(tx)
    is_behind = tx.versions.get(result.id, 0) > result.version
    return cast("R", await tx.booking(result.id)) if is_behind else result


async def _recalled(tx: Transaction, stored: dict[str, Any]) -> object:
    if "booking" not in stored:
        return stored["value"]
    booking = await tx.booking(stored["booking"])
    if not may_know(tx.studio, tx.by, booking):
        raise Refusal(RefusalCode.NOT_FOUND)
    return booking


async def _settle_deadlines(tx: Transaction) -> None:
    values = {"studio": tx.studio.number, "now": tx.now}
    overdue = await queries.read(tx, _OVERDUE, values)
    if any(booking.status is Status.PENDING for booking in overdue):
        await absence.wait_for_cards(tx)
        overdue = await queries.read(tx, _OVERDUE, values)
    for booking in overdue:
        if step := lifecycle.overdue(booking, tx.now):
            await tx.take(step, booking, SYSTEM)


async def _follow_up(tx: Transaction) -> None:
    """Carry out what the steps so far mean for other bookings, and offer whatever time they have freed."""
    await _follow_changes(tx)
    while (tx.freed or tx.studio.unfitted) and await impacts.relieve(tx):
        await _follow_changes(tx)
    if tx.freed:
        freed, tx.freed = tx.freed, Freed()
        await rescues.offer_freed(tx, freed)
        tx.to_review.include(Freed(people=freed.people, anything=freed.anything))
        if not tx.to_review.anything:
            await offers.serve(tx, freed.openings)


async def _follow_changes(tx: Transaction) -> None:
    while tx.changes:
        change = tx.changes.popleft()
        await moves.follow(tx, change)
        await series.follow(tx, change)
        await series.recount(tx, change)
        await offers.follow(tx, change)
        await deals.follow(tx, change)
        await rescues.follow(tx, change)
        await outside_times.follow(tx, change)
        await credits.follow(tx, change)
        await deposits.follow(tx, change)
