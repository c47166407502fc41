"""Reading only a part of the diary, and before the lock is taken, gives what reading all of it under the lock would."""

import asyncio
import copy
import random
from contextlib import suppress

import pytest
from sqlalchemy import select

from core.errors import Refusal
from core.schedule.impact import Effect, assess
from core.schedule.refit import Claim
from core.schedule.rescue import is_stranded
from core.studio.mistakes import BadStudioFile
from core.studio.model import TimeOff
from core.studio.studio_file import read_document
from core.times.spans import DAY, MINUTE, Span
from storage.actions import staff_booking, time_off
from storage.bookings import queries
from storage.db import tables
from storage.maintenance.invariants import breaches
from storage.pacing import worked_out
from storage.schedule import impacts, rescues
from tests.support.world import START, at, on_both

PEOPLE, ROOMS = ["anna", "boris", "clara"], ["chair", "sofa"]
RESOURCES = {key: {"name": key.title()} for key in PEOPLE} | {key: {"name": key, "kind": "room"} for key in ROOMS}
SERVICES = {
    "haircut": {"name": "Haircut", "duration": "1h"},
    "colour": {"name": "Colouring", "duration": "2h", "needs": [PEOPLE[:2], ROOMS]},
    "yoga": {"name": "Yoga", "duration": "1h", "seats": 3, "starts": {"mon-sun": "12:00"}},
}
HOURS = ["10:00-16:00", "11:00-16:00", "10:00-14:00", "10:00-12:00, 13:00-17:00", "15:00-11:00"]


def a_start(dice):
    return at("10:00") + dice.randrange(7) * DAY + dice.randrange(10) * 30 * MINUTE


def changed(dice, file):
    """The file with one setting changed at random."""
    file = copy.deepcopy(file)
    resources, services = file["resources"], file["services"]
    who, what = dice.choice(list(resources)), dice.choice(list(services))
    people = [key for key, each in resources.items() if "kind" not in each]
    lists = [dice.sample(keys, dice.randint(1, len(keys))) for keys in (people, ROOMS) if keys]
    day = {str(a_start(dice).date()): dice.choice(["closed", *HOURS])}
    table, key, value = dice.choice(
        [
            (file, "hours", {"mon-sun": dice.choice(HOURS)}),
            (file, "dates", day),
            (file, "address", dice.choice(["1 High Street", "3 Quay Street"])),
            (file, "timezone", dice.choice(["Europe/London", "Europe/Berlin"])),
            (resources[who], "hours", {"mon-fri": dice.choice(HOURS)}),
            (resources[who], "dates", day),
            (resources, dice.choice([*PEOPLE, "dora"]), {"name": dice.choice(["Anna", "Dora"])}),
            (resources, dice.choice(people), None),
            (services, what, None),
            (services, dice.choice(["trim", "haircut"]), SERVICES["haircut"]),
            (services[what], dice.choice(["buffer_before", "buffer_after"]), dice.choice(["0m", "30m"])),
            (services[what], "needs", lists[:1]),
            (services[what], "needs", lists),
            (services[what], "seats", dice.randint(1, 3)),
            (services[what], "duration", dice.choice(["1h", "2h"])),
            (services[what], "starts", {"mon-sun": dice.choice(["12:00", "14:00"])}),
            (services[what], "rules", {"reminders": [dice.choice(["1h", "3h"])]}),
        ]
    )
    table[key] = value
    if value is None:
        del table[key]
    return file


def outcome(impact):
    claims = {slot: set(claims) for slot, claims in impact.claims.items()}
    return impact.touched, claims, impact.reminded_anew, impact.studio.shortfalls, impact.studio.time_off


@pytest.mark.parametrize("seed", range(2))
@on_both
async def test_the_narrowed_assessment_equals_the_full_one(world, seed):
    dice, db, effects = random.Random(seed), world.db, set()
    studio = await world.studio(resources=RESOURCES, services=SERVICES, hours={"mon-sun": HOURS[0]}, dates={})
    for _ in range(4):
        for _ in range(20):
            key, start = dice.choice([*studio.file["services"], "haircut+colour"]), a_start(dice)
            with suppress(Refusal):
                await staff_booking.enter(
                    studio.call(), key, start.replace(hour=12, minute=0) if key == "yoga" else start, "Lee"
                )
        start = a_start(dice)
        off = TimeOff(0, Span(start, start + 90 * MINUTE), dice.choice([None, *studio.file["resources"]]))
        await time_off.block(studio.call(), off.resource, off.span)
        old = await studio.load()
        live = await queries.alive(db, old, START)
        rows = await db.execute(select(tables.claims).where(tables.claims.c.studio == old.number))
        claims = [Claim(row.slot, row.family, row.resource, Span(row.starts_at, row.ends_at)) for row in rows]
        hit = [booking for booking in live if off.keeps(booking.resources, booking.visit, old.zone)]
        assert await rescues.in_the_way(db, old, off, START) == hit
        assert await rescues.stranded(db, old, START, off) == hit
        assert await rescues.stranded(db, old, START) == [booking for booking in live if is_stranded(old, booking)]
        sound = []
        for _ in range(25):
            file, keep_hour = changed(dice, studio.file), dice.random() < 0.5
            with suppress(BadStudioFile):
                catalog = read_document(file)
                full = await worked_out(assess(old, catalog, live, claims, [], START, keep_hour=keep_hour))
                assert outcome(await impacts.of(db, old, catalog, START, keep_hour=keep_hour)) == outcome(full)
                effects |= full.named.keys()
                sound.append(file)
        studio.file = dice.choice(sound)
        await studio.save()
    assert effects >= {Effect.STRANDED, Effect.CRAMPED, Effect.DROPPED, Effect.UNLISTED}
    assert await breaches(db) == []


@pytest.mark.parametrize("count", [1, 30])
async def test_bookings_made_while_a_change_is_worked_out_are_not_missed(world, count):
    studio = await world.studio(resources=RESOURCES, hours={"mon-sun": HOURS[0]})

    async def book():
        for day in range(count):
            await staff_booking.enter(studio.call(), "haircut", at("10:00") + day * DAY, "Lee")

    studio.file["services"]["haircut"]["needs"] = [PEOPLE, ["chair"]]
    await asyncio.gather(studio.save(), book())
    assert ["chair" in booking.resources for booking in await studio.bookings()] == [True] * count
    assert await breaches(world.db) == []
