"""Telegram's flood limits. Each is off until it is switched on, since a test's clock stands still."""

from collections import defaultdict, deque
from collections.abc import Callable
from datetime import datetime, timedelta
from enum import Enum, auto
from math import ceil

from bot.fake_telegram.wire import TooManyRequests


class Limit(Enum):
    GROUP_MESSAGES = auto()
    GROUP_EDITS = auto()
    MENUS = auto()  # setMyCommands and deleteMyCommands, in all scopes together


_ALLOWANCES = {
    Limit.GROUP_MESSAGES: (20, timedelta(minutes=1)),
    Limit.GROUP_EDITS: (20, timedelta(minutes=1)),
    Limit.MENUS: (20, timedelta(minutes=19)),  # undocumented: a few restarts reach it, and the wait is up to this
}


class Limits:
    """Counts the recent calls under each limit that is in force."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self.in_force: set[Limit] = set()
        self._now = now
        self._calls: defaultdict[tuple[Limit, int | None], deque[datetime]] = defaultdict(deque)

    def count(self, limit: Limit, chat_id: int | None = None) -> None:
        """Count one call, or refuse it with the time until there is room."""
        if limit not in self.in_force:
            return
        most, period = _ALLOWANCES[limit]
        calls, now = self._calls[limit, chat_id], self._now()
        while calls and calls[0] + period <= now:
            calls.popleft()
        if len(calls) >= most:
            raise TooManyRequests(ceil((calls[0] + period - now).total_seconds()))
        calls.append(now)
