"""Heavy work runs in a process of its own, which ends at its limits, and with whoever asked for it."""

import asyncio
import os
import sys
import time

import psutil
import pytest

from bot.i18n import Words
from bot.offload import AT_ONCE, offload
from core.errors import Refusal, RefusalCode
from core.parsing.prices import read_price


def workers(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        try:
            found += [child] * ("bot.offloaded" in child.cmdline())
        except psutil.NoSuchProcess:
            continue
    return found


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


async def test_a_result_or_a_refusal_comes_back_from_another_process_that_is_then_gone():
    assert await offload(os.getpid, studio=1) != os.getpid()
    with pytest.raises(Refusal) as refused:
        await offload(read_price, "dear", studio=1)
    assert (refused.value.code, refused.value.details) == (RefusalCode.BAD_PRICE, {"text": "dear"})
    assert workers() == []


async def test_work_that_takes_too_long_is_refused_in_words():
    with pytest.raises(Refusal) as refused:
        await offload(time.sleep, 600, studio=1, seconds=0.3)
    assert "more than 0.3 seconds" in Words("en").refusal(refused.value)
    assert workers() == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
@pytest.mark.parametrize("call", [(bytearray, 60 * 2**20), (len, "x" * 25 * 2**20)], ids=["made", "given"])
async def test_work_that_takes_too_much_memory_is_refused(call):
    with pytest.raises(Refusal, match="too_heavy"):
        await offload(*call, studio=1, megabytes=20)


async def test_one_studios_work_leaves_room_for_anothers_and_ends_when_cancelled():
    tasks = [asyncio.create_task(offload(time.sleep, 600, studio=1)) for _ in range(AT_ONCE + 1)]
    await until(workers)
    assert await offload(abs, -1, studio=2) == 1
    assert len(workers()) == 1
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert workers() == []


async def test_work_ends_with_a_bot_that_is_terminated():
    code = "import asyncio, time, bot.offload as o; asyncio.run(o.offload(time.sleep, 600, studio=1, seconds=600))"
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", code)
    [worker] = await until(lambda: [each for each in workers(bot.pid) if each.num_threads() > 1])
    bot.terminate()
    await bot.wait()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert await until(has_ended)
