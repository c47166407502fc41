"""Classes: a timetable with seats."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from core.access import Account
from core.errors import Refusal, RefusalCode
from core.studio.mistakes import BadStudioFile
from core.times.spans import Span
from storage.actions import hold, staff_booking, time_off
from storage.actions.action import Call
from storage.db.schema import open_database
from tests.support.world import LOTUS, at, on_both


async def with_yoga(world, seats=5, rules=None, **more):
    yoga = {"name": "Yoga", "duration": "1h", "price": 12, "seats": seats, "starts": {"thu": "12:00"}} | more
    return await world.studio(services=LOTUS["services"] | {"yoga": yoga}, rules=rules or {"approval": "auto"})


async def labels(studio, service="Yoga"):
    visitor = await studio.visitor("Yan")
    await visitor.tap(service)
    return [label for label in visitor.buttons if ":" in label]


async def test_two_people_who_open_an_empty_class_share_one_session(world):
    studio = await with_yoga(world)
    people = [await studio.visitor(name) for name in ("Xena", "Yuri")]
    for person in people:
        await person.tap("Yoga")
    for person in people:
        await person.tap("12:00")
        await person.share_contact()
    assert len({booking.slot for booking in await studio.bookings("confirmed")}) == 1
    assert await labels(studio) == ["12:00 · 3 seats"]


async def test_a_client_with_a_seat_is_told_so_and_may_take_another_on_purpose(world):
    studio = await with_yoga(world)
    vera = await studio.request("Vera", "12:00", "Yoga")
    await vera.say("/start")
    await vera.tap("Yoga", "12:00")
    assert "already have a seat" in vera.text
    assert await labels(studio) == ["12:00 · 4 seats"]
    await vera.tap("another seat", "Confirm")
    assert await labels(studio) == ["12:00 · 3 seats"]


async def test_companions_take_seats_while_they_last_and_give_them_all_back(world):
    studio = await with_yoga(world, seats=3)
    vera = await studio.visitor()
    await vera.tap("Yoga", "12:00", "Add a seat", "Add a seat")
    assert "enough seats" in await vera.tap("Add a seat")
    await vera.tap("Drop a seat")
    await vera.share_contact()
    assert "2 seats · £24" in vera.text
    assert await labels(studio) == ["12:00 · 1 seat"]
    await vera.tap("Cancel", "Yes")
    assert await labels(studio) == ["12:00 · 3 seats"]


async def test_an_empty_class_keeps_its_teacher_also_from_staff(world):
    studio = await with_yoga(world, buffer_after="15m")
    assert await labels(studio, "Haircut") == ["10:00", "11:00", "14:00"]
    with pytest.raises(Refusal) as refused:
        await staff_booking.enter(studio.call(), "haircut", at("12:30"), "Walk In")
    assert refused.value.code is RefusalCode.CLASS_CLASH


@on_both
async def test_fifty_people_racing_for_eight_seats_get_eight(world):
    studio = await with_yoga(world, seats=8)
    async with AsyncExitStack() as stack:
        workers = [await stack.enter_async_context(open_database(world.database_url)) for _ in range(4)]
        calls = [Call(workers[n % 4], studio.number, world.clock.now(), Account(n + 1, f"V{n}")) for n in range(50)]
        results = await asyncio.gather(
            *(hold.hold(call, "yoga", at("12:00")) for call in calls), return_exceptions=True
        )
    assert [result.code for result in results if isinstance(result, Exception)] == [RefusalCode.TAKEN] * 42
    assert sum(booking.seats for booking in await studio.bookings("held")) == 8


async def test_the_waitlist_works_by_seat(world):
    studio = await with_yoga(world, seats=2, starts={"thu": "12:00, 14:00"})
    vera = await studio.visitor()
    await vera.tap("Yoga", "12:00", "Add a seat")
    await vera.share_contact()
    for name in ("First", "Second", "Third"):
        person = await studio.visitor(name)
        await person.tap("Yoga", "12:00 · 🔔 Waitlist")
    await vera.tap("Cancel", "Yes")
    assert await studio.active() == [("First", "12:00", "held"), ("Second", "12:00", "held")]


async def test_a_seat_that_frees_after_the_start_is_offered_to_nobody(world):
    studio = await with_yoga(world, seats=1, rules={"approval": "auto", "notice": 0})
    await studio.request("Vera", "12:00", "Yoga")
    xena = await studio.visitor("Xena")
    await xena.tap("Yoga", "Waitlist")
    await world.move_to(at("12:15"))
    await studio.admin.tap("Cancel", "client asked")
    assert await studio.active() == []


async def test_one_who_leaves_is_not_reminded_and_the_rest_are(world):
    studio = await with_yoga(world)
    stays, leaves = await studio.request("Sam", "12:00", "Yoga"), await studio.request("Zoe", "12:00", "Yoga")
    await leaves.tap("Cancel", "Yes")
    await world.move_to(at("10:30"))
    assert (len(stays.saw("reminder")), len(leaves.saw("reminder"))) == (1, 0)


async def test_staff_see_the_roster_and_cancelling_the_session_tells_everyone(world):
    studio = await with_yoga(world)
    seated = [await studio.request(name, "12:00", "Yoga") for name in ("Sam", "Zoe")]
    choosing = await studio.visitor("Cho")
    await choosing.tap("Yoga", "12:00")
    await studio.admin.say("/classes")
    await studio.admin.tap("Yoga · 2/5")
    assert all(name in studio.admin.text for name in ("Sam", "Zoe", "2 of 5"))
    await studio.admin.tap("Cancel the class", "Yes")
    assert all("This class won’t take place" in person.text for person in seated)
    assert "no longer holding" in choosing.text
    assert await studio.active() == []
    assert await labels(studio) == []
    assert "12:00" in await labels(studio, "Haircut")


async def test_a_seat_moves_to_another_session(world):
    studio = await with_yoga(world, starts={"thu": "12:00, 14:00"})
    vera = await studio.request("Vera", "12:00", "Yoga")
    await studio.request("Sam", "12:00", "Yoga")
    await vera.tap("Move", "14:00", "Confirm")
    assert await labels(studio) == ["12:00 · 4 seats", "14:00 · 4 seats"]


async def test_a_class_that_grows_or_shrinks_keeps_everyone(world):
    studio = await with_yoga(world, seats=2)
    for name in ("A", "B"):
        await studio.request(name, "12:00", "Yoga")
    studio.file["services"]["yoga"]["seats"] = 3
    await studio.save()
    await studio.request("C", "12:00", "Yoga")
    studio.file["services"]["yoga"]["seats"] = 2
    await studio.save()
    assert len(await studio.bookings("confirmed")) == 3
    assert await labels(studio) == []


@on_both
async def test_two_sessions_that_need_one_teacher_at_once_are_a_mistake_in_the_file(world):
    with pytest.raises(BadStudioFile) as bad:
        await with_yoga(world, starts={"thu": "12:00, 12:30"})
    assert [mistake.key for mistake in bad.value.mistakes] == ["services.yoga.starts.thu"]


async def test_a_party_that_a_class_has_become_too_small_for_does_not_stop_a_sick_day(world):
    studio = await with_yoga(world)
    vera = await studio.visitor()
    await vera.tap("Yoga", "12:00", "Add a seat", "Add a seat")
    await vera.share_contact()
    studio.file["services"]["yoga"] |= {"seats": 2, "starts": {"thu": "12:00, 14:00"}}
    await studio.save()
    assert await time_off.block(studio.call(), "anna", Span(at("12:00"), at("13:00")), (studio.group.id, 1))
    assert [bool(booking.rescue) for booking in await studio.bookings()] == [True]
