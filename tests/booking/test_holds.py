"""A held time: the details that a visitor gives, and what can change before the request is sent."""

import pytest

from bot.fake_telegram import Failure
from tests.support.world import at

PAIR = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


async def test_a_hold_hides_its_time_from_others_but_not_from_its_holder(studio):
    vera, kim = await studio.visitor(), await studio.visitor("Kim")
    await vera.tap("Haircut", "11:00")
    assert vera.saw("holding this time for you until 09:10")
    await kim.tap("Haircut")
    assert "11:00" not in kim.times
    await vera.say("/start")
    await vera.tap("Colouring")
    assert vera.times == ["10:00", "11:00", "12:00", "13:00"]
    await vera.tap("10:00")
    assert await studio.active() == [("Vera", "10:00", "held")]
    await vera.tap("Back")
    assert await studio.active() == []
    assert studio.group.sent == []


@pytest.mark.parametrize("swept", [True, False])
async def test_a_late_contact_does_not_take_the_time_back(world, studio, swept):
    slow = await studio.visitor("Slow")
    await slow.tap("Haircut", "14:00")
    world.clock.moment = at("09:10", "2027-01-11")
    if swept:
        await world.advance()
        assert "no longer holding" in slow.text
    await studio.request("Quick", "14:00")
    await slow.share_contact()
    assert await studio.active() == [("Quick", "14:00", "pending")]
    assert "has just been taken" in slow.text
    assert slow.times == ["10:00", "11:00", "12:00", "13:00"]


async def test_a_late_contact_still_gets_a_time_that_nobody_took(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "14:00", "Comment")
    await vera.say("Fringe only")
    await world.advance(minutes=30)
    await vera.share_contact()
    assert await studio.active() == [("Vera", "14:00", "pending")]
    assert "Fringe only" in studio.card().text


async def test_a_phone_typed_hours_later_in_reply_to_the_prompt_is_kept_and_goes_to_nobody(world, studio):
    vera = await studio.visitor()
    await vera.say("Is there parking?")
    await vera.tap("Send it")
    await vera.say("/start")
    await vera.tap("Haircut", "10:00")
    prompt, posted = vera.last, len(studio.group.sent)
    await world.advance(hours=2)
    await vera.say(vera.phone, reply_to=prompt)
    assert vera.saw("No time is held for you")
    assert len(studio.group.sent) == posted
    await vera.tap("Haircut", "10:00", "Confirm")
    assert await studio.active() == [("Vera", "10:00", "pending")]


async def test_a_phone_for_a_lapsed_hold_does_not_go_to_another_studio_that_she_talks_to(world, studio):
    other = await world.studio(name="Willow")
    vera = await other.visitor()
    await vera.say("Is there parking?")
    await vera.tap("Send it")
    await vera.say(f"/start {studio.id}")
    await vera.tap("Haircut", "10:00")
    await world.advance(minutes=15)
    posted = len(other.group.sent)
    await vera.say(vera.phone)
    assert await studio.active() == [("Vera", "10:00", "pending")]
    assert len(other.group.sent) == posted


async def test_a_late_contact_is_offered_the_same_time_with_a_specialist_who_is_still_free(world):
    studio = await world.studio(resources=PAIR)
    vera = await studio.visitor()
    await vera.tap("Haircut", "14:00")
    await world.advance(minutes=11)
    await studio.request("Kim", "14:00")
    await vera.share_contact()
    assert "details changed" in vera.text
    assert "with Boris" in vera.text
    await vera.tap("Confirm")
    assert await studio.active() == [("Kim", "14:00", "pending"), ("Vera", "14:00", "pending")]


async def test_a_mistyped_phone_is_asked_for_again_and_the_hold_stays(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    await vera.say("020 79")
    assert "doesn’t look like a phone number" in vera.text
    assert await studio.active() == [("Vera", "10:00", "held")]
    await vera.say("(020) 7946-0123")
    assert "Vera · +44 20 7946 0123" in studio.card().text
    assert vera.chat.reply_keyboard is None


async def test_a_returning_client_confirms_and_may_change_their_name_and_phone(studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "Change name")
    await vera.say("Vera Lind")
    await vera.tap("Change phone")
    await vera.say("020 7946 0999")
    await vera.tap("Confirm")
    assert [(b.name, b.phone, b.status) for b in await studio.bookings()] == [
        ("Vera Lind", "+442079460999", "pending"),
        ("Vera Lind", "+442079460999", "pending"),
    ]


@pytest.mark.parametrize(
    ("button", "typed", "shown", "taps"),
    [("name", "Vera Lind", "Vera Lind", ["my answer"]), ("phone", "020 7946 0999", "7946 0999", [])],
)
async def test_a_detail_that_is_typed_after_the_hold_lapsed_is_kept(world, studio, button, typed, shown, taps):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", f"Change {button}")
    await world.advance(minutes=11)
    await vera.say(typed)
    await vera.tap(*taps, "Confirm")
    assert shown in studio.card("12:00–13:00").text


async def test_booking_for_someone_else_leaves_ones_own_details_alone(studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "For someone else")
    await vera.say("Kim Lee, 020 7946 0555")
    await vera.tap("Confirm")
    assert "Kim Lee · +44 20 7946 0555\nBooked for them by Vera" in studio.card().text
    await vera.say("/my")
    await vera.tap("My details")
    assert "Name: Vera" in vera.text
    assert vera.phone in vera.text.replace(" ", "")


async def test_someone_elses_contact_card_books_for_them(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    await vera.does(vera.user.share_contact("020 7946 0555", own=False, name="Kim"))
    assert [(b.name, b.phone, b.for_other) for b in await studio.bookings("pending")] == [
        ("Kim", "+442079460555", True)
    ]


async def test_a_question_survives_a_restart_and_an_answer_that_is_too_long(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00", "Comment")
    await world.restart()
    await vera.say("x" * 501)
    assert "the limit is 500" in vera.text
    await vera.say("Второй этаж")
    assert [b.comment for b in await studio.bookings()] == ["Второй этаж"]


@pytest.mark.parametrize("name", ["Kim <3", "A & <b>B", "a_b*"])
async def test_markup_in_a_name_or_comment_is_shown_as_typed(world, studio, name):
    client = await studio.visitor(name)
    await client.tap("Haircut", "10:00", "Comment")
    await client.say("<hello>")
    assert client.saw(f"👤 {name}\n💬 <hello>")
    await client.tap("For someone else")
    await client.say(name)
    await client.share_contact()
    await studio.admin.tap("Approve")
    assert name in client.text
    assert "<hello>" in studio.card(name).text
    await world.move_to(at("08:00"))
    assert "reminder" in client.text
    assert name in client.text


async def test_terms_that_changed_during_a_hold_are_shown_before_anything_is_sent(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    studio.file["services"]["haircut"]["price"] = 50
    await studio.save()
    await vera.share_contact()
    assert "details changed" in vera.text
    assert "£50" in vera.text
    assert studio.group.sent == []
    await vera.tap("Confirm")
    assert "£50" in studio.card().text


async def test_a_double_tap_on_changed_terms_leaves_the_new_ones_on_screen(studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00")
    studio.file["services"]["haircut"]["price"] = 50
    await studio.save()
    confirm = vera.find("Confirm")
    await vera.tap(confirm, confirm)
    assert (await studio.active())[1] == ("Vera", "12:00", "held")
    assert "£50" in vera.text
    assert "Confirm" in vera.buttons


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ({"dates": {"2027-01-14": "12:00-15:00"}}, "can no longer be booked"),
        ({"services": {"colour": {"name": "Colouring", "duration": "2h"}}}, "no longer offered"),
    ],
)
async def test_neither_an_old_button_nor_a_hold_outlives_the_catalog(studio, change, answer):
    looking, holding = await studio.visitor("Looking"), await studio.visitor("Holding")
    await looking.tap("Haircut")
    await holding.tap("Haircut", "11:00")
    studio.file |= change
    await studio.save()
    await looking.tap("10:00")
    await holding.share_contact()
    for visitor in looking, holding:
        assert answer in visitor.text
        assert "12:00" in visitor.times
    assert await studio.bookings("pending") == []


async def test_confirm_tapped_twice_is_one_request_and_no_error(world, studio):
    vera = await studio.request()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00")
    confirm = vera.find("Confirm")
    await vera.tap(confirm)
    seen = vera.text, len(vera.sent)
    world.telegram.fail(Failure.QUERY_TOO_OLD)
    await vera.does(vera.press(confirm))
    assert (vera.text, len(vera.sent)) == seen
    assert len(await studio.bookings()) == len(studio.group.sent) == 2
