"""Yes does only what was asked, a double tap posts nothing twice, and what has ended loses its buttons."""

from storage.actions import staff_booking
from tests.conversation.test_chain import DEPOSIT, holding
from tests.support.world import at

CHANGED = "has changed since I asked"


async def test_a_yes_to_withdrawing_a_move_does_not_cancel_the_visit_that_it_became(studio):
    vera = await studio.confirmed()
    await vera.tap("Move", "12:00", "Confirm", "Cancel")
    yes = vera.find("Yes")
    await studio.admin.tap("Approve")
    await vera.tap(yes)
    assert await studio.active() == [("Vera", "12:00", "confirmed")]
    assert CHANGED in yes[0].text
    await vera.tap("Yes", near="Cancel this booking?")
    assert await studio.active() == []


async def test_a_yes_to_cancelling_is_asked_again_once_it_would_only_ask_staff(world, studio):
    vera = await studio.confirmed()
    await vera.tap("Cancel")
    yes = vera.find("Yes")
    await world.move_to(at("09:30"))
    await vera.tap(yes)
    assert "up to the studio" in yes[0].text
    assert not studio.admin.saw("asks to cancel")


async def test_staff_are_asked_again_before_cancelling_what_has_since_been_paid(world):
    studio = await world.studio(**DEPOSIT)
    vera, adam = await studio.confirmed(), studio.admin
    await adam.tap("Cancel")
    ready_made = adam.find("no longer available")
    await adam.tap("Type a reason")
    prompt = adam.last
    await vera.does(vera.user.send_photo(b"receipt"))
    await adam.tap(ready_made)
    await adam.say("No payment came", reply_to=prompt)
    assert await studio.active() == [("Vera", "10:00", "awaiting_payment")]
    await adam.tap("Yes, cancel")
    assert "No payment came" in vera.text


async def test_blocking_time_is_asked_again_when_someone_has_booked_it_since(studio):
    adam = studio.admin
    await adam.say("/off")
    await adam.tap("Block time", "Anna", "Type it")
    await adam.reply("14 jan")
    block = adam.find("Block", near="14 Jan")
    await studio.request()
    await adam.tap(block)
    assert (await studio.load()).time_off == ()
    assert "Vera" in block[0].text


async def test_cancelling_a_class_is_asked_again_when_someone_has_joined_since(world):
    yoga = {"name": "Yoga", "duration": "1h", "seats": 4, "starts": {"thu": "12:00"}}
    studio = await world.studio(services={"yoga": yoga})
    await studio.admin.say("/classes")
    await studio.admin.tap("Yoga", "Cancel")
    yes = studio.admin.find("Yes")
    await staff_booking.enter(studio.call(), "yoga", at("12:00"), "Kim")
    await studio.admin.tap(yes)
    assert "Bookings in it: 1" in yes[0].text
    await studio.admin.tap("Yes")
    assert await studio.active() == []


async def test_cancelling_a_deal_is_asked_again_when_its_reservation_has_moved_on(world):
    studio = await world.studio(
        resources={"f": {"name": "Flat 1", "kind": "unit"}}, services={"flats": {"name": "Flats"}}
    )
    vera, olga = await studio.visitor(), studio.owner.private
    await vera.tap("Flat 1")
    await vera.share_contact()
    await olga.say("/deals")
    await olga.tap("Vera", "Call the deal off")
    await studio.admin.tap("Approve")
    await olga.tap("Yes")
    assert CHANGED in olga.text
    await olga.tap("Yes")
    assert await studio.active() == []


async def test_a_double_tap_posts_once_and_a_later_tap_posts_again(world, studio):
    vera = await studio.confirmed()
    for person, label in (vera, "Add to calendar"), (vera, "Move"):
        button, rung = person.find(label), len(person.sent)
        await person.tap(button, button)
        assert len(person.sent) == rung + 1
        await world.advance(seconds=3)
        await person.tap(button)
        assert len(person.sent) == rung + 2


async def test_a_hold_loses_its_buttons_when_it_lapses_or_gives_way_to_another(world, studio):
    vera = await holding(studio)
    first = vera.find("Comment")[0]
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "Comment")
    await vera.say("By the window")
    second = vera.find("Comment")[0]
    assert (first.buttons, first.html) == ([], "<s>Thu 14 Jan, 10:00 · Haircut</s>\nThis wasn’t booked.")
    await world.advance(minutes=11)
    assert (second.buttons, second.html) == ([], "<s>Thu 14 Jan, 12:00 · Haircut</s>\nThis wasn’t booked.")


async def test_an_offer_loses_its_buttons_when_it_lapses(world, studio):
    vera = await studio.request()
    await studio.admin.tap("Offer another time", "12:00")
    offer = vera.find("Accept")[0]
    await world.advance(hours=25)
    assert offer.buttons == []


async def test_a_move_that_is_left_for_another_pick_says_that_it_was_not_sent(studio):
    vera = await studio.confirmed()
    await vera.tap("Move", "12:00")
    move = vera.last
    await vera.say(f"/start {studio.id}")
    await vera.tap("Colouring", "13:00")
    assert move.text == "Thu 14 Jan, 12:00 · Haircut\nYour booking wasn’t moved to this time."
