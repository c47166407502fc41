"""The tick. Every deadline is a column, so a restart forgets nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable

from bot.clock import Clock
from core.access import SYSTEM
from core.times.spans import MINUTE
from storage.actions import digest, sweep, waitlist
from storage.actions.action import Call
from storage.bookings import absence
from storage.db.database import Database, Unavailable
from storage.maintenance import backlog
from storage.schedule.waitlist import studios_waited_in

log = logging.getLogger(__name__)


async def sweep_all(db: Database, clock: Clock) -> None:
    """An unseen request is swept ahead of its deadline, so that nobody is ever shown it as expired."""
    due = await backlog.studios_overdue(db, clock.now()) | await absence.studios_with_unseen(db, clock.now() + MINUTE)
    await in_each(due, sweep.sweep, db, clock)


async def post_digests(db: Database, clock: Clock) -> None:
    await in_each(await backlog.studios_with_digest_due(db, clock.now()), digest.post, db, clock)


async def review_waitlists(db: Database, clock: Clock) -> None:
    await in_each(await studios_waited_in(db, clock.now()), waitlist.review, db, clock)


async def in_each(
    studios: Iterable[int], work: Callable[[Call], Awaitable[object]], db: Database, clock: Clock
) -> None:
    """One studio's fault must not stop the clock for the others."""
    for studio in studios:
        try:
            await work(Call(db, studio, clock.now(), SYSTEM))
        except Unavailable:
            raise
        except Exception:
            log.exception("The sweep of studio %d failed", studio)


async def repeat(job: Callable[[], Awaitable[None]], seconds: float) -> None:
    """Run a job at once, and then after each pause, until cancelled. The wall clock plays no part."""
    down = False
    while True:
        try:
            await job()
            down = False
        except Unavailable as error:
            if not down:
                log.warning("The database is unavailable, waiting for it: %s", error)
            down = True
        except Exception:
            log.exception("The job %s failed, and will run again", job.__name__)
        await asyncio.sleep(seconds)
