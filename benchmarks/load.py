"""Under load: a race on two workers, a flood of reminders, and memory over a long run."""

import asyncio
import time
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from statistics import median

from sqlalchemy import func, insert, select, text

from benchmarks import salon
from benchmarks.rig import SLOTKEEPER, Rig, rig, spread
from benchmarks.taps import prepare
from bot.chat.taps.booking import Hold, Times
from bot.chat.taps.review import Approve
from bot.fake_telegram import User
from core.bookings.model import Status
from core.notices import Topic
from core.times.spans import DAY
from storage.bookings import queries
from storage.db import tables
from storage.db.schema import open_database
from tests.support.postgres import free_port

RACERS, RACES = 200, 5
REMINDERS = 10_000
UPDATES = 100_000


async def race(folder: Path, url: str) -> list[str]:
    """Everyone taps the same time with the same specialist, on two webhook workers."""
    studio = (await prepare(url, large=False)).studio
    seconds, winners = [], []
    async with rig(folder) as bot, open_database(url) as db:
        ports = [free_port(), free_port()]
        bot.telegram.backends = [f"http://127.0.0.1:{port}" for port in ports]
        for port in ports:
            bot.start(SLOTKEEPER, DATABASE_URL=url, PUBLIC_URL="https://booking.example", LISTEN=f"127.0.0.1:{port}")
        for port in ports:
            await _listening(port)
        for number in range(RACES):
            start = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0) + DAY * (35 + number)
            tap = Hold(
                studio=studio.number,
                service=studio.code_of("haircut"),
                who=studio.code_of("s0"),
                start=int(start.timestamp()),
            )
            people = await bot.visitors(RACERS)
            began = time.monotonic()
            await bot.tap([(person, tap.pack()) for person in people], RACERS)
            seconds.append(time.monotonic() - began)
            winners.append(sum(b.starts_at == start for b in await queries.alive(db, studio, datetime.now(UTC))))
        deadlocks = (await db.execute(text("SELECT sum(deadlocks) FROM pg_stat_database"))).scalar()
    return [f"winners in each race: {winners}; deadlocks: {deadlocks}; all answered in {spread(seconds, ' s')}"]


async def reminders(folder: Path, url: str) -> list[str]:
    """While the reminders go out, a visitor books and the owner approves, again and again."""
    _, studio, free = await prepare(url, large=False)
    now = datetime.now(UTC)
    async with rig(folder) as bot, open_database(url) as db:
        readers = [bot.telegram.user(5_000_000_000 + n, "Client") for n in range(REMINDERS)]
        visits = []
        for n, reader in enumerate(readers):
            reader.chat.started = True
            visit = salon.visit(
                studio, (salon.SPECIALISTS[n % 10],), now + 70 * DAY + salon.HOUR * (n // 10), Status.CONFIRMED
            )
            visits.append(replace(visit, person=reader.id))
        await salon.store(db, visits)
        bot.start(SLOTKEEPER, DATABASE_URL=url)
        await bot.visitors(1)
        booked = await db.execute(
            select(tables.bookings.c.id, tables.bookings.c.person).where(tables.bookings.c.person.is_not(None))
        )
        due = {
            "studio": studio.number,
            "topic": Topic.REMINDER,
            "for_staff": False,
            "planned": True,
            "attempts": 0,
            "due_at": now,
        }
        rows = [
            due | {"chat": row.person, "booking": row.id, "data": {"stale_at": (now + DAY).isoformat()}}
            for row in booked
        ]
        async with db.writing() as connection:
            await connection.execute(insert(tables.outbox), rows)
        began, sent_before = time.monotonic(), bot.telegram.calls["sendMessage"]
        taps, decisions = [], []
        left = select(func.count()).where(tables.outbox.c.topic == Topic.REMINDER, tables.outbox.c.due_at <= now)
        while waiting := (await db.execute(left)).scalar():
            if waiting > 1000 and len(taps) < 20:
                tap, decision = await _book(
                    bot,
                    Hold(
                        studio=studio.number,
                        service=studio.code_of("massage"),
                        start=int(free["massage"].pop().timestamp()),
                    ),
                )
                taps.append(tap)
                decisions.append(decision)
            await asyncio.sleep(5 if waiting > 1000 else 0.5)
        elapsed, sent = time.monotonic() - began, bot.telegram.calls["sendMessage"] - sent_before
        once = sum(len(reader.chat.messages) == 1 for reader in readers)
    return [
        f"{once} of {REMINDERS} reminded once, in {elapsed:.0f} s; {sent / elapsed:.1f} messages a second in all",
        f"meanwhile a hold was answered in {spread(taps, ' s')}, and a decision arrived in {spread(decisions, ' s')}",
    ]


async def memory(folder: Path, url: str) -> list[str]:
    """Each visitor is new. All open the link and browse two days; one in ten also tries to hold a time."""
    _, studio, starts = await prepare(url, large=False)
    free = starts["massage"]
    times = Times(studio=studio.number, service=studio.code_of("massage"))
    today, sizes, done = datetime.now(UTC).date().toordinal(), [], 0
    async with rig(folder) as bot:
        bot.start(SLOTKEEPER, DATABASE_URL=url)
        while done < UPDATES:
            people = await bot.visitors(100)
            for data in (times, times.then(Times, day=today + done // 310 % 50)):
                await bot.tap([(person, data.pack()) for person in people], 100)
            holds = [times.then(Hold, start=int(free[(done + n) % len(free)].timestamp())).pack() for n in range(10)]
            await bot.tap(list(zip(islice(people, 10), holds, strict=True)), 10)
            done += 310
            sizes.append(bot.megabytes())
    tenth = len(sizes) // 10
    by_tenth = ", ".join(f"{median(sizes[n * tenth : (n + 1) * tenth]):.0f}" for n in range(10))
    return [f"resident MB in each tenth of {done} updates: {by_tenth}; at most {max(sizes):.0f}"]


async def _book(bot: Rig, tap: Hold) -> tuple[float, float]:
    """Seconds until the tap is answered, and from Approve until the client has the news."""
    [visitor] = await bot.visitors(1)
    began = time.monotonic()
    await bot.tap([(visitor, tap.pack())], 1)
    answered = time.monotonic() - began
    group = bot.telegram.chat(salon.GROUP)
    cards = group.last_id
    visitor.share_contact("442079460123")
    await bot.telegram.until(lambda: group.last_id > cards)
    card = group.messages[-1]
    approve = next(b for row in card.buttons for b in row if (b.data or "").startswith(f"{Approve.__prefix__}:"))
    owner: User = bot.telegram.user(salon.OWNER, "Owner")
    began = time.monotonic()
    owner.press(card, approve)
    await bot.telegram.until(lambda: "is confirmed" in visitor.chat.messages[-1].text)
    return answered, time.monotonic() - began


async def _listening(port: int) -> None:
    async with asyncio.timeout(60):
        while True:
            try:
                _, writer = await asyncio.open_connection("127.0.0.1", port)
                return writer.close()
            except OSError:
                await asyncio.sleep(0.2)
