"""The real bot behind a turnstile, as a process that can be killed between any two steps."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from aiogram.client.session.middlewares.manager import RequestMiddlewareManager

from bot.app import App
from bot.chat.messenger import TELEGRAM_FAILURES
from bot.config import CannotRun
from storage.db.database import Unavailable
from tests.support.world import MovedClock


class SteppedClock(MovedClock):
    def __init__(self, turnstile, moment):
        super().__init__(moment)
        self._turnstile = turnstile

    async def sleep(self, seconds):
        async with self._turnstile.step():
            pass


@dataclass(frozen=True)
class Call:
    """One Bot API call, and Telegram's complaint if it had one."""

    method: object
    error: str | None


class Process:
    """The connections outlive it, which saves time and hides nothing: none is in use between steps."""

    def __init__(self, db, bot, telegram, clock, turnstile, on_call):
        self._db, self._bot, self._telegram, self._clock = db, bot, telegram, clock
        self._turnstile, self._on_call = turnstile, on_call
        self._tasks = []
        self.acknowledges_at_once = True
        """Or else only when there is a new update to fetch, which halves the polls."""
        self.db_failures = []
        """For each coming use of the database: None, or whether it fails "before" or "after" taking effect."""
        execute, writing, download = db.execute, db.writing, bot.download_file

        async def stepped_execute(*args):
            async with self._database_step():
                return await execute(*args)

        @asynccontextmanager
        async def stepped_writing(*args):
            async with self._database_step(), writing(*args) as connection:
                yield connection

        async def stepped_download(*args, **kwargs):
            async with turnstile.step():
                return await download(*args, **kwargs)

        db.execute, db.writing, bot.download_file = stepped_execute, stepped_writing, stepped_download

    @property
    def alive(self):
        return bool(self._tasks)

    def start(self):
        self._bot.session.middleware = RequestMiddlewareManager()
        self._bot.session.middleware(self._call)
        self.app = App(self._db, self._bot, self._clock, rate=10**9)
        self._tasks = [asyncio.create_task(self._live())]

    async def kill(self):
        self._turnstile.closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks, self._turnstile.closed = [], False

    def beat(self, job):
        """Begin one of the scheduler's jobs."""
        self._tasks.append(asyncio.create_task(self._patiently(job)))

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
                await self.app.take_updates(asyncio.Event())

    async def _patiently(self, job):
        with suppress(Unavailable):
            await job()

    @asynccontextmanager
    async def _database_step(self):
        async with self._turnstile.step():
            failure = self.db_failures.pop(0) if self.db_failures else None
            if failure == "before":
                raise Unavailable("the connection was refused")
            yield
            if failure == "after":
                raise Unavailable("the connection was lost")

    def _is_worth_polling(self, offset):
        pending = self._telegram.updates.pending
        return pending and (self.acknowledges_at_once or max(pending) >= offset)

    async def _call(self, send, bot, method):
        if method.__api_method__ == "getUpdates":  # its long wait happens at the turnstile
            async with self._turnstile.step(lambda: self._is_worth_polling(method.offset or 0)):
                return await send(bot, method.model_copy(update={"timeout": 0}))
        async with self._turnstile.step():
            try:
                answer = await send(bot, method)
            except TELEGRAM_FAILURES as error:
                self._on_call(Call(method, f"{type(error).__name__}: {error.message}"))
                raise
            self._on_call(Call(method, None))
            return answer
