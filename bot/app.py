"""The only wiring: builds the bot from its parts, and runs it until it is told to stop."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

from aiogram import Bot
from aiogram.exceptions import TelegramNotFound, TelegramRetryAfter, TelegramUnauthorizedError

from bot import scheduler
from bot.chat import menus
from bot.chat.dispatcher import build_dispatcher
from bot.chat.messenger import TELEGRAM_FAILURES, cause
from bot.clock import Clock, SteadyClock, backoff
from bot.concurrency import KeyedLocks, Tasks, TokenBucket
from bot.config import CannotRun
from bot.exports.publisher import Publisher
from bot.health import Health
from bot.heartbeat import Heartbeat
from bot.metrics import Metrics
from bot.outside.reader import CalendarReader
from bot.telegram import leavers
from bot.telegram.courier import Courier
from bot.telegram.edits import Edits
from bot.telegram.flood import Limit, RateLimiter
from bot.telegram.inbox import Inbox
from bot.telegram.intake import Intake
from bot.telegram.polling import Poller
from bot.telegram.replies import Replies
from bot.telegram.sender import Sender
from bot.telegram.session import BAD_TOKEN
from bot.telegram.webhook import CHECK_SECONDS, TelegramWebhook
from storage.db.database import Database, Unavailable
from storage.db.worker_locks import Locks
from storage.maintenance import pruning
from storage.maintenance.backup import daily

log = logging.getLogger(__name__)

MESSAGES_PER_SECOND = 30
GRACE_SECONDS = 5
"""For each stage of stopping. Whatever is unfinished after that is done again at the next start."""


class App:
    def __init__(
        self,
        db: Database,
        bot: Bot,
        clock: Clock,
        rate: float = MESSAGES_PER_SECOND,
        *,
        limit: Limit | None = None,
        public_url: str | None = None,
        backups: Path | None = None,
    ) -> None:
        """`limit` is each person's, and needs a clock that runs. With `public_url`, updates come by webhook."""
        self.db, self.bot, self._backups = db, bot, backups
        clock = self.clock = SteadyClock(clock)
        heartbeat = self.heartbeat = Heartbeat(db, clock)
        chats, self._bucket, self._limiter = KeyedLocks(), TokenBucket(rate), RateLimiter(limit, clock)
        self._locks = Locks(db, by_webhook=bool(public_url))
        self.metrics = Metrics(db, clock)
        bot.session.middleware(self.metrics.count_call)
        self.dispatcher = build_dispatcher(db, clock, has_company=self._locks.has_company)
        self.dispatcher["public_url"] = public_url
        edits = Edits(bot, clock)
        self.replies = Replies(db, bot, clock, chats, self._bucket, self._locks, edits)
        self.intake = Intake(
            db, clock, bot, self.dispatcher, self.replies, self._limiter, self._locks, self.metrics, heartbeat
        )
        self._inbox = Inbox(db, clock, self.intake)
        self.webhook = (
            TelegramWebhook(bot, self.intake, self._inbox, clock, heartbeat, public_url) if public_url else None
        )
        self.sender = Sender(
            db, Courier(db, bot, clock, edits), clock, chats, self._bucket, self._locks, self.metrics, heartbeat
        )
        self.publisher = Publisher(db, clock)
        self.calendars = CalendarReader(db, clock)
        self.health = Health(db, bot, clock, self._bucket, self._locks)
        db.on_notices = self.sender.wake

    async def connect(self) -> str:
        """Check the token, waiting for Telegram if it is down. Returns the bot's username."""
        for failures in count():
            try:
                name = self.dispatcher["bot_name"] = (await self.bot.me()).username or ""
                return name
            except (TelegramUnauthorizedError, TelegramNotFound):
                raise CannotRun(BAD_TOKEN) from None
            except TELEGRAM_FAILURES as error:
                if not failures:
                    log.warning("Telegram is not answering, waiting for it: %s", cause(error))
                await self.clock.sleep(backoff(failures, 10))
        raise AssertionError

    async def tick(self) -> None:
        try:
            await self.heartbeat.beat()
            await self.intake.close_albums()
            if not self.clock.is_in_doubt():
                await scheduler.sweep_all(self.db, self.clock)
                await scheduler.post_digests(self.db, self.clock)
            if self.db.needs_scrub:
                await self.db.scrub()
        finally:
            self.replies.resume()
            self.sender.wake()
            self.publisher.wake()
            self.calendars.wake()

    async def roll_call(self) -> None:
        self._bucket.share(await self._locks.roll_call())

    async def chores(self) -> None:
        """What has to happen now and then, rather than on the second."""
        self._limiter.forget_the_rested()
        await self.db.scrub()  # for an erasure whose process ended before it could
        if self.clock.is_in_doubt():
            return
        await self.heartbeat.catch_up()
        await scheduler.fit_migrated(self.db, self.clock)
        await scheduler.review_waitlists(self.db, self.clock)
        await scheduler.invite_back(self.db, self.clock)
        await scheduler.look_after_money(self.db, self.clock)
        await pruning.prune(self.db, self.clock.now())
        if self._backups:
            await daily.keep(self.db, self._backups, self.clock.now())

    async def look_for_leavers(self) -> None:
        await leavers.look_for_leavers(self.db, self.bot, self.clock)

    async def trouble(self) -> str | None:
        """Why this worker is not fit to serve, if it is not."""
        if trouble := await self.health.trouble():
            return trouble
        return None if self.sender.is_alive else "notices are not being sent"

    async def settle(self) -> None:
        """Return once every reply, and every notice that is due, has been dealt with."""
        while True:
            await self.intake.tasks.finish()
            await self.replies.tasks.finish()
            await self.sender.tasks.finish()
            # A notice that is in hand at any time during the look hides the next one for its chat.
            was_idle, taken = not self.sender.tasks, self.sender.taken
            await self.sender.start_due()
            if was_idle and self.sender.taken == taken and not self.replies.tasks:
                return

    @asynccontextmanager
    async def sending(self) -> AsyncIterator[None]:
        """Send notices and events, and read calendars, while the block runs. If it ends well, finish the notices."""
        workers = [asyncio.create_task(each.run()) for each in (self.sender, self.publisher, self.calendars)]
        try:
            yield
            with suppress(TimeoutError, Unavailable):
                await asyncio.wait_for(self.settle(), GRACE_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.sender.finish(), GRACE_SECONDS)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.wait(workers)
            await self.intake.tasks.cancel()
            await self.replies.tasks.cancel()
            await self.sender.tasks.cancel()
            await self._locks.close()

    async def take_updates(self, stop: asyncio.Event) -> None:
        """Take updates until `stop`, by webhook if there is one, and give those in hand a little while to finish."""
        source = self.webhook or Poller(self.bot, self._inbox, self.clock, self.heartbeat)
        taking, stopping = asyncio.create_task(source.run(stop)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([taking, stopping], return_when=asyncio.FIRST_COMPLETED)
            with suppress(TimeoutError):
                await asyncio.wait_for(taking, GRACE_SECONDS)
        finally:
            stopping.cancel()
            taking.cancel()
            await asyncio.wait([taking])
            self.heartbeat.pause()

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set. Call `connect` first."""
        jobs = Tasks()
        # The heartbeat has a job of its own too, since a tick can wait long for one studio.
        every: dict[scheduler.Job, float] = {self.heartbeat.beat: 1, self.tick: 1, self.roll_call: 1, self.chores: 300}
        every[self.look_for_leavers] = 300
        every[self.health.check] = 2
        if self.webhook:
            every[self.webhook.check] = CHECK_SECONDS
        jobs.start(scheduler.keep_beat(every))
        introducing = asyncio.create_task(self.introduce())
        try:
            async with self.sending():
                try:
                    await self.take_updates(stop)
                finally:
                    await jobs.cancel()
        finally:
            introducing.cancel()

    async def introduce(self) -> None:
        """Set the bot's description and its common menus, however long Telegram takes to allow it."""
        for failures in count():
            try:
                await menus.set_common_menus(self.bot)
                return await menus.set_description(self.bot)
            except TelegramRetryAfter as error:
                await self.clock.sleep(error.retry_after)
            except TELEGRAM_FAILURES:
                await self.clock.sleep(backoff(failures, 600))
        return None
