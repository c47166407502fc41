"""A bot's real process, the double that it talks to, and the meters on it."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median
from typing import IO

import psutil

from benchmarks.salon import GROUP
from bot.fake_telegram import Telegram, User

ROOT = Path(__file__).parent.parent
SLOTKEEPER, BARE = ("bot", "run"), ("benchmarks.bare_bot",)

_people = count(7_000_000_000)


@dataclass
class Rig:
    telegram: Telegram
    folder: Path
    processes: list[psutil.Popen] = field(default_factory=list)

    def start(self, command: Sequence[str], **settings: str) -> None:
        with (self.folder / "bot.log").open("a") as log:
            self.processes.append(self.spawn(command, log, **settings))

    def spawn(self, command: Sequence[str], output: IO[str], **settings: str) -> psutil.Popen:
        """Every setting is given, so that no `.env` or real token can come into it."""
        given = {"BOT_TOKEN": self.telegram.token, "TELEGRAM_API_URL": self.telegram.url, "PYTHONPATH": str(ROOT)}
        environment = {"PATH": os.environ["PATH"], "BACKUP_DIR": "off"} | given | settings
        arguments = [sys.executable, "-m", *command]
        return psutil.Popen(arguments, env=environment, cwd=self.folder, stdout=output, stderr=subprocess.STDOUT)

    def cpu(self) -> float:
        """Seconds so far, in all its threads, to the nanosecond where Linux tells."""
        tasks = [Path(f"/proc/{process.pid}/task") for process in self.processes]
        if all(task.exists() for task in tasks):
            return (
                sum(int((thread / "schedstat").read_text().split()[0]) for task in tasks for thread in task.iterdir())
                / 1e9
            )
        return float(sum(sum(process.cpu_times()[:2]) for process in self.processes))

    def megabytes(self) -> float:
        return float(self.processes[0].memory_info().rss) / 1e6

    def log(self) -> str:
        return (self.folder / "bot.log").read_text()

    async def visitors(self, number: int, studio: str = "salon") -> list[User]:
        """New people who have opened the studio's link, and have its answer."""
        people = [self.telegram.user(next(_people), "Visitor") for _ in range(number)]
        for person in people:
            person.say(f"/start {studio}")
        async with asyncio.timeout(120):
            for person in people:
                await self.telegram.until(lambda: person.chat.messages[-1].from_bot)  # noqa: B023 - awaited at once
        return people

    async def tap(self, taps: Sequence[tuple[User, str]], at_once: int) -> None:
        """Tap, so many at a time, and wait until each tap is answered and acknowledged."""
        for first in range(0, len(taps), at_once):
            for person, data in taps[first : first + at_once]:
                person.press(next(message for message in person.chat.messages if message.buttons), data)
            async with asyncio.timeout(60):
                await self.telegram.until(lambda: not self.telegram.unanswered)
                await self.telegram.drained()


@asynccontextmanager
async def rig(folder: Path) -> AsyncIterator[Rig]:
    folder.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240 - before anything runs
    async with Telegram(history=False) as telegram:
        telegram.group(GROUP)
        made = Rig(telegram, folder)
        try:
            yield made
        finally:
            for process in made.processes:
                process.kill()
                process.wait()
        assert not telegram.malformed, telegram.malformed
        assert "Traceback" not in made.log(), made.log()


def spread(values: Sequence[float], unit: str = "") -> str:
    """The median, with the least and the most."""
    return f"{median(values):.2f}{unit} ({min(values):.2f}–{max(values):.2f})"
