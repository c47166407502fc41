"""Background work that starts whatever is due, each time that it is woken."""

import asyncio
import logging
from abc import ABC, abstractmethod

from bot.concurrency import Tasks
from storage.db.database import Unavailable

log = logging.getLogger(__name__)


class Rounds(ABC):
    def __init__(self) -> None:
        self.tasks = Tasks()
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Until cancelled. Work that this cuts short is done again once its lease has run out."""
        try:
            while True:
                await self._woken.wait()
                self._woken.clear()
                try:
                    await self.start_due()
                except Unavailable:
                    pass  # the tick reports it, and wakes us again
                except Exception:
                    log.exception("%s could not list what is due", type(self).__name__)
        finally:
            await self.tasks.cancel()

    @abstractmethod
    async def start_due(self) -> object:
        """Begin on what is due, in `tasks`."""
