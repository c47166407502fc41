"""Menus and /help suggest only what a person's role and studios have a use for."""

import re

from tests.sales.test_units import office

DIARY = ["today", "new", "off", "requests"]
PRIVATE = ["clients", "figures", "export", "calendar"]
VISITOR = ["start", "my", "language", "forget", "help"]


async def suggested(person):
    """The staff commands in their chat's menu, which /help has to list too."""
    menu = person.world.telegram.commands.get(("chat", person.chat.id, None), {})
    await person.pick("/help")
    names = [name for name in menu if name not in VISITOR]
    assert re.findall(r"^/(\w+) —", person.text.partition("For staff")[2], re.MULTILINE) == names
    return names


async def test_a_salon_is_offered_no_units_classes_or_refunds(world, studio):
    anna = await studio.hire("Anna", "specialist", "anna")
    assert await suggested(studio.owner.private) == [*DIARY, "waitlist", *PRIVATE, "settings"]
    assert await suggested(studio.admin.private) == [*DIARY, "waitlist", *PRIVATE]
    assert await suggested(anna.private) == [*DIARY, "calendar"]
    assert await suggested(anna) == [*DIARY, "waitlist"]
    assert await suggested(await studio.visitor()) == []


async def test_a_sales_office_is_offered_no_diary_and_two_jobs_add_up(world, studio):
    sales = await office(world, price=500)
    agent = await sales.hire("Gia", "agent")
    assert await suggested(sales.admin) == ["requests", "units", "deals", "refunds"]
    assert await suggested(agent.private) == ["units", "deals", "calendar"]
    studio.file["staff"].append({"id": agent.id, "role": "specialist", "resource": "anna"})
    await studio.save()
    assert await suggested(agent.private) == [*DIARY, "units", "deals", "calendar"]


async def test_menus_leave_with_the_group_and_the_role(world, studio):
    studio.file["staff"].pop()
    studio.file["staff_chat"] = world.telegram.group(-777).id
    await studio.save()
    assert await suggested(studio.admin) == await suggested(studio.admin.private) == []
    assert await suggested(world.person("Eve", group=world.telegram.chat(-777))) == [*DIARY, "waitlist"]


async def test_menus_follow_the_catalog(studio):
    studio.file["services"]["yoga"] = {"name": "Yoga", "duration": "1h", "seats": 8, "starts": {"thu": "12:00"}}
    studio.file["rules"]["waitlist"] = "off"
    await studio.save()
    assert await suggested(studio.admin) == [*DIARY, "classes"]
    assert await suggested(studio.admin.private) == [*DIARY, "classes", *PRIVATE]


async def test_a_staff_menu_follows_its_readers_language(world, studio):
    adam = studio.admin.private
    await adam.say("/language")
    await adam.tap("Русский")
    assert re.search("[а-я]", world.telegram.commands["chat", adam.id, None]["today"])
