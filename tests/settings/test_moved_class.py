"""All that is kept by a session's start follows it to its new time."""

import pytest

from core.access import Account
from core.errors import Refusal
from core.schedule.timetable import sessions_on
from storage.actions import classes
from storage.maintenance.invariants import breaches
from tests.support.world import DAY, at, on_both

YOGA = {"name": "Yoga", "duration": "1h", "seats": 2, "starts": {"thu": "11:00"}, "needs": [["anna"]]}


@pytest.fixture
async def studio(world):
    people = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
    yield await world.studio(resources=people, services={"yoga": YOGA}, hours={"thu": "10:00-15:00"}, dates=None)
    assert await breaches(world.db) == []


async def retime(studio, starts):
    studio.file["services"]["yoga"]["starts"] = {"thu": starts}
    await studio.save()


async def sessions(studio):
    return [(f"{each.visit.start:%H:%M}", *each.team) for each in sessions_on(await studio.load(), DAY)]


async def seat(studio, name):
    person = await studio.visitor(name)
    await person.tap("11:00")
    await person.share_contact()
    await studio.admin.tap("Approve", near=name)
    return person


async def test_a_cancelled_session_stays_cancelled_wherever_it_can_be_told_from_the_others(studio):
    await classes.cancel_session(studio.call(), "yoga", at("11:00"))
    for starts, on_sale in (
        ("11:30", []),
        ("14:00", []),
        ("13:00, 14:00", ["13:00"]),
        ("12:20, 13:20", ["12:20"]),
        ("10:00, 11:00", ["10:00", "11:00"]),
    ):
        await retime(studio, starts)
        assert [start for start, _ in await sessions(studio)] == on_sale
    with pytest.raises(Refusal):  # an old button
        await classes.cancel_session(studio.call(), "yoga", at("12:20"))


@on_both
async def test_a_stand_in_keeps_the_session_and_both_teachers_hear_of_its_new_time(world, studio):
    anna, boris = [(await studio.hire(name, "specialist", name.lower())).private for name in ("Anna", "Boris")]
    await classes.hand_over(studio.call(), "yoga", at("11:00"), "boris")
    await retime(studio, "13:00")
    assert await sessions(studio) == [("13:00", "boris")]
    assert "Thu 14 Jan, 11:00 → Thu 14 Jan, 13:00" in boris.text
    assert anna.text.count("•") == 1
    assert "Thu 21 Jan, 11:00 → Thu 21 Jan, 13:00" in anna.text
    await retime(studio, "11:00")
    await seat(studio, "Ida")
    await retime(studio, "11:30")
    assert await sessions(studio) == [("11:30", "boris")]
    assert [(each.starts_at, each.resources) for each in await studio.bookings()] == [(at("11:30"), ("boris",))]

    await world.move_to(at("11:35"))
    await classes.check_in(studio.call(Account(studio.admin.id)), "yoga", at("11:30"))
    await studio.admin.say("/classes")
    assert "1/2" in studio.admin.buttons[0]


async def test_an_open_offer_and_the_queue_behind_it_move_too(studio):
    ida, _ = await seat(studio, "Ida"), await seat(studio, "Tom")
    una, kim = await studio.visitor("Una"), await studio.visitor("Kim")
    for person in (una, kim):
        await person.say("yoga thursday 11:00")
        await person.tap("Tell me if")
        await person.share_contact()
    await ida.tap("Cancel", "Yes")
    await retime(studio, "11:30")
    assert ("Una", "11:30", "held") in await studio.active()
    assert "waiting for, Yoga, has a new time: Thu 14 Jan, 11:30" in kim.text
    assert not una.saw("waiting for has a new time")
    await una.tap(una.buttons[-1])
    assert ("Kim", "11:30", "held") in await studio.active()


async def test_a_request_for_a_series_hears_once(studio):
    ida = await seat(studio, "Ida")
    await ida.tap("Repeat", "4 visits", "Ask for")
    await retime(studio, "11:30")
    confirmed, asked = ida.saw("has a new time")
    assert "Thu 14 Jan, 11:30" in confirmed
    assert "moved too: 2" in asked
