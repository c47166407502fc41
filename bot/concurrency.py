"""Keeps work in order for each chat or person, and paces what is sent overall."""

import asyncio
import time
from collections.abc import Coroutine, Hashable
from typing import Any
from weakref import WeakValueDictionary


class KeyedLocks:
    """A first-come-first-served lock for each key, kept only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Tasks:
    """Background work that can be waited for."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __bool__(self) -> bool:
        return bool(self._running)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def finish(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.finish()


class TokenBucket:
    """A token bucket for Telegram's overall limit. Replies never wait for it, so notices get what they leave."""

    def __init__(self, per_second: float) -> None:
        self._overall = per_second
        self.share(1)
        self._tokens, self._counted = self._burst, time.monotonic()

    def share(self, workers: int) -> None:
        """The limit is the bot's, so each worker takes its part."""
        self._rate = self._overall / workers
        self._burst = max(self._rate / 5, 1)

    def spend(self, count: int = 1) -> None:
        self._tokens = max(self._refill() - count, -self._burst)

    async def allowance(self) -> int:
        """Wait until something may be sent, and say how much."""
        if (tokens := self._refill()) < 1:
            await asyncio.sleep((1 - tokens) / self._rate)
        return max(int(self._refill()), 1)

    def _refill(self) -> float:
        now = time.monotonic()
        self._tokens, self._counted = min(self._tokens + (now - self._counted) * self._rate, self._burst), now
        return self._tokens
