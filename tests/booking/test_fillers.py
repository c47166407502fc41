"""Buttons that only fill a keyboard, and what cannot be booked. An older server refuses a disabled button."""

from itertools import chain

import pytest

from tests.sales.test_units import office, reserve


@pytest.fixture(autouse=True)
def older_server(world):
    world.telegram.older_server = True


def labels(person):
    return [button.text for button in chain(*person.last.buttons)]


async def test_a_tap_on_a_filler_is_answered_and_changes_nothing(studio):
    vera, adam = await studio.visitor(), studio.admin
    await vera.tap("Haircut", "📅")
    await adam.say("/new")
    await adam.tap("Haircut", "📅")
    for person in vera, adam:
        before = list(person.chat.shown), labels(person)
        assert await person.tap("January", "·") == ""
        assert (person.chat.shown, labels(person)) == before


async def test_a_unit_that_is_not_free_stands_in_the_text_alone(world):
    studio = await office(world, flats=(1, 2))
    await reserve(studio, "flat-1")
    yan = await studio.visitor("Yan")
    assert "Flat 1 · £1,000 · reserved" in yan.text
    assert [label for label in labels(yan) if "Flat" in label] == ["Flat 2"]


async def test_a_full_class_with_no_waitlist_stands_in_the_text_alone(world):
    yoga = {"name": "Yoga", "duration": "1h", "seats": 2, "starts": {"thu": "10:00, 12:00"}}
    studio = await world.studio(services={"yoga": yoga}, rules={"waitlist": "off"})
    for name in "Vera", "Kim":
        client = await studio.visitor(name)
        await client.tap("10:00")
        await client.share_contact()
    yan = await studio.visitor("Yan")
    assert "10:00 · full" in yan.text
    assert [label[:5] for label in labels(yan) if ":00" in label] == ["12:00"]
