"""Time off that repeats."""

import pytest

from core.errors import Refusal
from core.parsing.weekly_off import read_weekly_off
from core.times.hours import write_ranges, write_week
from tests.schedule.test_time_off import preview
from tests.support.world import on_both


@pytest.mark.parametrize(
    ("text", "hours", "label"),
    [
        ("every tuesday 14-16", {"tue": "14:00-16:00"}, ""),
        ("Every Tue and Thu 2-4 pm, team meeting", {"tue": "14:00-16:00", "thu": "14:00-16:00"}, "team meeting"),
        ("lunch every day 13-14", {"mon-sun": "13:00-14:00"}, "lunch"),
        ("каждый вторник с 14 до 16 планёрка", {"tue": "14:00-16:00"}, "планёрка"),
        ("по средам", {"wed": "00:00-24:00"}, ""),
        ("Weekly: Mon–Fri 13:00–14:00 “Group 2”", {"mon-fri": "13:00-14:00"}, "Group 2"),
    ],
)
def test_the_hours_and_the_label_are_told_apart(text, hours, label):
    [off] = read_weekly_off(text)
    assert (write_week(off.hours, write_ranges), off.label) == (hours, label)


@pytest.mark.parametrize(
    "text", ["every other tuesday 14-16", "every tuesday 14-16 until march", "every tuesday morning"]
)
def test_what_would_change_the_time_never_passes_for_a_label(text):
    with pytest.raises(Refusal):
        read_weekly_off(text)


@on_both
async def test_it_blocks_its_hour_every_week_whatever_the_clocks_do_until_it_is_removed(world):
    studio = await world.studio(hours={"thu": "10:00-13:00"}, dates=None, rules={"horizon": "100d"})
    vera = await studio.confirmed("Vera", "11:00")
    await preview(studio.admin, when="every thursday 11-12 team meeting")
    assert "In the way: 1" in studio.admin.text
    await studio.admin.tap("offer other times")
    assert "12:00" in vera.text
    await world.advance(days=79)
    kim = await studio.visitor("Kim")
    await kim.tap("Haircut")
    assert kim.times == ["10:00", "12:00"]
    await studio.admin.pick("/off")
    await studio.admin.tap("Weekly: Thu 11:00–12:00 “team meeting”")
    await kim.tap("Thu 8")
    assert kim.times == ["10:00", "11:00", "12:00"]
