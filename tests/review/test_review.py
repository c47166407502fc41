"""What staff see of a request, and how they, the rules or the clock decide it."""

import re

import pytest

from tests.support.world import at

MONDAY, TUESDAY = "2027-01-11", "2027-01-12"


async def test_one_card_says_everything_and_is_kept_current_in_place(studio):
    vera = await studio.request()
    card = studio.card()
    assert card.text.splitlines() == [
        "🟡 New request · #1",
        "Haircut with Anna · £35",
        "Thu 14 Jan, 10:00–11:00",
        f"Vera · +44 20 7946 0{vera.phone[-3:]}",
        "No visits yet",
        "Answer by Tue 12 Jan, 09:00",
    ]
    await studio.admin.tap("Approve")
    assert "Approve" not in studio.admin.buttons
    await studio.owner.tap("Cancel", "specialist is away")
    assert studio.group.messages == [card]
    assert card.text.endswith("Cancelled by Olga\nReason: The specialist is away")
    assert "is cancelled" in vera.sent[-1]


async def test_a_ready_made_reason_reaches_the_client_in_their_language_with_a_way_on(studio):
    vera = await studio.visitor("Вера", "ru")
    await vera.tap("Haircut", "10:00")
    await vera.share_contact()
    await studio.admin.tap("Reject", "Back")
    assert await studio.active() == [("Вера", "10:00", "pending")]
    assert await studio.admin.tap("Reject", "specialist is away") == "Rejected by Adam"
    assert "Причина: " in vera.text
    assert "away" not in vera.text
    await vera.tap("Выбрать другое время")
    assert "10:00" in vera.times


async def test_a_reason_is_typed_in_the_group_as_a_reply_of_up_to_1000_characters(studio):
    vera = await studio.request()
    await studio.admin.tap("Reject", "Type a reason")
    assert studio.admin.last.force_reply
    await studio.admin.say("Who is in today?")
    prompt = studio.admin.last
    await studio.admin.say("Not meant for the client", reply_to=studio.card())
    await studio.admin.reply("Nor is this")
    assert not vera.saw("Not meant") + vera.saw("Nor is")
    await studio.admin.say("x" * 1001, reply_to=prompt)
    assert "the limit is 1,000" in studio.admin.text
    assert await studio.active() == [("Vera", "10:00", "pending")]

    reason = "<b>Закрыто</b> & ".ljust(1000, "я")
    await studio.admin.reply(reason)
    assert reason in vera.text
    assert reason in studio.card().text
    assert await studio.active() == []


async def test_a_typed_reason_that_comes_after_the_decision_changes_nothing(studio):
    await studio.request()
    await studio.admin.tap("Reject", "Type a reason")
    question = studio.admin.last
    await studio.owner.tap("Approve")
    await studio.admin.say("We are closed", reply_to=question)
    assert "the booking is confirmed" in studio.admin.text
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


@pytest.mark.parametrize("who", ["a colleague", "an anonymous admin", "someone asked again since"])
async def test_a_reply_that_cannot_be_taken_as_the_reason_is_not_met_with_silence(studio, who):
    await studio.request("Vera", "10:00")
    await studio.request("Kim", "11:00")
    await studio.admin.tap("Reject", "Type a reason", near="Vera")
    question = studio.admin.last
    if who == "someone asked again since":
        await studio.admin.tap("Reject", "Type a reason", near="Kim")
    before = len(studio.group.sent)
    speaker = studio.owner if who == "a colleague" else studio.admin
    await speaker.say("We are closed", reply_to=question, anonymous=who == "an anonymous admin")
    assert len(studio.group.sent) == before + 1
    assert ("Kim", "11:00", "pending") in await studio.active()


async def test_the_slower_of_two_admins_is_told_what_the_other_did(studio):
    vera = await studio.request()
    approve = studio.admin.find("Approve")
    await studio.owner.tap("Reject", "no longer available")
    assert "Rejected by Olga" in await studio.admin.tap(approve)
    assert not vera.saw("confirmed")


async def test_auto_approval_confirms_with_one_message_and_one_card(world):
    studio = await world.studio(rules={"approval": "auto"})
    vera = await studio.request()
    assert "is confirmed" in vera.text
    assert not vera.saw("Request received")
    await world.advance(days=1)
    assert len(studio.group.sent) == 1
    assert "Approved automatically" in studio.card().text


async def test_returning_approval_begins_after_one_completed_visit(world):
    studio = await world.studio(hours={"daily": "10:00-15:00"}, rules={"approval": "returning"})
    vera = await studio.confirmed()
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "Confirm")
    assert "Request received" in vera.text
    await world.advance(days=2)
    await vera.say("/start")
    await vera.tap("Haircut", "12:00", "Confirm")
    assert "is confirmed" in vera.text
    assert "1 visit, no no-shows" in studio.card().text


async def test_a_service_may_have_an_approval_mode_of_its_own(studio):
    studio.file["services"]["colour"]["approval"] = "auto"
    await studio.save()
    await studio.request("Vera", "10:00")
    await studio.request("Kim", "12:00", "Colouring")
    assert await studio.active() == [("Vera", "10:00", "pending"), ("Kim", "12:00", "confirmed")]


async def test_an_unanswered_request_nudges_once_then_expires_and_frees_its_time(world, studio):
    vera = await studio.request()
    await world.advance(hours=11, minutes=59)
    assert len(studio.group.sent) == 1
    await world.advance(minutes=1)
    assert "Still waiting" in studio.admin.text
    assert studio.admin.last.reply_to == studio.card().id
    await world.advance(hours=12)
    assert len(studio.group.sent) == 2
    assert "Nobody answered in time" in studio.card().text
    assert "didn’t answer in time" in vera.text
    last = (await studio.events())[-1]
    assert (last.type, last.data["phase"]) == ("booking.expired", "pending")
    await vera.tap("Pick another time")
    assert "10:00" in vera.times


async def test_a_request_never_waits_past_its_start(world, studio):
    await world.move_to(at("08:00"))
    vera = await studio.request()
    await world.move_to(at("09:00"))
    assert "Still waiting" in studio.admin.text
    await world.move_to(at("10:00"))
    assert "didn’t answer in time" in vera.text


async def test_in_quiet_hours_the_wait_stands_still_and_clients_are_not_rung(world):
    studio = await world.studio(rules={"quiet": "22:00-08:00", "decide_within": "2h"})
    await world.move_to(at("21:30", MONDAY))
    vera = await studio.request()
    assert "by Tue 12 Jan, 09:30" in vera.text
    assert not vera.last.silent
    await world.move_to(at("03:00", TUESDAY))
    await studio.admin.tap("Approve")
    assert "is confirmed" in vera.text
    assert vera.last.silent


async def test_without_a_staff_chat_cards_go_to_the_owner_until_there_is_one(world):
    studio = await world.studio(staff_chat=None)
    vera = await studio.request("Vera", "10:00")
    await studio.request("Kim", "11:00")
    assert studio.admin.sent == []
    await studio.owner.tap("Reject", "Type a reason", near="Vera")
    await studio.owner.say("Closed that day")
    assert "Reason: Closed that day" in vera.text

    studio.group = world.telegram.group(-500)
    studio.file["staff_chat"] = -500
    await studio.save()
    assert studio.group.sent == [studio.card("Kim").text]


async def test_an_owner_who_had_never_written_to_the_bot_gets_the_cards_on_arriving(world):
    studio = await world.studio(staff_chat=None)
    studio.owner.chat.started = False
    vera = await studio.request()
    await studio.owner.say("/start")
    await studio.owner.tap("Approve")
    assert "is confirmed" in vera.text


async def test_a_studio_without_staff_takes_no_request(studio):
    early, holding = await studio.visitor("Early"), await studio.visitor("Holding")
    await early.tap("Haircut")
    await holding.tap("Haircut", "12:00")
    studio.file["staff"] = []
    await studio.save()
    assert "isn’t open here yet" in (await studio.visitor()).text
    assert "isn’t open here yet" in await early.tap("10:00")
    await holding.share_contact()
    assert "isn’t open here yet" in holding.text
    assert await studio.bookings("pending") == []


async def test_only_an_owner_or_admin_of_that_studio_decides(world, studio):
    other = await world.studio()
    vera = await studio.request()
    specialist, agent = await studio.hire("Anna", "specialist", "anna"), await studio.hire("Alex", "agent")
    studio.file["staff"] = [member for member in studio.file["staff"] if member["id"] != studio.admin.id]
    await studio.save()
    buttons = studio.owner.find("Approve"), studio.owner.find("Reject")
    for person in world.person("Guest", group=studio.group), other.owner, specialist, agent, studio.admin, vera:
        for button in buttons:
            assert re.search("Only staff|don’t have access", await person.tap(button))
    assert await studio.active() == [("Vera", "10:00", "pending")]


async def test_requests_lists_what_waits_to_staff_only(studio):
    await studio.confirmed("Kim", "11:00")
    vera = await studio.request()
    await vera.say("/requests")
    assert "Only staff" in vera.text
    adam = studio.admin.private
    await adam.say("/requests")
    assert adam.buttons == ["Thu 14 Jan, 10:00 · Haircut · Vera"]
    await adam.tap("Vera", "Approve")
    assert "Approved by Adam" in adam.text
    assert "Approved by Adam" in studio.card("Vera").text
