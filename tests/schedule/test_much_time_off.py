"""Time off is found wherever it lies among the rest, and the past is kept through every change."""

import random
from datetime import timedelta

from core.studio.model import TimeOff
from core.times.spans import Span
from storage.actions import time_off
from tests.support.world import START, at

HOUR = timedelta(hours=1)


async def test_time_off_is_found_exactly_where_it_overlaps(studio):
    luck = random.Random(1)

    def span():
        start = START + luck.randrange(-200, 200) * HOUR
        return Span(start, start + luck.choice([1, 1, 2, 5, 100]) * HOUR)

    blocked = [TimeOff(n, span(), luck.choice([None, "anna", "boris"]), luck.choice([None, "yoga"])) for n in range(40)]
    lotus = (await studio.load()).but(time_off=tuple(blocked))
    for asked in (span() for _ in range(300)):
        assert set(lotus.time_off_of(["anna"], asked)) == {
            off for off in blocked if off.keeps(("anna",), asked, lotus.zone)
        }


async def test_past_time_off_is_kept_through_changes_and_can_itself_be_changed(world, studio):
    async def spans():
        return [off.span for off in (await studio.load()).time_off]

    early, late, ahead = (Span(start, start + HOUR) for start in (START, START + HOUR, at("10:00")))
    await time_off.block(studio.call(), "anna", late)
    await time_off.block(studio.call(), "anna", early)
    await world.advance(hours=3)
    await time_off.block(studio.call(), None, ahead)
    assert await spans() == [early, late, ahead]
    await time_off.unblock(studio.call(), (await studio.load()).time_off[1].id)
    assert await spans() == [early, ahead]
