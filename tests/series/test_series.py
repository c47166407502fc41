"""A series is one request, one card and one message, and a real booking for each visit."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from core.times.spans import Span
from storage.actions import series, staff_booking, time_off
from storage.maintenance.invariants import breaches
from tests.support.world import DAY, LOTUS, at, on_both

OPEN = {"hours": {"thu-fri": "10:00-15:00"}, "dates": None}
PEOPLE = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


def week(n, time="10:00"):
    return at(time, DAY + timedelta(weeks=n))


async def diary(studio, *statuses):
    found = await studio.bookings(*statuses or ["confirmed"])
    return [f"{b.starts_at.astimezone(ZoneInfo('Europe/London')):%d %b %H:%M}" for b in found if b.name == "Vera"]


async def regular(studio, visits=4):
    vera = await studio.confirmed()
    await vera.tap("Repeat", f"{visits} visits", "Ask for")
    await studio.admin.tap("Approve")
    return vera


async def open_visit(person, day):
    await person.say("/my")
    await person.tap(day)


@pytest.fixture
async def studio(world):
    yield await world.studio(**OPEN)
    assert await breaches(world.db) == []


async def test_five_lessons_take_three_taps_one_card_and_one_decision(studio):
    vera = await studio.confirmed()
    cards, own = len(studio.group.sent), len(vera.sent)
    await vera.tap("Repeat", "5 visits")
    yes = vera.find("Ask for 4 more visits")
    await vera.tap(yes, yes)
    assert len(studio.group.sent) == cards + 1
    assert "the same for 3 more visits: 28 Jan; 4 Feb; 11 Feb" in studio.admin.text
    await studio.admin.pick("/requests")
    assert len(studio.admin.buttons) == 1
    await studio.admin.tap("Approve")
    assert await diary(studio) == [f"{day} 10:00" for day in ("14 Jan", "21 Jan", "28 Jan", "04 Feb", "11 Feb")]
    assert len(vera.sent) == own + 3
    assert "is confirmed" in vera.text
    assert "28 Jan; 4 Feb; 11 Feb" in vera.text


async def test_a_series_keeps_its_hour_over_a_clock_change_and_runs_past_the_horizon(studio):
    await regular(studio, 12)
    assert (await diary(studio))[-2:] == ["25 Mar 10:00", "01 Apr 10:00"]


async def test_dates_that_do_not_work_are_named_and_can_be_skipped_or_replaced(studio):
    vera = await studio.confirmed()
    await staff_booking.enter(studio.call(), "haircut", week(1, "10:30"), "Kim")
    await time_off.block(studio.call(), None, Span(week(3, "00:00"), week(3, "23:00")))
    await vera.tap("Repeat", "5 visits")
    assert "✕ Thu 21 Jan: taken\n✓ Thu 28 Jan\n✕ Thu 4 Feb: closed" in vera.text
    await vera.tap("Thu 21 Jan", "Thu 21 Jan, 12:00", "Ask for 3 more")
    await studio.admin.tap("Approve")
    assert await diary(studio) == ["14 Jan 10:00", "21 Jan 12:00", "28 Jan 10:00", "11 Feb 10:00"]


@on_both
async def test_a_yes_is_asked_again_if_a_date_has_gone_meanwhile(studio):
    vera = await studio.confirmed()
    await vera.tap("Repeat", "4 visits")
    await staff_booking.enter(studio.call(), "haircut", week(2), "Kim")
    await vera.tap("Ask for")
    assert "✕ Thu 28 Jan: taken" in vera.text
    assert await diary(studio, "pending") == []


@pytest.mark.parametrize("ending", ["rejected", "expired", "cancelled"])
async def test_a_request_ends_as_a_whole_with_one_message(world, studio, ending):
    vera = await studio.confirmed()
    await vera.tap("Repeat", "4 visits", "Ask for")
    told = len(vera.sent)
    if ending == "rejected":
        await studio.admin.tap("Reject", "specialist is away")
    elif ending == "expired":
        await world.advance(hours=25)
    else:
        await vera.tap("Cancel", "Yes")
    assert len(await diary(studio, ending)) == 3
    assert len(vera.sent) == told + 1
    assert "the same for 2 more visits" in vera.text


async def test_a_clients_series_goes_to_staff_one_at_a_time_within_the_rule_and_counts_once(world):
    studio = await world.studio(**OPEN, rules={"approval": "auto", "repeat": 4, "max_active": 2})
    vera = await studio.request()
    repeat = vera.find("Repeat")
    await vera.tap(repeat)
    await vera.say("5")
    assert "between 2 and 4" in vera.text
    await vera.say("4")
    await vera.tap("Ask for")
    assert len(await diary(studio, "pending")) == 3
    assert "wait for the studio’s answer" in await vera.tap(repeat, "2 more", "Ask for")
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "Confirm")
    assert "is confirmed" in vera.text


async def test_with_repeat_off_only_staff_can_repeat(world):
    studio = await world.studio(**OPEN, rules={"repeat": 0})
    vera = await studio.confirmed()
    assert not [label for label in vera.buttons if "Repeat" in label]
    cards = len(studio.group.sent)
    await studio.admin.tap("More", "Repeat", "2 wk", "52 visits", "Book 51 more")
    assert (await diary(studio))[:2] == ["14 Jan 10:00", "28 Jan 10:00"]
    assert len(studio.group.sent) == cards + 2
    assert len(vera.saw("booked you in")) == 1


async def test_cancelling_asks_which_and_leaves_earlier_visits_their_reminders(world, studio):
    vera = await regular(studio, 5)
    await open_visit(vera, "21 Jan")
    await vera.tap("Cancel", "Only this one")
    await open_visit(vera, "4 Feb")
    await vera.tap("Cancel", "all that follow")
    assert await diary(studio) == ["14 Jan 10:00", "28 Jan 10:00"]
    assert len(studio.admin.saw("The client has cancelled")) == 2
    assert "1 more visit: 11 Feb" in studio.admin.text
    await world.move_to(week(2) - timedelta(hours=24))
    assert "reminder" in vera.text
    assert not vera.saw("last of your series")


@on_both
async def test_staff_cancel_all_that_follow_with_one_message(studio):
    vera = await regular(studio)
    told = len(vera.sent)
    await studio.admin.tap("Cancel", "all that follow", "specialist is away", near="21 Jan")
    assert await diary(studio) == ["14 Jan 10:00"]
    assert len(vera.sent) == told + 1


async def test_a_visit_that_would_stay_in_closed_time_is_said_to(studio):
    vera = await regular(studio)
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna", "Type it")
    await studio.admin.reply("28 jan")
    await studio.admin.tap("tell nobody")
    await vera.tap("Move", "Calendar", "21", "12:00", "all that follow")
    assert "stays at Thu 28 Jan, 10:00, which is closed" in vera.text


@pytest.mark.parametrize("by_staff", [False, True])
async def test_all_that_follow_move_together_and_one_that_cannot_stays(studio, by_staff):
    vera = await regular(studio)
    await staff_booking.enter(studio.call(), "haircut", week(2, "12:00"), "Kim")
    told = len(vera.sent)
    if by_staff:
        await studio.admin.tap("Move", "12:00", "all that follow", "Move 2 visits")
    else:
        await vera.tap("Move", "Calendar", "21", "12:00", "all that follow")
        assert "✕ Thu 28 Jan: taken · stays at Thu 28 Jan, 10:00" in vera.text
        await vera.tap("Ask to move 2 visits")
        assert len(await diary(studio)) == 4
        told = len(vera.sent)
        await studio.admin.tap("Approve")
    assert await diary(studio) == ["14 Jan 10:00", "21 Jan 12:00", "28 Jan 10:00", "04 Feb 12:00"]
    assert len(vera.sent) == told + 1


@on_both
async def test_before_the_last_visit_both_sides_are_offered_more(world, studio):
    vera = await regular(studio, 2)
    await world.move_to(week(1) - timedelta(days=2))
    assert len(vera.saw("last of your series")) == len(studio.admin.saw("last visit of a series")) == 1
    await studio.admin.tap("add more visits", "2 more", "Book 2")
    assert await diary(studio) == ["21 Jan 10:00", "28 Jan 10:00", "04 Feb 10:00"]


async def test_a_date_that_is_blocked_while_the_request_waits_is_not_approved_with_the_rest(studio):
    vera = await studio.confirmed()
    await vera.tap("Repeat", "4 visits", "Ask for")
    await time_off.block(studio.call(), None, Span(week(2), week(2, "11:00")))
    await studio.admin.tap("Approve")
    assert await diary(studio, "pending") == ["28 Jan 10:00"]
    assert "28 Jan" in studio.card("New request").text


async def test_a_standing_seat_in_a_class_skips_a_full_session(world):
    yoga = {"name": "Yoga", "duration": "1h", "seats": 2, "starts": {"thu": "10:00"}}
    studio = await world.studio(**OPEN, services=LOTUS["services"] | {"yoga": yoga})
    for name in "Kim", "Lee":
        await staff_booking.enter(studio.call(), "yoga", week(2), name)
    await staff_booking.enter(studio.call(), "yoga", week(1), "Kim")
    vera = await studio.confirmed(service="Yoga")
    await vera.tap("Repeat", "4 visits", "Ask for 2 more")
    await studio.admin.tap("Approve")
    assert await diary(studio) == ["14 Jan 10:00", "21 Jan 10:00", "04 Feb 10:00"]


async def test_a_whole_series_goes_to_the_one_specialist_who_can_take_it(world):
    studio = await world.studio(**OPEN, resources=PEOPLE)
    await staff_booking.enter(studio.call(), "haircut", week(2), "Kim", None, "anna")
    await series.enter(studio.call(), "haircut", week(0), "Vera", count=4)
    assert {b.resources for b in await studio.bookings() if b.series} == {("boris",)}


async def test_forgetting_cancels_a_series_with_one_message_to_staff(studio):
    vera = await regular(studio, 6)
    await vera.say("/forget")
    await vera.tap("Yes")
    assert await studio.active() == []
    assert len(studio.admin.saw("The client has cancelled")) == 1


async def test_a_count_is_taken_with_a_harmless_word_and_a_time_is_no_count(world):
    studio = await world.studio(**OPEN, rules={"approval": "auto", "repeat": 4})
    vera = await studio.request()
    await vera.tap("Repeat")
    for typed in ("at 4", "в 4", "4 more", "4:00"):
        await vera.reply(typed)
        assert "can’t read that as a number of visits" in vera.text
    await vera.say("давайте 4 раза!")
    await vera.tap("Ask for")
    assert len(await diary(studio, "pending")) == 3
