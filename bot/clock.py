"""Where the bot gets the time. Tests and the demo bring a clock that they can move."""

import asyncio
import logging
import sys
import time
from datetime import UTC, datetime, timedelta

log = logging.getLogger(__name__)

JUMP = timedelta(minutes=1)
"""A smaller step of the wall clock is an ordinary correction."""
DOUBT_MINUTES = 5


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def monotonic(self) -> float:
        """Seconds on a clock that nobody can set, for intervals and rate limits."""
        if sys.platform == "linux":
            return time.clock_gettime(time.CLOCK_BOOTTIME)  # which, unlike `time.monotonic`, runs during a suspend
        return time.monotonic()

    def skipped(self) -> timedelta:
        """How much time a movable clock has passed over in all. A running bot is taken to have lived through it."""
        return timedelta()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class SteadyClock(Clock):
    """Follows a wall clock, but believes a jump only once it has lasted. Until then it counts on from before it."""

    def __init__(self, source: Clock) -> None:
        self._source = source
        self._believed, self._believed_at = source.now(), source.monotonic()
        self._jump: timedelta | None = None
        self._jumped_at = 0.0

    def now(self) -> datetime:
        wall, seconds = self._source.now(), self.monotonic()
        counted = self._believed + timedelta(seconds=seconds - self._believed_at)
        if self._doubts(wall - counted, seconds):
            return counted
        self._believed, self._believed_at, self._jump = wall, seconds, None
        return wall

    def is_in_doubt(self) -> bool:
        self.now()
        return self._jump is not None

    def monotonic(self) -> float:
        return self._source.monotonic()

    def skipped(self) -> timedelta:
        return self._source.skipped()

    async def sleep(self, seconds: float) -> None:
        await self._source.sleep(seconds)

    def _doubts(self, jump: timedelta, seconds: float) -> bool:
        if abs(jump) <= JUMP:
            if self._jump:
                log.warning("The system clock is back where it was.")
            return False
        if not self._jump or abs(jump - self._jump) > JUMP:
            self._jump, self._jumped_at = jump, seconds
            log.warning(
                "The system clock jumped %s by %s. For %d minutes, the bot keeps its own time and sweeps no deadline.",
                "forward" if jump > timedelta() else "back",
                timedelta(seconds=round(abs(jump).total_seconds())),
                DOUBT_MINUTES,
            )
        if seconds - self._jumped_at < DOUBT_MINUTES * 60:
            return True
        log.warning("The system clock has kept its new time, and the bot now goes by it.")
        return False


def backoff(failures: int, longest: float = 60) -> float:
    """Seconds to wait after so many earlier failures in a row: 1, 2, 4 and so on."""
    return min(2.0 ** min(failures, 20), longest)
