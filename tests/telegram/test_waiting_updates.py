"""An update that is slow, or that kills the bot, costs nobody else their turn."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from aiogram.methods import GetFile
from sqlalchemy import select

from bot.telegram.inbox import TRIES
from storage.db import tables
from tests.settings.test_settings import own_file
from tests.support.workers import Fleet
from tests.support.world import on_both


class SlowFiles:
    """Telegram hands over no file until it is released, to this bot or to any that is started later."""

    def __init__(self, world):
        self.asked, self.released = asyncio.Queue(), asyncio.Event()
        answer = world.telegram.faults.meet

        async def slowly(method, chat):
            if method == GetFile.__api_method__:
                self.asked.put_nowait(None)
                await self.released.wait()
            return await answer(method, chat)

        world.telegram.faults.meet = slowly


@asynccontextmanager
async def slow_files(world):
    files = SlowFiles(world)
    try:
        async with asyncio.timeout(30):
            yield files
    finally:
        files.released.set()


async def upload(studio):
    olga = studio.owner.private
    await olga.say(f"/start {studio.id}")
    text = (await own_file(studio)).replace("Haircut", "Trim")
    olga.user.send_document("studio.toml", text.encode())
    return olga


async def stored(world):
    return list(await world.db.execute(select(tables.inbox)))


async def test_more_than_a_hundred_updates_pass_a_slow_one_and_its_senders_own_wait_behind_it(world, studio):
    async with slow_files(world) as files:
        olga = await upload(studio)
        await files.asked.get()
        olga.user.say("/help")
        crowd = [world.person(f"P{n}") for n in range(110)]
        for person in crowd:
            person.user.say(f"/start {studio.id}")
        await world.telegram.until(lambda: all(person.sent for person in crowd))
        await world.telegram.drained()
        assert not olga.saw("/settings —")
    await world.settle()
    assert "Trim" in olga.sent[-2]
    assert "/settings —" in olga.sent[-1]
    assert await stored(world) == []


async def test_a_restart_repeats_only_the_updates_that_were_unfinished(world, studio):
    olga, kim = studio.owner.private, world.person("Kim")
    text = await own_file(studio)
    await world.kill()
    async with slow_files(world) as files:
        olga.user.send_document("studio.toml", text.encode())
        kim.user.say(f"/start {studio.id}")
        await world.start()
        await files.asked.get()
        await world.telegram.until(lambda: kim.sent)
        while len(await stored(world)) > 1:  # noqa: ASYNC110 - it gives no signal
            await asyncio.sleep(0.01)
        await world.kill()
    await world.start()
    await world.settle()
    assert len(kim.sent) == 1


@on_both
async def test_an_update_that_was_stored_and_acknowledged_outlives_a_crash(world, studio):
    async with slow_files(world) as files:
        olga = await upload(studio)
        await files.asked.get()
        await world.telegram.drained()
        await world.kill()
    await world.start()
    await world.settle()
    assert "Apply" in " ".join(olga.buttons)
    assert await stored(world) == []


@pytest.mark.parametrize(("database_url", "workers"), [("sqlite", 0), ("postgresql", 1)], indirect=["database_url"])
async def test_only_the_update_that_keeps_killing_the_bot_is_skipped(database_url, workers, caplog):
    async with Fleet(database_url, workers) as world, slow_files(world) as files:
        studio = await world.studio()
        olga = await upload(studio)
        await files.asked.get()
        if not workers:
            await world.telegram.drained()
        olga.user.say("/help")
        world.until_heard = lambda: asyncio.sleep(0)  # a webhook whose deliveries fail does not count as heard
        for _ in range(TRIES - workers):
            await world.restart()
            await files.asked.get()
        await world.restart()
        await world.telegram.until(lambda: olga.saw("something went wrong") and olga.saw("/settings —"))
        assert files.asked.empty()
        assert "died each time" in caplog.text
        caplog.clear()


async def test_a_server_that_answers_at_once_is_not_asked_without_a_pause(world):
    pauses, enough = [], asyncio.Event()

    async def at_once(send, bot, method):
        return await send(bot, method.model_copy(update={"timeout": 0}))

    async def sleep(seconds):
        pauses.append(seconds)
        enough.set()
        await asyncio.Future()

    world.app.bot.session.middleware(at_once)
    world.clock.sleep, before = sleep, world.telegram.calls["getUpdates"]
    world.telegram.push({"message": {"message_id": "none"}})
    await asyncio.wait_for(enough.wait(), 20)
    assert pauses[0] > 0.5
    assert world.telegram.calls["getUpdates"] - before <= 3


async def test_nested_styles_and_unknown_kinds_of_thing_are_answered_like_any_message(studio):
    vera = await studio.visitor()
    rich = await vera.does(vera.user.send_rich("Hello", styles=16))
    assert len(vera.sent) == 2
    await vera.say("/my", reply_to=rich["message"]["message_id"])
    assert "no upcoming" in vera.text
    await vera.does(vera.user.forward("Is this true?", origin="oracle"))
    assert "Send it" in " ".join(vera.buttons)
