"""What befalls a whole series is told once, and each visit stays in its own week."""

from datetime import timedelta

import pytest

from core.bookings.model import Reason
from storage.actions import client_cards, review
from storage.maintenance.invariants import breaches
from tests.schedule.test_time_off import preview
from tests.series.test_series import OPEN, diary, open_visit, regular, week
from tests.support.world import on_both


@pytest.fixture
async def studio(world):
    yield await world.studio(**OPEN)
    assert await breaches(world.db) == []


async def test_a_visit_past_the_horizon_moves_within_its_own_week(studio):
    vera = await regular(studio, 12)
    await preview(studio.admin, "Anna", "1 apr")
    await studio.admin.tap("offer other times")
    assert "Fri 2 Apr" in vera.text
    await vera.say("/my")
    await vera.tap("Next", "25 Mar", "Move")
    assert "Thursday 25 March" in vera.text


@on_both
async def test_weekly_time_off_brings_one_offer_at_a_time(studio):
    vera = await regular(studio)
    before, cards = len(vera.sent), len(studio.group.sent)
    await preview(studio.admin, "Anna", "every thursday 10-11")
    await studio.admin.tap("offer other times")
    assert len(vera.sent) == before + 1
    assert len(studio.group.sent) <= cards + 4
    assert "keep 3 later visits of your series either" in vera.text
    for _ in range(4):
        await vera.tap("Accept")
    assert await diary(studio) == [f"{day} 11:00" for day in ("14 Jan", "21 Jan", "28 Jan", "04 Feb")]


async def test_a_displaced_series_can_move_at_once_or_is_told_once_that_it_stands(studio):
    vera = await regular(studio)
    await preview(studio.admin, "Anna", "every thursday 10-11")
    await studio.admin.tap("offer other times")
    before = len(vera.sent)
    await studio.admin.pick("/off")
    await studio.admin.tap("Weekly")
    assert len(vera.sent) == before + 1
    await preview(studio.admin, "Anna", "every thursday 10-11")
    await studio.admin.tap("offer other times")
    await vera.tap("another time", "13:00", "all that follow")
    assert "Thu 21 Jan, 10:00 → Thu 21 Jan, 13:00" in vera.text
    await vera.tap("Ask to move")
    await studio.admin.tap("Approve")
    assert await diary(studio) == [f"{day} 13:00" for day in ("14 Jan", "21 Jan", "28 Jan", "04 Feb")]
    assert await studio.bookings("held") == []


async def test_approve_anyway_goes_for_the_whole_request(studio):
    vera = await studio.confirmed()
    await vera.tap("Repeat", "4 visits", "Ask for")
    await preview(studio.admin, "Anna", "every thursday 10-11")
    await studio.admin.tap("tell nobody")
    await studio.admin.tap("Approve", "anyway")
    assert len(await diary(studio)) == 4


async def test_repeat_keeps_the_pattern_of_its_series(studio):
    vera = await studio.confirmed()
    await vera.tap("Repeat", "2 wk", "4 visits", "Ask for")
    await studio.admin.tap("Approve")
    await open_visit(vera, "25 Feb")
    await vera.tap("Move", "Fri 26", "12:00", "Confirm")
    await studio.admin.tap("Approve")
    await vera.tap("Repeat")
    assert "Thursday, 10:00 · every 2 weeks" in vera.text


async def test_a_blocked_client_is_not_invited_to_go_on(world, studio):
    vera = await regular(studio, 2)
    await client_cards.set_banned(studio.call(), (await studio.bookings())[0].client, banned=True)
    await world.move_to(week(1) - timedelta(days=2))
    assert not vera.saw("last of your series")


async def test_a_series_entered_for_the_wrong_client_can_be_given_to_another(studio):
    vera, adam = await studio.confirmed("Vera", "14:00"), studio.admin
    await adam.pick("/new")
    await adam.tap("Haircut", "10:00")
    naming = adam.find("Name and phone")
    await adam.tap("Repeat", "4 visits", "Book 3", naming)
    await adam.reply(f"Vera {vera.phone}")
    assert "28 Jan; 4 Feb" in vera.text
    await adam.tap(naming)
    await adam.reply("Kim +442079460777")
    assert "by mistake" in vera.text
    assert await diary(studio) == ["14 Jan 14:00"]


async def test_a_displaced_visit_is_not_put_on_the_day_of_another(studio):
    vera = await regular(studio)
    await preview(studio.admin, "Anna", "22-30 jan")
    await studio.admin.tap("offer other times")
    assert "Fri 5 Feb" in vera.text


async def test_a_cards_place_in_its_series_follows_the_other_visits(studio):
    vera = await regular(studio)
    assert "2 more visits" in studio.card("21 Jan").text
    await open_visit(vera, "4 Feb")
    await vera.tap("Cancel", "Yes")
    assert "1 more visit: 28 Jan" in studio.card("21 Jan").text
    assert "Visit 1 of 3" in studio.card("14 Jan").text
    await open_visit(vera, "28 Jan")
    await vera.tap("Move", "Calendar", "15", "12:00", "Confirm")
    await studio.admin.tap("Approve")
    assert "Visit 3 of 3" in studio.card("Thu 21 Jan, 10:00").text


async def test_hiding_a_visit_takes_it_out_of_the_count_on_the_other_cards(studio, world):
    await regular(studio, 4)
    first, second, *_ = await studio.bookings()
    await world.move_to(second.ends_at)
    await review.mark(studio.call(), second.id, came=True)
    await world.advance(seconds=1)
    assert "1 of 4" in studio.card(f"#{first.id}").text
    await client_cards.set_hidden(studio.call(), second.id, hidden=True)
    await world.advance(seconds=1)
    assert "1 of 3" in studio.card(f"#{first.id}").text


@pytest.mark.parametrize("closed", ["14 jan", "21 jan"])
async def test_a_cancellation_names_every_visit_though_only_some_were_in_closed_time(studio, closed):
    vera = await regular(studio)
    await preview(studio.admin, "Anna", closed)
    await studio.admin.tap("offer other times")
    first = (await studio.bookings("confirmed"))[0]
    await review.cancel(studio.call(), first.id, Reason.UNAVAILABLE, following=True)
    await studio.world.settle()
    assert await diary(studio) == []
    assert all(day in vera.text for day in ("14 Jan", "21 Jan", "28 Jan", "4 Feb"))


async def test_the_rest_of_a_request_is_said_to_wait_when_its_first_visit_is_displaced(studio):
    vera = await studio.confirmed()
    await vera.tap("Repeat", "4 visits", "Ask for")
    await preview(studio.admin, "Anna", "21 jan")
    await studio.admin.tap("offer other times")
    [rest] = vera.saw("The rest of your request is still waiting")
    assert "28 Jan" in rest


async def test_another_time_for_a_requested_visit_waits_for_staff_even_where_bookings_need_no_approval(world):
    studio = await world.studio(**OPEN, rules={"approval": "auto"})
    vera = await studio.request()
    await vera.tap("Repeat", "4 visits", "Ask for")
    await preview(studio.admin, "Anna", "21 jan")
    await studio.admin.tap("offer other times")
    await vera.tap("Accept")
    assert await diary(studio) == ["14 Jan 10:00"]
    assert await diary(studio, "pending") == ["22 Jan 10:00", "28 Jan 10:00", "04 Feb 10:00"]


async def test_an_expired_move_of_a_series_says_that_its_new_dates_are_not_booked(studio):
    vera = await regular(studio)
    await open_visit(vera, "14 Jan")
    await vera.tap("Move", "13:00", "all that follow", "Ask to move")
    await studio.world.advance(hours=25)
    assert vera.saw("3 more visits weren’t moved either. These new dates are not booked")


@pytest.mark.parametrize("lines", [["four times"], ["четыре раза"], ["a few more times", "not too many", "4"]])
async def test_a_count_is_read_in_words_and_after_other_messages(studio, lines):
    vera = await studio.confirmed()
    await vera.tap("Repeat")
    for line in lines:
        await vera.say(line)
    if len(lines) > 1:
        await vera.tap("my answer")
    await vera.tap("Ask for")
    assert len(await studio.bookings("pending")) == 3


@pytest.mark.parametrize(
    ("first", "hours", "then"), [("21 Jan", 0, "28 Jan"), ("21 Jan", 100, "28 Jan"), ("28 Jan", 0, "21 Jan")]
)
async def test_a_second_closed_date_is_told_at_once_while_the_first_is_unsettled(studio, first, hours, then):
    vera = await regular(studio)
    await preview(studio.admin, "Anna", first)
    await studio.admin.tap("offer other times")
    await studio.world.advance(hours=hours)
    before = len(vera.sent)
    await preview(studio.admin, "Anna", then)
    await studio.admin.tap("offer other times")
    [news] = vera.sent[before:]
    assert "can’t keep" in news
    assert then in news


async def test_a_count_typed_under_the_preview_draws_it_anew_and_a_time_does_not(studio):
    vera = await studio.confirmed()
    await vera.tap("Repeat")
    for typed, more in ("no, make it five", 4), ("нет, лучше три", 2), ("4 раза", 3), ("6", 5):
        await vera.say(typed)
        assert f"Ask for {more} more" in vera.buttons[0]
    ask = vera.find("Ask for")
    await vera.say("at 4")
    assert vera.find("Ask for")[0] is ask[0]
    await vera.tap(ask)
    assert len(await studio.bookings("pending")) == 5


async def test_a_displaced_series_names_its_closed_dates_until_they_are_settled(studio):
    vera = await regular(studio)
    await preview(studio.admin, "Anna", "14-21 jan")
    await studio.admin.tap("offer other times")
    closed_too = "of your series either: 21 Jan"
    assert closed_too in vera.text
    assert "Visit 1 of" in studio.card("14 Jan").text
    await vera.say("cancel 14 jan")
    assert vera.buttons.count("See the offer") == 1
    await open_visit(vera, "⚠️ Thu 14 Jan")
    await vera.tap("See the offer")
    assert "Accept" in vera.buttons
    await vera.tap("another time", "13:00", "all that follow", "Ask to move")
    assert closed_too not in vera.text
    await open_visit(vera, "⚠️ Thu 21 Jan")
    assert "You have asked to move it" in vera.text
    await vera.tap("Cancel")
    assert "you won’t have that time either" in vera.text
    await studio.admin.tap("Reject", "available")
    assert closed_too in vera.text
    await studio.world.advance(days=5)
    assert vera.saw("can’t keep your booking for Thu 21 Jan")


async def test_a_later_visit_gets_its_offer_though_a_move_of_the_whole_series_has_expired(studio):
    vera = await regular(studio)
    await preview(studio.admin, "Anna", "every thursday 10-11")
    await studio.admin.tap("offer other times")
    await vera.tap("another time", "13:00", "all that follow", "Ask to move")
    await studio.world.advance(hours=30)
    await open_visit(vera, "⚠️ Thu 14 Jan")
    await vera.tap("Cancel", "Only this")
    assert await diary(studio, "held") == ["21 Jan 11:00"]


async def test_visits_that_are_only_asked_for_are_not_offered_for_moving_along(studio):
    vera = await studio.confirmed()
    await vera.tap("Repeat", "4 visits", "Ask for")
    await open_visit(vera, "14 Jan")
    await vera.tap("Move", "13:00")
    assert ("Confirm" in vera.buttons, "follow" in " ".join(vera.buttons)) == (True, False)
    await studio.admin.tap(studio.admin.find("Move", near="Approved by"), "12:00")
    assert await diary(studio) == ["14 Jan 12:00"]
