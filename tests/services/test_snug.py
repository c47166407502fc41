"""With `snug`, a start follows straight on from each visit, and those that would strand time come last."""

from storage.actions import staff_booking
from tests.support.world import at

SERVICES = {"long": {"name": "Long", "duration": "1h10m"}, "cut": {"name": "Cut", "duration": "1h"}}


async def test_the_time_after_a_visit_is_offered_first_and_can_be_held(world):
    studio = await world.studio(services=SERVICES, rules={"step": "30m", "snug": True})
    await staff_booking.enter(studio.call(), "long", at("10:00"), "Kim")
    vera = await studio.visitor()
    await vera.tap("Cut")
    assert vera.times == ["11:10", "12:30", "13:00", "14:00", "11:30", "12:00", "13:30"]
    await vera.tap("11:10")
    assert ("Vera", "11:10", "held") in await studio.active()


async def test_it_goes_to_the_specialist_whose_visit_it_follows(world):
    people = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
    studio = await world.studio(services=SERVICES, resources=people, rules={"step": "30m", "snug": True})
    await staff_booking.enter(studio.call(), "long", at("11:00"), "Kim", resource="boris")
    await studio.request("Vera", "12:10", "Cut")
    assert [booking.resources for booking in await studio.bookings("pending")] == [("boris",)]
