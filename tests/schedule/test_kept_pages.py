"""Pages of free times are reused between taps, and never once anything has changed."""

from datetime import timedelta

from core.access import Account
from core.bookings.model import Reason
from storage.actions import hold, length, review, staff_booking
from tests.support.world import START, at, on_both


async def times(studio):
    visitor = await studio.visitor("Yan")
    await visitor.tap("Haircut")
    return visitor.times


async def test_a_time_that_another_worker_has_taken_is_gone_from_the_very_next_screen(studio):
    assert "11:00" in await times(studio)
    await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Walk In")  # over the test's own connections
    assert "11:00" not in await times(studio)


async def test_a_hold_hides_its_time_from_others_only_and_only_until_it_lapses_swept_or_not(world):
    studio = await world.studio(rules={"hold": "30s"})
    await world.advance(seconds=1)
    vera = await studio.visitor()
    listing = vera.find("Haircut")
    await hold.hold(studio.call(by=Account(vera.id, "Vera")), "haircut", at("11:00"))
    assert "11:00" not in await times(studio)
    await vera.tap(listing)
    assert "11:00" in vera.times
    assert "11:00" not in await times(studio)
    world.clock.moment = at("09:00:31").replace(day=11)
    assert "11:00" in await times(studio)


async def test_a_start_is_gone_the_moment_that_it_falls_inside_the_notice(world, studio):
    world.clock.moment = at("09:00")
    assert "10:00" in await times(studio)
    world.clock.moment = at("09:00:01")
    assert "10:00" not in await times(studio)


@on_both
async def test_a_page_follows_every_change_to_its_days_while_other_days_change_too(world):
    studio = await world.studio(dates={}, hours={"daily": "10:00-15:00"})
    call, today = studio.call(), START.date()

    async def enter(time, day=today):
        return (await staff_booking.enter(call, "haircut", at(time, day), "Walk In")).id

    visit = await enter("11:00")
    assert await times(studio) == ["10:00", "12:00", "13:00", "14:00"]
    await enter("12:00", today + timedelta(days=20))
    assert await times(studio) == ["10:00", "12:00", "13:00", "14:00"]
    await length.resize(call, visit, timedelta(hours=2))
    assert await times(studio) == ["10:00", "13:00", "14:00"]
    await review.cancel(call, visit, Reason.CLIENT_ASKED)
    await enter("14:00")  # as many claims as before
    assert await times(studio) == ["10:00", "11:00", "12:00", "13:00"]
