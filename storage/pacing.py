"""Cuts a long loop into small steps, between which everyone else is served."""

import asyncio
import time
from collections.abc import AsyncIterator, Generator, Iterable, Sequence
from typing import TypeVar

from storage.db.database import Database, Source

T = TypeVar("T")

_STEP, _PAUSE = 0.002, 0.001
"""In seconds. A tap takes dozens of turns of the event loop, so merely yielding would add a step to each of them."""
_BATCH = 500
_MOST_PAUSES = 8
"""In a row, so that the work goes on however busy the bot is."""


class Pace:
    """The pauses of one piece of work. They are few if `db` is a transaction, for which other writers wait."""

    def __init__(self, db: Source | None = None) -> None:
        self._step, self._most_pauses = _STEP, _MOST_PAUSES
        if db is not None and not isinstance(db, Database):
            self._step, self._most_pauses = 5 * _STEP, 1
        self._pause_at = time.perf_counter() + self._step

    async def rest(self) -> None:
        """Pause if a step's time has passed, and again for as long as others make use of it."""
        if time.perf_counter() > self._pause_at:
            for _ in range(self._most_pauses):
                used = time.process_time()
                await asyncio.sleep(_PAUSE)
                if time.process_time() - used < _PAUSE / 4:
                    break
            self._pause_at = time.perf_counter() + self._step


async def paced(items: Iterable[T], db: Source | None = None) -> AsyncIterator[T]:
    """The items, with a pause whenever making and using them has taken a step's time."""
    pace = Pace(db)
    for item in items:
        yield item
        await pace.rest()


async def in_batches(items: Sequence[T], db: Source | None = None) -> AsyncIterator[Sequence[T]]:
    """The items, as many at a time as one statement should take."""
    async for first in paced(range(0, len(items), _BATCH), db):
        yield items[first : first + _BATCH]


async def worked_out(steps: Generator[None, None, T], db: Source | None = None) -> T:
    """The result of a computation that yields wherever it may be paused."""
    pace = Pace(db)
    while True:
        try:
            next(steps)
        except StopIteration as done:
            result: T = done.value
            return result
        await pace.rest()
