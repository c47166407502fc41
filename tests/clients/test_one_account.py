"""One account cannot spoil a studio."""

from sqlalchemy import func, select

from bot.fake_telegram import Failure
from storage.db.tables import acts, slots
from storage.maintenance.pruning import prune
from tests.support.world import on_both


async def asks_for(studio, client, time, service="Haircut", *more):
    await client.say(f"/start {studio.id}")
    await client.tap(f"{service} ·", time, *more)
    await (client.tap("Confirm") if "Confirm" in client.buttons else client.share_contact())


async def writes(client, text):
    await client.say(text)
    if any("Send it" in label for label in client.buttons):
        await client.tap("Send it")


async def forgets(client):
    await client.say("/forget")
    await client.tap("Yes")


async def test_an_account_gets_ten_requests_an_hour_even_if_it_is_forgotten_in_between(world, studio):
    troll = world.person("Troll")
    for _ in range(10):
        await asks_for(studio, troll, "10:00")
        await troll.tap("Cancel", "Yes")
    await forgets(troll)
    await asks_for(studio, troll, "10:00")
    assert "10 requests within an hour" in troll.text
    await world.advance(minutes=61)
    await asks_for(studio, troll, "10:00")
    assert await studio.active() == [("Troll", "10:00", "pending")]


async def test_only_so_much_time_may_wait_for_approval_but_one_request_always_may(world):
    services = {"day": {"name": "Day", "duration": "9h"}, "trim": {"name": "Trim", "duration": "1h"}}
    studio, vera = await world.studio(services=services, dates={"2027-01-14": "08:00-20:00"}), world.person("Vera")
    await asks_for(studio, vera, "08:00", "Day")
    await asks_for(studio, vera, "18:00", "Trim")
    assert "8 h may wait for approval" in vera.text
    await studio.admin.tap("Approve")
    await asks_for(studio, vera, "18:00", "Trim")
    assert [status for *_, status in await studio.active()] == ["confirmed", "pending"]


async def test_only_so_many_seats_may_wait_for_approval(world):
    yoga = {"name": "Yoga", "duration": "1h", "seats": 20, "starts": {"thu": "11:00, 13:00"}}
    studio, vera = (
        await world.studio(services={"yoga": yoga, "trim": {"name": "Trim", "duration": "1h"}}),
        world.person("Vera"),
    )
    await asks_for(studio, vera, "11:00 ·", "Yoga", *["Add a seat"] * 9)
    await asks_for(studio, vera, "13:00 ·", "Yoga")
    assert [booking.seats for booking in await studio.bookings("pending")] == [10]


async def test_forgetting_lifts_no_limit_on_messages_and_escapes_no_block(world, studio):
    troll, olga = await studio.visitor("Troll"), studio.owner.private
    await asks_for(studio, troll, "10:00")
    for number in range(10):
        await writes(troll, f"Spam {number}")
    await olga.say("/clients Troll")
    await forgets(troll)
    await troll.say(f"/start {studio.id}")
    await writes(troll, "Spam again")
    assert not studio.admin.saw("Spam again")
    await olga.tap("Block")
    await world.advance(days=2)
    await troll.say(f"/start {studio.id}")
    assert "isn’t available to you" in await troll.tap("Haircut", "10:00")
    await olga.tap("Unblock")
    await asks_for(studio, troll, "10:00")
    assert await studio.active() == [("Troll", "10:00", "pending")]


async def test_a_slow_group_gets_new_requests_first_and_nothing_of_what_was_withdrawn_or_blocked(world, studio):
    una, troll, olga = await studio.visitor("Una"), await studio.visitor("Troll"), studio.owner.private
    world.telegram.fail(Failure.FLOOD, "sendMessage", studio.group, retry_after=30)
    await writes(una, "First")
    await writes(una, "Second")
    await asks_for(studio, troll, "10:00")
    await troll.tap("Cancel", "Yes")
    await writes(troll, "Spam")
    await olga.say("/clients Troll")
    await olga.tap("Block")
    await studio.request()
    await world.advance(seconds=31)
    heads = [text.splitlines()[0] for text in studio.admin.sent]
    assert ["New request" in head for head in heads] == [True, False, False]
    assert not studio.admin.saw("Troll")


@on_both
async def test_abandoned_holds_are_pruned_and_requests_stay(world, studio):
    vera = await studio.visitor()
    await vera.tap("Haircut", "11:00", "Back", "12:00", "Back", "10:00")
    await vera.share_contact()
    await vera.tap("Cancel", "Yes")
    await world.advance(days=29)
    await prune(world.db, world.clock.now())
    assert len(await studio.bookings()) == 3
    await world.advance(days=2)
    await prune(world.db, world.clock.now())
    [kept] = await studio.bookings()
    assert kept.requested_at
    assert {event.booking for event in await studio.events()} <= {kept.id, None}
    counts = [(await world.db.execute(select(func.count()).select_from(table))).scalar() for table in (slots, acts)]
    assert counts == [1, 0]
