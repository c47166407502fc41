"""Rules and roles hold by every road, and closed time is never passed over in silence."""

import io

import pytest
from PIL import Image

from tests.support.world import at

PAIR = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
YOGA = {"yoga": {"name": "Yoga", "duration": "1h", "seats": 6, "starts": {"thu": "11:00"}, "needs": [["anna"]]}}


async def block(person, how, whose="Anna"):
    await person.say("/off")
    await person.tap("Block time", *[whose] * bool(whose), "Type it")
    await person.reply("14 jan")
    await person.tap(how)


async def ask_for_anna(studio, name="Tom"):
    client = await studio.visitor(name)
    await client.tap("Haircut", "Any specialist", "Anna", "10:00")
    await client.share_contact()
    return client


@pytest.mark.parametrize(("first", "second"), [("Haircut", "Colouring"), ("Colouring", "Haircut")])
async def test_joined_services_keep_the_strictest_of_each_rule(world, first, second):
    studio = await world.studio(rules={"approval": "auto"})
    studio.file["services"]["colour"] |= {"approval": "manual", "cancel_until": "24h"}
    studio.file["services"]["haircut"] |= {"notice": "74h"}
    await studio.save()
    vera = await studio.visitor()
    await vera.tap(first, "Add a service", second)
    assert vera.times == ["11:00", "12:00"]
    await vera.tap("11:00")
    await vera.share_contact()
    [booking] = await studio.bookings()
    assert (booking.status, booking.terms.cancel_until.days) == ("pending", 1)


@pytest.mark.parametrize("taps", [["Accept"], ["Pick another time", "13:00", "Confirm"]])
async def test_a_sick_day_approves_nothing(world, taps):
    studio = await world.studio(resources=PAIR)
    anna, tom = (await studio.hire("Anna", "specialist", "anna")).private, await ask_for_anna(studio)
    await block(anna, "offer other times", whose=None)
    await tom.tap(*taps)
    assert [(b.status, b.resources) for b in await studio.bookings("held", "pending", "confirmed")] == [
        ("pending", ("boris",))
    ]
    assert "Request received" in tom.text
    assert "Moved: 1" in anna.text
    assert "waiting for the client" not in studio.card("Moved").text
    await studio.admin.tap("Approve", near="New request")
    assert "Your booking is confirmed" in tom.text


async def test_a_rescued_booking_stays_approved_by_whoever_approved_it(world):
    studio = await world.studio(resources=PAIR)
    anna, tom = (await studio.hire("Anna", "specialist", "anna")).private, await ask_for_anna(studio)
    await studio.admin.tap("Approve")
    await block(anna, "offer other times", whose=None)
    await tom.tap("Accept")
    assert "Approved by Adam" in studio.card("Boris").text


async def test_approving_a_request_in_blocked_time_takes_a_second_tap(world, studio):
    await studio.request()
    await block(studio.owner.private, "tell nobody")
    assert "This time is closed" in studio.card().text
    assert "Not approved" in await studio.admin.tap("Approve")
    assert await studio.active() == [("Vera", "10:00", "pending")]
    await studio.admin.tap("anyway")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    await studio.owner.private.tap("Anna")
    assert "closed" not in studio.card().text


async def test_approve_leaves_a_displaced_clients_offer_open(world):
    studio = await world.studio(resources=PAIR)
    tom = await ask_for_anna(studio)
    await block(studio.owner.private, "offer other times")
    await studio.admin.tap("Approve")
    assert not any("anyway" in label for label in studio.admin.buttons)
    await tom.tap("Accept")
    assert await studio.active() == [("Tom", "10:00", "pending")]


async def displaced_unpaid(world):
    services = {key: {"name": key.title(), "duration": "1h", "programs": ["p"]} for key in ("haircut", "trim")}
    programs = {"p": {"name": "Deposit", "price": 20, "pay_to": "Account 1"}}
    studio = await world.studio(resources=PAIR, services=services, programs=programs)
    tom = await ask_for_anna(studio)
    await studio.admin.tap("Approve")
    await block(studio.owner.private, "offer other times")
    return studio, tom


async def test_a_displaced_client_is_not_chased_for_money_and_the_booking_ends_once(world):
    studio, tom = await displaced_unpaid(world)
    rung = len(tom.sent)
    for _ in range(4):
        await world.advance(hours=6)
    [ending] = tom.sent[rung:]
    assert "wasn’t accepted" in ending
    assert await studio.active() == []


async def test_blocking_a_day_under_a_pending_move_does_not_say_that_the_old_time_stands(world, studio):
    vera = await studio.confirmed()
    await vera.tap("Move", "13:00", "Confirm")
    await block(studio.owner.private, "offer other times")
    assert "can’t keep" in vera.text
    assert not vera.saw("unchanged")
    [refused] = vera.saw("can’t move your visit to this time")
    assert "no longer available" in refused
    assert "Rejected, as its time was closed" in studio.card("13:00").text


async def test_a_move_whose_two_times_are_both_closed_leaves_one_offer(world):
    studio = await world.studio(hours={"thu-fri": "10:00-15:00"})
    vera = await studio.confirmed()
    await vera.tap("Move", "13:00", "Confirm")
    await block(studio.owner.private, "offer other times")
    assert not studio.admin.saw("booking has no other time")
    assert len(await studio.bookings("held")) == 1
    assert "Accept" in vera.buttons


async def test_an_old_repeat_button_on_a_displaced_visit_says_what_comes_first(world):
    studio = await world.studio(hours={"thu": "10:00-15:00"}, rules={"repeat": 4})
    vera = await studio.confirmed()
    repeat = vera.find("Repeat")
    await block(studio.owner.private, "offer other times")
    assert "move or cancel the visit first" in await vera.tap(repeat)


async def test_a_payment_leaves_a_displaced_clients_offer_open(world):
    studio, tom = await displaced_unpaid(world)
    await tom.does(tom.user.send_photo(b"receipt"))
    assert "We have your receipt" in tom.text
    await studio.admin.tap("Payment received")
    await tom.tap("Accept")
    assert [b.resources for b in await studio.bookings("confirmed")] == [("boris",)]


async def test_displaced_bookings_are_marked_in_the_day_the_roster_and_the_picture(world):
    studio = await world.studio(services=YOGA)
    vera, olga = await studio.visitor(), studio.owner.private
    await vera.tap("11:00")
    await vera.share_contact()
    await studio.admin.tap("Approve")

    async def marks():
        await world.advance(minutes=1)
        await olga.say("/today 14 jan")
        day = olga.text
        await olga.tap("Day")
        colours = {colour for _, colour in Image.open(io.BytesIO(olga.last.file.data)).convert("RGB").getcolors(2**20)}
        await studio.admin.tap("oster")
        return "⚠️" in day, "⚠️" in studio.admin.text, (0xF1, 0xD5, 0xF7) in colours

    assert await marks() == (False, False, False)
    await block(olga, "tell nobody")
    assert await marks() == (True, True, True)


async def test_a_client_who_was_told_not_to_come_is_no_no_show_and_may_still_come(world, studio):
    await studio.confirmed()
    olga = studio.owner.private
    await block(olga, "offer other times")
    await world.move_to(at("10:30"))
    assert "No-show" not in [button.text for row in studio.card().buttons for button in row]
    await studio.admin.tap("Came")
    assert "Not settled: 0" in olga.text
    assert "Came anyway: 1" in olga.text


async def test_a_finished_class_cannot_be_cancelled(world):
    studio = await world.studio(services=YOGA, rules={"approval": "auto"})
    vera = await studio.visitor()
    await vera.tap("11:00")
    await vera.share_contact()
    await studio.admin.tap("oster", "Cancel the class")
    await world.move_to(at("12:00"))
    assert "is over" in await studio.admin.tap("Yes")
    await studio.admin.tap("Back")
    assert not [label for label in studio.admin.buttons if "Cancel" in label]
    assert not vera.saw("take place")


async def test_a_specialists_tap_leaves_a_shared_list_as_it_is(world):
    studio = await world.studio(resources=PAIR, services=YOGA, rules={"approval": "auto"})
    boris, vera = await studio.hire("Boris", "specialist", "boris"), await studio.visitor()
    await vera.tap("11:00")
    await vera.share_contact()
    for command, label, toast in ("/classes", "Yoga", "colleague"), ("/today 14 jan", "Fri", ""):
        await studio.admin.say(command)
        shared, before = studio.admin.last, studio.admin.text
        assert toast in (await boris.tap(label) or "")
        assert shared.text == before
    assert not boris.saw("0 of 6")


async def test_a_specialist_can_undo_her_own_entry_and_no_other(world, studio):
    anna = await studio.hire("Anna", "specialist", "anna")
    await studio.confirmed()
    assert "right role" in await anna.tap("Cancel", near="Vera")
    await anna.private.say("/new")
    await anna.private.tap("Haircut", "12:00", "Cancel", "no longer available")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_a_move_by_staff_starts_on_the_same_specialist_and_names_a_change(world):
    studio = await world.studio(resources=PAIR)
    studio.file["services"]["haircut"]["by"] = {"boris": {"price": 45}}
    await studio.save()
    await ask_for_anna(studio)
    await studio.admin.tap("Approve", "Move")
    assert "Anna ▾" in studio.admin.buttons
    await studio.admin.tap("Anna", "Boris", "12:00")
    assert studio.admin.saw("with Boris instead of Anna.\nThe price stays as agreed: £35")


async def test_an_open_offer_is_shown_again_when_a_look_lapses_and_a_withdrawn_one_cannot_be_accepted(world):
    studio = await world.studio(resources=PAIR)
    tom, olga = await ask_for_anna(studio), studio.owner.private
    await studio.admin.tap("Approve")
    await block(olga, "offer other times")
    await tom.tap("Pick another time", "13:00")
    await world.advance(minutes=11)
    assert "Accept" in tom.buttons
    accept = tom.find("Accept")
    await block(olga, "Block it", whose="Boris")
    await tom.tap(accept)
    assert "no longer open" in accept[0].text
