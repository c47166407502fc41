"""Lists of clients and price lists come in on the command line, and only once."""

import json
from datetime import timedelta

import pytest

from bot.imports.steps import MOST_ROWS
from core.parsing.quotes import write_quote
from storage.actions import client_cards, spreadsheet, staff_booking
from tests.exchange.test_long_imports import PHONE, meanwhile
from tests.exchange.test_other_programs import one
from tests.exchange.test_spreadsheets import HEADER, TWO, read
from tests.support.installation import slotkeeper
from tests.support.world import DAY, at, on_both


@pytest.fixture
def run(world, tmp_path):
    async def run(command, studio, text, *flags):
        (tmp_path / "file.csv").write_text(text, "utf-8")
        return await slotkeeper(world.database_url, f"import-{command}", studio.id, tmp_path / "file.csv", *flags)

    return run


async def listed(studio):
    printed = await slotkeeper(studio.world.database_url, "clients", studio.id, "--json")
    return [(each["name"], each["phone"], each["note"]) for each in json.loads(printed.stdout)]


@on_both
async def test_clients_join_by_phone_and_first_name_and_a_second_run_adds_nothing(studio, run):
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Zoë", PHONE)
    sheet = (
        "First Name,Last Name,Mobile Number,Telephone,Email,Notes\n"
        "Zoe,Hart,020 7946 0123,,z@example.org,No dye\nTim,Hart,020 7946 0123,020 7946 0999,,\n"
        "Ann,,,,,Tall\nAnn,,,,,\n"
    )
    first, second = await run("clients", studio, sheet), await run("clients", studio, sheet)
    assert (first.stdout, second.stdout) == ("Added: 3. Already here: 1.\n", "Added: 0. Already here: 4.\n")
    assert "Columns left out: Email." in first.stderr
    assert await listed(studio) == [
        ("Zoë", PHONE, "No dye"),
        ("Tim Hart", PHONE, "☎️ 020 7946 0999"),
        ("Ann", None, "Tall"),
        ("Ann", None, ""),
    ]
    own = await slotkeeper(studio.world.database_url, "clients", studio.id, "--csv")
    assert (await run("clients", studio, own.stdout)).stdout == "Added: 0. Already here: 4.\n"


async def test_a_list_reaches_an_account_only_if_its_phone_is_proven(studio, run):
    proven, typist = await studio.request("Vera"), await studio.visitor("Kim")
    await typist.tap("Haircut", "11:00")
    await typist.say(PHONE)
    await run("clients", studio, f"name,phone,note\nVera Stone,{proven.phone},VIP\nKim,{PHONE},Owes\n")
    assert await listed(studio) == [("Vera", proven.phone, "VIP"), ("Kim", PHONE, ""), ("Kim", PHONE, "Owes")]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_note_that_staff_write_during_an_import_is_kept(studio):
    booking = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Zoë", PHONE)
    with meanwhile(lambda: client_cards.set_note(studio.call(), booking.client, "Ours"), before="SELECT clients.id"):
        await spreadsheet.bring_clients(studio.call(), read(f"name,phone,note\nZoë,{PHONE},Theirs", kind=None).clients)
    assert await listed(studio) == [("Zoë", PHONE, "Ours\nTheirs")]


@pytest.mark.parametrize(
    "sheet",
    [
        "Category,Service Name,Price Type,Retail Price,Duration\n"
        "Hair,Haircut,Fixed,40,1h\nHair,Perm,From,£80,2h 30min\nNails,Gel,Fixed,20-30,45\nTotal,,,140,\n",
        "Название;Цена;Время\nHair;;\nhaircut;40;60\nPerm;от 80;2:30\nNails;;\nGel;20–30;45 мин\n",
        "Категория;Имя;Цена от;Цена до;Длительность\nHair;Haircut;40;40;60\nHair;Perm;80;0;150\nNails;Gel;20;30;45\n",
    ],
)
async def test_a_price_list_adds_its_services_and_changes_none(studio, run, sheet):
    assert read(sheet, kind=None).kind == "services"
    first, second = await run("services", studio, sheet), await run("services", studio, sheet)
    assert (first.stdout, second.stdout) == ("Added: 2. Already here: 1.\n", "Added: 0. Already here: 3.\n")
    assert "stay as they are: haircut." in first.stderr.lower()
    services = (await studio.load()).services.values()
    assert [(s.name, s.category, s.duration.seconds // 60, write_quote(s.price)) for s in services] == [
        ("Haircut", None, 60, 35),
        ("Colouring", None, 120, 80),
        ("Perm", "Hair", 150, "from 80"),
        ("Gel", "Nails", 45, "20-30"),
    ]


async def test_a_price_list_does_not_pass_for_clients_and_a_foreign_price_is_refused(studio, run):
    assert "import-services" in (await run("clients", studio, "name,price\nPerm,80")).stderr
    assert "The price is in EUR" in (await run("services", studio, "name,price\nPerm,€80")).stderr
    assert (await listed(studio), len((await studio.load()).services)) == ([], 2)


async def test_flags_answer_what_a_file_leaves_open(world, run):
    studio = await world.studio(resources=TWO, country=None)
    sheet = one(Date="09/02/2027", Time="10:00", Out="12:30", Service="Men's cut", Staff="Cleo", Status="On")
    flags = []
    for asked, answer in [
        ("--column end=Out", ["--column", "end=Out"]),
        ("--dates dmy", ["--dates", "dmy"]),
        ("“On” isn’t a status", ["--match", "On=confirmed"]),
        ("no service “Men's cut”", ["--match", "men's cut=haircut"]),
        ("no specialist or room “Cleo”", ["--match", "Cleo=+"]),
    ]:
        refused = await run("bookings", studio, sheet, *flags)
        assert (refused.exit_code, asked in refused.stderr) == (1, True), refused.stderr
        flags += answer
    assert (await run("bookings", studio, sheet, *flags, "--dry-run")).stdout == "Would add: 1. Already here: 0.\n"
    assert (await studio.bookings(), len((await studio.load()).resources)) == ([], 2)
    await run("bookings", studio, sheet, *flags)
    assert [(b.resources, b.ends_at) for b in await studio.bookings()] == [(("cleo",), at("12:30", "2027-02-09"))]
    assert (await run("bookings", studio, sheet, *flags)).stdout == "Added: 0. Already here: 1.\n"
    assert "There is no column “In”" in (await run("bookings", studio, sheet, "--column", "end=In")).stderr


async def test_the_command_takes_more_rows_than_a_chat_does(studio, run):
    rows = "".join(f"{DAY - timedelta(n // 8)},{9 + n % 8}:00,haircut,Kim\n" for n in range(MOST_ROWS + 1))
    assert "Would add: 50001." in (await run("bookings", studio, HEADER + rows, "--dry-run")).stdout
