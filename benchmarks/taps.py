"""CPU for a tap and for an idle tick: against the bare bot, and with a million past bookings against none."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import salon
from benchmarks.probe import shows, until
from benchmarks.rig import BARE, SLOTKEEPER, Rig, rig, spread
from bot.chat.taps.booking import Hold, Times
from core.access import Account
from core.studio.model import Studio
from storage.actions.action import Call
from storage.actions.hold import hold
from storage.db.schema import open_database

ROUNDS, TAPS, IDLE_SECONDS = 7, 20, 5
PACES = {"one at a time": 1, "20 at once": 20}
STUDIOS, PAST = 1000, 1_000_000

Costs = dict[tuple[str, str, str], list[float]]
"""Milliseconds in each round, by bot, kind of work and pace."""


class Seeded(NamedTuple):
    url: str
    studio: Studio
    free: dict[str, list[datetime]]


async def prepare(url: str, *, large: bool) -> Seeded:
    """In the large case, a tenth of the past is the measured studio's own."""
    now = datetime.now(UTC)
    async with open_database(url) as db:
        studio = await salon.create(db, "salon", now)
        if large:
            await salon.store(db, salon.past(studio, PAST // 10, now))
            for n in range(STUDIOS - 1):
                other = await salon.create(db, f"other{n}", now, n + 1)
                await salon.store(db, salon.past(other, -(-PAST * 9 // 10 // (STUDIOS - 1)), now))
        return Seeded(url, studio, await salon.book_a_month(db, studio, now))


async def measure(folder: Path, urls: dict[str, str]) -> list[str]:
    """`urls` are empty databases, for the `small` case and if wanted the `large` one."""
    studios = {name: await prepare(url, large=name == "large") for name, url in urls.items()}
    costs: Costs = defaultdict(list)
    async with AsyncExitStack() as stack:
        bots = {name: await stack.enter_async_context(rig(folder / name)) for name in ("bare", *urls)}
        for name, bot in bots.items():
            bot.start(BARE if name == "bare" else SLOTKEEPER, DATABASE_URL=urls.get(name, ""))
        for number in range(ROUNDS + 1):  # the bots take turns, so that all of them meet the same machine
            for name, bot in bots.items():
                await _round(bot, name, studios.get(name), costs if number else defaultdict(list))  # the first warms up
            await _idle(bots, costs if number else defaultdict(list))
    return _report(costs, large="large" in urls)


async def _round(bot: Rig, name: str, seeded: Seeded | None, costs: Costs) -> None:
    for pace, at_once in PACES.items():
        people = await bot.visitors(TAPS)
        work = {"times": ["time:0:0"] * TAPS}
        if seeded:
            studio, free = seeded.studio, seeded.free["massage"]
            times = Times(studio=studio.number, service=studio.code_of("massage"))
            holds = [times.then(Hold, start=int(free.pop().timestamp())).pack() for _ in people]
            work = {"times": [times.pack()] * TAPS, "hold": holds}
            if at_once == 1:
                costs[name, "times just after a commit", pace].append(await _after_commits(bot, seeded, times))
                costs[name, "a sentence that shows times", pace].append(await _sentences(bot, seeded))
        for kind, data in work.items():
            before = bot.cpu()
            await bot.tap(list(zip(people, data, strict=True)), at_once)
            costs[name, kind, pace].append((bot.cpu() - before) * 1000 / TAPS)
            sign = {"times": "Pick a time" if seeded else "Tap", "hold": "holding this time"}[kind]
            assert all(any(sign in message.text for message in person.chat.messages) for person in people), kind


async def _after_commits(bot: Rig, seeded: Seeded, times: Times) -> float:
    """Before every tap, another process holds a time on a random day of the month."""
    people = await bot.visitors(TAPS)
    async with open_database(seeded.url) as db:
        before = bot.cpu()
        for person in people:
            call = Call(db, times.studio, datetime.now(UTC), Account(person.id + 10**9, "Elsewhere"))
            await hold(call, "haircut", seeded.free["haircut"].pop())
            await bot.tap([(person, times.pack())], 1)
        return (bot.cpu() - before) * 1000 / TAPS


async def _sentences(bot: Rig, seeded: Seeded) -> float:
    """No two are alike, so no page is reused."""
    people, before = await bot.visitors(TAPS), bot.cpu()
    for person, start in zip(people, seeded.free["massage"], strict=False):
        person.say(f"a massage on {start.day} {start:%B} after 8:{person.id % 60:02}am")
        await until(bot, person, partial(shows, person, "Pick a time"))
        await bot.telegram.drained()
    return (bot.cpu() - before) * 1000 / TAPS


async def _idle(bots: dict[str, Rig], costs: Costs) -> None:
    before = {name: bot.cpu() for name, bot in bots.items()}
    await asyncio.sleep(IDLE_SECONDS)
    for name, bot in bots.items():
        costs[name, "idle", ""].append((bot.cpu() - before[name]) * 1000 / IDLE_SECONDS)


def _report(costs: Costs, *, large: bool) -> list[str]:
    def ratio(one: list[float], other: list[float]) -> str:
        return spread([a / b for a, b in zip(one, other, strict=True)], "×")

    report = [f"bare bot's tap, {pace}: {spread(costs['bare', 'times', pace], ' ms')}" for pace in PACES]
    for kind, pace in sorted((kind, pace) for name, kind, pace in costs if name == "small"):
        small = costs["small", kind, pace]
        parts = [spread(small, " ms")]
        parts += [f"{ratio(small, costs['bare', 'times', pace])} the bare bot's"] if pace else []
        parts += [f"large case {ratio(costs['large', kind, pace], small)} the small"] if large else []
        report.append(f"{kind}{pace and ', '}{pace}: {'; '.join(parts)}")
    return report
