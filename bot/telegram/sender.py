"""Empties the outbox: woken by each commit and each tick, one notice at a time for each chat, at a capped rate."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime

from bot.clock import Clock
from bot.concurrency import KeyedLocks, Tasks, TokenBucket
from bot.heartbeat import Heartbeat
from bot.metrics import Metrics
from bot.telegram.courier import Courier
from storage.chat import outbox
from storage.chat.outbox import LeasedNotice
from storage.db.database import Database, Unavailable
from storage.db.worker_locks import Locks

log = logging.getLogger(__name__)

AT_ONCE = 64
SILENCE_SECONDS = 30
"""A sender that has not got through a round for this long is taken for dead."""


class Sender:
    def __init__(
        self,
        db: Database,
        courier: Courier,
        clock: Clock,
        chats: KeyedLocks,
        bucket: TokenBucket,
        locks: Locks,
        metrics: Metrics,
        heartbeat: Heartbeat,
    ) -> None:
        self._db, self._courier, self._clock, self._chats, self._bucket = db, courier, clock, chats, bucket
        self._locks, self._metrics, self._heartbeat = locks, metrics, heartbeat
        self._last_round: float | None = None
        self._closing = False
        self._in_hand: dict[int, tuple[LeasedNotice, datetime]] = {}
        self._woken, self._leasing = asyncio.Event(), asyncio.Lock()
        self.tasks = Tasks()
        self.taken = 0
        """How many notices it has begun to send."""

    def wake(self) -> None:
        self._woken.set()

    @property
    def is_alive(self) -> bool:
        return self._last_round is not None and self._clock.monotonic() - self._last_round < SILENCE_SECONDS

    async def run(self) -> None:
        failing = False
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(1 if self._in_hand else None):  # leases cannot wait for a slow tick
                    await self._woken.wait()
            self._woken.clear()
            try:
                await self._renew_leases()
                await self.start_due()
                self._last_round, failing = self._clock.monotonic(), False
            except Unavailable:
                pass  # the tick reports it, and wakes us again
            except Exception:
                self._metrics.sender_failures.inc()
                if not failing:
                    log.exception("The sender failed, and will keep trying")
                failing = True

    async def finish(self) -> None:
        """Take no more notices, and see those in hand through: one that is cut off would be sent again."""
        async with self._leasing:
            self._closing = True
        await self.tasks.finish()

    async def start_due(self) -> None:
        """Begin sending what is due. Each notice, once done, wakes the sender for the next."""
        async with self._leasing:
            if self._closing:
                return
            await self._heartbeat.catch_up()
            count = min(await self._bucket.allowance(), AT_ONCE - len(self._in_hand))
            now = self._clock.now()
            notices = await outbox.lease(self._db, now, count, set(self._in_hand)) if count else []
            self._bucket.spend(len(notices))
            self.taken += len(notices)
            for notice in notices:
                self._in_hand[notice.chat] = notice, now
                self.tasks.start(self._deliver(notice))
            if notices and len(notices) == count:
                self.wake()

    async def _deliver(self, notice: LeasedNotice) -> None:
        try:
            await self._locks.wait_for_replies(notice.chat)
            async with self._chats[notice.chat]:
                await self._courier.deliver(notice)
        except Unavailable as error:
            log.warning("Notice %d will be sent again, as the database is unavailable: %s", notice.id, error)
        except Exception:
            self._metrics.sender_failures.inc()
            log.exception("Notice %d failed, and will be tried again", notice.id)
        finally:
            del self._in_hand[notice.chat]
            self.wake()

    async def _renew_leases(self) -> None:
        now = self._clock.now()
        if slow := [notice for notice, leased in self._in_hand.values() if now - leased > outbox.LEASE / 3]:
            await outbox.renew(self._db, slow, now)
