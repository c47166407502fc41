"""Bots that take updates by webhook: several in this process on a moved clock, or real processes."""

import asyncio
import os
import socket
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiohttp

from bot.app import App
from bot.config import Settings
from bot.telegram.session import build_bot
from bot.web.servers import serving
from storage.db.schema import open_database
from tests.support.world import World

ROOT = Path(__file__).parents[2]
PUBLIC_URL = "https://booking.example/lotus/bot"
"""Never called: the double delivers to its `backends`, as a proxy would."""


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{probe.getsockname()[1]}"


async def fetch(url, method="GET", **how):
    async with aiohttp.request(method, url, **how) as response:
        return response.status, await response.text()


async def eventually(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 - what is awaited gives no signal
            await asyncio.sleep(0.01)


class Fleet(World):
    """A world with `count` webhook workers, each with its own connections. With none, one bot polls."""

    def __init__(self, database_url, count, limit=None):
        super().__init__(database_url)
        self.count, self.limit = count, limit
        self.stop = asyncio.Event()

    async def _live(self, ready):
        self.apps, self.urls, self.metrics_urls = [], [], []
        async with AsyncExitStack() as stack:
            for _ in range(self.count or 1):
                await stack.enter_async_context(self._worker())
            self.app = self.apps[0]
            self.route_to(*range(self.count))
            async with asyncio.TaskGroup() as group:
                for app in self.apps:
                    group.create_task(app.take_updates(self.stop))
                await eventually(lambda: self.telegram.calls["setWebhook"] >= self.count)
                ready.set()

    @asynccontextmanager
    async def _worker(self):
        listen, metrics, public_url = free_address(), free_address(), PUBLIC_URL if self.count else None
        settings = Settings(_env_file=None, public_url=public_url, listen=listen, metrics_listen=metrics)
        async with open_database(self.database_url) as db, build_bot(self.telegram.token, self.telegram.url) as bot:
            app = App(db, bot, self.clock, rate=100_000, limit=self.limit, public_url=public_url)
            await app.connect()
            async with serving(app, settings), app.sending():
                self.apps.append(app)
                self.urls.append(f"http://{listen}")
                self.metrics_urls.append(f"http://{metrics}")
                yield

    async def until_heard(self):
        await eventually(lambda: all(app.heartbeat.is_beating for app in self.apps) or self._process.done())

    def route_to(self, *workers):
        self.telegram.backends = [self.urls[worker] for worker in workers]

    async def settle(self):
        async with asyncio.timeout(30):
            await self.telegram.drained()
            while True:
                await asyncio.gather(*(app.settle() for app in self.apps))
                if not any(app.sender.tasks or app.replies.tasks for app in self.apps):
                    return

    async def metrics(self, worker=0):
        lines = (await fetch(f"{self.metrics_urls[worker]}/metrics"))[1].splitlines()
        samples = (line.rpartition(" ") for line in lines if line.startswith("slotkeeper_"))
        return {name.removeprefix("slotkeeper_"): float(value) for name, _, value in samples}


@asynccontextmanager
async def launcher(telegram, database_url, folder):
    """Gives a function that starts `slotkeeper`, with keywords as its settings."""
    started = []

    async def start(*arguments, **settings):
        env = os.environ | {"PYTHONPATH": str(ROOT), "DATABASE_URL": database_url}
        env |= {"PUBLIC_URL": "", "METRICS_LISTEN": "", "BACKUP_DIR": ""}
        env |= {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url} | settings
        command = sys.executable, "-m", "bot", *arguments
        started.append(await asyncio.create_subprocess_exec(*command, env=env, cwd=folder, stdout=PIPE, stderr=STDOUT))
        return started[-1]

    try:
        yield start
    finally:
        for process in started:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


async def ending(process):
    output = (await asyncio.wait_for(process.communicate(), 90))[0].decode()
    assert "Traceback" not in output, output
    return process.returncode, output


async def healthy(url):
    async with asyncio.timeout(90):
        while True:
            with suppress(aiohttp.ClientError):
                if (await fetch(f"{url}/healthz"))[0] == 200:
                    return
            await asyncio.sleep(0.05)
