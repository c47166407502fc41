"""Knows whether the database takes reads and writes, and tells the owners of an outage and of its end."""

import asyncio
import logging
from contextlib import suppress

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError, TelegramRetryAfter

from bot.chat import messenger
from bot.chat.screen import Screen
from bot.clock import Clock
from bot.concurrency import TokenBucket
from bot.i18n import Words
from storage.db.database import Database, Unavailable
from storage.db.worker_locks import Locks
from storage.maintenance import backlog, health

log = logging.getLogger(__name__)

READ_SECONDS = 3
CALM_SECONDS = 10
"""How long nothing must have failed before a trial write may end the trouble. Waiting updates are retried sooner."""
OUTAGE_SECONDS = 30
"""Failures that go on for this long are an outage."""
OWNERS_SECONDS = 300
"""How often the list of owners is read. It has to be at hand before the database is out of reach."""


class Health:
    """Its messages go straight to Telegram, as the outbox cannot be written."""

    def __init__(self, db: Database, bot: Bot, clock: Clock, bucket: TokenBucket, locks: Locks) -> None:
        self._db, self._bot, self._clock, self._bucket, self._locks = db, bot, clock, bucket, locks
        self._failed_writes = db.failed_writes
        self._failing_since: float | None = None
        self._failed_at = 0.0
        self._leads: bool | None = None
        self._owners: dict[int, Words] = {}
        self._owners_read_at: float | None = None
        self._warned: dict[int, Words] = {}

    async def trouble(self) -> str | None:
        """What is wrong with the database, if anything is."""
        if not await self._can_read():
            return "the database is unavailable"
        if self._failing_since is not None or self._db.failed_writes != self._failed_writes:
            return "the database cannot be written to"
        return None

    async def check(self) -> None:
        """Call it every few seconds."""
        await self._look()
        if self._failing_since is None:
            for chat, words in list(self._warned.items()):
                if await self._tell(chat, Screen(words("outage-over"))):
                    del self._warned[chat]
            await self._read_owners(OWNERS_SECONDS)
        elif self._failed_at - self._failing_since >= OUTAGE_SECONDS:
            await self._read_owners(OUTAGE_SECONDS)
            for chat, words in self._owners.items():
                if chat not in self._warned and await self._tell(chat, Screen(words("outage-begun"))):
                    self._warned[chat] = words

    async def _look(self) -> None:
        can_read = await self._can_read()
        if self._failing_since is not None and self._clock.monotonic() - self._failed_at >= CALM_SECONDS:
            with suppress(Unavailable):  # which the database counts
                if can_read and self._db.failed_writes == self._failed_writes:
                    await health.try_writing(self._db, self._clock.now())
                    log.info("The database works again.")
                    self._failing_since = None
        if not can_read or self._db.failed_writes != self._failed_writes:
            self._failed_writes, self._failed_at = self._db.failed_writes, self._clock.monotonic()
            if self._failing_since is None:
                self._failing_since = self._failed_at

    async def _can_read(self) -> bool:
        try:
            await asyncio.wait_for(backlog.notices(self._db, self._clock.now()), READ_SECONDS)
        except (Unavailable, TimeoutError):
            return False
        return True

    async def _read_owners(self, older_than: int) -> None:
        """Of several workers, only the one that leads has any to tell. A failure leaves the list as it was."""
        now = self._clock.monotonic()
        with suppress(Unavailable, TimeoutError):
            if self._leads is None or self._failing_since is None:  # or a new leader would repeat the warning
                self._leads = await self._locks.leads()
            if not self._leads:
                self._owners, self._owners_read_at = {}, None
            elif self._owners_read_at is None or now - self._owners_read_at >= older_than:
                people = await asyncio.wait_for(health.people_to_alert(self._db), OUTAGE_SECONDS)
                self._owners = {chat: Words.of(person, studio) for chat, (person, studio) in people.items()}
                self._owners_read_at = now

    async def _tell(self, chat: int, screen: Screen) -> bool:
        """Send one message. False if it has to be tried again."""
        await self._bucket.allowance()
        self._bucket.spend()
        try:
            await messenger.send(self._bot, chat, screen)
        except (TelegramForbiddenError, TelegramBadRequest):
            pass  # they have blocked the bot, or never opened it
        except TelegramRetryAfter as error:
            await self._clock.sleep(error.retry_after)
            return False
        except messenger.TELEGRAM_FAILURES:
            return False
        return True
