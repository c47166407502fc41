"""Lets long work share the event loop, on which every studio is served."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

from storage.db.database import Database, Source

T = TypeVar("T")

SLICE_SECONDS = 0.003


class Pace:
    """Rests for as long as it has worked. A tap takes a hundred turns of the loop, so giving up one would not do.

    It never rests within a transaction, which would keep other writers waiting.
    """

    def __init__(self, db: Source) -> None:
        self._may_rest = isinstance(db, Database)
        self._rested = time.thread_time()

    async def rest(self) -> None:
        """Pause, if a slice of work has been done since the last pause."""
        if self._may_rest and time.thread_time() - self._rested > SLICE_SECONDS:
            await asyncio.sleep(SLICE_SECONDS)
            self._rested = time.thread_time()


async def paced(db: Source, items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with pauses for other work in between."""
    pace = Pace(db)
    for item in items:
        yield item
        await pace.rest()
