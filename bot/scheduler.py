"""The tick. APScheduler only keeps the beat: every deadline is a column, so a restart forgets nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.clock import Clock
from core.access import SYSTEM
from storage.actions import digest, sweep, waitlist
from storage.actions.action import Call
from storage.db.database import Database, Unavailable
from storage.maintenance import backlog
from storage.schedule.waitlist import studios_waited_in

log = logging.getLogger(__name__)


async def sweep_all(db: Database, clock: Clock) -> None:
    await in_each(await backlog.studios_overdue(db, clock.now()), sweep.sweep, db, clock)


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


def start_beat(jobs: dict[Callable[[], Awaitable[None]], float]) -> AsyncIOScheduler:
    """Run each job at once, and then every so many seconds, however late."""
    scheduler = AsyncIOScheduler(timezone=UTC)
    for job, seconds in jobs.items():
        scheduler.add_job(
            _patient(job), "interval", seconds=seconds, next_run_time=datetime.now(UTC), misfire_grace_time=None
        )
    scheduler.start()
    return scheduler


def _patient(job: Callable[[], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
    """Wait out a database that is down, saying so once."""
    down = False

    async def run() -> None:
        nonlocal down
        try:
            await job()
            down = False
        except Unavailable as error:
            if not down:
                log.warning("The database is unavailable, waiting for it: %s", error)
            down = True
        except asyncio.CancelledError:
            pass  # shutting down, which APScheduler would report as a crash

    return run
