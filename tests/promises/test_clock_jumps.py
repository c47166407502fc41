"""A wall clock that is set wrongly locks nobody out, stops nothing, and ends no booking."""

import asyncio
from datetime import datetime, timedelta

import pytest

from bot import scheduler
from bot.fake_telegram import Failure
from bot.telegram.flood import Limit
from storage.db import tables
from tests.payments.test_payment import statuses
from tests.support.ledger import check_books, rows
from tests.support.workers import Fleet, eventually
from tests.support.world import START, on_both


@pytest.mark.parametrize("minutes", [0, 6], ids=["doubted", "believed"])
async def test_a_clock_set_back_an_hour_locks_nobody_out(database_url, minutes):
    async with Fleet(database_url, 0, Limit(burst=5, per_second=1)) as world:
        studio = await world.studio()
        vera = await studio.visitor()
        world.clock.jump(hours=-1)
        await world.advance()
        await world.advance(minutes=minutes)
        await vera.tap("Haircut", "10:00")
        await vera.share_contact()
        assert "Approve" in studio.admin.buttons
        assert await world.app.trouble() is None


@pytest.mark.parametrize("restart", [False, True])
@on_both
async def test_a_notice_does_not_wait_for_a_clock_that_was_set_back(world, studio, restart):
    world.telegram.fail(Failure.SERVER_ERROR, chat=studio.group, times=None)
    await studio.request()
    world.clock.jump(hours=-1)
    await world.advance()
    await world.advance(minutes=4)
    world.telegram.heal()
    if restart:
        await world.restart()
    await world.advance(minutes=1)
    assert world.app.clock.now() == START - timedelta(minutes=55)
    assert "Approve" in studio.admin.buttons


async def test_an_outage_counts_after_the_clock_was_set_back(world, studio):
    world.clock.jump(hours=-1)
    await world.restart()
    await (await studio.visitor()).tap("Haircut", "10:00")
    await world.kill()
    world.clock.moment += timedelta(minutes=30)
    await world.start()
    assert await statuses(studio) == ["held"]


@on_both
async def test_some_seconds_a_month_ahead_change_nothing_and_are_reported(world, studio, caplog):
    vera, _ = await studio.confirmed(), await studio.request("Kim", "11:00")
    kept = tables.bookings, tables.outbox, tables.idempotency_keys
    before = [await rows(world.db, table) for table in kept]
    world.clock.jump(days=30)
    for _ in range(3):
        await world.advance(seconds=3)
        await world.app.chores()
    assert [await rows(world.db, table) for table in kept] == before
    await vera.say("/my")
    assert "10:00" in vera.text + "".join(vera.buttons)
    await studio.admin.tap("Approve", near="Kim")
    world.clock.jump(days=-30)
    await world.advance(seconds=3)
    assert await statuses(studio) == ["confirmed", "confirmed"]
    assert caplog.text.count("The system clock jumped forward by 30 days") == 1
    assert caplog.text.count("The system clock is back") == 1


async def test_no_deadline_is_swept_for_some_minutes_after_a_jump(world, studio):
    await (await studio.visitor()).tap("Haircut", "10:00")
    await world.advance(minutes=9)
    world.clock.jump(minutes=30)
    await world.advance()
    await world.advance(minutes=4)
    assert [row.status for row in await rows(world.db, tables.bookings)] == ["held"]
    await world.advance(minutes=1)
    assert [row.status for row in await rows(world.db, tables.bookings)] == ["expired"]


async def test_a_jump_that_lasts_is_believed_and_takes_nobodys_time(world, studio):
    await (await studio.visitor()).tap("Haircut", "10:00")
    world.clock.jump(hours=2)
    for _ in range(6):
        await world.advance()
        await world.advance(minutes=1)
    (hold,) = await studio.bookings("held")
    assert timedelta(minutes=4) <= hold.deadline - world.clock.now() <= timedelta(minutes=5)


async def test_a_bot_whose_clock_goes_a_year_forward_and_back_keeps_ticking(world, studio):
    await studio.confirmed()
    await world.kill()
    async with world.built() as app:
        stop = asyncio.Event()
        running = asyncio.create_task(app.run(stop))
        await eventually(lambda: app.heartbeat.is_beating)
        for days in (365, -365):
            world.clock.jump(days=days)
            assert app.clock.is_in_doubt()
            world.clock.moment += timedelta(minutes=5)
            async with asyncio.timeout(30):
                while (await rows(world.db, tables.heartbeat))[0].at != world.clock.now():  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        stop.set()
        await running
    await world.start()
    await studio.request("Kim", "11:00")
    assert ("Kim", "11:00", "pending") in await studio.active()
    await check_books(world.db)


@pytest.mark.parametrize("jump", [timedelta(hours=-1), timedelta(days=365)])
async def test_the_beat_goes_on_when_the_system_clock_is_set(monkeypatch, jump):
    beats = asyncio.Queue()

    class SetClock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + jump

    async def beat():
        beats.put_nowait(None)

    beating = asyncio.create_task(scheduler.keep_beat({beat: 0.01}))
    async with asyncio.timeout(30):
        await beats.get()
        for reader in ("apscheduler.schedulers.base", "bot.scheduler"):
            monkeypatch.setattr(f"{reader}.datetime", SetClock)
        for _ in range(5):
            await beats.get()
    beating.cancel()
    await asyncio.wait([beating])
