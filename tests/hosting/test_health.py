"""Health and `doctor` fail when writes do, recover by themselves, and the owners hear of an outage once."""

import asyncio
import resource
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta

import asyncpg
import pytest
from sqlalchemy import update

from bot.fake_telegram import Failure
from storage.chat import people
from storage.db import tables
from storage.db.database import Unavailable
from tests.support import ledger
from tests.support.installation import process
from tests.support.workers import Fleet, eventually, fetch
from tests.support.world import on_postgres

UNWRITABLE = "the database cannot be written to"


async def configure(db, pragma):
    """Set something on the one connection through which SQLite is written."""
    async with db.writing() as connection:
        await connection.exec_driver_sql(f"PRAGMA {pragma}")


async def write(db, size=1):
    await people.remember(db, 1, name="x" * size)


async def watch(world, seconds, apps=None):
    for _ in range(seconds // 5):
        world.clock.moment += timedelta(seconds=5)
        for app in apps or [world.app]:
            await app.health.check()


@asynccontextmanager
async def locked(world):
    """Another program holds SQLite's file, and a write of the bot's has met that."""
    await configure(world.app.db, "busy_timeout = 1")
    with closing(sqlite3.connect(world.db.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"):
            await write(world.app.db)
        yield


async def fill_disk(world):
    await configure(world.app.db, "max_page_count = 1")  # which SQLite raises to the present size
    with pytest.raises(Unavailable, match="full"):
        await write(world.app.db, 200_000)


async def test_a_small_write_that_fits_on_a_full_disk_does_not_pass_for_health(database_url):
    async with Fleet(database_url, 1) as world:
        health = f"{world.urls[0]}/healthz"
        await fill_disk(world)
        assert await fetch(health) == (503, f"{UNWRITABLE}\n")
        for _ in range(10):
            await write(world.app.db)
            await watch(world, 5)
            assert (await fetch(health))[0] == 503
        await configure(world.app.db, "max_page_count = 1000000")
        await watch(world, 15)
        await world.advance()
        await eventually(lambda: world.app.sender.is_alive)
        assert await fetch(health) == (200, "ok\n")
        assert await ledger.rows(world.db, tables.idempotency_keys) == []


async def test_owners_hear_once_of_each_outage_and_of_its_end_in_their_language(world, studio):
    russian, unreachable = await world.studio(language="ru"), await world.studio()
    await world.studio(staff=studio.file["staff"])
    unreachable.owner.user.chat.started = False
    world.telegram.fail(Failure.SERVER_ERROR, chat=studio.owner.user.chat)
    olga, vera = studio.owner.private, russian.owner.private
    for outages in (1, 2):
        async with locked(world):
            await watch(world, 120)
            assert len(olga.saw("can’t save")) == len(vera.saw("не могу ничего сохранить")) == outages
            assert len(olga.saw("save again")) == outages - 1
        await watch(world, 60)
        assert len(olga.saw("save again")) == len(vera.saw("снова сохраняются")) == outages
    assert not studio.admin.private.saw("save")


@pytest.mark.parametrize(("seconds", "messages"), [(20, 0), (60, 2)])
async def test_a_locked_file_fails_health_and_is_an_outage_only_if_it_lasts(world, studio, seconds, messages):
    async with locked(world):
        await watch(world, seconds)
        assert await world.app.health.trouble() == UNWRITABLE
    await watch(world, 60)
    assert await world.app.health.trouble() is None
    assert len(studio.owner.private.saw("save")) == messages


@on_postgres
async def test_one_of_two_workers_tells_the_owner_that_postgres_is_down(database_url, cluster):
    async with Fleet(database_url, 2) as world:
        studio = await world.studio()
        await watch(world, 5, world.apps)
        try:
            await asyncio.to_thread(cluster.stop)
            await watch(world, 60, world.apps)
            assert len(studio.owner.private.saw("can’t save")) == 1
        finally:
            await asyncio.to_thread(cluster.start)
        await watch(world, 60, world.apps[::-1])
        assert len(studio.owner.private.saw("save again")) == 1
        assert [await app.health.trouble() for app in world.apps] == [None, None]


@on_postgres
async def test_one_studios_lock_is_not_everybodys_outage(world, studio):
    other = await asyncpg.connect(world.database_url)
    await other.execute("BEGIN; UPDATE studios SET writes = 0")

    async def impatient_write():
        async with world.app.db.writing(studio.number) as connection:
            await connection.exec_driver_sql("SET LOCAL lock_timeout = 1")
            await connection.execute(update(tables.studios).values(writes=0))

    with pytest.raises(Unavailable, match="lock"):
        await impatient_write()
    await other.close()
    assert await world.app.health.trouble() is None


async def test_doctor_fails_where_only_a_small_write_fits(database_url):
    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    code, output = await process(database_url, "doctor", preexec_fn=nearly_full)
    assert code == 1
    assert "PROBLEM  database: It cannot be written to: disk I/O error" in output
