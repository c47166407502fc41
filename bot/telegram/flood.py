"""Limits how fast one person may write and tap, so that whoever floods the bot slows only themselves."""

from dataclasses import dataclass

from bot.clock import Clock

WARN_SECONDS = 30


@dataclass(frozen=True)
class Limit:
    """So many updates at once, and after those so many a second."""

    burst: int = 60
    per_second: float = 2


class RateLimiter:
    """Each worker counts for itself. To forget the counts costs nothing but one more burst."""

    def __init__(self, limit: Limit | None, clock: Clock) -> None:
        self._clock, self._burst = clock, limit.burst if limit else 1
        self._cost = 1 / limit.per_second if limit else 0
        self._rested_at: dict[int, float] = {}
        self._warned_at: dict[int, float] = {}

    def admits(self, person: int) -> bool:
        if not self._cost:
            return True
        now = self._clock.monotonic()
        rested_at = max(self._rested_at.get(person, now), now) + self._cost
        if rested_at - now > self._cost * self._burst:
            return False
        self._rested_at[person] = rested_at
        return True

    def refund(self, person: int) -> None:
        """An update that has to come again, through no fault of its sender, counts once."""
        if person in self._rested_at:
            self._rested_at[person] -= self._cost

    def should_warn(self, person: int) -> bool:
        """To answer every message of a flood would be a flood of our own."""
        now = self._clock.monotonic()
        if person in self._warned_at and now - self._warned_at[person] < WARN_SECONDS:
            return False
        self._warned_at[person] = now
        return True

    def forget_the_rested(self) -> None:
        now = self._clock.monotonic()
        self._rested_at = {person: at for person, at in self._rested_at.items() if at > now}
        self._warned_at = {person: at for person, at in self._warned_at.items() if at > now - WARN_SECONDS}
