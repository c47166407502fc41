"""How long a client has to pay where the program does not say."""

from datetime import timedelta

import pytest
from sqlalchemy import update

from storage.db import tables
from storage.studio import studios
from tests.support.world import LOTUS, START, at

DEPOSIT = {"name": "Deposit", "price": 20, "pay_to": "Account 12345"}
HAIRCUT = LOTUS["services"] | {"haircut": {"name": "Haircut", "duration": "1h", "programs": ["deposit"]}}


@pytest.mark.parametrize(("stated", "hours"), [({}, 12), ({"reserve": "60m"}, 1)])
async def test_a_visit_gets_twelve_hours_unless_its_program_says_otherwise(world, stated, hours):
    studio = await world.studio(services=HAIRCUT, programs={"deposit": DEPOSIT | stated})
    vera = await studio.confirmed()
    assert vera.saw(f"{hours} h to pay, or until the start")
    assert [booking.deadline for booking in await studio.bookings()] == [START + timedelta(hours=hours)]
    assert (await studio.events())[-1].data["program"]["reserve"] == f"{hours}h"


async def test_the_time_to_pay_ends_at_the_start(world):
    studio = await world.studio(services=HAIRCUT, programs={"deposit": DEPOSIT})
    await world.move_to(at("07:00"))
    await studio.confirmed()
    assert [booking.deadline for booking in await studio.bookings()] == [at("10:00")]


async def test_a_unit_keeps_its_hour(world):
    studio = await world.studio(
        resources={"anna": {"name": "Anna"}, "f12": {"name": "Flat 12", "kind": "unit"}},
        services=HAIRCUT | {"flats": {"name": "Reserve", "programs": ["deposit"]}},
        programs={"deposit": DEPOSIT},
    )
    await studio.confirmed("Vera", "Flat 12", "Reserve")
    assert [booking.deadline for booking in await studio.bookings()] == [START + timedelta(hours=1)]


async def test_the_default_that_format_1_recorded_is_no_edit_made_in_chat(world):
    studio = await world.studio(services=HAIRCUT, programs={"deposit": DEPOSIT})
    imported = await studios.imported(world.db, await studio.load())
    imported["programs"]["deposit"]["reserve"] = "1h"
    async with world.db.writing() as connection:
        await connection.execute(update(tables.studios).values(imported=imported))
    studio.file["programs"]["deposit"]["reserve"] = "60m"
    await studio.save()
    assert (await studio.load()).programs["deposit"].reserve == timedelta(hours=1)
