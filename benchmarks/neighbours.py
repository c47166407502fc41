"""How long a tap in a tiny studio waits while a large one does something heavy, and what a long waitlist costs."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from sqlalchemy import delete, insert

from benchmarks import burdens, large
from benchmarks.burdens import BURDENS, Scene
from benchmarks.probe import PEOPLE, Probe, Readings
from benchmarks.rig import SLOTKEEPER, Rig, rig, spread
from storage.db.schema import open_database
from storage.db.tables import entries
from storage.studio import studios

HOLD_COST = "hold-cost"
NAMES = [HOLD_COST, *BURDENS]
ROUNDS = 3


async def measure(folder: Path, url: str, only: str = "") -> list[str]:
    """Run every case on one bot, or `only` one. `url` is an empty database."""
    async with rig(folder) as bot, open_database(url) as db:
        tiny, studio = await large.build(db, datetime.now(UTC))
        bot.telegram.group(large.LARGE_GROUP)
        bot.start(SLOTKEEPER, DATABASE_URL=url)
        readers, writers = await bot.visitors(PEOPLE, tiny.id), await bot.visitors(PEOPLE, tiny.id)
        for person in writers:
            await large.add_client(db, tiny, person.id)
        probe = Probe(bot, tiny, readers, writers)
        owner = bot.telegram.user(large.LARGE_OWNER, "Owner")
        scene = Scene(bot, probe, db, url, await studios.load(db, studio.number), owner)
        await scene.answered(owner, lambda: owner.say(f"/start {studio.id}"), "")
        for _ in range(PEOPLE):  # to warm up
            await asyncio.gather(probe.read(), probe.write())
        report = []
        for name in [only] if only else NAMES:
            await _rested(bot)
            if name == HOLD_COST:
                report.append(await _hold_cost(scene))
                continue
            async with probe.watching() as readings:
                await BURDENS[name](scene)
            report.append(f"{name}: {_describe(readings)}")
    return report


async def _rested(bot: Rig) -> None:
    """Wait until the bot is idle, so that no case meets the end of another, or the review with which it starts."""
    while True:
        before = bot.cpu()
        await asyncio.sleep(0.3)
        if bot.cpu() - before < 0.03:
            return


async def _hold_cost(scene: Scene) -> str:
    """The bot's CPU for a hold that frees another, with the queue in place and with it taken out, by turns."""

    async def cost() -> float:
        before = scene.bot.cpu()
        await burdens.freed_holds(scene)
        return (scene.bot.cpu() - before) * 1000 / burdens.HOLDS

    await cost()  # to warm up
    waiting, alone = [], []
    for _ in range(ROUNDS):
        waiting.append(await cost())
        async with scene.db.writing() as connection:
            queue = [row._asdict() for row in await connection.execute(delete(entries).returning(entries))]
        assert len(queue) == large.WAITING
        alone.append(await cost())
        async with scene.db.writing() as connection:
            await connection.execute(insert(entries), queue)
    ratio = spread([a / b for a, b in zip(waiting, alone, strict=True)], "×")
    return f"{HOLD_COST}: {median(waiting):.1f} ms with {large.WAITING} waiting, {median(alone):.1f} with none: {ratio}"


def _describe(readings: Readings) -> str:
    def waits(seconds: list[float]) -> str:
        return f"{max(seconds) * 1000:.0f} ms (median {median(seconds) * 1000:.0f}, of {len(seconds)})"

    text = f"longest read {waits(readings.reads)}, write {waits(readings.writes)}; {readings.megabytes:.0f} MB"
    if readings.command_megabytes:
        text += f", and the command {readings.command_megabytes:.0f} MB"
    return text
