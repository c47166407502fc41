"""A booking's link: shown once it is confirmed, its own, and the same ever after."""

from datetime import timedelta

import pytest
from icalendar import Calendar

from core.bookings.meetings import link_of
from core.bookings.model import Status
from core.errors import Refusal
from core.studio.fields import read_meeting_link
from storage.actions import classes, staff_booking
from tests.online.support import booked, link_in, pupil, school
from tests.support.world import DAY, at

WEEKS = {"dates": {str(DAY + timedelta(weeks=n)): "10:00-15:00" for n in range(4)}}


async def links(studio):
    loaded = await studio.load()
    return [link_of(loaded, booking) for booking in await studio.bookings(Status.CONFIRMED)]


async def test_nobody_sees_a_link_before_the_booking_is_confirmed_and_paid(world):
    deposit = {"deposit": {"name": "Deposit", "price": 10, "pay_to": "Account 1"}}
    studio = await school(world, {"programs": ["deposit"]}, programs=deposit)
    yuki = await booked(studio)
    await yuki.say("/my")
    await yuki.does(yuki.user.send_photo(b"receipt"))
    assert not yuki.saw("meet.example")
    assert "meet.example" not in studio.card().text
    await studio.admin.tap("Payment received")
    assert link_in(yuki.text) == link_in(studio.card().text)


async def test_each_booking_has_its_own_and_keeps_it_through_moves_a_series_and_a_restart(world):
    studio = await school(world, **WEEKS)
    yuki, ren = await booked(studio), await booked(studio, "23:00", "Ren")
    hers, his = link_in(yuki.text), link_in(ren.text)
    assert hers != his
    assert len(hers.rpartition("/")[2]) >= 16
    await yuki.tap("Move", "20:00", "Confirm")
    await studio.admin.tap("Approve")
    await world.restart()
    await yuki.tap("Repeat", "4 visits", "Ask for")
    await studio.admin.tap("Approve")
    assert await links(studio) == [hers, his, hers, hers, hers]
    await world.move_to(at("09:00"))
    assert "A reminder" in yuki.text
    assert hers in yuki.text


async def test_all_in_a_session_share_its_link_and_a_seat_that_moves_takes_the_others(world):
    studio = await school(world, {"seats": 3})
    yuki, ren, aki = await booked(studio), await booked(studio, name="Ren"), await booked(studio, "20:00", "Aki")
    first, second = link_in(yuki.text), link_in(aki.text)
    assert link_in(ren.text) == first != second
    await yuki.tap("Move", "20:00", "Confirm")
    await studio.admin.tap("Approve")
    assert link_in(yuki.text) == second
    await world.move_to(at("10:50"))
    assert [link_in(m.text) for m in studio.group.messages if "Starts at" in m.text] == [first, second]


async def test_the_specialist_gets_it_ten_minutes_ahead_even_if_she_joined_since(world):
    studio = await school(world)
    yuki, ren = await booked(studio), await booked(studio, "20:00", "Ren")
    anna = await studio.hire("Anna", "specialist", "anna")
    await ren.tap("Cancel", "Yes")
    await world.move_to(at("09:49"))
    assert not anna.private.saw("Starts at")
    await world.move_to(at("09:50"))
    assert "Starts at 10:00" in anna.private.text
    assert link_in(anna.private.text) == link_in(yuki.text)
    await world.move_to(at("10:55"))
    assert not anna.private.saw("Starts at 11:00")
    assert not any("Starts at" in message.text for message in studio.group.messages)


async def test_a_link_that_the_owner_sets_later_reaches_the_bookings_that_there_are(world):
    studio = await school(world)
    vera = await studio.confirmed(service="Trim")
    olga = studio.owner.private
    await olga.say("/settings")
    await olga.tap("Services", "Trim", "More options", "Online", "Yes")
    assert "new link or way to meet: 1" in olga.text
    await olga.tap("Apply")
    await olga.say("/settings")
    await olga.tap("Services", "Trim", "Link to join")
    await olga.say("https://meet.example/{room}")
    assert "Only {code} stands for something" in olga.text
    await olga.say("https://meet.example/{code}")
    await olga.tap("Apply")
    assert "The way to meet has changed" in vera.text
    assert link_in(vera.text) == link_in(studio.card().text)
    await world.move_to(at("09:50"))
    assert "Starts at 10:00" in studio.group.messages[-1].text


async def test_a_booking_keeps_its_link_when_its_service_is_dropped_and_hears_of_no_new_address(world):
    studio = await school(world)
    yuki = await booked(studio)
    link = link_in(yuki.text)
    del studio.file["services"]["lesson"]
    studio.file["address"] = "1 New Street"
    await studio.save()
    assert await links(studio) == [link]
    assert not yuki.saw("New Street")


async def test_her_calendar_entry_has_the_link_and_the_note(world):
    studio = await school(world, {"note": "Bring headphones"})
    yuki = await booked(studio)
    link = link_in(yuki.text)
    await yuki.tap("calendar")
    [event] = Calendar.from_ical(yuki.last.file.data).walk("VEVENT")
    assert event["location"] == event["url"] == link
    assert f"{link}\nBring headphones" in event["description"]


@pytest.mark.parametrize(
    "typed", ["https://m.example/{code}", " https://m.example/%7Bcode%7D", "https://m.example/{Code}"]
)
def test_the_place_of_the_code_is_read_as_people_paste_it(typed):
    assert read_meeting_link(typed) == "https://m.example/{code}"


def test_a_link_with_no_scheme_is_refused():
    with pytest.raises(Refusal):
        read_meeting_link("m.example/{code}")


async def test_a_booking_that_was_hers_by_mistake_gets_another_link(world):
    studio = await school(world)
    yuki, ren = await pupil(studio), await pupil(studio, name="Ren")
    await studio.admin.say("/new")
    await studio.admin.tap("Lesson", "13:00")
    naming = studio.admin.find("Name and phone")
    for person in (yuki, ren):
        await person.share_contact()
        await studio.admin.tap(naming)
        await studio.admin.reply(f"{person.user.first_name} {person.phone}")
    assert "22:00" in yuki.text
    assert link_in(yuki.saw("meet.example")[0]) != link_in(ren.text)


async def test_asked_where_an_online_client_gets_her_link(world):
    yuki = await booked(await school(world))
    link = link_in(yuki.text)
    await yuki.say("where is the link?")
    assert link in yuki.text


async def test_the_specialist_gets_the_new_code_of_a_visit_that_changes_hands_at_the_last_minute(world):
    studio = await school(world)
    anna, yuki, ren = (
        await studio.hire("Anna", "specialist", "anna"),
        await studio.visitor("Yuki"),
        await studio.visitor("Ren"),
    )
    await yuki.share_contact()
    await ren.share_contact()
    visit = await staff_booking.enter(studio.call(), "lesson", at("10:00"), "Yuki", yuki.phone)
    await world.move_to(at("09:55"))
    await staff_booking.name_client(studio.call(), visit.id, "Ren", ren.phone)
    await world.settle()
    assert link_in(anna.private.saw("Starts at")[-1]) == link_in(ren.saw("meet.example")[-1])


async def test_a_teacher_who_stands_in_at_the_last_minute_gets_the_link(world):
    people = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
    studio = await school(world, {"seats": 3, "needs": [["anna"]]}, resources=people)
    yuki, boris = await booked(studio), await studio.hire("Boris", "specialist", "boris")
    await world.move_to(at("09:55"))
    await classes.hand_over(studio.call(), "lesson", at("10:00"), "boris")
    await world.settle()
    assert [link_in(text) for text in boris.private.saw("Starts at")] == [link_in(yuki.saw("meet.example")[0])]


async def test_a_link_that_goes_to_the_group_has_only_buttons_that_work_there(world):
    studio = await school(world)
    await booked(studio)
    await world.move_to(at("09:50"))
    assert link_in(studio.admin.text)
    assert [await studio.admin.tap(label) or None for label in studio.admin.buttons] == [None]
