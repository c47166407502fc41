"""A long list of services begins with its categories. A short one stays as it is."""

import re

import pytest

from tests.support.world import LOTUS

NAILS = {f"n{n}": {"name": f"Polish {n}", "duration": "1h", "category": "nails" if n else "Nails"} for n in range(9)}
HAIR = {key: service | {"category": "Hair"} for key, service in LOTUS["services"].items()}
OTHERS = {
    "brows": {"name": "Brow tint", "duration": "1h", "category": "Face"},
    "talk": {"name": "Talk", "duration": "1h"},
}


@pytest.fixture
async def studio(world):
    return await world.studio(services=NAILS | HAIR | OTHERS)


async def test_categories_come_first_and_back_retraces_the_way(studio):
    vera = await studio.visitor()
    first = vera.buttons
    assert first[:4] == ["Nails ›", "Hair ›", "Face ›", "Talk · 1 h"]
    await vera.tap("Hair", "Colouring", "Back")
    assert vera.buttons == ["Haircut · 1 h · £35", "Colouring · 2 h · £80", "‹ Back"]
    await vera.tap("Back", "Face")
    assert "10:00" in vera.times
    await vera.tap("Back")
    assert vera.buttons == first
    await vera.tap("Nails", "Next")
    assert vera.buttons[0] == "Polish 8 · 1 h"


async def test_a_short_list_stays_as_it_is(world):
    vera = await (await world.studio(services=HAIR | OTHERS)).visitor()
    assert vera.buttons[0] == "Haircut · 1 h · £35"


async def test_staff_pick_by_category_too(studio):
    await studio.admin.pick("/new")
    await studio.admin.tap("Hair", "Colouring", "10:00")
    assert [booking.service for booking in await studio.bookings("confirmed")] == ["colour"]


async def test_a_link_opens_its_category_while_that_lasts(world, studio):
    olga, vera = studio.owner.private, world.person("Vera")
    await olga.say("/settings")
    await olga.tap("Links", "Hair ›")
    [start] = re.findall(r"start=(\S+)", olga.text)
    studio.file["services"] = NAILS | OTHERS | HAIR
    await studio.save()
    await vera.say(f"/start {start}")
    assert vera.buttons[0] == "Haircut · 1 h · £35"
    studio.file["services"] = NAILS | OTHERS
    await studio.save()
    await vera.say(f"/start {start}")
    assert vera.buttons[0] == "Nails ›"


async def test_a_sentence_can_name_a_category(studio):
    vera = await studio.visitor()
    await vera.say("can I get my hair done on thursday at 11?")
    assert vera.buttons[:-1] == ["Haircut · 1 h · £35", "Colouring · 2 h · £80"]


async def test_an_owner_meets_categories_only_with_a_long_list(world, studio):
    solo, olga = (await world.studio()).owner.private, studio.owner.private
    await solo.say("/settings")
    await solo.tap("Services", "Haircut")
    assert "Category" not in solo.buttons
    await olga.say("/settings")
    await olga.tap("Services", "Polish 1", "Category", "Face")
    assert (await studio.load()).services["n1"].category == "Face"
