"""Empties the outbox: woken by each commit and each tick, one notice at a time for each chat, at a capped rate."""

import asyncio
import logging
from datetime import datetime

from bot.clock import Clock
from bot.courier import Courier
from bot.lanes import Lanes, Pace, Tasks
from storage import outbox
from storage.database import Database, Unavailable
from storage.outbox import Letter

log = logging.getLogger(__name__)

AT_ONCE = 64


class Sender:
    def __init__(self, db: Database, courier: Courier, clock: Clock, chats: Lanes, pace: Pace) -> None:
        self._db, self._courier, self._clock, self._chats, self._pace = db, courier, clock, chats, pace
        self._in_hand: dict[int, tuple[Letter, datetime]] = {}
        self._woken, self._leasing = asyncio.Event(), asyncio.Lock()
        self.tasks = Tasks()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            try:
                await self._renew_leases()
                await self.start_due()
            except Unavailable:
                pass  # the tick reports it, and wakes us again

    async def start_due(self) -> bool:
        """Begin sending what is due. Each notice, once done, wakes the sender for the next."""
        async with self._leasing:
            count = min(await self._pace.allowance(), AT_ONCE - len(self._in_hand))
            now = self._clock.now()
            letters = await outbox.lease(self._db, now, count, set(self._in_hand)) if count else []
            self._pace.spend(len(letters))
            for letter in letters:
                self._in_hand[letter.chat] = letter, now
                self.tasks.start(self._deliver(letter))
            if letters and len(letters) == count:
                self.wake()
            return bool(letters)

    async def _deliver(self, letter: Letter) -> None:
        try:
            async with self._chats[letter.chat]:
                await self._courier.deliver(letter)
        except Unavailable as error:
            log.warning("Notice %d will be sent again, as the database is unavailable: %s", letter.id, error)
        finally:
            del self._in_hand[letter.chat]
            self.wake()

    async def _renew_leases(self) -> None:
        now = self._clock.now()
        if slow := [letter for letter, leased in self._in_hand.values() if now - leased > outbox.LEASE / 3]:
            await outbox.renew(self._db, slow, now)
