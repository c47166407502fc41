"""Checks that the database takes writes, that the bot keeps up with its work, and that its rows add up."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta

from bot.cli.checks.finding import Finding
from storage.db.database import Database, Unavailable
from storage.maintenance import backlog, health, invariants

LATE_NOTICE = timedelta(minutes=5)
LATE_DEADLINE = timedelta(minutes=1)

_START = "Start `slotkeeper run`. If it is running, its log says what holds it up."
_MAKE_ROOM = "Free some space on its disk, end whatever program holds it locked, and see that it is not read-only."
_REPAIR = (
    "Stop the bot, keep a copy of the database, and report this as a bug. If the database was edited by hand or its"
    " disk failed, restore the last good backup into a new one."
)


async def examine(db: Database, now: datetime) -> AsyncIterator[Finding]:
    yield await _writes(db, now)
    count, oldest = await backlog.notices(db, now - LATE_NOTICE)
    yield _late("outbox", "notices", count, oldest) if oldest else Finding("outbox", "No notice is late.")
    count, oldest = await backlog.deadlines(db, now - LATE_DEADLINE)
    yield _late("deadlines", "deadlines", count, oldest) if oldest else Finding("deadlines", "None is overdue.")
    breaches = await invariants.breaches(db)
    for breach in breaches:
        more = f" and {breach.count - len(breach.examples):,} more" if breach.count > len(breach.examples) else ""
        yield Finding("data", f"Found that {breach.rule}: {', '.join(breach.examples)}{more}.", _REPAIR)
    if not breaches:
        yield Finding("data", "No time is sold twice, seats add up, and the event log matches the bookings.")


async def _writes(db: Database, now: datetime) -> Finding:
    try:
        await health.try_writing(db, now)
    except Unavailable as error:
        return Finding("database", f"It cannot be written to: {error}.", _MAKE_ROOM)
    return Finding("database", "It takes writes.")


def _late(subject: str, things: str, count: int, oldest: datetime) -> Finding:
    return Finding(subject, f"Overdue {things}: {count:,}, since {oldest.astimezone(UTC):%Y-%m-%d %H:%M} UTC.", _START)
