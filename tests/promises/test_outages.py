"""Real processes, hurt while people book. Nothing acknowledged is lost, and service resumes by itself."""

import asyncio
import resource
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import make_url

from bot.fake_telegram import Telegram
from core.access import SYSTEM
from core.studio.studio_file import read_document
from storage.actions import setup
from storage.db import tables
from storage.db.schema import open_database
from tests.support.ledger import check_books, rows
from tests.support.workers import PUBLIC_URL, ending, eventually, fetch, free_address, healthy, launcher
from tests.support.world import LOTUS, Person

WAVE = 12
GROUP = -(10**12) - 1


class Town:
    """A studio with a specialist for everyone, and people who go on whether or not they get a reply."""

    def __init__(self, telegram, database_url, launch):
        self.telegram, self.database_url, self.launch = telegram, database_url, launch
        self.group, self.people = telegram.group(GROUP), []

    async def open(self):
        now = datetime.now(UTC)
        file = LOTUS | {"id": "lotus", "staff_chat": GROUP, "staff": [{"id": 1, "role": "owner"}]}
        file["dates"] = {str(now.date() + timedelta(days=3)): "10:00-11:00"}
        file["resources"] = {f"r{n}": {"name": f"R{n}"} for n in range(2 * WAVE)}
        file["services"] = {"haircut": LOTUS["services"]["haircut"]}
        self.telegram.user(1, "Olga").chat.started = True
        async with open_database(self.database_url) as db:
            await setup.import_studio(db, SYSTEM, now, read_document(file))

    async def start_workers(self, count):
        addresses = [free_address() for _ in range(count)]
        workers = [await self.launch("run", PUBLIC_URL=PUBLIC_URL, LISTEN=address) for address in addresses]
        self.telegram.backends = [f"http://{address}" for address in addresses]
        await asyncio.gather(*map(healthy, self.telegram.backends))
        return workers

    async def wave(self):
        """Returns in the thick of it: the first have sent their requests, and the rest have just begun."""
        numbers = range(100 + len(self.people), 100 + len(self.people) + WAVE)
        wave = [Person(None, self.telegram.user(number, f"V{number}")) for number in numbers]
        self.people += wave
        for person in wave:
            person.user.say("/start lotus")
        await eventually(lambda: all(person.sent for person in wave))
        first = asyncio.gather(*map(self._book, wave[: WAVE // 2]))
        await eventually(lambda: any(person.saw("Request received") for person in wave))
        self.booking = asyncio.gather(first, *map(self._book, wave[WAVE // 2 :]))
        await asyncio.sleep(0.03)

    async def _book(self, person):
        await self._acknowledged(person.press(person.find("10:00")))
        await self._acknowledged(person.user.share_contact(person.phone))

    async def _acknowledged(self, update):
        await eventually(lambda: update["update_id"] not in self.telegram.updates.pending)

    async def all_are_served(self):
        await self.booking
        await eventually(lambda: all(person.saw("Request received") for person in self.people))
        names = [person.user.first_name for person in self.people]
        await eventually(lambda: all(any(name in card for card in self.group.sent) for name in names))
        async with open_database(self.database_url) as db:
            await check_books(db)
            booked = [(booking.name, booking.status) for booking in await rows(db, tables.bookings)]
        assert sorted(booked) == [(name, "pending") for name in names]
        assert all(len(person.saw("Request received")) <= 3 for person in self.people)  # each outage may repeat one


@pytest.fixture
async def town(database_url, tmp_path):
    async with Telegram() as telegram, launcher(telegram, database_url, tmp_path) as launch:
        made = Town(telegram, database_url, launch)
        await made.open()
        yield made
    assert telegram.malformed == []


async def complains(process, words):
    async with asyncio.timeout(60):
        while words not in (line := (await process.stdout.readline()).decode()):
            assert line
            assert "Traceback" not in line


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_two_workers_outlive_a_restart_of_postgres_and_one_outlives_the_other(town, cluster):
    doomed, survivor = await town.start_workers(2)
    await town.wave()
    try:
        await asyncio.to_thread(cluster.stop)
        for url in town.telegram.backends:
            assert await fetch(f"{url}/healthz") == (503, "the database is unavailable\n")
        late = town.people[0].user.say("/my")
        await eventually(lambda: "503" in town.telegram.webhook.last_error)
        assert late["update_id"] in town.telegram.updates.pending
    finally:
        await asyncio.to_thread(cluster.start)
    await town.booking
    await asyncio.gather(*map(healthy, town.telegram.backends))

    await town.wave()
    doomed.kill()
    await town.all_are_served()
    assert "Traceback" not in (await ending(doomed))[1]
    survivor.terminate()
    assert (await ending(survivor))[0] == 0
    assert town.telegram.webhook.url == f"{PUBLIC_URL}/telegram"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a process that is already running")
async def test_the_bot_waits_out_a_locked_and_then_a_full_sqlite_file(town):
    bot = await town.launch("run")
    await town.wave()
    with closing(sqlite3.connect(make_url(town.database_url).database, timeout=30, check_same_thread=False)) as other:
        await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
        late = town.telegram.user(2, "Kim").say("/start lotus")
        await complains(bot, "database is locked")
        assert late["update_id"] in town.telegram.updates.pending
    await town.booking

    await town.wave()
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (1, usual[1]))  # every write fails, as on a full disk
    late = town.telegram.user(3, "Lev").say("/start lotus")
    await complains(bot, "disk")
    await asyncio.sleep(0.5)
    assert late["update_id"] in town.telegram.updates.pending
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    await town.all_are_served()
    await eventually(lambda: town.telegram.chat(2).sent and town.telegram.chat(3).sent)
    bot.terminate()
    assert (await ending(bot))[0] == 0
