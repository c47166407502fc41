"""Access that has ended stays ended, however it ended."""

import re

import pytest

from bot.fake_telegram import Failure
from tests.support.world import on_both


async def invite(olga, role="Admin"):
    await olga.say("/settings")
    await olga.tap("Staff", "Invite someone", role)
    code = re.search(r"start=(\w+)", olga.text)[1]
    await olga.tap("Back")
    return code


async def is_staff(studio, person):
    return (await studio.load()).member(person.id) is not None


async def looks(world):
    await world.advance(minutes=15)
    await world.app.look_for_leavers()
    await world.settle()


async def test_an_open_invitation_is_listed_and_can_be_withdrawn(world, studio):
    olga, eve = studio.owner.private, world.person("Eve")
    code = await invite(olga)
    await olga.tap("Open invitations: 1")
    assert "no longer works" in await olga.tap("Admin")
    await eve.say(f"/start {code}")
    assert not await is_staff(studio, eve)


async def test_a_spare_link_does_not_bring_back_someone_whose_access_was_ended(world, studio):
    olga, eve = studio.owner.private, world.person("Eve")
    first, spare, _ = await invite(olga), await invite(olga), await invite(olga, "Anna")
    await eve.say(f"/start {first}")
    await olga.say("/settings")
    await olga.tap("Staff", "Eve", "End access", "Yes")
    assert "Open invitations: 1" in olga.buttons
    await eve.say(f"/start {spare}")
    assert not await is_staff(studio, eve)


async def test_a_bot_that_is_an_admin_hears_of_a_silent_removal_at_once(world, studio):
    studio.group.bot_status = "administrator"
    await studio.confirmed()
    await studio.owner.does(studio.owner.user.remove(studio.admin.user, studio.group))
    assert not await is_staff(studio, studio.admin)


async def test_an_older_server_can_be_asked_about_an_admin_of_the_group(world, studio):
    world.telegram.older_server = True
    studio.group.members[studio.admin.id] = "administrator"
    await looks(world)
    assert await is_staff(studio, studio.admin)
    studio.owner.user.remove(studio.admin.user, studio.group)
    await looks(world)
    assert not await is_staff(studio, studio.admin)


@pytest.mark.parametrize("seen", ["acting", "by asking"])
@on_both
async def test_someone_who_was_seen_in_the_group_loses_access_when_no_longer_there(world, studio, seen):
    never_there = await studio.hire("Nora", "admin")
    if seen == "acting":
        await studio.confirmed()
    else:
        await studio.admin.does(studio.admin.user.join(studio.group))
        await looks(world)
    studio.owner.user.remove(studio.admin.user, studio.group)
    world.telegram.fail(Failure.SERVER_ERROR, "getChatMember", times=None)
    await looks(world)
    assert await is_staff(studio, studio.admin)
    world.telegram.heal()
    await looks(world)
    assert (await is_staff(studio, studio.admin), await is_staff(studio, never_there)) == (False, True)

    await studio.admin.private.say(f"/start {await invite(studio.owner.private)}")  # and stays outside the group
    await looks(world)
    assert await is_staff(studio, studio.admin)


async def test_changes_of_membership_are_heard_from_an_older_server(world, studio):
    world.telegram.older_server = True
    olga = studio.owner
    await olga.does(olga.user.restrict_bot(studio.group, "text"))
    assert (await studio.load()).staff_chat_lost
    await olga.does(olga.user.add_bot(studio.group, admin=True))
    assert not (await studio.load()).staff_chat_lost
    studio.group.members[studio.admin.id] = "administrator"
    await olga.does(olga.user.remove(studio.admin.user, studio.group))
    assert not await is_staff(studio, studio.admin)


@pytest.mark.parametrize("secret", ["1234:TEST:c2VjcmV0", "webcal://localhost/c2VjcmV0.ics"])
async def test_a_secret_from_someone_who_has_just_lost_their_role_is_deleted(world, secret):
    studio = await world.studio()
    ida = (await studio.hire("Ida", "owner")).private
    if "TEST" in secret:
        await ida.say("/settings")
        await ida.tap("More", "Cards and terms", "Payment token")
    else:
        await ida.say("/calendar")
    studio.file["staff"].pop()
    await studio.save()
    for text in (f"Here: {secret}", secret):
        await ida.say(text)
        assert not [message for message in ida.chat.messages if secret in message.text]
