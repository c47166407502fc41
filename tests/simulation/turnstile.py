"""Makes concurrency repeatable: the bot's tasks reach the outside world one at a time, in an order drawn from a seed.

A step is one query, one transaction, one Bot API call or one pause. Between steps every task stands still, so that
is where people act, time passes and the process dies.
"""

import asyncio
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager


class StillLoop(asyncio.SelectorEventLoop):
    """An event loop on which nothing depends on the machine's speed: timers fire only when `elapsed` is raised."""

    def __init__(self):
        self.elapsed, self.still = 0.0, True
        super().__init__()
        self.set_default_executor(_NoThreads())

    def time(self):
        return self.elapsed + (0 if self.still else time.monotonic())

    async def quiet(self):
        """Return once every other task is waiting."""
        await asyncio.sleep(0)
        await asyncio.sleep(0)  # timers that have come due run behind the first
        while self._ready:  # noqa: ASYNC110 (no event says that the loop is idle)
            await asyncio.sleep(0)


class _NoThreads(ThreadPoolExecutor):
    def submit(self, work, /, *args):
        future = Future()
        try:
            future.set_result(work(*args))
        except Exception as error:
            future.set_exception(error)
        return future


class Turnstile:
    def __init__(self, random):
        self._random, self._loop = random, asyncio.get_running_loop()
        self._waiting, self._inside, self._left = [], None, None
        self.steps = 0

    @asynccontextmanager
    async def step(self, ready=lambda: True):
        task = asyncio.current_task()
        if task is self._inside:  # a query within a transaction
            yield
            return
        turn = self._loop.create_future()
        self._waiting.append((turn, ready, task))
        try:
            await turn
            yield
        finally:
            if self._inside is task:
                self._inside = None
                self._left.set_result(None)

    async def turn(self):
        """Let one task take its step. False if none has any to take."""
        await self._loop.quiet()
        self._waiting = [entry for entry in self._waiting if not entry[0].done()]
        able = [(turn, task) for turn, ready, task in self._waiting if ready()]
        if not able:
            return False
        # Mostly the newest goes on, which leaves the others standing for long, as a slow chat does.
        turn, self._inside = able[-1] if self._random.random() < 0.5 else self._random.choice(able)
        self._left = self._loop.create_future()
        turn.set_result(None)
        await self._left
        await self._loop.quiet()
        self.steps += 1
        return True
