"""Keeps one stage running, replaces it on request, and tells the open pages when it changes."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack
from datetime import date

from bot.demo import acts, sample, view, week
from bot.demo.stage import Stage, morning_of, open_stage
from bot.fake_telegram.wire import Json

FRAME_SECONDS = 0.03
"""Changes that come closer together than this reach a page as one."""


class Show:
    stage: Stage

    def __init__(self, day: date | None) -> None:
        self._day = day
        self._stack = AsyncExitStack()
        self._turn = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()

    async def begin(self, language: str, *, new_owner: bool = False) -> None:
        """Start afresh. The old stage stays up until the new one is ready."""
        async with self._turn, AsyncExitStack() as stack:
            found = sample.load(language)
            if new_owner:
                stage = await stack.enter_async_context(open_stage(found, morning_of(found, self._day)))
                await stage.invite_owner()
            else:
                stage = await stack.enter_async_context(week.open_week(found, self._day))
            await stack.enter_async_context(stage.running())
            await stage.settle()
            old, self._stack, self.stage = self._stack, stack.pop_all(), stage
            stage.telegram.on_change = lambda _: self._changed()
            self._changed()
            await old.aclose()

    async def end(self) -> None:
        async with self._turn:
            await self._stack.aclose()

    async def perform(self, act: acts.Act) -> Json:
        async with self._turn:
            answer = await acts.perform(self.stage, act)
        self._changed()
        return answer

    async def frames(self) -> AsyncGenerator[Json, None]:
        """The stage as it is now, and again after each change."""
        changed = asyncio.Event()
        self._watchers.add(changed)
        try:
            while True:
                changed.clear()
                yield view.describe(self.stage)
                await changed.wait()
                await asyncio.sleep(FRAME_SECONDS)
        finally:
            self._watchers.remove(changed)

    def _changed(self) -> None:
        for watcher in self._watchers:
            watcher.set()
