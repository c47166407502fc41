"""Runs a pure function in a process of its own, so that neither its time nor its memory is the bot's."""

import asyncio
import logging
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from bot.concurrency import KeyedLocks
from core.errors import Refusal, RefusalCode
from storage.pacing import paced

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AT_ONCE = 2
SECONDS = 20
MEGABYTES = 100

_turns = KeyedLocks()
_places: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


async def offload(
    function: Callable[[*Arguments], T],
    *arguments: *Arguments,
    studio: int,
    seconds: float = SECONDS,
    megabytes: int = MEGABYTES,
) -> T:
    """What the function returns or raises, or a refusal if it passes a limit. Call it outside any transaction.

    The function's module must not import aiogram, which is larger than the limit. Each argument is pickled in one
    step, so pass a long list as many arguments. A studio runs one function at a time, which leaves room for others.
    """
    places = _places.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(AT_ONCE))
    async with _turns[studio], places:
        answer = await _run((function, *arguments), seconds, megabytes)
    if answer is None:
        log.info("%s was stopped at its limit of time or memory, in studio %s", function.__name__, studio)
        raise Refusal(RefusalCode.TOO_HEAVY, seconds=seconds, megabytes=megabytes)
    result: T
    result, error = pickle.loads(answer)
    if error:
        raise error
    return result


async def _run(call: Sequence[object], seconds: float, megabytes: int) -> bytes | None:
    """The process's answer, or None if it has given none in time."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot.offloaded", str(len(call)), str(seconds), str(megabytes)),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # so that it runs this very copy of the code
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,  # a library's last words may quote a client's name
    )
    assert process.stdin
    assert process.stdout
    try:
        async with asyncio.timeout(seconds):
            with suppress(ConnectionError):  # it has ended early, and its answer says why
                async for part in paced(call):
                    process.stdin.write(pickle.dumps(part))
                    await process.stdin.drain()
            answer = await process.stdout.read()
            return answer if await process.wait() == 0 else None
    except TimeoutError:
        return None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        process.stdin.close()
        await process.stdout.read()  # it is not reaped while its pipe is full
        await process.wait()
