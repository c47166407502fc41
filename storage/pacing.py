"""Cuts a long loop into small steps, between which everyone else is served."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

from storage.db.database import Database, Source

T = TypeVar("T")

_STEP, _PAUSE = 0.002, 0.001
"""In seconds. A tap takes dozens of turns of the event loop, so merely yielding would add a step to each of them."""


class Pace:
    """The pauses of one piece of work. There are none if it reads from a transaction, for which other writers wait."""

    def __init__(self, db: Source | None = None) -> None:
        self._may_rest = db is None or isinstance(db, Database)
        self._pause_at = time.perf_counter() + _STEP

    async def rest(self) -> None:
        """Pause, if a step's time has passed since the last pause."""
        if self._may_rest and time.perf_counter() > self._pause_at:
            await asyncio.sleep(_PAUSE)
            self._pause_at = time.perf_counter() + _STEP


async def paced(items: Iterable[T], db: Source | None = None) -> AsyncIterator[T]:
    """The items, with a pause whenever making and using them has taken a step's time."""
    pace = Pace(db)
    for item in items:
        yield item
        await pace.rest()
