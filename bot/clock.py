"""Where the bot gets the time. Tests and the demo bring a clock that they can move."""

import asyncio
from datetime import UTC, datetime


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def backoff(failures: int, longest: float = 60) -> float:
    """Seconds to wait after so many earlier failures in a row: 1, 2, 4 and so on."""
    return min(2.0 ** min(failures, 20), longest)
