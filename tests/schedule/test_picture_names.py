"""A picture shows every name in letters that its font has."""

import pytest

from bot.chat.schedule.screens.canvas import drawable
from storage.actions import staff_booking
from tests.support.world import at


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("王小明", "WangXiaoMing"),
        ("김민준", "GimMinJun"),
        ("محمد", "mhmd"),
        ("דָּוִד", "david"),
        ("ნინო", "nino"),
        ("น้ำฝน", "namfn"),
        ("प्रिया", "priya"),
        ("Zoë さくら Ёлкина", "Zoë sakura Ёлкина"),
        ("Nguyễn Łukasz Ελένη Әлия · 10:00–11:00", "Nguyễn Łukasz Ελένη Әлия · 10:00–11:00"),
        ("Zoe\u0308 Ве\u0301ра 𝓐𝓷𝓷𝓪", "Zoë Вера Anna"),
        ("🌸 Vera 👩🏽‍🦰 ❤️ 🇬🇪 🩷 ↔️ 〰️ 🈚 Lee", "Vera Lee"),
    ],
)
def test_only_the_letters_that_the_font_lacks_are_respelt_and_emoji_are_dropped(name, drawn):
    assert drawable(name) == drawn


@pytest.mark.parametrize("duration", ["1h", "20m"], ids=["names", "initials"])
async def test_a_name_that_the_font_lacks_is_drawn_as_its_latin_spelling(world, duration):
    async def week_with(name):
        studio = await world.studio(services={"haircut": {"name": "Haircut", "duration": duration}})
        await staff_booking.enter(studio.call(), "haircut", at("11:00"), name)
        await studio.admin.say("/today 14 jan")
        await studio.admin.tap("🖼 Week")
        return studio.admin.last.file.data

    assert await week_with("王 明") == await week_with("Wang Ming") != await week_with("Li Na")
