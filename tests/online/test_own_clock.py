"""An online service is on its client's clock, and everything else on the studio's."""

import re
from datetime import timedelta

import pytest

from core.access import Account
from core.bookings.model import Status
from storage.actions import waitlist
from storage.chat import people
from storage.db import tables
from tests.online.support import LESSON, booked, pupil, school
from tests.support.ledger import rows
from tests.support.world import DAY, at, on_both

EVERY_DAY = {"hours": {"mon-sun": "10:00-18:00"}, "dates": None}


async def test_the_city_is_asked_once_and_both_sides_read_both_clocks(world):
    studio = await school(world)
    yuki = await studio.visitor("Yuki")
    await yuki.tap("Lesson")
    assert "Which city" in yuki.text
    await yuki.say("Tokyo")
    assert yuki.times == ["19:00", "20:00", "21:00", "22:00", "23:00"]
    await yuki.tap("19:00")
    assert yuki.saw("for you until 18:10")
    await yuki.share_contact()
    assert "Thu 14 Jan, 10:00–11:00\n🌍 For the client: 19:00 (Tokyo time)" in studio.card().text
    await studio.admin.tap("Approve")
    assert "Thu 14 Jan, 19:00–20:00 (Tokyo time)\n🕒 At the studio: 10:00 (London time)" in yuki.text
    assert "Mill Lane" not in yuki.text
    await yuki.say(f"/start {studio.id}")
    await yuki.tap("Lesson")
    assert yuki.times[0] == "20:00"
    await world.move_to(at("08:00"))
    assert "A reminder" in yuki.text
    assert "19:00–20:00" in yuki.text


async def test_a_visit_in_person_is_in_the_studios_time_wherever_she_is(world):
    studio = await school(world)
    yuki = await pupil(studio)
    await yuki.say("trim on thursday at 11")
    await yuki.tap("11:00")
    await yuki.share_contact()
    assert "11:00–12:00 (London time)" in yuki.text
    assert "Tokyo" not in yuki.text + studio.card().text
    assert "Mill Lane" in yuki.text


@pytest.mark.parametrize(
    ("city", "days", "times"),
    [
        ("I'm in Mumbai", ["Thu 14"], ["15:30", "16:30", "17:30", "18:30", "19:30"]),
        ("Sydney, Australia", ["Thu 14", "Fri 15"], ["21:00", "22:00", "23:00"]),
        ("Auckland", ["Thu 14", "Fri 15"], ["23:00"]),
        ("Pago Pago", ["Wed 13", "Thu 14"], ["23:00"]),
    ],
)
async def test_her_days_are_her_own(world, city, days, times):
    studio = await school(world)
    yuki = await pupil(studio, city)
    assert [label.removeprefix("• ") for label in yuki.buttons[: len(days)]] == days
    assert yuki.times == times
    await yuki.tap(times[0])
    assert await studio.active() == [("Yuki", "10:00", "held")]


async def test_a_lesson_on_her_next_day_names_both_days_and_back_returns_to_hers(world):
    studio = await school(world)
    yuki = await pupil(studio, "Auckland")
    await yuki.share_contact()
    await yuki.say(f"/start {studio.id}")
    await yuki.tap("Lesson", "Fri 15", "02:00", "Back")
    assert yuki.times == ["00:00", "01:00", "02:00", "03:00"]
    await yuki.tap("02:00", "Confirm")
    assert "Fri 15 Jan, 02:00–03:00 (Auckland time)\n🕒 At the studio: Thu 14 Jan, 13:00" in yuki.text
    assert "For the client: Fri 15 Jan, 02:00" in studio.card().text


async def test_one_button_keeps_the_studios_time(world):
    studio = await school(world)
    vera = await studio.visitor()
    await vera.tap("Lesson", "Keep London time", "10:00")
    await vera.share_contact()
    assert "At the studio" not in vera.text
    assert "For the client" not in studio.card().text


async def test_an_unknown_town_leads_through_its_country_to_the_times(world):
    studio = await school(world)
    olya = await pupil(studio, "Верхняя Пышма", "Оля", "ru")
    assert "напишите страну" in olya.text
    await olya.say("Россия")
    assert len(olya.buttons) == 11
    await olya.tap("14:00 · Екатеринбург")
    assert olya.times[0] == "15:00"


async def test_a_first_wish_waits_for_the_city_and_is_then_read_on_her_clock(world):
    studio = await school(world, **EVERY_DAY)
    await world.move_to(at("20:00"))  # Friday in Tokyo
    yuki = await studio.visitor("Yuki")
    await yuki.say("a lesson tomorrow at 7pm")
    assert "Which city" in yuki.text
    await yuki.say("Tokyo")
    assert "Sat 16 Jan, 19:00" in yuki.text
    await yuki.tap("19:00")
    assert [booking.starts_at for booking in await studio.bookings()] == [at("10:00", DAY + timedelta(days=2))]


async def test_a_wish_in_place_of_the_city_is_kept(world):
    studio = await school(world, **EVERY_DAY)
    yuki = await pupil(studio, "friday at 8pm")
    assert "Which city" in yuki.text
    await yuki.say("Tokyo")
    assert "Fri 15 Jan, 20:00" in yuki.text


async def test_she_moves_and_cancels_by_her_own_days_and_hours(world):
    studio = await school(world, **EVERY_DAY)
    yuki = await pupil(studio)
    await yuki.say("lesson on friday at 1am")
    await yuki.tap("01:00")
    await yuki.share_contact()
    await studio.admin.tap("Approve")
    await yuki.say("move my friday lesson to 9")
    await yuki.tap("21:00", "Confirm")
    await studio.admin.tap("Approve")
    assert [b.starts_at for b in await studio.bookings(Status.CONFIRMED)] == [at("12:00", DAY + timedelta(days=1))]
    assert "01:00" in yuki.text
    await yuki.say("cancel friday at 21:00")
    await yuki.tap("Yes")
    assert await studio.active() == []
    assert "Fri 15 Jan, 12:00" in studio.group.messages[-1].text


async def test_another_city_in_my_details_changes_her_times_and_the_card(world):
    studio = await school(world)
    yuki = await booked(studio)
    await yuki.say("/my")
    await yuki.tap("My details")
    assert "Time zone: Tokyo time" in yuki.text
    await yuki.tap("Change city")
    await yuki.say("new york")
    assert "Time zone: New York time" in yuki.text
    assert "For the client: 05:00" in studio.card().text
    await yuki.say("/my")
    assert "05:00–06:00 (New York time)" in yuki.text
    await yuki.say("/forget")
    await yuki.tap("Yes")
    assert await people.zones(world.db, [yuki.id]) == {}


async def test_a_studio_with_nothing_online_never_mentions_a_city(world, studio):
    vera = await studio.confirmed()
    await vera.say("/my")
    await vera.tap("My details")
    assert "zone" not in vera.text
    assert "Change city" not in vera.buttons


async def test_a_series_says_when_its_hour_shifts_for_her(world):
    studio = await school(world, **EVERY_DAY)
    await world.move_to(at("09:00", DAY.replace(month=3, day=1)))
    ann = await pupil(studio, "New York", "Ann")
    await ann.tap("Thu 4", "10:00")
    await ann.share_contact()
    await studio.admin.tap("Approve")
    await ann.tap("Repeat", "6 visits")
    assert "Thursday, 10:00 · New York time" in ann.text
    assert "✓ Thu 11 Mar\n✓ Thu 18 Mar, 11:00\n✓ Thu 25 Mar, 11:00\n✓ Thu 1 Apr\n" in ann.text
    assert "from 18 March the visit is at 11:00 for you" in ann.text
    assert "from 1 April the visit is at 10:00 for you" in ann.text


async def test_she_waits_for_her_own_day_and_the_offer_sleeps_through_her_night(world):
    studio = await school(world, dates={str(DAY): "10:00-13:00"}, rules={"quiet": "22:00-08:00"})
    others = [await booked(studio, time, f"P{time}", "London") for time in ("10:00", "11:00", "12:00")]
    kiri = await pupil(studio, "Auckland", "Kiri")
    await kiri.say("lesson on friday")
    await kiri.tap("Tell me if")
    await kiri.share_contact()
    await others[0].tap("Cancel", "Yes")  # 23:00 on her Thursday
    assert "Accept" not in kiri.buttons
    await others[2].tap("Cancel", "Yes")
    assert "Fri 15 Jan, 01:00" in kiri.text
    assert "08:30" in kiri.text  # it is 22:00 for her
    assert kiri.last.silent


@on_both
async def test_news_waits_for_each_readers_own_morning(world):
    studio = await school(world, rules={"quiet": "22:00-08:00"})
    kiri, vera = await booked(studio, "23:00", "Kiri", "Auckland"), await booked(studio, "11:00", "Vera", "London")
    await world.move_to(at("12:00", DAY + timedelta(days=2)))
    olga = studio.owner.private
    await olga.say("/clients")
    await olga.tap("Write to", "All clients")
    await olga.say("No lessons in May")
    await olga.tap("Send")
    await world.advance(minutes=1)
    assert vera.saw("in May")
    assert not kiri.saw("in May")
    await world.advance(hours=7, minutes=1)
    assert kiri.saw("in May")


async def test_a_timetable_of_online_classes_is_on_her_clock(world):
    club = LESSON | {"name": "Club", "seats": 5, "starts": {"thu": "16:00"}}
    studio = await world.studio(services={"lesson": LESSON, "club": club}, **EVERY_DAY)
    yuki = await studio.visitor("Yuki")
    await yuki.tap("Timetable", "16:00")
    await yuki.say("Tokyo")
    await yuki.say(f"/start {studio.id}")
    await yuki.tap("Timetable")
    assert "Friday 15 January\n01:00 Club" in yuki.text
    await yuki.tap("Fri 01:00")
    assert await studio.active() == [("Yuki", "16:00", "held")]


async def test_an_online_service_joins_none_that_is_in_person(world):
    yuki = await pupil(await school(world))
    await yuki.tap("Add")
    assert not any("Trim" in label for label in yuki.buttons)


@pytest.mark.parametrize(
    ("sentence", "time"),
    [
        ("lesson friday at 3pm London time", "16:00"),
        ("lesson friday at 3pm your time", "14:00"),
        ("lesson friday at 3pm UTC+3", "13:00"),
        ("lesson friday at 10am GMT-5", "16:00"),
        ("lesson friday at 17:30 UTC+5:30", "13:00"),
        ("lesson в пятницу в 17 мск+2", "13:00"),
        ("lesson friday at 2pm in London", "15:00"),
        ("lesson friday at 2pm my time", "14:00"),
        ("lesson friday at 9am New York time", "15:00"),
        ("lesson в пятницу в 15:00 по Москве", "13:00"),
        ("lesson в пятницу в 15:00 мск", "13:00"),
        ("lesson friday at 3pm, if there is time", "15:00"),
    ],
)
async def test_a_sentence_may_name_another_clock(world, sentence, time):
    uwe = await pupil(await school(world, timezone="Europe/Athens", **EVERY_DAY), "Berlin", "Uwe")
    await uwe.say(sentence)
    assert uwe.times[0] == time
    assert "Berlin time" in uwe.text


@pytest.mark.parametrize("typed", ["London, Ontario", "Atlanta, Georgia", "UTC+2"])
async def test_a_place_that_may_be_another_is_asked_about(world, typed):
    yuki = await pupil(await school(world), typed)
    assert "keeps the same time as you" in yuki.text


async def test_tomorrow_stays_the_studios_in_a_talk_of_a_visit_in_person(world):
    studio = await school(world, **EVERY_DAY)
    yuki = await pupil(studio)
    await world.move_to(at("20:00"))
    for sentence in ("trim tomorrow at 12", "and tomorrow at 14?"):
        await yuki.say(sentence)
        assert "Fri 15 Jan" in yuki.text


async def test_what_she_waits_for_follows_her_to_another_city(world):
    studio = await school(world, dates={str(DAY): "10:00-11:00"})
    vera, yuki = await booked(studio, name="Vera"), await pupil(studio)
    await yuki.tap("any day", "After five")
    await yuki.share_contact()
    await yuki.say("/my")
    await yuki.tap("My details", "Change city")
    await yuki.say("New York")
    await vera.tap("Cancel", "Yes")
    assert await studio.active() == []


async def test_one_who_keeps_the_studios_time_follows_it_to_another_zone(world):
    studio = await school(world)
    vera = await studio.visitor()
    await vera.tap("Lesson", "Keep London time")
    studio.file["timezone"] = "Europe/Berlin"
    await studio.save()
    await vera.say(f"/start {studio.id}")
    await vera.tap("Lesson")
    assert "Berlin time" in vera.text


@pytest.mark.parametrize("sentence", ["lesson friday at 11am US time", "lesson friday 5:30pm IST"])
async def test_a_sentence_on_an_unknown_clock_is_left_for_a_person(world, sentence):
    uwe = await pupil(await school(world, **EVERY_DAY), "Berlin", "Uwe")
    await uwe.say(sentence)
    assert uwe.times == []
    assert any("Send it" in label for label in uwe.buttons)


async def test_forgetting_erases_the_zone_of_someone_on_the_staff_and_of_a_waitlist_entry(world):
    studio = await school(world)
    adam = studio.admin.private
    await adam.say(f"/start {studio.id}")
    await adam.tap("Lesson")
    await adam.say("Tokyo")
    await waitlist.join(studio.call(Account(adam.id, "Adam")), "lesson", DAY + timedelta(days=1))
    await adam.say("/forget")
    await adam.tap("Yes")
    assert await people.zones(world.db, [adam.id]) == {}
    assert [entry.timezone for entry in await rows(world.db, tables.entries)] == [None]


async def test_staff_read_the_dates_of_a_cancelled_series_on_the_studios_clock(world):
    studio = await school(world, **EVERY_DAY)
    yuki = await pupil(studio, "Auckland")
    await yuki.say("lesson on friday at 2am")
    await yuki.tap("02:00")
    await yuki.share_contact()
    await studio.admin.tap("Approve")
    await yuki.tap("Repeat", "4 visits", "Ask for")
    await studio.admin.tap("Approve")
    await yuki.say("/my")
    await yuki.tap("29 Jan", "Cancel", "all that follow")
    assert yuki.saw("1 more visit: 5 Feb")
    assert "1 more visit: 4 Feb" in studio.admin.saw("The client has cancelled")[-1]


async def test_what_staff_add_to_a_new_booking_is_on_the_studios_clock_wherever_they_live(world):
    studio = await school(world, **EVERY_DAY)
    adam = studio.admin.private
    await adam.say(f"/start {studio.id}")
    await adam.tap("Lesson")
    await adam.say("Auckland")
    await world.move_to(at("12:00", DAY))
    await adam.say("/new lesson")
    await adam.say("tomorrow")
    assert "Friday 15 January" in adam.text


async def test_a_pupil_hears_her_old_hour_when_the_studio_keeps_its_own_in_a_new_zone(world):
    studio = await school(world)
    yuki, owner = await booked(studio), studio.owner.private
    await owner.say("/settings")
    await owner.tap("About the studio", "Time zone")
    await owner.say("Berlin")
    await owner.tap("Keep the hour")
    assert re.search("it was .*19:00.*18:00", yuki.text, re.DOTALL)


async def test_passes_can_be_seen_before_the_city_is_given(world):
    studio = await school(world)
    five = {"name": "Five lessons", "visits": 5, "price": 125, "services": ["lesson"], "pay_to": "Account 12345"}
    studio.file["passes"] = {"five": five}
    await studio.save()
    vera = await studio.visitor()
    await vera.tap("Lesson")
    assert "Which city" in vera.text
    await vera.tap("Passes", near="Which city")
    assert "£125" in vera.text
