"""A deadline that waits on a person does not run while the bot cannot hear or reach them."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.fake_telegram import Failure
from storage.actions import sweep
from tests.payments.test_payment import send, statuses, with_deposit
from tests.sales.test_units import office
from tests.support.installation import slotkeeper
from tests.support.ledger import check_books
from tests.support.workers import Fleet, eventually, free_address
from tests.support.world import DAY, START, at, on_both, on_postgres

MINUTE = timedelta(minutes=1)


async def billed(world, **settings):
    """Vera has an hour to pay."""
    studio = await with_deposit(world, settings=settings, reserve="1h")
    return studio, await studio.confirmed()


async def deadline(studio):
    return (await studio.bookings())[0].deadline


async def down_for(world, **duration):
    await world.kill()
    world.clock.moment += timedelta(**duration)
    await world.start()
    await world.advance()


@on_both
async def test_a_receipt_sent_while_the_bot_is_down_is_in_time_and_the_waitlist_gets_nothing(world):
    studio, vera = await billed(world, dates={str(DAY): "10:00-11:00"})
    wanda = await studio.visitor("Wanda")
    await wanda.tap("Haircut", "Waitlist")
    await wanda.share_contact()
    await world.kill()
    vera.user.send_photo(b"receipt")
    world.clock.moment += 65 * MINUTE
    await world.start()
    await world.advance()
    await studio.admin.tap("Payment received")
    assert await studio.active() == [("Vera", "10:00", "confirmed")]
    assert "Accept" not in wanda.buttons
    await check_books(world.db)


@on_both
async def test_what_was_left_of_a_wait_is_left_after_an_outage_with_its_warning_and_its_card(world):
    studio, vera = await billed(world)
    await world.advance(minutes=20)
    await down_for(world, hours=2)
    assert await deadline(studio) == START + 180 * MINUTE
    assert "12:00" in studio.card().text
    heard = len(vera.sent)
    await world.advance(minutes=10)
    (warning,) = vera.sent[heard:]
    assert "12:00" in warning
    await world.advance(minutes=29)
    assert await statuses(studio) == ["awaiting_payment"]
    await world.advance(minutes=1)
    assert await statuses(studio) == ["expired"]


async def test_holds_requests_and_units_wait_but_a_visits_end_does_not(world, studio):
    await studio.confirmed("Vera", "10:00")
    await studio.request("Kim", "11:00")
    await (await studio.visitor("Lee")).tap("Haircut", "12:00")
    flats = await office(world)
    buyer = await flats.visitor("Bea")
    await buyer.tap("Flat 12")
    await buyer.share_contact()
    await flats.admin.tap("Approve")
    before = await studio.bookings() + await flats.bookings()
    await down_for(world, minutes=90)
    after = await studio.bookings() + await flats.bookings()
    assert [(new.deadline - old.deadline) / MINUTE for old, new in zip(before, after, strict=True)] == [0, 90, 90, 90]


async def test_a_quick_restart_moves_nothing(world):
    studio, _ = await billed(world)
    await down_for(world, seconds=3)
    assert await deadline(studio) == START + 60 * MINUTE


async def test_no_deadline_is_pushed_past_the_visits_start(world):
    await world.move_to(at("07:00"))
    studio, _ = await billed(world)
    await down_for(world, minutes=150)
    assert await deadline(studio) == at("10:00")
    await down_for(world, hours=1)
    assert await statuses(studio) == ["expired"]


async def test_a_pushed_deadline_does_not_land_in_the_quiet_hours(world):
    studio, _ = await billed(world, rules={"quiet": "10:30-18:00"})
    await down_for(world, minutes=65)
    assert await deadline(studio) == at("18:35", START.date())


async def test_a_suspended_machine_was_away_too(world):
    studio, vera = await billed(world)
    world.clock.suspend(minutes=65)
    await send(vera)
    await studio.admin.tap("Payment received")
    assert await statuses(studio) == ["confirmed"]


async def test_a_running_bot_that_cannot_reach_telegram_is_away(world):
    studio, _ = await billed(world)
    world.telegram.fail(Failure.BAD_GATEWAY, "getUpdates", times=None)
    world.telegram.updates.end_poll()
    await eventually(lambda: not world.app.heartbeat.hears)
    for _ in range(3):
        await world.advance(minutes=40)
        assert await statuses(studio) == ["awaiting_payment"]
    world.telegram.heal()
    await world.until_heard()
    assert await deadline(studio) == START + 180 * MINUTE
    await world.advance(hours=1)
    assert await statuses(studio) == ["expired"]


@on_both
async def test_an_absence_counts_once_however_many_transactions_meet_it(world):
    studio, _ = await billed(world)
    await world.kill()
    for _ in range(2):
        world.clock.moment += 70 * MINUTE
        await asyncio.gather(*(sweep.sweep(studio.call()) for _ in range(3)))
    await down_for(world, minutes=10)
    assert await deadline(studio) == START + 210 * MINUTE


@pytest.mark.parametrize("writes", [False, True])
async def test_a_command_run_while_the_bot_is_down_expires_nothing(world, writes):
    await world.move_to(datetime.now(UTC) - 65 * MINUTE)  # commands read the real clock
    day = world.clock.now().date() + timedelta(days=3)
    studio, _ = await billed(world, dates={str(day): "10:00-15:00"})
    await world.kill()
    command = ["slots", studio.id, "haircut", f"--date={day}"]
    if writes:
        command = ["book", studio.id, "colour", f"--at={day}T12:00", "--name=Kim"]
    result = await slotkeeper(world.database_url, *command)
    assert result.exit_code == 0
    assert "12:00" in result.output
    assert "T10:00" not in result.output
    world.clock.moment = datetime.now(UTC)
    assert (await statuses(studio))[0] == "awaiting_payment"


async def test_a_quiet_webhook_bot_is_not_away(database_url):
    async with Fleet(database_url, 1) as world:
        studio, _ = await billed(world)
        for _ in range(3):
            await world.app.webhook.check()
            await world.advance(minutes=20)
        assert await statuses(studio) == ["expired"]


async def test_a_webhook_that_telegram_cannot_reach_is_away(database_url):
    async with Fleet(database_url, 1) as world:
        studio, vera = await billed(world)
        world.telegram.backends = [f"http://{free_address()}"]  # the proxy is broken
        vera.user.send_photo(b"receipt")
        await eventually(lambda: world.telegram.webhook.last_error_at)
        await world.app.webhook.check()
        world.clock.moment += 65 * MINUTE
        await world.app.tick()
        world.route_to(0)
        await world.settle()
        await studio.admin.tap("Payment received")
        await world.app.webhook.check()
        assert await statuses(studio) == ["confirmed"]
        assert world.app.heartbeat.is_beating


@on_postgres
async def test_workers_are_away_only_when_all_are_and_push_once(database_url):
    async with Fleet(database_url, 3) as world:
        studio, _ = await billed(world)
        world.telegram.fail(Failure.BAD_GATEWAY, "getWebhookInfo")
        await world.apps[2].webhook.check()
        assert not world.apps[2].heartbeat.hears
        world.clock.moment += 30 * MINUTE
        for app in world.apps:
            await app.tick()
        assert await deadline(studio) == START + 60 * MINUTE
        await down_for(world, hours=2)
        assert await deadline(studio) == START + 180 * MINUTE


@on_both
async def test_a_request_waits_for_its_card_and_staff_then_have_their_whole_time(world):
    studio = await world.studio(rules={"decide_within": "2h"})
    world.telegram.fail(Failure.SERVER_ERROR, chat=studio.group, times=None)
    vera = await studio.request()
    await world.advance(hours=3)
    assert await statuses(studio) == ["pending"]
    world.telegram.heal()
    await world.advance(minutes=90)
    assert "Approve" in studio.admin.buttons
    assert await deadline(studio) == world.clock.now() + 120 * MINUTE
    heard = len(vera.sent)
    await world.advance(hours=2)
    assert await statuses(studio) == ["expired"]
    assert len(vera.sent) == heard + 1


async def test_the_news_of_a_request_is_not_dropped_just_before_its_wait_starts_anew(world):
    studio = await world.studio(rules={"decide_within": "2h"})
    vera = await studio.visitor()
    await vera.tap("Haircut", "10:00")
    for chat in (studio.group, vera.chat):
        world.telegram.fail(Failure.SERVER_ERROR, chat=chat, times=None)
    await vera.share_contact()
    world.telegram.heal()
    await world.move_unswept(START + 180 * MINUTE)
    await world.settle()
    assert await statuses(studio) == ["pending"]
    assert vera.saw("Request received")


async def test_a_request_that_staff_never_see_ends_at_its_start(world, studio):
    world.telegram.fail(Failure.SERVER_ERROR, chat=studio.group, times=None)
    await studio.request()
    await world.move_to(at("09:59"))
    assert await statuses(studio) == ["pending"]
    await world.move_to(at("10:00"))
    assert await statuses(studio) == ["expired"]
