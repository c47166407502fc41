"""When the studio changes its plans, everyone whom that touches learns what is true."""

from datetime import timedelta

import pytest

from core.access import Account
from storage.actions import staff_booking, waitlist
from tests.online.support import booked, school
from tests.schedule.test_running_a_class import PEOPLE, YOGA, roster
from tests.schedule.test_time_off import preview
from tests.series.test_series import regular
from tests.support.world import DAY, LOTUS, at

PHONE = "+442079460999"
DEARER_LATE = {
    "name": "Haircut",
    "duration": "1h",
    "price": 40,
    "rates": [{"hours": {"thu": "13:00-15:00"}, "price": 60}],
}
RATED = {
    "hours": {"thu": "10:00-15:00"},
    "dates": None,
    "services": LOTUS["services"] | {"haircut": DEARER_LATE},
}


async def sick(studio, when="14 jan"):
    await preview(studio.admin, "Anna", when)
    await studio.admin.tap("offer other times")


async def test_the_prices_of_a_series_are_seen_before_it_is_agreed(world):
    studio = await world.studio(**RATED)
    vera = await regular(studio)
    await sick(studio, "14 jan 10-12")
    await vera.tap("another time", "13:00", "This and all")
    assert "14 Jan, 13:00 · £40\n" in vera.text
    assert "21 Jan, 13:00 · £60, in place of £40" in vera.text
    await vera.tap("Ask to move")
    for text in (vera.text, studio.card("Request to move").text):
        assert "At another price, £60 a visit: 21 Jan; 28 Jan; 4 Feb" in text


async def test_a_client_is_told_that_a_move_by_staff_changes_her_price(world):
    studio = await world.studio(**RATED)
    vera = await studio.confirmed()
    await studio.admin.tap("Move")
    await studio.admin.reply("13:00")
    await studio.admin.tap("Yes, move it")
    assert "it costs £60, in place of £40" in vera.text


async def test_a_question_with_buttons_takes_a_typed_answer(world, studio):
    await world.studio()
    olga = studio.owner.private
    await olga.say("hmm")
    assert "which studio" not in olga.text
    await olga.say("/off")
    await olga.tap("Block time", "Anna")
    await olga.say("tomorrow 2-4 pm")
    assert "12 Jan, 14:00–16:00" in olga.text
    vera = await studio.request()
    await studio.admin.tap("Reject")
    await studio.admin.reply("No water today")
    await studio.admin.tap("with this reason")
    assert "No water today" in vera.text


async def test_a_reply_to_a_card_that_no_longer_asks_why_cancels_nothing(studio):
    vera = await studio.confirmed()
    await studio.admin.tap("Cancel")
    await studio.world.move_to(at("08:30"))
    await vera.tap("I’m coming")
    await studio.admin.say("good", reply_to=studio.card())
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


@pytest.fixture
async def gym(world):
    gym = await world.studio(resources=PEOPLE, services=LOTUS["services"] | {"yoga": YOGA | {"seats": 2}})
    await gym.confirmed("Vera", "11:00", "Yoga")
    await staff_booking.enter(gym.call(), "yoga", at("11:00"), "Lee", PHONE)
    gym.wes = await gym.visitor("Wes")
    await waitlist.join(gym.call(Account(gym.wes.id, "Wes")), "yoga", DAY)
    return gym


async def test_staff_are_told_whom_to_phone_and_those_who_wait_hear_too(gym):
    await (await roster(gym)).tap("Another teacher", "Boris")
    gym.file["address"] = "1 New Road"
    await gym.save()
    await gym.admin.tap("More", near="Lee")
    assert gym.admin.saw("Given to another teacher")
    await (await roster(gym)).tap("Cancel the class", "Yes")
    for news in ("takes their class:", "new address:", "class is cancelled:"):
        [listed] = gym.admin.saw(news)
        assert listed.splitlines()[1:] == ["Lee · +44 20 7946 0999 · Thu 14 Jan, 11:00 · Yoga"]
    assert "your place on the waitlist has ended" in gym.wes.text


async def test_a_wait_ends_with_a_word_when_the_timetable_drops_its_session(gym):
    gym.file["services"]["yoga"]["starts"] = {"thu": "13:00"}
    await gym.save()
    assert "your place on the waitlist has ended" in gym.wes.text


async def test_the_card_of_a_walk_in_says_to_phone_and_why_it_was_cancelled(world, studio):
    lee = await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Lee", PHONE)
    await staff_booking.move(studio.call(Account(studio.admin.id, "Adam")), lee.id, at("12:00"))
    await world.settle()
    assert "tell them of this change yourself" in studio.card("Instead of").text
    await sick(studio)
    await world.move_to(at("14:00") + timedelta(days=1))
    assert "Cancelled, as its time was closed" in studio.card("Instead of").text


@pytest.mark.parametrize(("off", "offered"), [("14 jan", "Fri 15 Jan, 09:00"), ("14 jan 17-18", "Thu 14 Jan, 10:00")])
async def test_a_displaced_client_is_offered_a_time_near_her_own_hour(world, off, offered):
    studio = await school(world, dates={str(DAY + timedelta(days=n)): "08:00-20:00" for n in (0, 1)})
    pupil = await booked(studio, "09:00", city="Los Angeles")
    await sick(studio, off)
    assert f"🗓 {offered}" in pupil.text


@pytest.mark.parametrize(
    ("off", "days", "offered"),
    [("17-18", 2, "Sat 16 Jan, 11:00"), ("17-18", 20, "Thu 14 Jan, 08:00"), ("13-18", 20, "Thu 14 Jan, 09:00")],
)
async def test_her_quiet_hours_cost_a_few_days_and_deep_in_them_she_picks_for_herself(world, off, days, offered):
    dates = {str(DAY): "08:00-18:00", str(DAY + timedelta(days=days)): "19:00-20:00"}
    studio = await school(world, dates=dates, rules={"quiet": "21:00-09:00"})
    pupil = await booked(studio, "09:00", city="Los Angeles")
    await sick(studio, f"14 jan {off}")
    assert f"🗓 {offered}" in pupil.text
    assert len(await studio.bookings("held")) == (off == "17-18")


@pytest.mark.parametrize("is_rejected", [True, False])
async def test_a_displaced_client_whose_move_fails_knows_that_her_time_is_still_off(world, studio, is_rejected):
    vera = await studio.confirmed()
    await sick(studio, "14 jan 10-11")
    await vera.tap("another time", "13:00", "Confirm")
    await (studio.admin.tap("Reject", "no longer available") if is_rejected else world.advance(days=2))
    assert "We can’t keep your booking for Thu 14 Jan, 10:00" in vera.text
    assert studio.admin.saw("booking has no other time")
    await vera.tap("another time", "14:00", "Confirm")
    await vera.say("/my")
    assert vera.buttons[0].startswith("⚠️ Thu 14 Jan, 10:00")
    await studio.admin.say("/off")
    await studio.admin.tap("Still without another time: 1")
    assert "⏳ Vera" in studio.admin.text


async def test_old_buttons_mean_what_they_say_and_block_nothing_past(world, studio):
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna")
    await world.advance(days=2)
    await studio.admin.tap("Tomorrow")
    assert "Anna · Thu 14 Jan" in studio.admin.text
    await world.advance(days=2)
    assert "already over" in await studio.admin.tap("Block it")
    assert not (await studio.load()).time_off


async def test_a_move_that_ends_with_its_displaced_visit_offers_no_other_time_for_that(studio):
    vera = await studio.confirmed()
    await sick(studio, "14 jan 10-11")
    await vera.tap("another time", "13:00", "Confirm")
    await vera.say("/my")
    await vera.tap("⚠️ Thu 14 Jan, 10:00", "Cancel", "Yes")
    [ended] = [message for message in vera.chat.messages if "no longer stands" in message.text]
    assert [button.text for button in ended.buttons[-1]] == ["Book a time", "My bookings"]
