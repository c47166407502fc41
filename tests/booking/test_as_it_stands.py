"""An old button answers with what is true now."""

from tests.schedule.test_time_off import preview
from tests.support.world import DAY
from tests.waitlist.test_waitlist import waiter


async def test_either_button_of_a_withdrawn_offer_shows_the_visit(world):
    studio = await world.studio(dates={str(DAY): "10:00-15:00", "2027-01-15": "10:00-15:00"})
    vera = await studio.confirmed()
    await preview(studio.admin)
    await studio.admin.tap("offer other times")
    buttons = vera.find("Accept"), vera.find("another time")
    await studio.admin.pick("/off")
    await studio.admin.tap("✕")
    for target in buttons:
        await vera.tap(target)
        assert "no longer open" in target[0].text
        assert "Your booking is confirmed" in target[0].text


async def test_accepting_again_shows_the_booking(world):
    studio = await world.studio(dates={str(DAY): "10:00-11:00"})
    vera, kim = await studio.confirmed(), await waiter(studio, "Kim")
    await vera.tap("Cancel", "Yes")
    accept = kim.find("Accept")
    await kim.tap(accept)
    await studio.admin.tap("Approve", near="Kim")
    await kim.tap(accept)
    assert "Your booking is confirmed" in accept[0].text
