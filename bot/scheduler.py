"""The tick. APScheduler only keeps the beat: every deadline is a column, so a restart forgets nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

from bot.clock import Clock
from bot.concurrency import Tasks
from core.access import SYSTEM
from core.times.spans import MINUTE
from storage.actions import card_payments, digest, forgetting, outreach, passes, sweep, waitlist
from storage.actions.action import Call
from storage.bookings import absence
from storage.clients import erasure
from storage.db.database import Database, Unavailable
from storage.maintenance import backlog
from storage.schedule.waitlist import studios_waited_in
from storage.studio import studios
from storage.views.outreach import due_for_recall
from storage.views.viewer import Viewer

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]


async def sweep_all(db: Database, clock: Clock) -> None:
    """An unseen request is swept ahead of its deadline, so that nobody is ever shown it as expired."""
    due = await backlog.studios_overdue(db, clock.now()) | await absence.studios_with_unseen(db, clock.now() + MINUTE)
    await in_each(due, sweep.sweep, db, clock)


async def fit_migrated(db: Database, clock: Clock) -> None:
    """Any commit would do it, but until one comes, visitors would be shown times that they cannot hold."""
    await in_each(await studios.with_key(db, "unfitted"), sweep.sweep, db, clock)


async def post_digests(db: Database, clock: Clock) -> None:
    await in_each(await backlog.studios_with_digest_due(db, clock.now()), digest.post, db, clock)


async def invite_back(db: Database, clock: Clock) -> None:
    async def invite(call: Call) -> None:
        viewer = Viewer(db, await studios.load(db, call.studio), SYSTEM, call.now)
        if due := await due_for_recall(viewer):
            await outreach.invite_back(call, due)

    await in_each(await studios.with_key(db, "recall"), invite, db, clock)


async def look_after_money(db: Database, clock: Clock) -> None:
    """Apply the charges that a failure has left, warn of passes that end, and erase whoever was kept for one."""
    for studio, payment in await backlog.unapplied_charges(db):
        await in_each([studio], partial(card_payments.apply_charge, payment_id=payment), db, clock)
    await in_each(await backlog.studios_with_passes_ending(db, clock.now()), passes.warn_of_ends, db, clock)
    for studio, client in await erasure.kept_for_money(db):
        if await erasure.is_done_with(db, await studios.load(db, studio), client, clock.now()):
            await in_each([studio], partial(forgetting.finish, client_id=client), db, clock)


async def review_waitlists(db: Database, clock: Clock) -> None:
    await in_each(await studios_waited_in(db, clock.now()), waitlist.review, db, clock)


async def in_each(
    numbers: Iterable[int], work: Callable[[Call], Awaitable[object]], db: Database, clock: Clock
) -> None:
    """One studio's fault must not stop the clock for the others."""
    for studio in numbers:
        try:
            await work(Call(db, studio, clock.now(), SYSTEM))
        except Unavailable:
            raise
        except Exception:
            log.exception("The sweep of studio %d failed", studio)


async def keep_beat(jobs: Mapping[Job, float]) -> None:
    """Run each job at once, and then every so many seconds, however late, until cancelled."""
    scheduler, running = _Scheduler(timezone=UTC), Tasks()
    for job, seconds in jobs.items():
        every = _Every(timedelta(seconds=seconds))
        scheduler.add_job(_patient(job, running), every, next_run_time=datetime.now(UTC), misfire_grace_time=None)
    scheduler.start()
    try:
        await asyncio.Future()
    finally:
        scheduler.shutdown(wait=False)
        await running.cancel()


class _Every(BaseTrigger):  # type: ignore[misc]
    """Counts from now. The library's own interval would list every beat that a clock set forward has skipped."""

    def __init__(self, interval: timedelta) -> None:
        self.interval = interval

    def get_next_fire_time(self, _previous: datetime | None, now: datetime) -> datetime:
        return now + self.interval


class _Scheduler(AsyncIOScheduler):  # type: ignore[misc]
    """Does not wait for a clock that was set back to catch up."""

    def wakeup(self) -> None:
        now = datetime.now(UTC)
        for job in self.get_jobs():
            if job.next_run_time > now + job.trigger.interval:
                job.modify(next_run_time=now)
        super().wakeup()


def _patient(job: Job, running: Tasks) -> Job:
    """Wait out a database that is down, saying so once."""
    down = False

    async def attempt() -> None:
        nonlocal down
        try:
            await job()
            down = False
        except Unavailable as error:
            if not down:
                log.warning("The database is unavailable, waiting for it: %s", error)
            down = True
        except Exception:
            log.exception("The job %s failed, and will run again", job.__name__)

    async def run() -> None:
        with suppress(asyncio.CancelledError):  # shutting down, which APScheduler would report as a crash
            await running.start(attempt())

    return run
