"""Clients are invited back once, hear the owner's news, and can say no for good."""

from datetime import timedelta

import pytest

from bot.fake_telegram import Failure
from storage.actions import client_cards
from tests.support.world import LOTUS, at, on_both

SALON = {
    "hours": {"mon-sun": "10:00-15:00"},
    "resources": {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}},
    "services": LOTUS["services"] | {"haircut": LOTUS["services"]["haircut"] | {"recall": "42d"}},
}


async def pass_to(world, moment):
    await world.move_to(moment)
    await world.app.chores()
    await world.settle()


async def write(studio, readers, text="We’re open on Sundays now"):
    olga = studio.owner.private
    await olga.say("/clients")
    await olga.tap("Write to clients", readers)
    await olga.say(text)
    return olga


@pytest.fixture
async def salon(world):
    return await world.studio(**SALON)


@on_both
async def test_a_client_with_nothing_booked_is_invited_once_with_her_specialists_times(world, salon):
    vera, kim = await salon.confirmed("Vera", "12:00"), await salon.confirmed("Kim", "12:00")
    came = (await salon.bookings())[0].starts_at
    await pass_to(world, came + timedelta(days=41))
    await kim.say("/start")
    await kim.tap("Book again", "14:00", "Confirm")
    await salon.admin.tap("Approve")
    assert not vera.saw("come again")
    for days in 42, 43:
        await pass_to(world, came + timedelta(days=days))
    assert (len(vera.saw("come again")), kim.saw("come again")) == (1, [])
    await vera.tap(vera.buttons[-3])
    assert "Haircut with Anna" in vera.text


async def test_news_is_previewed_with_its_count_and_skips_the_blocked_and_those_who_opted_out(salon):
    vera, kim, bart = [
        await salon.request(name, time) for name, time in (("Vera", "11:00"), ("Kim", "12:00"), ("Bart", "13:00"))
    ]
    await client_cards.set_banned(salon.call(), (await salon.bookings())[-1].client, banned=True)
    olga = await write(salon, "All clients: 2", "<b>Sale</b> & more")
    assert not vera.saw("Sale")
    send = olga.find("Send to 2")
    await olga.tap(send, send)
    assert [len(each.saw("<b>Sale</b> & more")) for each in (vera, kim, bart)] == [1, 1, 0]
    await kim.tap("No more messages")
    await (await write(salon, "All clients: 1")).tap("Send to 1")
    assert (len(vera.saw("Sundays")), kim.saw("Sundays")) == (1, [])


@on_both
async def test_those_who_have_not_come_for_a_while_are_written_to_apart(world, salon):
    vera = await salon.confirmed("Vera", "12:00")
    await world.advance(days=35)
    kim = await salon.request("Kim", "12:00")
    await (await write(salon, "No visit for a month: 1")).tap("Send to 1")
    assert (len(vera.saw("Sundays")), kim.saw("Sundays")) == (1, [])


@on_both
async def test_news_keeps_quiet_hours_and_waits_behind_every_other_notice(world):
    salon = await world.studio(**SALON, rules={"quiet": "22:00-08:00", "decide_within": "48h"})
    vera = await salon.visitor()
    await vera.tap("Haircut", "Calendar", "14", "12:00")
    await vera.share_contact()
    await world.move_to(at("23:00", "2027-01-11"))
    await (await write(salon, "All clients")).tap("Send to 1")
    await world.move_to(at("07:59", "2027-01-12"))
    assert not vera.saw("Sundays")
    world.telegram.fail(Failure.FLOOD, chat=vera.chat, retry_after=120)
    await world.advance(minutes=2)
    await salon.admin.tap("Approve")
    await world.advance(minutes=2)
    assert ["confirmed" in vera.sent[-2], "Sundays" in vera.sent[-1]] == [True, True]
