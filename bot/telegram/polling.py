"""Long polling. aiogram's own loop acknowledges updates before they are handled, and so loses them in a crash."""

import asyncio
import logging
from contextlib import suppress
from itertools import count
from typing import Any

from aiogram import Bot
from aiogram.exceptions import TelegramConflictError, TelegramRetryAfter, TelegramUnauthorizedError
from aiogram.methods import Response, TelegramMethod

from bot.chat.messenger import TELEGRAM_FAILURES, cause
from bot.clock import Clock, backoff
from bot.concurrency import KeyedLocks, Tasks
from bot.config import CannotRun
from bot.heartbeat import Heartbeat
from bot.telegram.fields import UPDATE_KINDS
from bot.telegram.intake import Intake, sender_of
from storage.db.database import Unavailable

log = logging.getLogger(__name__)

WAIT_SECONDS = 10
"""Short, because a connection that has silently died passes for a quiet one until its poll times out."""
FULL_BATCH = 100
STRAGGLER_SECONDS = 0.3
"""How long a slow update may keep those that came after its batch waiting."""
NEWCOMER_SECONDS = 15
"""Of two pollers, the one that started less than this long ago gives way."""

RIVAL = "Another program is taking this bot's updates. Stop it, or use another BOT_TOKEN."


class RawUpdates(TelegramMethod[list[dict[str, Any]]]):
    """getUpdates, unparsed: one update that aiogram cannot read must not fail its whole batch."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str] = UPDATE_KINDS


_ANSWER_CLASS = Response[list[dict[str, Any]]]  # kept alive, as in `messenger`


class Poller:
    def __init__(self, bot: Bot, intake: Intake, clock: Clock, heartbeat: Heartbeat) -> None:
        self._bot, self._intake, self._clock, self._heartbeat = bot, intake, clock, heartbeat
        self._offset: int | None = None
        self._webhook_off = False
        self._started = clock.monotonic()
        self._people, self._tasks = KeyedLocks(), Tasks()
        self._unacknowledged: dict[int, asyncio.Task[None]] = {}

    async def run(self, stop: asyncio.Event) -> None:
        """Poll until `stop`, then finish the updates in hand and acknowledge them."""
        try:
            while not stop.is_set():
                fetching, stopping = asyncio.create_task(self._fetch()), asyncio.create_task(stop.wait())
                try:
                    await asyncio.wait([fetching, stopping], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    fetching.cancel()
                    stopping.cancel()
                if not stop.is_set():
                    await self._handle(batch := fetching.result())
                    if len(batch) < FULL_BATCH:
                        await self._heartbeat.resume()
            await self._tasks.finish()
        finally:
            await self._tasks.cancel()
        self._move_offset()
        with suppress(*TELEGRAM_FAILURES):
            await self._bot(RawUpdates(offset=self._offset, timeout=0), request_timeout=3)

    async def _fetch(self) -> list[dict[str, Any]]:
        for failures in count():
            try:
                if not self._webhook_off:
                    self._webhook_off = await self._bot.delete_webhook()
                wait = WAIT_SECONDS if self._heartbeat.hears else 0  # an absence ends with the first answer
                return await self._bot(RawUpdates(offset=self._offset, timeout=wait), WAIT_SECONDS + 5)
            except TelegramUnauthorizedError:
                raise CannotRun("Telegram no longer accepts BOT_TOKEN. Get the current one from @BotFather.") from None
            except TELEGRAM_FAILURES as error:
                self._heartbeat.pause()
                rival = isinstance(error, TelegramConflictError)
                if rival and self._clock.monotonic() - self._started < NEWCOMER_SECONDS:
                    raise CannotRun(RIVAL) from None
                if not failures:
                    log.warning(RIVAL if rival else f"Telegram is not answering, waiting for it: {cause(error)}")
                flood = error.retry_after if isinstance(error, TelegramRetryAfter) else 0
                await self._clock.sleep(flood or backoff(failures, 10))
        raise AssertionError

    async def _handle(self, batch: list[dict[str, Any]]) -> None:
        """Telegram serves again whatever follows an unfinished update, so a batch may begin with some that we have."""
        for update in batch:
            if update["update_id"] not in self._unacknowledged:
                self._unacknowledged[update["update_id"]] = self._tasks.start(self._accept(update))
        if self._unacknowledged:
            await asyncio.wait(self._unacknowledged.values(), timeout=STRAGGLER_SECONDS)
            self._move_offset()
        else:
            self._offset = None  # after an idle week, ids start again from anywhere

    def _move_offset(self) -> None:
        """Up to the first update that is not yet committed."""
        for update_id, task in list(self._unacknowledged.items()):
            if not task.done():
                return
            self._unacknowledged.pop(update_id).result()
            self._offset = update_id + 1

    async def _accept(self, update: dict[str, Any]) -> None:
        async with self._people[sender_of(update)]:  # or their next could slip in between two tries
            for failures in count():
                try:
                    await self._intake.accept(update)
                    break
                except Unavailable as error:
                    if not failures:
                        log.warning("The database is unavailable, waiting for it: %s", error)
                    await self._clock.sleep(backoff(failures, 4))
