"""What the bot does about each way in which Telegram can fail."""

import asyncio

import pytest

from bot.fake_telegram import Failure
from tests.money.support import salon
from tests.support.world import on_both


def confirmations(client):
    return sum("is confirmed" in text for text in client.sent)


@on_both
async def test_flood_control_delays_one_chat_as_long_as_told_and_keeps_its_order(world, studio):
    world.telegram.fail(Failure.FLOOD, chat=studio.group, retry_after=30)
    vera, kim = await studio.request("Vera", "10:00"), await studio.request("Kim", "11:00")
    assert "Request received" in vera.text
    assert "Request received" in kim.text
    await world.advance(seconds=29)
    assert studio.group.sent == []
    await world.advance(seconds=1)
    assert studio.group.sent == [studio.card("Vera").text, studio.card("Kim").text]


@pytest.mark.parametrize(
    ("failure", "copies"),
    [(Failure.SERVER_ERROR, 1), (Failure.BAD_GATEWAY, 1), (Failure.DROP_BEFORE, 1), (Failure.DROP_AFTER, 3)],
)
async def test_an_outage_is_retried_with_growing_pauses_until_the_notice_arrives(world, studio, failure, copies):
    vera = await studio.request()
    before = world.telegram.calls["sendMessage"]
    world.telegram.fail(failure, chat=vera.chat, times=2)
    await studio.admin.tap("Approve")
    tries = []
    for _ in range(4):
        await world.advance(seconds=1)
        tries.append(world.telegram.calls["sendMessage"] - before)
    assert tries == [2, 2, 3, 3]
    assert confirmations(vera) == copies


async def test_a_direct_reply_is_tried_again(world, studio):
    vera = await studio.visitor()
    world.telegram.fail(Failure.FLOOD, chat=vera.chat)
    world.telegram.fail(Failure.BAD_GATEWAY, chat=vera.chat)
    await vera.tap("Haircut")
    assert "10:00" in vera.times


async def test_news_that_was_overtaken_while_it_waited_is_not_sent(world, studio):
    vera = await studio.request()
    world.telegram.fail(Failure.FLOOD, chat=vera.chat, retry_after=60)
    await studio.admin.tap("Approve", "Cancel", "specialist is away")
    await world.advance(minutes=1)
    assert "is cancelled" in vera.text
    assert confirmations(vera) == 0


@pytest.mark.parametrize("failure", [Failure.BLOCKED, Failure.DEACTIVATED, Failure.CHAT_NOT_FOUND])
async def test_staff_are_told_to_phone_a_client_who_cannot_be_reached(world, studio, failure):
    vera = await studio.request()
    world.telegram.fail(failure, chat=vera.chat)
    await studio.admin.tap("Approve")
    assert "Please phone this client" in studio.admin.text
    assert vera.phone in studio.admin.text.replace(" ", "")
    assert "can’t write to this client" in studio.card().text
    await world.advance(minutes=5)
    assert confirmations(vera) == 0
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_a_client_who_unblocks_the_bot_hears_from_it_again(studio):
    vera = await studio.request()
    await vera.does(vera.user.block())
    await vera.does(vera.user.unblock())
    await studio.admin.tap("Approve")
    assert confirmations(vera) == 1


@pytest.mark.parametrize("announced", [True, False])
@on_both
async def test_open_cards_follow_a_group_that_becomes_a_supergroup(world, announced):
    studio = await world.studio(staff_chat=-500)
    vera = await studio.request("Vera", "10:00")
    if not announced:
        studio.group.bot_status = "left"  # so that the bot learns of it only from a refused message
    studio.group = studio.admin.chat = world.telegram.chat(world.telegram.upgrade(-500))
    studio.group.bot_status = "member"
    await studio.request("Kim", "11:00")
    assert len(studio.group.sent) == 2
    await studio.admin.tap("Approve", near="Vera")
    assert confirmations(vera) == 1
    assert "Approved by Adam" in studio.card("Vera").text


async def test_a_request_that_waits_for_its_client_has_a_card_in_the_new_group_too(world):
    studio = await world.studio(staff_chat=-500)
    vera = await studio.request()
    await studio.admin.tap("Offer another time", "12:00")
    studio.group = studio.admin.chat = world.telegram.chat(world.telegram.upgrade(-500))
    await world.settle()
    assert "waiting for the client" in studio.card("Vera").text
    await vera.tap("Decline")
    await studio.admin.tap("Approve", near="Vera")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_a_booking_that_waits_for_its_deposit_has_a_card_in_the_new_group_too(world):
    studio = await salon(world, staff_chat=-500)
    await studio.confirmed()
    studio.group = world.telegram.chat(world.telegram.upgrade(-500))
    await world.settle()
    assert "Awaiting payment" in studio.card("Vera").text


@on_both
async def test_a_deleted_card_is_posted_again_and_then_kept_current(world, studio):
    vera = await studio.request()
    approve = studio.admin.find("Approve")
    studio.admin.user.delete(studio.card())
    await studio.admin.tap(approve)
    assert "Approved by Adam" in studio.card().text
    await vera.tap("Cancel", "Yes")
    assert [m.text.partition("\n")[0] for m in studio.group.messages if "· #" in m.text] == ["🔴 Cancelled · #1"]


@pytest.mark.parametrize("failure", [Failure.KICKED, Failure.NOT_A_MEMBER, Failure.GROUP_DELETED])
async def test_cards_go_to_the_owner_when_the_group_is_closed_to_the_bot(world, studio, failure):
    world.telegram.fail(failure, chat=studio.group, times=None)
    vera = await studio.request()
    olga = studio.owner.private
    assert len(olga.saw("can’t post in the staff group")) == 1
    await olga.tap("Approve")
    assert confirmations(vera) == 1


async def test_cards_return_to_the_group_with_the_bot(studio):
    await studio.owner.does(studio.owner.user.remove_bot(studio.group))
    await studio.request()
    assert studio.owner.private.saw("New request")
    await studio.owner.does(studio.owner.user.add_bot(studio.group))
    assert "New request" in studio.card("Vera").text


@on_both
async def test_cards_catch_up_with_what_was_decided_while_the_bot_was_out_of_the_group(studio):
    await studio.request()
    await studio.owner.does(studio.owner.user.remove_bot(studio.group))
    await studio.owner.private.tap("Approve")
    await studio.owner.does(studio.owner.user.add_bot(studio.group))
    assert "Approved by Olga" in studio.card("Vera").text


async def test_another_permanent_refusal_drops_that_notice_and_tells_the_owner(world, studio):
    vera = await studio.request()
    world.telegram.fail(Failure.BAD_REQUEST, chat=vera.chat)
    await studio.admin.tap("Approve")
    assert studio.owner.private.saw("booking #1 could not be sent")
    await studio.admin.tap("Cancel", "specialist is away")
    assert "is cancelled" in vera.text


async def test_a_button_under_a_picture_answers_with_a_new_message(studio):
    owner = studio.owner.private
    await owner.say("/settings")
    await owner.tap("ink", "Haircut")
    assert owner.last.file
    await owner.tap("Settings")
    assert not owner.last.file


@on_both
async def test_a_stalled_chat_holds_up_nobody_else(world, studio):
    slow, vera = await studio.visitor("Slow"), await studio.visitor()
    await vera.tap("Haircut", "10:00")
    with world.telegram.stall(slow.chat) as chat, world.telegram.stall(studio.group) as group:
        async with asyncio.timeout(20):
            slow.press(slow.find("Haircut"))
            await chat.reached()
            vera.user.share_contact(vera.phone)
            await group.reached()
            await world.telegram.until(lambda: vera.saw("Request received"))
            await world.telegram.drained()
        assert slow.times == studio.group.sent == []
    await world.settle()
    assert slow.times
    assert len(studio.group.sent) == 1


async def test_an_update_that_cannot_be_read_does_not_block_those_behind_it(world, studio):
    world.telegram.push({"message": {"message_id": "none"}})
    assert "Lotus Studio" in (await studio.visitor()).text


async def test_what_was_sent_while_polling_failed_is_answered_afterwards(world, studio):
    for failure in Failure.SERVER_ERROR, Failure.BAD_GATEWAY, Failure.FLOOD:
        world.telegram.fail(failure, "getUpdates")
    await studio.request()
    assert await studio.active() == [("Vera", "10:00", "pending")]


async def test_a_forum_whose_general_topic_is_closed_hands_its_requests_to_the_owner(world, studio):
    world.telegram.fail(Failure.TOPIC_CLOSED, "sendMessage", studio.group, times=None)
    await studio.request()
    assert "Approve" in studio.owner.private.buttons


async def test_a_card_with_everything_at_its_longest_still_arrives_with_every_line(world):
    questions = [f"{n}" + "🌸" * 119 for n in range(3)]
    studio = await world.studio(services={"cut": {"name": "🌸" * 100, "duration": "1h", "questions": questions}})
    vera = await studio.visitor()
    await vera.tap("10:00", "question")
    for _ in questions:
        await vera.say("🌸" * 200)
    await vera.tap("omment")
    await vera.say("🌸" * 500)
    await vera.share_contact()
    await studio.admin.tap("Reject", "✏️ Type a reason")
    await studio.admin.reply("<b>" + "🌸" * 990)
    card = studio.card("Vera").text
    assert "Adam" in card
    assert "<b>🌸" in card
    assert card.endswith("…")
