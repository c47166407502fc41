"""The updates that the bot has yet to acknowledge, and the long poll that serves them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from bot.fake_telegram.wire import Conflict, Json

_ONLY_ON_REQUEST = {"chat_member", "message_reaction", "message_reaction_count"}
_TAP_LIFETIME = timedelta(seconds=150)
_LIFETIME = timedelta(hours=24)
_HASTY_SECONDS = 0.5
OTHER_POLLER = "terminated by other getUpdates request; make sure that only one bot instance is running"


@dataclass
class Pending:
    update: Json
    expires_at: datetime
    served: bool = False


def kind_of(update: Json) -> str:
    return next(key for key in update if key != "update_id")


class Updates:
    def __init__(self, now: Callable[[], datetime]) -> None:
        self.pending: dict[int, Pending] = {}
        self.allowed: list[str] = []
        self.next_id = 1
        self.now = now
        self._poll: asyncio.Future[str | None] | None = None
        self._last_poll: tuple[int, float] | None = None  # its offset, and when it began
        self._empty = asyncio.Event()
        self._empty.set()

    def number(self, update: Json) -> Json:
        self.next_id += 1
        return update | {"update_id": self.next_id - 1}

    def add(self, update: Json) -> bool:
        """Queue a numbered update, unless the bot asked not to get its kind."""
        kind = kind_of(update)
        wanted = kind in self.allowed if self.allowed else kind not in _ONLY_ON_REQUEST
        if wanted:
            lifetime = _TAP_LIFETIME if kind in ("callback_query", "pre_checkout_query") else _LIFETIME
            self.pending[update["update_id"]] = Pending(update, self.now() + lifetime)
            self._empty.clear()
            self.end_poll()
        return wanted

    def remove(self, *update_ids: int) -> None:
        for update_id in update_ids:
            self.pending.pop(update_id, None)
        if not self.pending:
            self._empty.set()

    def expired(self, pending: Pending) -> bool:
        return self.now() > pending.expires_at

    async def drained(self) -> None:
        while self.pending:
            await self._empty.wait()

    def end_poll(self, conflict: str | None = None) -> None:
        """Answer the long poll that is waiting, if any: with what there is, or with a 409."""
        if self._poll and not self._poll.done():
            self._poll.set_result(conflict)

    async def poll(self, offset: int, limit: int, seconds: int) -> list[Json]:
        self.end_poll(OTHER_POLLER)
        if self._is_hasty(offset):
            limit = 1
        if offset < 0:
            self.remove(*list(self.pending)[:offset])
        else:
            self.remove(*(update_id for update_id in self.pending if update_id < offset))
        # One that the bot is working on stays, so that moving the clock cannot pass for an acknowledgement.
        self.remove(*(key for key, pending in self.pending.items() if not pending.served and self.expired(pending)))
        if not self.pending and seconds > 0:
            await self._wait(min(seconds, 50))
        batch = list(islice(self.pending.values(), max(1, min(limit, 100))))
        for pending in batch:
            pending.served = True
        return [pending.update for pending in batch]

    def _is_hasty(self, offset: int) -> bool:
        """Whether a poll repeats the offset of one that has only just begun. The loop's clock times both sides."""
        now = asyncio.get_running_loop().time()
        last, self._last_poll = self._last_poll, (offset, now)
        return last is not None and last[0] == offset and now - last[1] < _HASTY_SECONDS

    async def _wait(self, seconds: int) -> None:
        self._poll = asyncio.get_running_loop().create_future()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                if conflict := await self._poll:
                    raise Conflict(conflict)
