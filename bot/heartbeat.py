"""Records that the bot can hear Telegram, and has deadlines pushed back for the time in which it could not."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from bot.clock import JUMP, Clock
from bot.scheduler import in_each
from core.bookings.absence import GAP
from core.times.spans import FOREVER, MINUTE
from storage.actions import sweep
from storage.bookings import absence
from storage.db.database import Database, Unavailable
from storage.maintenance import heartbeat

EVERY = GAP / 3


class Heartbeat:
    """Every transaction accounts for an absence by itself. This does so ahead of whatever only reads."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self.hears = False
        self.is_beating = False
        """Whether this worker has heard Telegram all the time since its last beat."""
        self._looked_at: datetime | None = None
        self._skipped = clock.skipped()
        self._looking = asyncio.Lock()

    async def resume(self) -> None:
        """Telegram answers, and has handed over what it kept for us."""
        if not self.hears:
            self.hears = True
            with suppress(Unavailable):  # the tick reports it, and tries again
                async with self._looking:
                    await self._look()

    def pause(self) -> None:
        """Updates cannot reach this worker."""
        self.hears = self.is_beating = False

    async def beat(self) -> None:
        await self._look_if_older(EVERY)

    async def catch_up(self) -> None:
        """Return once no deadline looks overdue for an absence. While the beat is regular, this costs nothing."""
        await self._look_if_older(2 * EVERY)

    async def _look_if_older(self, age: timedelta) -> None:
        if self._is_older(age):
            async with self._looking:
                if self._is_older(age):
                    await self._look()

    def _is_older(self, age: timedelta) -> bool:
        return self._looked_at is None or abs(self._clock.now() - self._looked_at) >= age

    async def _look(self) -> None:
        db, hears = self._db, self.hears
        last = await heartbeat.last(db)
        now, skipped = self._clock.now(), self._clock.skipped()
        if last and last - now > JUMP:
            await heartbeat.rewind(db, now)
        elif last and now - last > GAP and not self._has_kept_up(now, skipped):
            # While the absence lasts, only what is about to fall due has to move.
            waiting = await absence.studios_waiting(db, FOREVER if hears else now + MINUTE)
            await in_each(waiting, sweep.sweep, db, self._clock)
            now, skipped = self._clock.now(), self._clock.skipped()
        if hears:
            await heartbeat.advance(db, now)
        self._looked_at, self._skipped, self.is_beating = now, skipped, hears and self.hears

    def _has_kept_up(self, now: datetime, skipped: timedelta) -> bool:
        """False after a freeze, a suspend or a jump of the clock, as well as after a failure."""
        if not (self.is_beating and self._looked_at):
            return False
        return now - self._looked_at - (skipped - self._skipped) <= GAP
