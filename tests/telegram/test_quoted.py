"""Telegram's answer to a reply carries the message that it quotes, which anyone may have written."""


async def test_answering_a_rich_message_in_a_group_stalls_nothing(studio):
    await studio.request()
    adam = studio.admin
    rich = await adam.does(adam.user.send_rich("Hello", 16, studio.group, reply_to=studio.card()))
    assert adam.last.reply_to == rich["message"]["message_id"]
    assert await adam.tap("Approve") == "Approved by Adam"


async def test_a_quoted_message_that_aiogram_cannot_read_is_answered_once(studio):
    await studio.admin.does(studio.admin.user.forward("/help", "something_new", studio.group))
    assert len(studio.group.sent) == 1
