"""Long polling. aiogram's own loop acknowledges updates before they are handled, and so loses them in a crash."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from itertools import count
from typing import Any

from aiogram import Bot
from aiogram.exceptions import TelegramConflictError, TelegramRetryAfter, TelegramUnauthorizedError
from aiogram.methods import TelegramMethod

from bot.clock import Clock, backoff
from bot.config import CannotRun
from bot.intake import UPDATE_KINDS, Intake, sender_of
from bot.messenger import TELEGRAM_FAILURES, cause
from storage.database import Unavailable

log = logging.getLogger(__name__)

WAIT_SECONDS = 25
NEWCOMER = timedelta(seconds=15)
"""Of two pollers, the one that started less than this long ago gives way."""

RIVAL = "Another program is taking this bot's updates. Stop it, or use another BOT_TOKEN."


class RawUpdates(TelegramMethod[list[dict[str, Any]]]):
    """getUpdates, unparsed: one update that aiogram cannot read must not fail its whole batch."""

    __returning__ = list[dict[str, Any]]
    __api_method__ = "getUpdates"

    offset: int | None
    timeout: int
    allowed_updates: list[str] = UPDATE_KINDS


class Poller:
    def __init__(self, bot: Bot, intake: Intake, clock: Clock) -> None:
        self._bot, self._intake, self._clock = bot, intake, clock
        self._offset: int | None = None
        self._webhook_off = False
        self._started = clock.now()

    async def run(self, stop: asyncio.Event) -> None:
        """Poll until `stop`, then finish the batch in hand and acknowledge it."""
        while not stop.is_set():
            fetching, stopping = asyncio.create_task(self._fetch()), asyncio.create_task(stop.wait())
            try:
                await asyncio.wait([fetching, stopping], return_when=asyncio.FIRST_COMPLETED)
            finally:
                fetching.cancel()
                stopping.cancel()
            if not stop.is_set():
                await self._handle(fetching.result())
        with suppress(*TELEGRAM_FAILURES):
            await self._bot(RawUpdates(offset=self._offset, timeout=0), request_timeout=3)

    async def _fetch(self) -> list[dict[str, Any]]:
        for failures in count():
            try:
                if not self._webhook_off:
                    self._webhook_off = await self._bot.delete_webhook()
                return await self._bot(RawUpdates(offset=self._offset, timeout=WAIT_SECONDS), WAIT_SECONDS + 10)
            except TelegramUnauthorizedError:
                raise CannotRun("Telegram no longer accepts BOT_TOKEN. Get the current one from @BotFather.") from None
            except TELEGRAM_FAILURES as error:
                rival = isinstance(error, TelegramConflictError)
                if rival and self._clock.now() - self._started < NEWCOMER:
                    raise CannotRun(RIVAL) from None
                if not failures:
                    log.warning(RIVAL if rival else f"Telegram is not answering, waiting for it: {cause(error)}")
                flood = error.retry_after if isinstance(error, TelegramRetryAfter) else 0
                await self._clock.sleep(flood or backoff(failures, 10))
        raise AssertionError

    async def _handle(self, batch: list[dict[str, Any]]) -> None:
        by_person = defaultdict(list)
        for update in batch:
            by_person[sender_of(update)].append(update)
        await asyncio.gather(*map(self._in_order, by_person.values()))
        # With nothing to acknowledge, forget the offset: after an idle week, ids start again from anywhere.
        self._offset = batch[-1]["update_id"] + 1 if batch else None

    async def _in_order(self, updates: list[dict[str, Any]]) -> None:
        for update in updates:
            for failures in count():
                try:
                    await self._intake.accept(update)
                    break
                except Unavailable as error:
                    if not failures:
                        log.warning("The database is unavailable, waiting for it: %s", error)
                    await self._clock.sleep(backoff(failures, 4))
