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
from bot.config import CannotRun
from bot.heartbeat import Heartbeat
from bot.telegram.fields import UPDATE_KINDS
from bot.telegram.inbox import Inbox
from storage.chat.inbox import RawUpdate

log = logging.getLogger(__name__)

WAIT_SECONDS = 10
"""Short, because a connection that has silently died passes for a quiet one until its poll times out."""
FULL_BATCH = 100
STRAGGLER_SECONDS = 0.04
"""How long a slow update may keep those that came after its batch waiting. Then it is stored."""
FLOOR_SECONDS = 0.6
"""Between polls that get nowhere. Telegram gives one that repeats its offset within half a second a single update."""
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
    def __init__(self, bot: Bot, inbox: Inbox, clock: Clock, heartbeat: Heartbeat) -> None:
        self._bot, self._inbox, self._clock, self._heartbeat = bot, inbox, clock, heartbeat
        self._offset: int | None = None
        self._webhook_off = False
        self._started = clock.monotonic()
        self._is_first = True
        self._unacknowledged: dict[int, tuple[RawUpdate, asyncio.Task[None]]] = {}

    async def run(self, stop: asyncio.Event) -> None:
        """Poll until `stop`, then finish the updates in hand and acknowledge them."""
        await self._inbox.open()
        was_idle = False
        while not stop.is_set():
            asked_at, offset = self._clock.monotonic(), self._offset
            fetching, stopping = asyncio.create_task(self._fetch()), asyncio.create_task(stop.wait())
            try:
                await asyncio.wait([fetching, stopping], return_when=asyncio.FIRST_COMPLETED)
            finally:
                fetching.cancel()
                stopping.cancel()
            if stop.is_set():
                break
            await self._handle(batch := fetching.result())
            if len(batch) < FULL_BATCH:
                await self._heartbeat.resume()
            is_idle = not batch or self._offset == offset
            too_soon = FLOOR_SECONDS - (self._clock.monotonic() - asked_at)
            if is_idle and (batch or was_idle) and too_soon > 0:
                await self._clock.sleep(too_soon)
            was_idle = is_idle
        if self._unacknowledged:
            await asyncio.wait([task for _, task in self._unacknowledged.values()])
        self._move_offset()
        with suppress(*TELEGRAM_FAILURES):
            await self._bot(RawUpdates(offset=self._offset, timeout=0), request_timeout=3)

    async def _fetch(self) -> list[RawUpdate]:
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

    async def _handle(self, batch: list[RawUpdate]) -> None:
        """Return once each update is handled or stored or, if the database will not have it, is still Telegram's."""
        new = [update for update in batch if update["update_id"] not in self._unacknowledged]
        if not batch and not self._unacknowledged:
            self._offset = None  # after an idle week, ids start again from anywhere
        if new and self._is_first:
            await self._inbox.store_first(new)
        self._is_first = False
        self._unacknowledged |= {update["update_id"]: (update, self._inbox.begin(update)) for update in new}
        if self._unacknowledged:
            await asyncio.wait([task for _, task in self._unacknowledged.values()], timeout=STRAGGLER_SECONDS)
        if slow := [update for update, task in self._unacknowledged.values() if not self._is_safe(update, task)]:
            await self._inbox.store(slow)
        self._move_offset()

    def _move_offset(self) -> None:
        """Up to the first update that only Telegram has."""
        for update_id, (update, task) in list(self._unacknowledged.items()):
            if not self._is_safe(update, task):
                return
            if task.done():
                task.result()
            del self._unacknowledged[update_id]
            self._offset = update_id + 1

    def _is_safe(self, update: RawUpdate, task: asyncio.Task[None]) -> bool:
        return task.done() or self._inbox.is_stored(update["update_id"])
