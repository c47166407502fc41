"""Reminders go out once, for a live booking, while they are still of use."""

from tests.support.world import at

EVE = "2027-01-13"


def reminded(client):
    return sum("A reminder" in text for text in client.sent)


async def test_each_lead_gives_one_reminder_whatever_ticks_and_restarts(world, studio):
    vera = await studio.confirmed()
    await world.move_to(at("09:59", EVE))
    assert reminded(vera) == 0
    await world.move_to(at("10:00", EVE))
    assert reminded(vera) == 1
    assert "Cancel" in vera.buttons
    await world.move_to(at("08:00"))
    await world.restart()
    for _ in range(5):
        await world.advance(minutes=20)
    assert reminded(vera) == 2


async def test_only_a_confirmed_booking_is_reminded(world):
    studio = await world.studio(rules={"decide_within": "10d"})
    left, dropped = await studio.confirmed("Left", "10:00"), await studio.confirmed("Dropped", "11:00")
    waiting, coming = await studio.request("Waiting", "12:00"), await studio.confirmed("Coming", "13:00")
    await left.tap("Cancel", "Yes")
    await studio.admin.tap("Cancel", "specialist is away", near="Dropped")
    await world.move_to(at("14:00", EVE))
    assert [reminded(client) for client in (left, dropped, waiting, coming)] == [0, 0, 0, 1]


async def test_a_lead_that_had_passed_at_confirmation_is_skipped(world, studio):
    await world.move_to(at("13:00", EVE))
    vera = await studio.request(time="14:00")
    await world.move_to(at("09:00"))
    await studio.admin.tap("Approve")
    await world.move_to(at("11:59"))
    assert reminded(vera) == 0
    await world.move_to(at("12:00"))
    assert reminded(vera) == 1


async def test_after_an_outage_only_the_latest_reminder_goes_and_none_once_the_visit_began(world, studio):
    begun, ahead = await studio.confirmed("Begun", "10:00"), await studio.confirmed("Ahead", "11:00")
    await world.kill()
    world.clock.moment = at("10:00")
    await world.start()
    await world.advance()
    assert (reminded(begun), reminded(ahead)) == (0, 1)


async def test_a_lead_is_real_time_across_a_change_of_the_clocks(world):
    studio = await world.studio(dates={"2027-03-28": "10:00-11:00"}, rules={"horizon": "90d"})
    vera = await studio.confirmed()
    await world.move_to(at("08:59", "2027-03-27"))
    assert reminded(vera) == 0
    await world.advance(minutes=1)
    assert reminded(vera) == 1
