"""`python -m benchmarks [NAME…]` runs the named benchmarks, or all of them."""

import asyncio
import os
import platform
import sys
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import asyncpg

from benchmarks import load, neighbours, snug, taps
from tests.support import postgres


async def main(wanted: list[str], folder: Path, stack: ExitStack) -> None:
    serial = count()

    async def sqlite() -> str:
        return f"sqlite:///{folder}/{next(serial)}.db"

    async def postgresql() -> str:
        server = stack.enter_context(postgres.cluster())
        connection = await asyncpg.connect(server.url())
        for statement in (
            "ALTER SYSTEM SET fsync = on",
            "ALTER SYSTEM SET full_page_writes = on",
            "SELECT pg_reload_conf()",
        ):
            await connection.execute(statement)  # as in real use, and unlike in the tests
        await connection.close()
        return server.url()

    async def run(name: str) -> list[str]:
        place = folder / name.replace(":", "-")
        if name.startswith("taps"):
            new = sqlite if name == "taps" else postgresql
            return await taps.measure(place, {"small": await new(), "large": await new()})
        if name.startswith("neighbours"):
            return await neighbours.measure(place, await sqlite(), name.partition(":")[2])
        if name == "snug":
            return snug.measure()
        if name == "race":
            return await load.race(place, await postgresql())
        return await {"reminders": load.reminders, "memory": load.memory}[name](place, await sqlite())

    sys.stdout.write(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    for name in wanted:
        sys.stdout.write("\n  ".join([name, *await run(name)]) + "\n")
        sys.stdout.flush()


NAMES = ["taps", "taps-postgresql", "race", "reminders", "memory", "neighbours", "snug"]
CASES = [f"neighbours:{case}" for case in neighbours.NAMES]

if unknown := set(sys.argv[1:]) - {*NAMES, *CASES}:
    sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(NAMES + CASES)}.")
with tempfile.TemporaryDirectory(prefix="slotkeeper-bench-") as temporary, ExitStack() as servers:
    asyncio.run(main(sys.argv[1:] or NAMES, Path(temporary), servers))
