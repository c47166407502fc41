"""Who gets access to a studio, who loses it, and where its requests go."""

import re

import pytest

from bot.chat.taps.staffing import Admit, GiveRole, Group, Revoke, Roles, Staff
from storage.actions import setup
from tests.sales.test_units import office
from tests.settings.test_settings import settings
from tests.settings.test_wizard import group_code
from tests.support.world import Person


async def invitation(studio, role):
    owner = await settings(studio)
    await owner.tap((owner.last, Staff(studio=studio.number).pack()), "Invite", role)
    return "/start " + re.search(r"\?start=(\w+)", owner.text)[1]


async def staff_list(studio, *labels):
    owner = await settings(studio)
    return await owner.tap((owner.last, Staff(studio=studio.number).pack()), *labels)


async def roles(studio):
    return {member.id: member.role for member in (await studio.load()).staff}


async def test_an_invitation_gives_its_role_to_one_person(studio):
    link = await invitation(studio, "Specialist (Anna)")
    anna, sam = studio.world.person("Anna"), studio.world.person("Sam")
    await studio.owner.private.say(link)
    await anna.say(link)
    await sam.say(link)
    loaded = await studio.load()
    assert (loaded.member(anna.id).role, loaded.member(anna.id).resource) == ("specialist", "anna")
    assert loaded.member(studio.owner.id).role == "owner"
    assert "link doesn’t work" in sam.text
    assert "Anna has joined" in studio.owner.private.text


async def test_a_studio_with_units_invites_agents(world):
    studio, ada = await office(world), world.person("Ada")
    await ada.say(await invitation(studio, "Agent"))
    await ada.say("/units")
    assert (await roles(studio))[ada.id] == "agent"
    assert "Flat 12" in ada.buttons


async def test_someone_revoked_cannot_come_back_by_any_old_link(studio):
    kim, first = studio.world.person("Kim"), await invitation(studio, "Owner")
    await kim.say(first)
    await kim.tap("Settings")
    await kim.tap((kim.last, GiveRole(studio=studio.number, role="owner").pack()))
    spare = "/start " + re.search(r"\?start=(\w+)", kim.text)[1]
    await staff_list(studio, "Kim", "End access", "Yes")
    assert "has ended" in kim.text
    for link in (first, spare):
        await kim.say(link)
    assert kim.id not in await roles(studio)


async def test_a_stranger_in_the_group_is_refused_and_the_owner_lets_them_in_with_one_tap(studio):
    await studio.request()
    kim, owner = studio.world.person("Kim <3", group=studio.group), studio.owner.private
    assert "asked the owner" in await kim.tap("Approve", "Approve")
    assert await studio.active() == [("Vera", "10:00", "pending")]
    assert len(owner.saw("Kim <3 tapped")) == 1
    await owner.tap("Make an admin")
    assert await kim.tap("Approve") == "Approved by Kim <3"


async def test_the_last_owner_stays_whatever_they_do(studio):
    owner = studio.owner
    assert "without an owner" in await staff_list(studio, "Olga", "End access")
    assert "without an owner" in await owner.private.tap("Admin", near="An admin answers")
    await owner.does(owner.user.leave(studio.group))
    assert (await roles(studio))[owner.id] == "owner"


async def test_leaving_the_group_ends_access_and_an_old_file_does_not_restore_it(studio):
    await studio.request()
    await studio.admin.does(studio.admin.user.leave(studio.group))
    assert "Adam is no longer in the staff group" in studio.owner.private.text
    await studio.admin.tap("Approve")
    assert await studio.active() == [("Vera", "10:00", "pending")]
    with pytest.raises(setup.WouldUndo):
        await studio.save()


async def test_an_admin_cannot_change_staff_or_the_group(studio):
    before, adam, ref = await studio.load(), studio.admin.private, {"studio": studio.number}
    await adam.say("/help")
    taps = [Staff(**ref), Roles(**ref), GiveRole(**ref, role="owner"), GiveRole(**ref, role="owner", person=adam.id)]
    taps += [Admit(**ref, person=5), Revoke(**ref, person=studio.owner.id, sure=True), Group(**ref, unlink=True)]
    for tap in taps:
        assert "Only staff" in await adam.tap((adam.last, tap.pack()))
    await Person(studio.world, adam.user, studio.world.telegram.group(-7)).pick("/link")
    assert await studio.load() == before


async def test_the_group_link_works_for_its_owner_even_when_anonymous(studio):
    await studio.request()
    owner, world = await settings(studio, "Staff group"), studio.world
    command, theirs, new = (
        f"/start@{world.telegram.username} {group_code(owner)}",
        world.telegram.group(-7),
        world.telegram.group(-8),
    )
    await world.person("Sam", group=theirs).say(command)
    await Person(world, owner.user, new).say(command, anonymous=True)
    await world.person("Sam", group=theirs).say(command, anonymous=True)
    assert (await studio.load()).staff_chat == new.id
    assert "Vera" in new.messages[-1].text


async def test_an_anonymous_admin_is_told_why_they_are_not_heard(studio):
    await studio.request()
    await studio.admin.say("/requests", anonymous=True)
    assert "anonymously" in studio.admin.text
    await studio.admin.tap("Reject", "Type a reason")
    await studio.admin.say("Closed today", reply_to=studio.admin.last, anonymous=True)
    assert "anonymously" in studio.admin.text
    assert await studio.active() == [("Vera", "10:00", "pending")]


@pytest.mark.parametrize("anonymous", [False, True])
async def test_requests_go_to_the_topic_where_the_group_was_linked(studio, anonymous):
    owner = Person(studio.world, studio.owner.user, studio.world.telegram.group(-9, forum=True))
    await owner.pick("/link", thread=7, anonymous=anonymous)
    if anonymous:
        await owner.tap("Send requests here")
    await studio.request()
    assert ("Vera" in owner.text, owner.last.thread) == (True, 7)


async def test_one_owner_cannot_move_into_anothers_group(studio):
    rival = await studio.world.studio()
    await Person(studio.world, rival.owner.user, studio.group).say("/link")
    assert "another studio" in studio.owner.text
    assert (await rival.load()).staff_chat == rival.group.id


async def test_while_the_bot_is_out_of_the_group_requests_reach_the_owner(studio):
    await studio.request()
    owner = studio.owner.private
    await owner.does(studio.admin.user.remove_bot(studio.group))
    assert owner.saw("can’t post")
    assert "Approve" in owner.buttons
    await owner.does(studio.admin.user.add_bot(studio.group))
    await studio.request("Kim", "12:00")
    assert "Kim" in studio.card().text
    assert not owner.saw("Kim")
