"""Visitors who keep tapping in the tiny studio and time their waits, and a meter on the bot's memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

import psutil

from benchmarks.rig import Rig
from bot.chat.taps import Tap
from bot.chat.taps.booking import Hold, Times
from bot.fake_telegram import User
from core.studio.model import Studio
from core.times.spans import DAY

PEOPLE = 40
"""Of each kind: so many that nobody meets the limit on how fast one person may tap."""
PAUSE_SECONDS, METER_SECONDS = 0.02, 0.05


@dataclass
class Readings:
    reads: list[float] = field(default_factory=list)
    writes: list[float] = field(default_factory=list)
    """The seconds that each tap waited for its answer."""
    megabytes: float = 0
    """The most that the bot and its worker processes had together."""
    command_megabytes: float = 0


class Probe:
    def __init__(self, bot: Rig, tiny: Studio, readers: list[User], writers: list[User]) -> None:
        self.readings = Readings()
        self.command: psutil.Process | None = None
        """A command that runs beside the bot, and has its memory measured apart."""
        self._bot, self._readers, self._writers = bot, readers, writers
        self._times = Times(studio=tiny.number, service=tiny.code_of("haircut"))
        self._reads, self._writes = count(), count()

    async def read(self) -> None:
        """Someone looks at free times."""
        person = self._readers[next(self._reads) % PEOPLE]
        self.readings.reads.append(await tap(self._bot, person, self._times, "Pick a time"))

    async def write(self) -> None:
        """Someone holds a time on a day of their own, in place of the one that they held."""
        turn, place = divmod(next(self._writes), PEOPLE)
        start = datetime.now(UTC).replace(hour=10 + turn % 8, minute=0, second=0, microsecond=0) + (2 + place) * DAY
        hold = self._times.then(Hold, start=int(start.timestamp()))
        self.readings.writes.append(await tap(self._bot, self._writers[place], hold, f"{start:%H:%M}–"))

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[Readings]:
        """Tap and measure for as long as the block runs. A tap that is waiting when it ends still counts."""
        self.readings, done = Readings(), asyncio.Event()

        async def repeat(act: Callable[[], Awaitable[None]], pause: float) -> None:
            while not done.is_set():
                await act()
                await asyncio.sleep(pause)

        async with asyncio.TaskGroup() as group:
            for act, pause in (self.read, PAUSE_SECONDS), (self.write, PAUSE_SECONDS), (self._weigh, METER_SECONDS):
                group.create_task(repeat(act, pause))
            yield self.readings
            done.set()

    async def _weigh(self) -> None:
        bot, readings = self._bot.processes[0], self.readings
        total = bot.memory_info().rss
        for worker in bot.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if worker.cmdline() != bot.cmdline():  # until it has started its own program, it shows the bot's memory
                    total += worker.memory_info().rss
        readings.megabytes = max(readings.megabytes, total / 1e6)
        if self.command:
            with suppress(psutil.NoSuchProcess):
                readings.command_megabytes = max(readings.command_megabytes, self.command.memory_info().rss / 1e6)


async def tap(bot: Rig, person: User, button: Tap, sign: str) -> float:
    """Tap, and wait until the bot has answered and the chat shows `sign`. Returns the seconds that took."""
    message = next(message for message in reversed(person.chat.messages) if message.buttons)
    began = time.monotonic()
    query = person.press(message, button.pack())["callback_query"]["id"]
    await until(bot, person, lambda: query not in bot.telegram.unanswered and shows(person, sign))
    return time.monotonic() - began


def shows(person: User, sign: str, after: int = 0) -> bool:
    """Whether one of the bot's messages has these words. Only those with an id past `after` count."""
    return any(message.from_bot and message.id > after and sign in message.text for message in person.chat.messages)


async def until(bot: Rig, person: User, condition: Callable[[], object]) -> None:
    """Wait for what a person expects, or fail with what they got instead."""
    try:
        async with asyncio.timeout(60):
            await bot.telegram.until(condition)
    except TimeoutError:
        raise AssertionError(f"It did not happen. The chat has {[m.text for m in person.chat.messages]}") from None
