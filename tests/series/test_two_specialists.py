"""A series of which a colleague has taken one visit."""

import pytest

from storage.maintenance.invariants import breaches
from tests.schedule.test_time_off import preview
from tests.series.test_series import OPEN, PEOPLE, open_visit, regular
from tests.support.world import LOTUS


@pytest.fixture
async def studio(world):
    yield await world.studio(**OPEN, resources=PEOPLE)
    assert await breaches(world.db) == []


async def sick_day(studio):
    await preview(studio.admin, "Anna", "14 jan")
    await studio.admin.tap("offer other times")


async def shared(studio):
    """Vera, whose first visit of four has gone from Anna to Boris, who charges more, and the two of them."""
    anna, boris = [(await studio.hire(name, "specialist", name.lower())).private for name in ("Anna", "Boris")]
    vera = await regular(studio)
    await sick_day(studio)
    await vera.tap("Accept")
    studio.file["services"]["haircut"] = LOTUS["services"]["haircut"] | {"by": {"boris": {"price": 45}}}
    await studio.save()
    return vera, anna, boris


async def specialists(studio):
    return [visit.resources[0] for visit in await studio.bookings("confirmed")]


async def test_each_specialist_hears_once_of_her_own_cancelled_visits(studio):
    vera, anna, boris = await shared(studio)
    before = len(anna.sent), len(boris.sent)
    await vera.tap("Cancel", "all that follow")
    assert (len(anna.sent), len(boris.sent)) == (before[0] + 1, before[1] + 1)
    assert "Thu 21 Jan" in anna.text
    assert "2 more visits: 28 Jan; 4 Feb" in anna.text
    assert "more visits" not in boris.text
    assert "3 more visits:\nWith Anna: 21 Jan; 28 Jan; 4 Feb" in vera.text


@pytest.mark.parametrize("by_staff", [False, True])
async def test_visits_that_move_together_stay_with_their_own_specialists(studio, by_staff):
    vera, anna, _ = await shared(studio)
    before, who = len(anna.sent), studio.admin if by_staff else vera
    await who.tap("Move", near="with Boris")
    await who.tap("13:00", "all that follow")
    assert who.saw("Thu 21 Jan, 13:00 · Anna")
    await who.tap("4 visits")
    if not by_staff:
        await studio.admin.tap("Approve")
    assert await specialists(studio) == ["boris", "anna", "anna", "anna"]
    assert len(anna.sent) == before + 1
    assert "2 more visits" in anna.text
    await vera.tap("Repeat")
    assert vera.text.startswith("Haircut with Anna\n")


async def test_a_specialist_who_is_picked_gets_them_all(studio):
    await shared(studio)
    await studio.admin.tap("Move", near="with Boris")
    await studio.admin.tap("Boris ▾", "Anna", "13:00", "all that follow", "Move 4")
    assert await specialists(studio) == ["anna"] * 4


async def test_a_colleague_takes_only_the_displaced_visit(studio):
    vera = await regular(studio)
    await sick_day(studio)
    await vera.tap("another time", "13:00", "all that follow", "Ask to move 4")
    await studio.admin.tap("Approve")
    assert await specialists(studio) == ["boris", "anna", "anna", "anna"]


@pytest.mark.parametrize("has_picked", [False, True])
async def test_a_time_written_under_an_offer_is_not_for_an_unfinished_move(studio, has_picked):
    vera = await regular(studio)
    if has_picked:
        await open_visit(vera, "28 Jan")
        await vera.tap("Move", "12:00")
    else:
        await vera.say("move my 28 jan haircut to 12:00")
    assert "Moving your visit from Thu 28 Jan" in vera.saw("Moving your")[-1]
    await sick_day(studio)
    await vera.say("can I come on friday at 12 instead?")
    assert "Moving your visit from Thu 14 Jan" in vera.text
