"""The roster at the door, another teacher, and the week as clients see it."""

import pytest

from storage.actions import staff_booking
from storage.maintenance.invariants import breaches
from tests.schedule.test_time_off import preview
from tests.support.world import LOTUS, at

PEOPLE = {
    "anna": {"name": "Anna"},
    "boris": {"name": "Boris"},
    "cleo": {"name": "Cleo", "hours": {"sun": "10:00-11:00"}},
}
YOGA = {"name": "Yoga", "duration": "1h", "seats": 4, "starts": {"thu": "11:00"}, "needs": [["anna", "boris"]]}


@pytest.fixture
async def studio(world):
    studio = await world.studio(resources=PEOPLE, services=LOTUS["services"] | {"yoga": YOGA})
    studio.vera, studio.kim = [await studio.confirmed(name, "11:00", "Yoga") for name in ("Vera", "Kim")]
    yield studio
    assert await breaches(world.db) == []


async def roster(studio):
    await studio.admin.pick("/classes")
    await studio.admin.tap("Yoga")
    return studio.admin


async def test_people_are_checked_in_at_the_door_one_or_all(world, studio):
    await staff_booking.enter(studio.call(), "yoga", at("11:00"), "Lee")
    assert not [label for label in (await roster(studio)).buttons if "Vera" in label]
    await world.move_to(at("10:45"))
    await (await roster(studio)).tap("☐ Vera")
    await world.move_to(at("11:05"))
    await studio.admin.tap("Everyone came", "✔️ Lee")
    assert [booking.status for booking in await studio.bookings()] == ["completed", "completed", "no_show"]


async def test_a_tick_by_mistake_is_taken_back_before_the_start(world, studio):
    await world.move_to(at("10:45"))
    adam = await roster(studio)
    await adam.tap("☐ Vera", "✔️ Vera")
    assert [booking.status for booking in await studio.bookings()] == ["no_show", "confirmed"]
    await adam.tap(next(label for label in adam.buttons if "Vera" in label))
    assert [booking.status for booking in await studio.bookings()] == ["completed", "confirmed"]


async def test_the_roster_adds_someone_and_writes_to_everyone(studio):
    adam = await roster(studio)
    await adam.tap("Add someone")
    await adam.reply("Lee 020 7946 0321")
    await adam.tap("Write to everyone")
    await adam.reply("Bring a <mat>")
    assert "please tell them yourself:\nLee · +44 20 7946 0321" in adam.text
    assert all("Bring a <mat>" in each.text for each in (studio.vera, studio.kim))


async def test_one_session_gets_another_teacher_and_stays_on_sale(studio):
    await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Lee", None, "boris")
    await studio.world.settle()
    adam = await roster(studio)
    await adam.tap("Another teacher")
    assert adam.buttons == ["Cleo", "‹ Back"]
    await adam.tap("Cleo")
    assert "Yoga with Cleo" in studio.vera.text
    assert "Yoga with Cleo" in (await studio.confirmed("Zoe", "11:00", "Yoga")).text
    assert "Haircut with Anna" in (await studio.request("Max", "11:00")).text


async def test_a_sick_teachers_class_goes_to_a_free_colleague(studio):
    await preview(studio.admin)
    await studio.admin.tap("offer other times")
    assert {(booking.resources, booking.rescue) for booking in await studio.bookings()} == {(("boris",), None)}
    assert "Another teacher takes your class" in studio.kim.text
    assert studio.admin.saw("Boris takes Yoga")


async def test_clients_see_the_week_and_book_from_it(studio):
    zoe = await studio.visitor("Zoe")
    await zoe.tap("Timetable")
    assert "Thursday 14 January\n11:00 Yoga · Anna · 2 seats" in zoe.text
    await zoe.tap("Thu 11:00")
    assert ("Zoe", "11:00", "held") in await studio.active()


async def test_a_client_is_not_seated_twice(studio):
    adam = await roster(studio)
    await adam.tap("Add someone")
    await adam.reply(f"Vera {studio.vera.phone}")
    assert "Vera already has a seat" in adam.text
    assert len(await studio.bookings()) == 2


async def test_cancelling_a_class_reaches_those_who_are_checked_in(world, studio):
    await world.move_to(at("10:45"))
    adam = await roster(studio)
    door = adam.find("☐ Vera")
    assert not await adam.tap(door, door)
    await adam.tap("Cancel the class", "Yes")
    assert [booking.status for booking in await studio.bookings()] == ["cancelled", "cancelled"]
    assert studio.vera.saw("take place")


async def test_a_teacher_is_not_shown_the_desks_buttons(studio):
    anna = (await studio.hire("Anna", "specialist", "anna")).private
    await anna.say("/classes")
    await anna.tap("Yoga")
    assert anna.buttons == ["+ Add someone", "💬 Write to everyone", "‹ Back"]


async def close_the_day(studio):
    await studio.owner.private.say("/settings")
    await studio.owner.private.tap("Days off")
    await studio.owner.private.reply("14 jan")
    await studio.owner.private.tap("Apply", "Offer them")


async def test_a_class_on_a_closed_day_gets_no_stand_in_and_nobody_new(studio):
    adam = await roster(studio)
    await adam.tap("Another teacher")
    cleo = adam.find("Cleo")
    await (await roster(studio)).tap("Add someone")
    question = adam.last
    await close_the_day(studio)
    assert "time is closed" in await adam.tap(cleo)
    await adam.say("Lee", reply_to=question)
    assert "time is closed" in adam.text
    assert [bool(booking.rescue) for booking in await studio.bookings()] == [True, True]
    await adam.pick("/classes")
    await adam.tap("⚠️ Closed")
    assert "Its time is closed" in adam.text
    assert "still stand" not in adam.text
    assert "+ Add someone" not in adam.buttons


async def test_closing_the_day_closes_a_stand_ins_class_too(studio):
    await (await roster(studio)).tap("Another teacher", "Cleo")
    await close_the_day(studio)
    assert [bool(booking.rescue) for booking in await studio.bookings()] == [True, True]


async def test_seats_on_a_closed_day_stand_until_their_clients_are_told(world, studio):
    olga = studio.owner.private
    await olga.say("/settings")
    await olga.tap("Days off")
    await olga.reply("14 jan")
    await olga.tap("Apply")
    offer = olga.find("Offer them")
    assert "still stand" in (await roster(studio)).text
    await world.move_to(at("18:00"))
    await olga.tap(offer)
    assert "No booking is left" in offer[0].text


async def test_a_cancelled_class_is_one_message_to_its_teacher_and_its_roster_says_so(studio):
    anna = (await studio.hire("Anna", "specialist", "anna")).private
    await studio.admin.pick("/classes")
    old, before = studio.admin.find("Yoga"), len(anna.sent)
    await studio.admin.tap(old, "Cancel the class", "Yes", old)
    [news] = anna.sent[before:]
    assert "Your class is cancelled" in news
    assert "This class is cancelled" in old[0].text


async def test_a_move_does_not_call_its_own_day_full(world):
    studio = await world.studio(
        resources=PEOPLE, services=LOTUS["services"] | {"yoga": YOGA}, hours={"thu": "10:00-15:00"}, dates=None
    )
    vera = await studio.confirmed("Vera", "11:00", "Yoga")
    await vera.tap("Move")
    assert "no other time" in vera.text


async def test_a_stand_in_for_an_empty_class_speaks_of_no_clients(world):
    studio = await world.studio(resources=PEOPLE, services={"yoga": YOGA})
    await (await roster(studio)).tap("Another teacher", "Cleo")
    [news] = studio.admin.saw("Cleo takes Yoga")
    assert "Clients" not in news


async def test_a_displaced_client_hears_of_a_stand_in_only_once_her_seat_stands_again(world):
    studio = await world.studio(
        resources=PEOPLE, services=LOTUS["services"] | {"yoga": YOGA}, dates={"2027-01-21": "10:00-15:00"}
    )
    vera = await studio.confirmed("Vera", "11:00", "Yoga")
    for teacher in "Anna", "Boris":
        await preview(studio.admin, teacher, "21 jan")
        await studio.admin.tap("offer other times")
    assert studio.admin.saw("Boris takes Yoga")[-1].endswith("are told a week before it.")
    await world.advance(days=4)
    assert not vera.saw("Another teacher")
    await studio.admin.pick("/off")
    await studio.admin.tap("Boris")
    assert all(words in vera.text for words in ("stands after all", "Another teacher", "Boris"))


async def test_a_closed_class_goes_to_the_teacher_whose_time_opens_again(studio):
    for teacher in "Boris", "Anna":
        await preview(studio.admin, teacher)
        await studio.admin.tap("Block" if teacher == "Boris" else "offer other times")
    assert all(booking.rescue for booking in await studio.bookings())
    await studio.admin.pick("/off")
    await studio.admin.tap("Boris")
    assert {(booking.resources, booking.rescue) for booking in await studio.bookings()} == {(("boris",), None)}
    [news] = studio.vera.saw("Another teacher")
    assert "stands after all" in news
    assert studio.admin.saw("Boris takes Yoga")


@pytest.mark.parametrize("teacher", ["Anna", "Cleo"])
async def test_a_class_whose_own_teacher_is_off_is_closed_whoever_else_is_at_work(studio, teacher):
    if teacher == "Cleo":
        await (await roster(studio)).tap("Another teacher", "Cleo")
    add = (await roster(studio)).find("Add someone")
    await preview(studio.admin, teacher)
    await studio.admin.tap("tell nobody")
    await studio.admin.pick("/classes")
    assert any("Closed" in label for label in studio.admin.buttons)
    assert "still stand" in (await roster(studio)).text
    assert "+ Add someone" not in studio.admin.buttons
    before = len(studio.admin.sent)
    await studio.admin.tap(add)
    assert len(studio.admin.sent) == before
    await studio.admin.pick("/new")
    await studio.admin.tap("Yoga", "Type a time")
    await studio.admin.reply("14 jan 11:00")
    assert "is a class that is closed" in studio.admin.text


async def test_an_empty_class_whose_stand_in_is_off_goes_back_to_its_teacher(world):
    studio = await world.studio(resources=PEOPLE, services={"yoga": YOGA})
    await (await roster(studio)).tap("Another teacher", "Cleo")
    await preview(studio.admin, "Cleo")
    await studio.admin.tap("Block")
    assert "Anna" in (await roster(studio)).text
    assert "+ Add someone" in studio.admin.buttons


async def test_a_class_that_lost_its_stand_in_goes_back_to_its_teacher_when_she_can(studio):
    for teacher in "Anna", "Boris":
        await preview(studio.admin, teacher)
        await studio.admin.tap("offer other times")
    await studio.admin.pick("/off")
    await studio.admin.tap("Anna")
    assert {(booking.resources, booking.rescue) for booking in await studio.bookings()} == {(("anna",), None)}
    assert studio.vera.saw("stands after all")
    assert "+ Add someone" in (await roster(studio)).buttons
