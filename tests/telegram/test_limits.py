"""Telegram's limits on menus, edits and files hold back no card."""

from bot.fake_telegram import Failure, Limit
from tests.payments.test_refunds import DEPOSIT


async def test_a_throttled_menu_holds_back_no_card_and_is_set_when_telegram_said(world):
    world.telegram.fail(Failure.FLOOD, "setMyCommands", retry_after=900)
    studio = await world.studio()
    await studio.confirmed()
    await world.advance(seconds=899)
    assert world.telegram.calls["setMyCommands"] == 1
    await world.advance(seconds=1)
    assert "today" in world.telegram.commands["chat", studio.group.id, None]


async def test_menus_and_the_description_are_set_once_across_restarts(world, studio):
    await world.app.introduce()
    assert "Book a visit" in world.telegram.descriptions[None]
    assert "Запись" in world.telegram.descriptions["ru"]
    before = world.telegram.calls["setMyCommands"], world.telegram.calls["setMyDescription"]
    await world.restart()
    await world.app.introduce()
    adam = studio.admin.private
    await adam.does(adam.user.block())
    await adam.does(adam.user.unblock())
    assert (world.telegram.calls["setMyCommands"], world.telegram.calls["setMyDescription"]) == before


async def test_a_description_from_botfather_stands_in_every_language(world):
    await world.app.introduce()
    world.telegram.descriptions[None] = "Lotus Studio, since 1999"
    await world.app.introduce()
    assert set(world.telegram.descriptions.values()) == {"Lotus Studio, since 1999", ""}


async def test_edits_that_must_wait_are_collapsed_behind_new_cards_and_the_tap_is_told(world, studio):
    vera = await studio.request("Vera", "10:00")
    await studio.admin.pick("/today")
    world.telegram.enforce(Limit.GROUP_EDITS)
    for _ in range(10):
        await studio.admin.tap("Reject", "Back", near="Vera")
    onward = studio.admin.last, studio.admin.last.buttons[0][-1]
    before, edits = studio.admin.last.text, world.telegram.calls["editMessageText"]
    for _ in range(5):
        assert "will change in about 60 s" in await studio.admin.tap(onward)
    assert "will change" in await studio.admin.tap("Approve")
    assert "is confirmed" in vera.text
    await studio.request("Kim", "11:00")
    assert "New request" in studio.card("Kim").text
    assert "New request" in studio.card("Vera").text
    spent_in_private = world.telegram.calls["editMessageText"] - edits
    await world.advance(seconds=60)
    assert world.telegram.calls["editMessageText"] - edits - spent_in_private == 2
    assert "Approved by Adam" in studio.card("Vera").text
    assert before not in [message.text for message in studio.group.messages]


async def test_redrawing_many_cards_leaves_edits_for_those_who_tap(world):
    studio = await world.studio(rules={"step": "10m"}, services={"cut": {"name": "Cut", "duration": "10m"}})
    for n in range(24):
        person = await studio.visitor(f"P{n}")
        await person.tap(person.times[0])
        await person.share_contact()
    world.telegram.enforce(Limit.GROUP_EDITS)
    studio.file["timezone"] = "Europe/Paris"
    await studio.save()
    assert not await studio.admin.tap("Reject")
    for _ in range(3):
        await world.advance(minutes=1)
    assert "11:00" in studio.card("P0").text


async def test_a_file_that_the_group_forbids_goes_to_the_owners_and_the_cards_stay(world):
    studio = await world.studio(**DEPOSIT)
    studio.group.forbidden = {"photo"}
    vera, olga = await studio.confirmed(), studio.owner.private
    await vera.does(vera.user.send_photo(b"paid"))
    assert "so one from Vera" in olga.sent[-2]
    assert olga.last.file.data == b"paid"
    assert studio.admin.saw("to the owners in private")
    await studio.admin.tap("Payment received")
    assert "is confirmed" in vera.text

    await vera.does(vera.user.send_photo(b"hair", caption="Like this?"))
    await vera.tap("Send it")
    assert olga.last.file.data == b"hair"
    await olga.reply("Of course")
    assert "Of course" in vera.text


async def test_a_picture_that_the_group_forbids_is_explained(studio):
    studio.group.forbidden = {"photo"}
    await studio.confirmed()
    await studio.admin.pick("/today")
    await studio.admin.tap("🖼 Week")
    assert "doesn’t let me send files of this kind" in studio.admin.text


async def test_the_group_hears_when_a_file_has_reached_no_owner_either(world):
    studio = await world.studio(**DEPOSIT)
    studio.group.forbidden, studio.owner.user.chat.started = {"photo"}, False
    vera = await studio.confirmed()
    await vera.does(vera.user.send_photo(b"paid"))
    assert studio.admin.saw("has reached nobody")
