"""A group that the bot joins can be linked without a command, which privacy mode might keep from the bot."""

import re

import pytest

from tests.settings.test_settings import settings
from tests.settings.test_wizard import group_code
from tests.support.world import Person

NEW = -77
HERE = "Send requests here"


async def add_bot(person, *payload, **how):
    """Returns the person, in the group to which they have added the bot."""
    await person.does(person.user.add_bot(NEW, *payload, **how))
    return Person(person.world, person.user, person.world.telegram.chat(NEW))


def said(chat):
    return [message.text for message in chat.messages if message.from_bot]


@pytest.mark.parametrize("how", [{}, {"admin": True}, {"anonymous": True}])
async def test_an_owner_links_a_group_by_the_button_of_its_greeting(studio, how):
    olga = await add_bot(studio.owner, **how)
    assert (len(olga.sent), olga.buttons) == (1, [HERE])
    await olga.tap(HERE)
    assert "will arrive here" in olga.text
    await studio.request()
    assert "Vera" in olga.text


async def test_a_stranger_who_adds_the_bot_learns_of_no_studio_and_links_none(world, studio):
    sam = await add_bot(world.person("Сэм", "ru"))
    assert "Lotus" not in sam.text
    assert "владелец" in await sam.tap("Присылать заявки сюда")
    assert "owner" in await Person(world, studio.admin.user, sam.chat).tap("Присылать заявки сюда")
    assert (await studio.load()).staff_chat == studio.group.id
    await Person(world, studio.owner.user, sam.chat).tap("Присылать заявки сюда")
    assert (await studio.load()).staff_chat == NEW


async def test_an_owner_of_several_studios_is_asked_which(world, studio):
    birch = await world.studio(name="Birch", staff=[{"id": studio.owner.id, "role": "owner"}])
    olga = await add_bot(studio.owner)
    await olga.tap(HERE, "Birch")
    assert [(await each.load()).staff_chat for each in (studio, birch)] == [studio.group.id, NEW]


async def test_the_command_in_the_greeting_is_heard_in_a_topic_after_another_bot_has_posted(world, studio):
    world.telegram.group(NEW, forum=True).bot_status = "left"
    olga = await add_bot(studio.owner)
    command = re.search(r"/link[@\w]*", olga.text)[0]
    olga.chat.bot_posted_last = False
    await olga.say("/link", thread=70)
    assert len(olga.sent) == 1
    await olga.say(command, thread=70)
    assert ("will arrive here" in olga.text, olga.last.thread) == (True, 70)
    assert command in (await settings(studio, "Staff group")).text


@pytest.mark.parametrize("anonymous", [False, True])
async def test_joining_through_the_owners_link_leaves_one_message(world, studio, anonymous):
    code = group_code(await settings(studio, "Staff group"))
    with world.telegram.stall(NEW):  # the link's command is handled while the greeting is still on its way
        studio.owner.user.add_bot(NEW, code, anonymous=anonymous)
        await world.telegram.drained()
    await world.settle()
    [message] = [message for message in world.telegram.chat(NEW).messages if message.from_bot]
    assert ("will arrive here" in message.text, message.buttons) == (True, [])


async def test_a_link_that_does_not_work_and_a_repeated_update_leave_one_greeting(world, studio):
    joined = studio.owner.user.add_bot(NEW)
    await studio.owner.does(world.telegram.push(joined))
    olga = await add_bot(studio.owner, "spent")
    assert (len(olga.sent), olga.buttons) == (1, [HERE])
    await olga.pick("/help")
    assert (len(olga.sent), olga.buttons) == (2, [HERE])


async def test_a_linked_group_is_not_greeted_nor_any_on_a_change_of_rights(world, studio):
    await studio.owner.does(studio.owner.user.remove_bot(studio.group))
    await studio.owner.does(studio.owner.user.add_bot(studio.group))
    assert said(studio.group) == []
    olga = await add_bot(studio.owner)
    await world.advance(minutes=5)
    await add_bot(olga, admin=True)
    await olga.does(olga.user.restrict_bot(NEW, "photo"))
    assert len(olga.sent) == 1


async def test_a_staff_group_that_is_upgraded_is_not_left_with_a_greeting(world):
    studio = await world.studio(staff_chat=-5)
    world.telegram.group(-(10**12) - 5).bot_status = "left"
    await studio.owner.does(studio.owner.user.add_bot(-(10**12) - 5))  # Telegram may say this first
    new = world.telegram.chat(world.telegram.upgrade(-5))
    await world.settle()
    [text] = said(new)
    assert "will arrive here" in text


async def test_help_in_the_staff_group_gives_a_form_of_command_that_is_always_heard(studio):
    await studio.admin.pick("/help")
    command = re.search(r"/\w+@\w+", studio.admin.text)[0]
    studio.group.bot_posted_last = False
    await studio.admin.say(command)
    assert len(studio.group.sent) == 2


async def test_a_group_is_greeted_again_after_an_upgrade_or_once_the_bot_may_write(world, studio):
    world.telegram.group(NEW).forbidden = {"text"}
    world.telegram.chat(NEW).bot_status = "left"
    olga = await add_bot(studio.owner)
    assert not olga.sent
    await world.advance(minutes=2)
    await add_bot(studio.owner, admin=True)
    assert olga.buttons == [HERE]
    olga.chat = world.telegram.chat(world.telegram.upgrade(NEW))
    await world.settle()
    assert olga.buttons == [HERE]
