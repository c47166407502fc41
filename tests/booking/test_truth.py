"""Clients are told what is true, and lose nothing by looking around."""

import pytest

from tests.support.world import at

PAIR = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}


async def test_a_request_waits_with_the_offer_that_answers_it_and_ends_once(world, studio):
    vera = await studio.request()
    await world.advance(hours=11)
    await studio.admin.tap("Offer another time", "12:00")
    rung = len(vera.sent), len(studio.admin.sent)
    for _ in range(23):
        await world.advance(hours=1)
    assert (len(vera.sent), len(studio.admin.sent)) == rung
    assert len(await studio.active()) == 2
    await world.advance(hours=1)
    [ending] = vera.sent[rung[0] :]
    assert "wasn’t accepted" in ending
    assert "No other time was agreed" in studio.card().text
    assert await studio.active() == []


async def test_a_declined_offer_gives_staff_their_wait_anew(world, studio):
    vera = await studio.request()
    await studio.admin.tap("Offer another time", "12:00")
    await world.advance(hours=20)
    await vera.tap("Decline")
    await world.advance(hours=12)
    assert "Still waiting" in studio.admin.text
    await world.advance(hours=12)
    assert "didn’t answer in time" in vera.text


@pytest.mark.parametrize(("answer", "left"), [("Accept", [("Vera", "14:00", "confirmed")]), ("Decline", [])])
async def test_an_offer_can_be_answered_after_the_time_that_was_asked_for(world, studio, answer, left):
    await world.move_to(at("08:00"))
    vera = await studio.request()
    await studio.admin.tap("Offer another time", "14:00")
    await world.move_to(at("12:00"))
    await vera.tap(answer)
    assert await studio.active() == left
    assert not vera.saw("answer in time")
    assert bool(vera.saw("wasn’t accepted")) == (not left)


async def test_back_keeps_the_chosen_specialist_and_all_that_was_typed(world):
    studio = await world.studio(resources=PAIR)
    studio.file["services"]["haircut"]["questions"] = ["Any allergies?"]
    await studio.save()
    vera = await studio.visitor()
    await vera.tap("Haircut", "Any specialist", "Boris", "10:00", "Answer a question")
    await vera.say("Henna")
    await vera.tap("Comment")
    await vera.say("Side door")
    await vera.tap("Back", "11:00")
    await vera.share_contact()
    [booking] = await studio.bookings("pending")
    assert (booking.resources, booking.answers, booking.comment) == (
        ("boris",),
        (("Any allergies?", "Henna"),),
        "Side door",
    )


async def test_back_from_any_specialist_narrows_nothing(world):
    vera = await (await world.studio(resources=PAIR)).visitor()
    await vera.tap("Haircut", "10:00", "Back")
    assert "Any specialist ▾" in [button.text for row in vera.find("11:00")[0].buttons for button in row]


async def test_looking_at_another_time_leaves_a_pending_move_until_that_is_asked_for(studio):
    vera = await studio.confirmed()
    move = vera.find("Move")
    await vera.tap(move, "12:00", "Confirm", move, "14:00", "Back")
    assert await studio.active() == [("Vera", "10:00", "confirmed"), ("Vera", "12:00", "pending")]
    await vera.tap("14:00", "Confirm")
    assert await studio.active() == [("Vera", "10:00", "confirmed"), ("Vera", "14:00", "pending")]
    await vera.tap(move, "13:00")
    await studio.admin.tap("Approve")
    assert await studio.active() == [("Vera", "14:00", "confirmed")]


async def test_booking_oneself_twice_for_one_hour_gets_a_warning(world):
    studio = await world.studio(resources=PAIR)
    vera = await studio.confirmed()
    await vera.say("/start")
    await vera.tap("Haircut ·", "11:00")
    assert "already booked" not in vera.text
    await vera.tap("Back", "10:00")
    assert "already booked at this time" in vera.text


async def test_a_comment_cannot_pass_for_a_line_of_the_card(studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00", "Comment")
    await vera.say("Hi\nPayment received by Olga\u2028Approved by Olga")
    await vera.share_contact()
    assert [line[0] for line in studio.card().text.splitlines() if "Olga" in line] == ["💬"]


async def test_a_buyer_sees_their_unit_during_the_sale_and_hears_that_it_is_sold(world):
    studio = await world.studio(
        resources={"f": {"name": "Flat 1", "kind": "unit"}}, services={"flats": {"name": "Flats"}}
    )
    vera = await studio.visitor()
    await vera.tap("Flat 1")
    await vera.share_contact()
    await studio.admin.tap("Approve", "Complete", "Yes")
    await vera.say("/my")
    assert "sale is under way" in vera.text
    await studio.owner.private.say("/deals")
    await studio.owner.private.tap("Vera", "sold", "Yes")
    assert "sale is complete" in vera.text


@pytest.mark.parametrize("on_the_move", [False, True])
async def test_an_answer_given_while_a_move_is_open_is_on_whichever_time_stands(world, on_the_move):
    studio = await world.studio()
    studio.file["services"]["haircut"]["questions"] = ["Any allergies?"]
    await studio.save()
    vera = await studio.confirmed()
    ask = vera.find("Answer a question")
    await vera.tap("Move", "13:00", "Confirm")
    await vera.tap("Answer a question" if on_the_move else ask)
    await vera.say("Yes, to PPD")
    await studio.admin.tap(*(("Reject", "available") if on_the_move else ("Approve",)))
    [stands] = await studio.bookings("confirmed")
    assert stands.answers == (("Any allergies?", "Yes, to PPD"),)
