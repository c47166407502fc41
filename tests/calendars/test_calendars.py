"""Bookings in calendars: a client's file, and the feeds that staff subscribe to."""

import re
from datetime import timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from bot.chat.taps.calendars import AddToCalendar, OpenFeed, RevokeFeed
from bot.exports import ics
from bot.i18n import Words
from bot.web import feeds
from core.access import Account
from storage.actions import review, units
from tests.sales.test_units import office, reserve
from tests.support.world import on_both

PUBLIC_URL = "https://bot.example"
TWO = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
APART = {
    "haircut": {"name": "Haircut", "duration": "1h", "needs": [["anna"]]},
    "shave": {"name": "Shave", "duration": "1h", "needs": [["boris"]]},
}


def read(data):
    """The events of a file, by RFC 5545 alone: the library that wrote it has no say."""
    assert data.endswith(b"\r\n")
    assert not re.search(rb"\r(?!\n)|(?<!\r)\n", data)
    folded = [line.decode() for line in data.split(b"\r\n")]  # which fails on a split character
    assert max(len(line.encode()) for line in folded) <= 75
    text, events = "\n".join(folded).replace("\n ", ""), []
    assert re.search(r"^BEGIN:(VEVENT|VTIMEZONE)$", text, re.MULTILINE), "a calendar has at least one component"
    assert "\nMETHOD:" not in text, "by RFC 5546, each method needs an ORGANIZER"
    for value in re.findall(r"^(?:NAME|X-WR-CALNAME|SUMMARY|DESCRIPTION|LOCATION):(.*)", text, re.MULTILINE):
        assert re.fullmatch(r"(?:[^\x00-\x08\x0a-\x1f\x7f\\;,]|\\[\\;,nN])*", value)
    for block in re.findall(r"^BEGIN:VEVENT\n(.*?)\nEND:VEVENT$", text, re.DOTALL | re.MULTILINE):
        pairs = (line.split(":", 1) for line in block.split("\n"))
        events.append({k: re.sub(r"\\(.)", lambda m: "\n" if m[1] in "nN" else m[1], v) for k, v in pairs})
    return events


@pytest.fixture
async def fetch(world):
    """Gives a feed's events, or the status that it is refused with."""
    world.app.dispatcher["public_url"] = PUBLIC_URL
    app = web.Application()
    app.add_routes(feeds.routes(world.db, world.clock))
    async with TestClient(TestServer(app)) as client:

        async def get(url):
            response = await client.get(url.removeprefix(PUBLIC_URL))
            if response.status != 200:
                return response.status
            assert response.content_type == "text/calendar"
            return read(await response.read())

        yield get


async def link(person, *labels):
    await person.private.say("/calendar")
    if labels:
        await person.private.tap(*labels)
    return re.search(r"https://\S+", person.private.text)[0]


async def added(client, button="Add to calendar"):
    await client.tap(button)
    assert client.last.file.name.endswith(".ics")
    [event] = read(client.last.file.data)
    return event


async def forge(person, tap):
    """Send a button's data that is not on their screen. Returns the toast."""
    return await person.tap((person.last, tap.pack()))


async def test_a_visit_keeps_its_uid_through_moves_and_its_sequence_rises_only_with_changes(studio, fetch):
    url, vera = await link(studio.owner, "whole studio"), await studio.confirmed("Vera", "10:00")
    first_button, files, seen = vera.find("Add to calendar"), [await added(vera)], [await fetch(url)]
    for time in ("12:00", "14:00"):
        await vera.tap("Move", time, "Confirm")
        assert await fetch(url) == seen[-1]  # the old time stands until the new one is approved
        await studio.admin.tap("Approve")
        files.append(await added(vera))
        seen.append(await fetch(url))
        assert await fetch(url) == seen[-1]
    assert await added(vera, first_button) == files[-1]
    await vera.tap("Cancel", "Yes")
    files.append(await added(vera, first_button))

    assert await fetch(url) == []
    assert files[-1]["STATUS"] == "CANCELLED"
    assert len({event["UID"] for event in [*files, *(event for [event] in seen)]}) == 1
    for events in (files, [event for [event] in seen]):
        assert [event["DTSTART"] for event in events[:3]] == [f"20270114T{hour}0000Z" for hour in (10, 12, 14)]
        sequence = [int(event["SEQUENCE"]) for event in events]
        assert sequence == sorted(set(sequence))


@pytest.mark.parametrize(
    "comment",
    [
        ("Пожалуйста, покороче; чёлку не трогать\nи без лака " * 5)[:199] + "!",
        "<b>A & B</b> C:\\new\\Notes\nEND:VEVENT",
    ],
)
async def test_a_comment_comes_back_as_it_was_typed(studio, fetch, comment):
    vera = await studio.visitor("Kim <3; a,b")
    await vera.tap("Haircut", "10:00", "omment")
    await vera.say(comment)
    await vera.share_contact()
    await studio.admin.tap("Approve")
    [event] = await fetch(await link(studio.owner, "whole studio"))
    assert event["SUMMARY"] == "Kim <3; a,b · Haircut with Anna"
    assert event["DESCRIPTION"].endswith(comment)
    assert (await added(vera))["DESCRIPTION"].endswith(comment)


async def test_only_its_client_gets_a_bookings_file_and_only_once_it_is_confirmed(world):
    studio = await world.studio(timezone="Asia/Kathmandu")
    vera, yan = await studio.request("Vera"), await studio.visitor("Yan")
    assert not [label for label in vera.buttons if "calendar" in label]
    await studio.admin.tap("Approve")
    event = await added(vera)
    assert (event["DTSTART"], event["DTEND"]) == ("20270114T041500Z", "20270114T051500Z")
    assert (event["SUMMARY"], event["LOCATION"]) == (
        "Haircut with Anna · Lotus Studio",
        "Lotus Studio, 12 Mill Lane",
    )
    assert await forge(yan, AddToCalendar(studio=studio.number, booking=(await studio.bookings())[0].id))
    assert yan.last.file is None


async def test_a_feed_holds_what_its_makers_role_may_see_and_no_holds(world, fetch):
    studio = await world.studio(resources=TWO, services=APART)
    anna = await studio.hire("Anna", "specialist", "anna")
    await studio.confirmed("Vera")
    await studio.request("Yan", "11:00", "Shave")
    await (await studio.visitor("Idle")).tap("Haircut", "13:00")
    await (await world.studio()).confirmed("Elsewhere")

    async def titles(*how):
        return [(event["SUMMARY"], event["STATUS"]) for event in await fetch(await link(*how))]

    vera, yan = ("Vera · Haircut with Anna", "CONFIRMED"), ("🟡 Yan · Shave with Boris", "TENTATIVE")
    assert await titles(studio.admin, "whole studio") == [vera, yan]
    assert await titles(studio.admin, "Boris") == [yan]
    assert await titles(anna) == [vera]
    assert await forge(anna.private, OpenFeed(studio=studio.number, resource=(await studio.load()).code_of("boris")))
    await world.advance(days=20)
    assert await titles(anna) == [vera]
    await world.advance(days=20)
    assert await titles(anna) == []


@on_both
async def test_a_reservation_is_in_the_feed_by_its_deadline_and_an_agent_sees_only_theirs(world, fetch):
    studio = await office(world, keeps="10d")
    agent = await studio.hire("Agnes", "agent")
    call = studio.call(by=Account(agent.id, "Agnes"))
    theirs = await reserve(studio, "flat-12", await units.open_deal(call, "Vera", None), call)
    await reserve(studio, "flat-14")
    assert any("calendar" in menu for whose, menu in world.telegram.commands.items() if str(agent.id) in str(whose))
    url = await link(agent)
    [asked] = await fetch(url)
    assert (asked["SUMMARY"], asked["DTSTART"]) == ("🟡 Vera · Flat 12: answer due", "20270111T100000Z")
    assert len(await fetch(await link(studio.owner))) == 2

    await review.approve(studio.call(), theirs.id)
    extended = await units.extend(studio.call(), theirs.id, 0)
    [kept] = await fetch(url)
    assert extended.deadline == world.clock.now() + timedelta(days=20)
    assert (kept["UID"], kept["DTSTART"]) == (asked["UID"], "20270131T090000Z")
    await units.complete(studio.call(), theirs.id)
    assert await fetch(url) == []


@on_both
async def test_a_link_works_until_its_maker_switches_it_off(studio, fetch):
    owner, admin = studio.owner.private, studio.admin.private
    url, other = await link(owner, "whole studio"), await link(admin, "whole studio")
    assert await link(owner, "whole studio") == url != other
    switch = owner.find("Switch")
    await forge(admin, RevokeFeed.unpack(switch[1].data))
    assert await fetch(url) == []
    await owner.tap(switch)
    new = await link(owner, "whole studio")
    await forge(owner, RevokeFeed.unpack(switch[1].data))  # an old button spares the new link
    assert [await fetch(each) for each in (url, new, other, new.replace(".ics", "0.ics"))] == [404, [], [], 404]


@on_both
async def test_a_link_dies_for_good_with_the_role_that_allowed_it(studio, fetch):
    whole, annas = await link(studio.admin, "whole studio"), await link(studio.admin, "Anna")
    owner, admin = studio.file["staff"]
    for staff, expected in [
        ([owner, admin | {"role": "owner"}], [[], []]),
        ([owner, admin | {"role": "specialist", "resource": "anna"}], [404, []]),
        ([owner], [404, 404]),
        ([owner, admin], [404, 404]),
    ]:
        studio.file["staff"] = staff
        await studio.save()
        assert [await fetch(whole), await fetch(annas)] == expected


async def test_links_go_only_to_staff_in_private_and_need_a_public_address(world, studio):
    await studio.owner.private.say("/calendar")
    assert "PUBLIC_URL" in studio.owner.private.text
    world.app.dispatcher["public_url"] = PUBLIC_URL
    await studio.owner.say("/calendar")
    assert "in private" in studio.owner.text
    vera = await studio.visitor()
    await vera.say("/calendar")
    assert await forge(vera, OpenFeed(studio=studio.number))
    assert not vera.saw(PUBLIC_URL) + studio.owner.saw(PUBLIC_URL)


async def test_an_empty_feed_has_a_whole_zone_for_its_component_and_its_name_is_escaped(world, studio):
    data = b"".join(ics.for_staff(Words("en"), await studio.load(), "Cut, dry; go\\Now\x07", [], world.clock.now()))
    assert read(data) == []
    lines = data.decode().split("\r\n")
    assert {r"NAME:Cut\, dry\; go\\Now", r"X-WR-CALNAME:Cut\, dry\; go\\Now"} <= set(lines)
    assert lines[lines.index("BEGIN:VTIMEZONE") + 1 : lines.index("END:VTIMEZONE")] == [
        "TZID:UTC",
        "BEGIN:STANDARD",
        "DTSTART:19700101T000000",
        "TZOFFSETFROM:+0000",
        "TZOFFSETTO:+0000",
        "END:STANDARD",
    ]
