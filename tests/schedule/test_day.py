"""The day's list and its pictures."""

import io
from datetime import timedelta

from PIL import Image

from storage.actions import staff_booking
from tests.support.world import DAY, at

TWO = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
WAITING, CONFIRMED = (255, 241, 191), (205, 238, 216)


def colours(person):
    picture = Image.open(io.BytesIO(person.last.file.data))
    above_the_key = picture.crop((0, 0, picture.width, picture.height - 80))
    return {colour for _, colour in above_the_key.getcolors(2**24)}


async def test_the_day_lists_visits_by_specialist_with_requests_and_people_to_phone(world):
    studio = await world.studio(resources=TWO)
    await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Kim <3", "+442079460999", "boris")
    vera = await studio.confirmed("Vera", "10:00")
    await vera.does(vera.user.block())
    await studio.request("Nina", "11:00")
    await (await studio.visitor("Holder")).tap("Haircut", "13:00")
    await studio.admin.say("/today")
    assert "No visits" in studio.admin.text
    await studio.admin.tap("Tue 12", "Wed 13", "Thu 14")
    head, annas, boris, to_phone = studio.admin.text.split("\n\n")
    assert "3 visits · 2 to phone\n1 request is waiting" in head
    assert annas == "Anna\n🟢 10:00–11:00 Vera · Haircut\n🟡 11:00–12:00 Nina · Haircut"
    assert boris == "Boris\n🟢 11:00–12:00 Kim <3 · Haircut"
    assert [line.partition(" ·")[0] for line in to_phone.splitlines()[1:]] == ["10:00 Vera", "11:00 Kim <3"]
    await studio.admin.tap("11:00 Nina")
    assert "Approve" in studio.admin.buttons


async def test_a_specialist_sees_only_their_own_visits_in_the_list_and_in_the_picture(world):
    studio = await world.studio(resources=TWO)
    await studio.request("Vera", "10:00")
    await staff_booking.enter(studio.call(), "haircut", at("11:00"), "Kim", None, "boris")
    boris = (await studio.hire("Boris", "specialist", "boris")).private
    await boris.say("/today 14 jan")
    assert "Kim" in boris.text
    assert not boris.saw("Vera") + boris.saw("request")
    await studio.admin.say("/today 14.01")
    for label in ("🖼 Day", "🖼 Week"):
        await boris.tap(label)
        await studio.admin.tap(label)
        assert colours(boris) & {WAITING, CONFIRMED} == {CONFIRMED}
        assert colours(studio.admin) >= {WAITING, CONFIRMED}


async def test_a_long_day_is_paged_and_a_large_team_is_drawn_in_parts(world):
    team = {f"r{n}": {"name": f"Мастер {n} " + "ы" * 80} for n in range(9)}
    studio = await world.studio(resources=team, staff_chat=None, language="ru")
    for key in team:
        for time in ("10:00", "12:00"):
            await staff_booking.enter(studio.call(), "haircut", at(time), f"Ёлка-{key}-{time} " + "🌸" * 80, None, key)
    await studio.admin.say("/today 14 jan")
    await studio.admin.tap("Next")
    assert all(studio.admin.saw(f"Ёлка-{key}-{time}") for key in team for time in ("10:00", "12:00"))
    await studio.admin.tap("🖼 Day")
    assert "5 of 9" in studio.admin.text
    await studio.admin.tap("Next")
    assert "4 of 9" in studio.admin.text


async def test_a_visit_across_midnight_is_on_both_days_and_a_closed_day_has_no_picture(studio):
    await staff_booking.enter(studio.call(), "colour", at("23:00", DAY + timedelta(days=1)), "Owl")
    await studio.world.settle()
    await studio.admin.say("/today 16 jan")
    assert "Fri 15 Jan, 23:00–01:00 Owl" in studio.admin.text
    await studio.admin.tap("🖼 Day")
    assert CONFIRMED in colours(studio.admin)
    assert "Nobody works then" in await studio.admin.tap("Sun 17", "🖼 Day")
