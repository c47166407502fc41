"""What owners and staff type in chat is taken as they meant it and shown back, or they are asked."""

from datetime import date, timedelta

import pytest

from storage.studio import studios
from tests.settings.test_settings import settings
from tests.settings.test_wizard import new_owner
from tests.support.world import DAY, at

MONDAY, TUESDAY = date(2027, 1, 11), date(2027, 1, 12)
HAIRCUT = ("Services", "Haircut")
A_MAP = "Monday\t9\u202fAM–5\u202fPM\nTuesday\t2–6\u202fPM\nWednesday\tClosed"


@pytest.fixture
async def studio(world):
    """Open from 9 to 18, every day."""
    return await world.studio(hours={"mon-sun": "09:00-18:00"}, dates=None)


async def type_time(studio, text):
    await studio.admin.say("/new")
    await studio.admin.tap("Haircut", "Type a time")
    await studio.admin.reply(text)


async def starts(studio):
    return [booking.starts_at for booking in await studio.bookings("confirmed")]


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        (
            ["Hours"],
            {
                "mon-fri 2-6pm": "Hours: Mon–Fri 14:00–18:00\n",
                "mon 9-13, 2-6": "Mon 09:00–13:00, 14:00–18:00",
                "mon 9a-5p, tue 5a-9a": "Mon 09:00–17:00; Tue 05:00–09:00",
                "пн с полдесятого до половины седьмого": "Mon 09:30–18:30",
                "mon 1pm-8": "Mon 13:00–20:00",
                "mon-fri 9am to 5pm": "Mon–Fri 09:00–17:00",
                "sat 10 A.M. - 6 P.M.": "Sat 10:00–18:00",
                A_MAP: "Mon 09:00–17:00; Tue 14:00–18:00\n",
                "с 10 до 20 без выходных": "Mon–Sun 10:00–20:00",
                "пн-пт 9-18, сб и вс 10-16": "Mon–Fri 09:00–18:00; Sat–Sun 10:00–16:00",
                "mon-fri 9-6, lunch 1-2": "Mon–Fri 09:00–13:00, 14:00–18:00",
            },
        ),
        (["Days off"], {"завтра": "12 Jan closed", "через 3 недели": "1 Feb closed", "1, 7, 8 jan": "7 Jan 2028 – 8"}),
        (["Booking rules", "Quiet hours"], {"9-11pm": "21:00–23:00", "нет": "Quiet hours: off"}),
        (["Booking rules", "Reminders"], {"a day before and 2 hours before": "Reminders: 24 h, 2 h"}),
        (["Booking rules", "Reminders"], {"за день за 2 часа": ": 24 h, 2 h", "накануне и за час": ": 24 h, 1 h"}),
        ([*HAIRCUT, "Duration"], {"1 1/2 hours": "Duration: 1 h 30 min", "3/4 hour": "Duration: 45 min"}),
        (
            [*HAIRCUT, "Duration"],
            {"полтора часа": "1 h 30 min", "an hour": "Duration: 1 h\n", "час": "Duration: 1 h\n"},
        ),
        (["Specialists", "Anna", "Rota"], {"2 через 2 с пятницы": "2/2 from Fri 15 Jan"}),
        (["About the studio", "Morning digest"], {"half past seven": "07:30"}),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
async def test_a_setting_is_read_as_meant_and_shown_back(studio, path, shown):
    for typed, words in shown.items():
        owner = await settings(studio, *path)
        await owner.say(typed)
        assert words in owner.text, typed


async def test_a_horizon_may_be_typed_in_months_or_as_a_number_of_days(studio):
    for typed, days in ("2 months", 60), ("45", 45):
        await (await settings(studio, "Booking rules", "Booking ahead")).say(typed)
        assert (await studio.load()).rules.horizon == timedelta(days=days)


@pytest.mark.parametrize(
    ("path", "typed", "offered", "shown"),
    [
        ([*HAIRCUT, "Duration"], "2", ["2 min", "2 h"], "Duration: 2 h"),
        ([*HAIRCUT, "Duration"], "1.30 h", ["1 h 18 min", "1 h 30 min"], "Duration: 1 h 30 min"),
        ([*HAIRCUT, "Price"], "£1,500", ["1500", "1.50"], "Price: £1.50"),
        (["Booking rules", "Reminders"], "1,2 h", ["1 h, 2 h", "24 h, 2 h"], "Reminders: 24 h, 2 h"),
        (["Hours"], "10am to 5pm", [f"Mon–{day} 10:00–17:00" for day in ("Fri", "Sat", "Sun")], "Mon–Sun 10:00–17:00"),
        (
            ["Days off"],
            "5 feb, 7-9",
            ["5 Feb closed; 7 Feb – 9 Feb closed", "5 Feb 07:00–09:00", "5 Feb 07:00–21:00", "5 Feb 19:00–21:00"],
            "Now: 5 Feb 19:00–21:00",
        ),
    ],
)
async def test_several_readings_are_buttons_and_nothing_is_saved_before_a_tap(studio, path, typed, offered, shown):
    before = await studio.load()
    owner = await settings(studio, *path)
    await owner.say(typed)
    assert (owner.buttons, await studio.load()) == (offered, before)
    await owner.tap(offered[-1])
    assert shown in owner.text


async def test_readings_too_long_for_their_buttons_are_written_out(studio):
    owner = await settings(studio, "Hours")
    await owner.say("mon 9-5, tue 10-6, wed 9-5, thu 10-6, fri 8-10pm")
    assert "Fri 08:00–22:00" in owner.text
    assert "Fri 20:00–22:00" in owner.text
    await owner.tap(owner.buttons[1])
    assert (await studio.load()).hours[4] == ((20 * 60, 22 * 60),)


async def test_a_refusal_gives_an_example_that_its_field_takes(studio):
    examples = {
        ("Hours",): "mon-fri 9-18, lunch 13-14, sat 10-14",
        ("Days off",): "31 dec 10-15",
        ("Booking rules", "Quiet hours"): "22:00-08:00",
        ("Booking rules", "Booking ahead"): "60 days",
        ("Booking rules", "Reminders"): "2 days, 3 h",
        ("About the studio", "Morning digest"): "8:30",
        (*HAIRCUT, "Duration"): "1 h 30 min",
        (*HAIRCUT, "More options", "Timetable"): "tue 10:00, 17:00; thu 18:30",
        ("Specialists", "Anna", "Rota"): "2/2 from 2027-01-04",
    }
    for path, example in examples.items():
        owner = await settings(studio, *path)
        await owner.say("whenever")
        assert example in owner.text
        await owner.say(example)
        assert "Saved" in owner.text or "Now: 31 Dec" in owner.text


@pytest.mark.parametrize(("language", "no"), [("en", "No"), ("en", "NO!"), ("en", "no, that's wrong"), ("ru", "Нет")])
async def test_no_at_the_wizards_check_asks_what_to_change(world, language, no):
    olga = await new_owner(world, language=language)
    for text in ("Lotus", "London", no):
        await olga.say(text)
    assert {"en": "What should I change?", "ru": "Что изменить?"}[language] in olga.text
    await olga.say("Norway, EUR")
    assert {"en": "✓ Norway · EUR", "ru": "✓ Норвегия · EUR"}[language] in olga.text


async def test_the_wizard_shows_each_answer_back_and_ends_with_all_of_them(world):
    olga = await new_owner(world)
    await olga.say("Lotus <3")
    assert olga.text.startswith("✓ Lotus <3\n")
    await olga.say("Paris")
    await olga.tap("No, change it", "Another city")
    await olga.say("London")
    await olga.say("Yes, that's right")
    await olga.say("mon-fri 2-6pm")
    assert olga.text.startswith("✓ Mon–Fri 14:00–18:00\n")
    await olga.say("Haircut")
    await olga.say("2")
    await olga.tap("2 h")
    assert olga.text.startswith("✓ 2 h\n")
    await olga.say("35")
    summary = ["✓ Lotus <3", "✓ London · United Kingdom · GBP", "✓ Mon–Fri 14:00–18:00", "✓ Haircut · 2 h · £35"]
    assert olga.text.splitlines()[:4] == summary
    assert (await studios.named(world.db, "lotus-3")).services["haircut"].duration == timedelta(hours=2)


async def test_time_off_is_read_by_the_working_hours(studio):
    for typed in ("tomorrow 2-4 pm", "tue 14-16", "завтра с 2 до 4"):
        await studio.admin.say("/off")
        await studio.admin.tap("Block time", "Anna", "Type it")
        await studio.admin.reply(typed)
        assert "Tue 12 Jan, 14:00–16:00" in studio.admin.text
    await studio.admin.tap("Block it")
    assert [off.span for off in (await studio.load()).time_off] == [(at("14:00", TUESDAY), at("16:00", TUESDAY))]


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("2:30", at("14:30", MONDAY)),
        ("today 3", at("15:00", MONDAY)),
        ("четверг 16:30", at("16:30", DAY)),
        ("завтра в полшестого", at("17:30", TUESDAY)),
        ("полпервого", at("12:30", MONDAY)),
        ("14 в 15", at("15:00", DAY)),
        ("tmrw 3p", at("15:00", TUESDAY)),
    ],
)
async def test_staff_book_the_sensible_reading_at_once(studio, typed, start):
    await type_time(studio, typed)
    assert await starts(studio) == [start]


@pytest.mark.parametrize(
    ("typed", "asked", "start"),
    [
        ("30 dec 14:00", "Wed 30 Dec 2026, 14:00 is already past", at("14:00", date(2026, 12, 30))),
        ("пятница 18:30", "Fri 15 Jan, 18:30 is outside working hours", at("18:30", date(2027, 1, 15))),
        ("1 nov 10:00", "is 294 days from now", at("10:00", date(2027, 11, 1))),
    ],
)
async def test_staff_are_asked_before_a_past_closed_or_far_off_time_is_booked(world, studio, typed, asked, start):
    await type_time(studio, typed)
    assert asked in studio.admin.text
    assert await studio.bookings() == []
    yes = studio.admin.find("Yes, book it")
    await studio.admin.tap(yes, yes)
    assert [booking.starts_at for booking in await studio.bookings()] == [start]


async def test_a_move_to_a_closed_time_is_asked_about_too(studio):
    await type_time(studio, "tomorrow 10")
    await studio.admin.tap("Move", "Type a time")
    await studio.admin.reply("tomorrow 3 am")
    assert "outside working hours" in studio.admin.text
    assert await starts(studio) == [at("10:00", TUESDAY)]
    await studio.admin.tap("Yes, move it")
    assert await starts(studio) == [at("03:00", TUESDAY)]


async def test_staff_in_a_group_pick_between_two_fridays(studio):
    await type_time(studio, "next friday at 3")
    assert studio.admin.buttons == ["Fri 15 Jan, 15:00", "Fri 22 Jan, 15:00"]
    await studio.admin.tap("Fri 22")
    assert await starts(studio) == [at("15:00", date(2027, 1, 22))]


async def test_today_takes_a_day_in_words(studio):
    await studio.admin.say("/today friday")
    assert "15 January" in studio.admin.text
    await studio.admin.say("/today next friday")
    await studio.admin.tap("Fri 22 Jan")
    assert "22 January" in studio.admin.text
    await studio.admin.say("/today whenever")
    assert "like friday" in studio.admin.text


async def test_a_day_with_no_time_is_kept_and_its_time_asked_for(studio):
    await type_time(studio, "30 dec")
    assert "the time on Wed 30 Dec" in studio.admin.text
    await studio.admin.reply("2:30")
    assert "Wed 30 Dec 2026, 14:30 is already past" in studio.admin.text
    await type_time(studio, "next friday")
    await studio.admin.tap("Fri 22 Jan")
    await studio.admin.reply("3")
    assert await starts(studio) == [at("15:00", date(2027, 1, 22))]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("for 2 hours", "Mon 11 Jan, 09:00–11:00"),
        ("на неделю", "Mon 11 Jan–Sun 17 Jan"),
        ("rest of the day", "Anna · Mon 11 Jan\n"),
        ("5 jan", "Tue 5 Jan is already over"),
    ],
)
async def test_time_off_may_be_only_a_length_and_a_past_day_is_named_as_a_day(studio, typed, shown):
    await studio.admin.say("/off")
    await studio.admin.tap("Block time", "Anna", "Type it")
    await studio.admin.reply(typed)
    assert shown in studio.admin.text


async def test_a_day_may_open_earlier_or_close_later_than_usual_and_keeps_its_break(world):
    studio = await world.studio(hours={"mon-sun": "09:00-13:00, 14:00-18:00"}, dates=None)
    for typed, shown in {
        "1 feb until 3": "1 Feb 09:00–13:00, 14:00–15:00",
        "3 февраля до 20:00": "3 Feb 09:00–13:00, 14:00–20:00",
        "5 feb from 8": "5 Feb 08:00–13:00, 14:00–18:00",
        "7 feb from 3": "7 Feb 15:00–18:00",
        "9 feb until 12": "9 Feb 09:00–12:00",
    }.items():
        owner = await settings(studio, "Days off")
        await owner.say(typed)
        assert f"✕ {shown}" in owner.buttons


@pytest.mark.parametrize(("language", "answer"), [("en", "yes, EUR"), ("ru", "да, EUR")])
async def test_the_wizard_takes_a_yes_with_a_change_and_asks_about_a_price_in_thousands(world, language, answer):
    olga = await new_owner(world, language=language)
    for text in ("Lotus", "London", answer, "mon-fri 9-5", "Haircut", "1 h", "1,500"):
        await olga.say(text)
    assert olga.buttons == ["1500", "1.50"]
    await olga.tap("1500")
    studio = await studios.named(world.db, "lotus")
    assert (studio.currency, studio.services["haircut"].price.least) == ("EUR", 1500)


@pytest.mark.parametrize(("answer", "shown"), [("na", "What should I change?"), ("ye", "✓ United Kingdom · GBP")])
async def test_a_clipped_yes_or_no_is_not_a_countrys_code(world, answer, shown):
    olga = await new_owner(world)
    for text in ("Lotus", "London", answer):
        await olga.say(text)
    assert shown in olga.text


@pytest.mark.parametrize(
    ("currency", "own", "other"), [("GBP", "£", "$"), ("RUB", "₽", "€"), ("ARS", "$", "£"), ("EUR", "€", "₽")]
)
async def test_a_price_in_another_currency_is_not_saved_as_the_studios(world, currency, own, other):
    studio = await world.studio(currency=currency)
    owner = await settings(studio, *HAIRCUT, "Price")
    await owner.say(f"{other}40")
    assert f"Prices here are in {currency}" in owner.text
    assert (await studio.load()).services["haircut"].price.least == 35
    await owner.say(f"40 {own}")
    assert (await studio.load()).services["haircut"].price.least == 40
