"""A visit that keeps its hour and changes its room, as its client and staff read of it."""

from datetime import timedelta

from storage.actions import staff_booking
from tests.support.world import DAY, at, on_both

COURTS = {key: {"name": f"Court {key[-1]}", "kind": "room"} for key in ("court1", "court2")}
TENNIS = {"tennis": {"name": "Tennis", "duration": "1h", "needs": [list(COURTS)]}}


async def test_old_buttons_and_cards_lead_to_the_court_that_it_has_now(world):
    studio = await world.studio(resources=COURTS, services=TENNIS)
    vera = await studio.visitor()
    await vera.say("tennis on thursday")
    await vera.tap("10:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    await vera.tap("Cancel")
    yes = vera.find("Yes, cancel")
    await studio.admin.pick("/off")
    await studio.admin.tap("Block", "Court 1")
    await studio.admin.reply("14 jan")
    await studio.admin.tap("offer other times")
    assert "Court 2" in studio.card("waiting for the client").text
    await vera.tap("Accept", yes)
    [answer] = vera.saw("that button did nothing")
    assert "Court 2" in answer
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    assert "Court 1" in studio.card("Replaced by another booking at the same time").text
    assert "Court 2" in studio.card(", at the same time").text
    await vera.say("/my")
    assert "Your booking is confirmed" in vera.text


@on_both
async def test_an_offer_is_not_in_the_way_of_another_time_for_the_same_visit(world):
    studio = await world.studio(dates={"2027-01-14": "10:00-15:00", "2027-01-15": "10:00-15:00"}, rules={"step": "30m"})
    vera = await studio.confirmed()
    await studio.admin.pick("/off")
    await studio.admin.tap("Block time", "Anna")
    await studio.admin.reply("14 jan")
    await studio.admin.tap("offer other times")
    assert "Fri 15 Jan, 10:00" in vera.text
    await vera.say("15 jan at 10:30")
    await vera.tap("10:30", "Confirm")
    await studio.admin.tap("Approve")
    assert await studio.active() == [("Vera", "10:30", "confirmed")]


async def test_two_rounds_of_offers_are_told_apart(world):
    studio = await world.studio(resources=COURTS, services=TENNIS)
    for name, court in (("Kim", "court1"), ("Lee", "court2")):
        await staff_booking.enter(studio.call(), "tennis", at("10:00"), name, None, court)
    await world.settle()
    for court in ("Court 1", "Court 2"):
        await studio.admin.pick("/off")
        await studio.admin.tap("Block time", court)
        await studio.admin.reply("14 jan")
        await studio.admin.tap("offer other times")
    await studio.admin.pick("/off")
    assert [label[-3:] for label in studio.admin.buttons if "Not settled" in label] == ["Kim", "Lee"]


async def test_a_series_keeps_the_court_that_was_asked_for(world):
    studio = await world.studio(resources=COURTS, services=TENNIS, hours={"thu-fri": "10:00-15:00"}, dates=None)
    vera = await studio.visitor()
    await vera.say("court 2 on 14 jan at 10am")
    await vera.tap("10:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    for count in ("2 visits", "2 more"):
        await vera.tap("Repeat", count, "Ask for")
        await studio.admin.tap("Approve")
    assert [booking.resources for booking in await studio.bookings("confirmed")] == [("court2",)] * 4
    await vera.say("move 21 jan to 22 jan at 11am")
    await vera.tap("11:00", "all that follow", "Ask")
    await studio.admin.tap("Approve")
    assert [(b.resources, b.by_choice) for b in await studio.bookings("confirmed")] == [(("court2",), True)] * 4


async def test_a_series_that_staff_make_stays_on_its_court_while_that_is_free(world):
    studio = await world.studio(resources=COURTS, services=TENNIS, hours={"thu": "10:00-15:00"}, dates=None)
    await staff_booking.enter(studio.call(), "tennis", at("10:00", DAY + timedelta(weeks=2)), "Lee", None, "court2")
    await staff_booking.enter(studio.call(), "tennis", at("10:00"), "Kim", None, "court2")
    await world.settle()
    await studio.admin.tap("More", near="Kim")
    await studio.admin.tap("Repeat", "4 visits")
    assert "Thu 28 Jan · Court 1" in studio.admin.text
    await studio.admin.tap("Book 3")
    courts = [booking.resources[0] for booking in await studio.bookings("confirmed") if booking.name == "Kim"]
    assert courts == ["court2", "court2", "court1", "court2"]
    assert "Court 1: 28 Jan" in studio.card("Kim").text


async def test_an_offer_of_another_time_names_its_court_and_is_made_once(world):
    studio = await world.studio(resources=COURTS, services=TENNIS)
    await staff_booking.enter(studio.call(), "tennis", at("10:00"), "Lee", None, "court2")
    vera, admin = await studio.visitor(), studio.admin
    await vera.say("tennis on thursday")
    await vera.tap("10:00")
    await vera.share_contact()
    await admin.pick("/off")
    await admin.tap("Block", "Court 1")
    await admin.reply("14 jan")
    await admin.tap("tell nobody", "closed time: 1")
    old = admin.find("Offer them other times")
    await admin.pick("/off")
    await admin.tap("closed time: 1", "Offer them other times", old)
    assert "11:00 · Court 2 instead; waiting for the client" in studio.card("Vera").text
    assert admin.saw("have already been asked")
    assert "still need the studio’s approval" in vera.text
    await vera.say("/my")
    await vera.tap("Accept")
    assert ("Vera", "11:00", "pending") in await studio.active()


async def on_court_2(world):
    studio = await world.studio(resources=COURTS, services=TENNIS)
    vera = await studio.visitor()
    await vera.say("court 2 on 14 jan at 10am")
    await vera.tap("10:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")
    return studio, vera


async def remove_court_2(owner):
    await owner.say("/settings")
    await owner.tap("Rooms", "Court 2", "Remove")
    preview = owner.text
    await owner.tap("Yes")
    return preview


async def test_those_whose_court_is_removed_hear_of_the_one_that_they_get(world):
    studio, vera = await on_court_2(world)
    await staff_booking.enter(studio.call(), "tennis", at("12:00"), "Kim", "+442079460101", "court2")
    await remove_court_2(studio.owner.private)
    assert "another place" in vera.sent[-1]
    assert "Court 1" in vera.sent[-1]
    [to_phone] = studio.admin.saw("new room or court")
    assert "Kim" in to_phone


async def test_an_offer_for_a_removed_court_is_previewed_as_withdrawn_and_ends_in_one_message(world):
    studio, vera = await on_court_2(world)
    yan = await studio.visitor("Yan")
    await yan.say("court 2 on 14 jan at 10am")
    await yan.tap("🔔")
    await yan.share_contact()
    await vera.tap("Cancel", "Yes")
    assert "Accept" in yan.buttons
    rung = len(yan.sent)
    preview = await remove_court_2(studio.owner.private)
    assert ("would be withdrawn: 1" in preview, "Their times stay" in preview) == (True, False)
    assert (len(yan.sent) - rung, await studio.active()) == (1, [])


async def test_a_move_by_staff_keeps_the_court_as_the_clients_choice(world):
    studio, vera = await on_court_2(world)
    [booking] = await studio.bookings("confirmed")
    await staff_booking.move(studio.call(), booking.id, at("12:00"), "court2")
    await world.settle()
    await vera.tap("Move")
    assert "Court 2 ▾" in vera.buttons


async def test_a_plan_for_a_court_that_has_been_removed_says_so(world):
    studio = await world.studio(resources=COURTS, services=TENNIS, hours={"thu": "10:00-15:00"}, dates=None)
    await staff_booking.enter(studio.call(), "tennis", at("10:00"), "Kim", None, "court2")
    await world.settle()
    await studio.admin.tap("More", "Repeat", "4 visits", "Book")
    await studio.admin.tap(studio.admin.find("Move", near="14 Jan"), "12:00", "all that follow")
    move = studio.admin.find("Move 4 visits")
    await remove_court_2(studio.owner.private)
    assert "Court 2" in await studio.admin.tap(move)
