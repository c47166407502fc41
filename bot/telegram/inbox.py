"""The updates in hand. One that has to wait is stored. One that keeps killing the process is skipped, unless it pays.

Nothing marks a crash. Instead, whatever a new process is given first is noted before it is begun, so a second crash
leaves it behind. What is found left behind is tried one at a time, with its tries counted.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TypeVar

from bot.clock import Clock, backoff
from bot.concurrency import KeyedLocks
from bot.telegram.fields import trimmed
from bot.telegram.intake import PATIENCE_SECONDS, Intake, sender_of
from bot.telegram.till import is_charge, is_checkout
from storage.chat import inbox
from storage.chat.inbox import RawUpdate
from storage.db.database import Database, Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
TRIES = 3
"""Alone. More than one, since a process also dies of things that are no update's fault."""
MOST_IN_HAND = 1000
"""Beyond these, updates wait with Telegram."""
STORE_SECONDS = 0.5
SCRUB_SECONDS = 60
"""For so long after an erasure, what is removed here is scrubbed too."""


class Inbox:
    def __init__(self, db: Database, clock: Clock, intake: Intake) -> None:
        self._db, self._clock, self._intake = db, clock, intake
        self._people, self._alone = KeyedLocks(), asyncio.Lock()
        self._storing, self._stored = asyncio.Lock(), set[int]()
        self._in_hand: dict[int, asyncio.Task[None]] = {}

    async def open(self) -> None:
        """Begin on what an earlier process has left. Its senders' later updates queue behind it."""
        for update in await self._patiently(partial(inbox.left_over, self._db)):
            self._start(update, partial(self._retry, update))

    def begin(self, update: RawUpdate) -> asyncio.Task[None]:
        """Handle an update, however long the database is away, unless it is in hand already."""
        accept = partial(self._patiently, partial(self._intake.accept, update))
        return self._in_hand.get(update["update_id"]) or self._start(update, accept)

    def is_stored(self, update_id: int) -> bool:
        return update_id in self._stored

    async def store(self, updates: Sequence[RawUpdate]) -> None:
        """Keep updates until they are handled, if the database will have them. A locked one is hardly waited for."""
        if len(self._in_hand) <= MOST_IN_HAND and not self._storing.locked():
            await self._storing.acquire()
            await asyncio.wait([self._intake.tasks.start(self._store(updates))], timeout=STORE_SECONDS)

    async def store_first(self, updates: Sequence[RawUpdate]) -> None:
        """Begin a new process's first updates only once they are stored, as one may be what killed the last."""
        stored = asyncio.Event()

        async def accept(update: RawUpdate) -> None:
            await stored.wait()
            await self._patiently(partial(self._intake.accept, update))

        for update in updates:
            if update["update_id"] not in self._in_hand:
                self._start(update, partial(accept, update))
        await self.store(updates)
        stored.set()

    async def accept_warily(self, update: RawUpdate) -> None:
        """For an update that Telegram keeps, and that a crash may have cut off. It may raise `Unavailable`."""
        update_id = update["update_id"]
        with suppress(Unavailable):  # which intake meets too, and tells the sender of
            if await inbox.is_known(self._db, update_id):
                return await self._retry(update)
            await inbox.count_try(self._db, update_id, self._clock.now())
        await self._intake.accept(update)
        return await inbox.remove(self._db, [update_id])

    def _start(self, update: RawUpdate, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        queue = -update["update_id"] if is_checkout(update) or is_charge(update) else sender_of(update)

        async def in_turn() -> None:
            try:
                async with self._people[queue]:  # or their next could slip in between two tries
                    impatience.cancel()  # from here on, intake watches the time
                    await work()
            finally:
                impatience.cancel()
                del self._in_hand[update["update_id"]]

        impatience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._intake.keep_waiting, update)
        task = self._in_hand[update["update_id"]] = self._intake.tasks.start(in_turn())
        return task

    async def _retry(self, update: RawUpdate) -> None:
        update_id = update["update_id"]
        async with self._alone:
            tries = await self._patiently(partial(inbox.count_try, self._db, update_id, self._clock.now()))
            if tries > TRIES and not is_charge(update):
                self._intake.skip(update)
            else:
                await self._patiently(partial(self._intake.accept, update))
            await self._remove([update_id])

    async def _store(self, updates: Sequence[RawUpdate]) -> None:
        try:
            await inbox.add(self._db, [(sender_of(update), trimmed(update)) for update in updates], self._clock.now())
        except Unavailable:
            return
        finally:
            self._storing.release()
        left = {update["update_id"] for update in updates}
        self._stored |= left
        self._intake.tasks.start(self._remove_when_done(left))

    async def _remove_when_done(self, left: set[int]) -> None:
        """Each goes as soon as it is done, or a restart would show its sender an old screen again."""
        while left:
            if done := left - self._in_hand.keys():
                await self._remove(done)
                left, self._stored = left - done, self._stored - done
            else:
                await asyncio.wait([self._in_hand[each] for each in left], return_when=asyncio.FIRST_COMPLETED)

    async def _remove(self, update_ids: Collection[int]) -> None:
        """The update that asks for an erasure has its sender's name too, and is still stored when that scrubs."""
        await self._patiently(partial(inbox.remove, self._db, update_ids))
        if self._db.erased_at and time.monotonic() - self._db.erased_at < SCRUB_SECONDS:
            await self._db.scrub()

    async def _patiently(self, work: Callable[[], Awaitable[T]]) -> T:
        for failures in count():
            try:
                return await work()
            except Unavailable as error:
                if not failures:
                    log.warning("The database is unavailable, waiting for it: %s", error)
                await self._clock.sleep(backoff(failures, 4))
        raise AssertionError
