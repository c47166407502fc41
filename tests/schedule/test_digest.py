"""The morning digest."""

import asyncio
from datetime import timedelta

import pytest

from bot import scheduler
from storage.actions import staff_booking
from tests.support.world import DAY, at, on_both


@pytest.fixture
async def studio(world):
    studio = await world.studio()
    await staff_booking.enter(studio.call(), "haircut", at("12:00"), "Wanda")
    await world.advance(seconds=1)
    return studio


def digests(studio):
    return [text for text in studio.admin.sent if "the day ahead" in text]


@on_both
async def test_the_digest_comes_once_across_workers_restarts_and_a_later_time(world, studio):
    await world.move_to(at("07:59"))
    assert not digests(studio)
    world.clock.moment = at("08:00")
    await asyncio.gather(world.app.tick(), scheduler.post_digests(world.db, world.clock))
    await world.settle()
    await world.restart()
    studio.file["digest"] = "08:30"
    await studio.save()
    await world.move_to(at("08:10"))
    await world.move_to(at("08:30"))
    [digest] = digests(studio)
    assert "12:00–13:00 Wanda" in digest


async def test_an_edit_at_the_very_time_does_not_lose_the_digest(world, studio):
    world.clock.moment = at("08:00:01")
    studio.file["address"] = "13 Mill Lane"
    await studio.save()
    await world.advance(seconds=1)
    assert len(digests(studio)) == 1


async def test_there_is_no_digest_for_an_empty_day_nor_hours_late(world, studio):
    await world.move_to(at("08:00", DAY - timedelta(days=1)))
    await world.move_to(at("11:00"))
    assert not digests(studio)


async def test_after_days_of_downtime_only_todays_digest_comes(world, studio):
    await world.move_to(at("08:40"))
    assert len(digests(studio)) == 1


async def test_the_digest_can_be_turned_off(world, studio):
    studio.file["digest"] = "off"
    await studio.save()
    await world.move_to(at("07:00"))
    await world.move_to(at("08:00"))
    assert not digests(studio)
