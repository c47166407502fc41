"""News of closed time, of a move and of a new zone says all that its reader needs, once."""

from core.times.spans import Span
from storage.actions import staff_booking, time_off
from tests.calendars.outside import busy, connected, read, serving
from tests.money.support import TOKEN, give, pay, salon, with_pass
from tests.support.world import at, on_both


async def displace(studio):
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna")
    await studio.admin.reply("thursday 10:00-12:00")
    await studio.admin.tap("offer other times")


async def rezone(studio, how):
    owner = studio.owner.private
    await owner.say("/settings")
    await owner.tap("About", "Time zone")
    await owner.say("Berlin")
    await owner.tap(how)


async def test_a_displaced_client_who_cancels_is_not_blamed(world):
    studio = await salon(world, deposit={"refund_policy": "Only a day ahead"}, payment_token=TOKEN)
    vera = await studio.confirmed()
    await pay(vera)
    await displace(studio)
    quoted = vera.saw("Only a day ahead")
    await vera.tap("Cancel", "Yes")
    assert vera.saw("Only a day ahead") == quoted
    assert "Cancelled by the client\n⚠️ The studio had closed this time" in studio.card().text
    await studio.admin.private.say("/clients Vera")
    assert "Cancellations" not in studio.admin.private.text


async def test_a_move_is_named_before_it_is_paid_for_and_not_again_with_a_new_zone(world):
    studio = await salon(world)
    vera = await studio.confirmed()
    await staff_booking.move(studio.call(), (await studio.bookings())[0].id, at("12:00"), "anna")
    await world.settle()
    assert "This replaces your earlier booking for Thu 14 Jan, 10:00.\n💳 All that’s left" in vera.text
    await rezone(studio, "Keep the moment")
    assert "changed its time zone" in vera.text
    assert "replaces" not in vera.text


async def test_a_new_zone_reaches_the_specialist_and_comes_with_an_open_offer(studio):
    anna = (await studio.hire("Anna", "specialist", "anna")).private
    vera = await studio.confirmed()
    await displace(studio)
    await rezone(studio, "Keep the hour")
    assert len(vera.saw("changed its time zone")) == 1
    assert "Accept" in vera.buttons
    assert "Visits of yours that this affects: 1" in anna.text


async def test_the_morning_list_warns_of_closed_time(world, studio):
    anna = (await studio.hire("Anna", "specialist", "anna")).private
    await studio.confirmed()
    await time_off.block(studio.call(), "anna", Span(at("10:00"), at("11:00")), None)
    await world.move_to(at("08:00"))
    assert "10:00 Vera · Haircut\n⚠️ This time is closed" in anna.text


@on_both
async def test_a_visit_that_comes_to_lie_in_outside_busy_time_is_named(world):
    async with serving() as feed:
        studio = await connected(world, feed)
        vera, owner = await studio.visitor(), studio.owner.private
        await vera.tap("Haircut", "12:00")
        feed.holds(busy("1100", "1300"))
        await read(world, minutes=5)
        await vera.share_contact()
        assert "12:00 · Haircut · Vera" in owner.saw("now busy")[-1]
        await studio.confirmed("Ida", "13:00")
        await rezone(studio, "Keep the hour")
        assert "13:00 · Haircut · Ida" in owner.saw("now busy")[-1]


async def test_no_pass_is_offered_to_someone_who_has_the_next(world):
    studio = await salon(world, ten={"valid": "20d", "pay_to": "Account 12345"})
    vera = await with_pass(studio)
    await world.advance(days=10)
    await give(studio, vera)
    await world.advance(days=9)
    await world.app.chores()
    await world.settle()
    assert "Your pass ends soon" in vera.text
    assert "🎟 Get another pass" not in vera.buttons
