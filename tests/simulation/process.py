"""The real bot behind a turnstile, as a process that can be killed between any two steps."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from aiogram.client.session.middlewares.manager import RequestMiddlewareManager

from bot.app import App
from bot.chat.messenger import TELEGRAM_FAILURES
from bot.clock import Clock
from bot.config import CannotRun
from storage.db.database import Unavailable


class SteppedClock(Clock):
    """The run's clock, with a step for each pause."""

    def __init__(self, clock, step):
        self.now, self.monotonic, self.skipped, self._step = clock.now, clock.monotonic, clock.skipped, step

    async def sleep(self, seconds):
        async with self._step():
            pass


@dataclass(frozen=True)
class Call:
    """One Bot API call, and Telegram's complaint if it had one."""

    method: object
    error: str | None


class Process:
    """The connections outlive it, which saves time and hides nothing: none is in use between steps."""

    def __init__(self, db, bot, telegram, clock, turnstile, on_call, public_url=None):
        self._db, self._bot, self._telegram, self._public_url = db, bot, telegram, public_url
        self._turnstile, self._on_call = turnstile, on_call
        self._clock = SteppedClock(clock, self._step)
        self._tasks, self._is_dying = [], False
        self.acknowledges_at_once = True
        """Or else only when there is a new update to fetch, which halves the polls."""
        self.db_failures = []
        """For each coming use of the database: None, or whether it fails "before" or "after" taking effect."""
        db.execute = _as_call(self._database_step, db.execute)
        for name in "writing", "snapshot", "connection":
            setattr(db, name, _as_block(self._database_step, getattr(db, name)))
        bot.download_file = _as_call(self._step, bot.download_file)

    def start(self):
        self._bot.session.middleware = RequestMiddlewareManager()
        self._bot.session.middleware(self._call)
        self.app = App(self._db, self._bot, self._clock, rate=10**9, public_url=self._public_url)
        self.app.calendars._read = _as_call(self._step, self.app.calendars._read)
        if self._public_url:
            self._step_the_locks(self.app._locks)
        self._tasks = [asyncio.create_task(self._live())]

    async def kill(self):
        self._is_dying = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks, self._is_dying = [], False

    def beat(self, *, chores=False):
        """Begin the scheduler's jobs."""
        jobs = [self.app.tick, self.app.chores if chores else None, self.app.webhook and self.app.webhook.check]
        self._tasks += [asyncio.create_task(self._patiently(job)) for job in jobs if job]

    def has_stopped(self):
        """Whether it has given up by itself. Raises what any of its tasks died of."""
        for task in [task for task in self._tasks if task.done()]:
            task.result()
            if task is self._tasks[0]:
                return True
            self._tasks.remove(task)
        return False

    async def _live(self):
        with suppress(CannotRun):
            await self.app.connect()
            async with self.app.sending():
                work = [self.app.take_updates(asyncio.Event())]
                if self.app.webhook:
                    work.append(self._telegram.webhook.serve(self.app.webhook.receive, self._step))
                await asyncio.gather(*work)

    async def _patiently(self, job):
        with suppress(Unavailable):
            await job()

    def _step(self, ready=lambda: True):
        if self._is_dying:  # nothing more leaves it
            raise asyncio.CancelledError
        return self._turnstile.step(ready)

    @asynccontextmanager
    async def _database_step(self):
        async with self._step():
            failure = self.db_failures.pop(0) if self.db_failures else None
            if failure == "before":
                raise Unavailable("the connection was refused")
            yield
            if failure == "after":
                raise Unavailable("the connection was lost")

    def _step_the_locks(self, locks):
        """The server frees a dead worker's locks a moment later. Here it is at once, or a seed would not replay."""
        close = locks.close

        async def close_at_once():
            if locks._connection:
                await locks._connection.exec_driver_sql("SELECT pg_advisory_unlock_all()")
            await close()

        locks._ask, locks.close = _as_call(self._step, locks._ask), close_at_once

    def _is_worth_polling(self, offset):
        pending = self._telegram.updates.pending
        return pending and (self.acknowledges_at_once or max(pending) >= offset)

    async def _call(self, send, bot, method):
        if method.__api_method__ == "getUpdates":  # its long wait happens at the turnstile
            async with self._step(lambda: self._is_worth_polling(method.offset or 0)):
                return await send(bot, method.model_copy(update={"timeout": 0}))
        async with self._step():
            try:
                answer = await send(bot, method)
            except TELEGRAM_FAILURES as error:
                self._on_call(Call(method, f"{type(error).__name__}: {error.message}"))
                raise
            self._on_call(Call(method, None))
            return answer


def _as_call(step, work):
    async def stepped(*args, **kwargs):
        async with step():
            return await work(*args, **kwargs)

    return stepped


def _as_block(step, block):
    @asynccontextmanager
    async def stepped(*args):
        async with step(), block(*args) as value:
            yield value

    return stepped
