"""Bookings go out to a spreadsheet as text, and come in from one as people really keep it."""

import asyncio
import csv
import io
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from bot.cli.spreadsheets import explain
from core.bookings.model import Status
from core.exchange.spreadsheets.choices import Choices
from core.exchange.spreadsheets.planning import Plan
from core.exchange.spreadsheets.problems import BadRows, Problem
from core.exchange.spreadsheets.reading import read_file
from core.exchange.spreadsheets.text_cells import guard, unguard
from core.studio.model import Studio
from storage.actions import classes, client_cards, review, spreadsheet, staff_booking
from storage.db import tables
from tests.sales.test_units import office, reserve
from tests.support.installation import slotkeeper
from tests.support.ledger import check_books
from tests.support.world import LOTUS, START, at, on_both

HEADER = "date,time,service,name,phone,specialist,comment\n"
CLEAN = HEADER + '2027-01-14,14:30,Haircut,Zoë,+442079460123,Anna,"Short, please"\n'
TWO = {"anna": {"name": "Anna"}, "boris": {"name": "Boris"}}
YOGA = {"yoga": {"name": "Yoga", "duration": "1h", "seats": 3, "price": 12.5}}
sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def lotus(**changes):
    return Studio.model_validate(LOTUS | {"id": "lotus", "number": 1, "revision": ""} | changes)


def planned(data, studio=None, **choices):
    """The bookings that a file would add to an empty diary, or the lines that say why not."""
    studio = studio or lotus()
    try:
        reading = read(data, studio, **choices)
    except Problem as problem:
        return explain(studio, [problem])[:-1]
    plan = Plan(studio, START)
    list(plan.adding(reading.visits))
    lines = explain(studio, BadRows(reading.problems + plan.problems).problems)[:-1]
    return lines or [booking for slot in plan.slots for booking in slot.bookings]


def read(data, studio=None, kind="bookings", **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_file(data, studio or lotus(), Choices(kind=kind, **choices), START)


async def bring(studio, data):
    reading = read(data, await studio.load())
    assert not reading.problems
    done = await spreadsheet.bring_in(studio.call(), reading.visits)
    await studio.world.settle()
    return done


async def export(studio):
    await studio.admin.private.say("/export")
    return studio.admin.private.last.file.data


def records(data, delimiter=","):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@sqlite_only
async def test_an_export_keeps_cyrillic_and_a_comment_of_two_lines(studio):
    comment = 'Первая строка, с запятой\nи "кавычки"'
    person = await studio.visitor("Тест Клиентова")
    await person.tap("Haircut", "10:00", "omment")
    await person.say(comment)
    await person.share_contact()
    data = await export(studio)
    assert data.startswith(b"\xef\xbb\xbf")
    assert [(row["Name"], row["Comment"]) for row in records(data)] == [("Тест Клиентова", comment)]


@sqlite_only
async def test_phones_and_formulas_are_exported_as_text(studio):
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "=1+1", "+442079460123")
    assert [(row["Name"], row["Phone"]) for row in records(await export(studio))] == [("'=1+1", "'+442079460123")]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "007", "1e5", "1/2", "May 1", "TRUE"])
def test_whatever_a_spreadsheet_would_convert_is_marked_as_text(text):
    assert guard(text) == "'" + text


@pytest.mark.parametrize("text", ["Flat 12", "O'Neil", "2 children", "Тест Клиентова", "Bring:\n- a towel"])
def test_ordinary_text_is_left_as_it_is(text):
    assert guard(text) == text


@given(st.text("=+-@',;\t\n\" a1"))
def test_marking_text_can_be_undone_and_leaves_no_formula_under_any_separator(text):
    assert unguard(guard(text)) == text
    for separator in ",;\t\n":
        assert not any(piece.startswith(("=", "@")) for piece in guard(text).split(separator))


@sqlite_only
async def test_an_export_leaves_out_holds_hidden_bookings_and_other_studios(world, studio):
    await studio.confirmed("Vera")
    await (await studio.visitor("Holder")).tap("Haircut", "11:00")
    mistake = await staff_booking.enter(studio.call(), "haircut", at("12:00"), "Mistake")
    async with world.db.writing() as connection:
        await connection.execute(update(tables.bookings).where(tables.bookings.c.id == mistake.id).values(hidden=True))
    await (await world.studio()).request("Elsewhere")
    assert [(row["Name"], row["Status"]) for row in records(await export(studio))] == [("Vera", "confirmed")]


@sqlite_only
async def test_only_the_desk_exports_and_only_in_private(studio):
    askers = [await studio.confirmed(), (await studio.hire("Ann", "specialist", "anna")).private, studio.admin]
    for asker in askers:
        await asker.say("/export")
        assert not any(message.file for message in asker.chat.messages)
    assert "private chat" in studio.admin.text


@pytest.mark.parametrize(("language", "country", "delimiter"), [("en", "GB", ","), ("ru", "RU", ";")])
async def test_an_export_comes_in_again_as_it_was(world, language, country, delimiter):
    settings = {"country": country, "resources": TWO, "services": LOTUS["services"] | YOGA}
    old, new = await world.studio(**settings), await world.studio(**settings)
    await bring(
        old,
        "date;time;service;name;phone;specialist;comment;status;seats;price;minutes\n"
        "2026-10-25;01:30 UTC+00:00;haircut;=1+1;+442079460123;boris;-10%,=2;;;30,50;\n"
        "2027-01-04;10:00;haircut + colour;007;;;;no-show\n"
        "2027-01-14;10:00;haircut;Kim;;anna;;cancelled\n"
        "2027-01-14;10:00;haircut;Kim;;anna;;pending;;;40\n"
        "2027-01-14;11:00;haircut;Lee;;anna;;rejected\n"
        "2027-01-14;11:00;haircut;Max;;anna;;expired\n"
        "2027-01-14;11:00;haircut;Oli;;anna;;moved\n"
        "2027-01-14;12:00;yoga;Pat;;;;;2\n"
        "2027-01-14;12:00;yoga;Sam;;;;\n",
    )
    reader = world.person("Reader", language)
    old.file["staff"].append({"id": reader.id, "role": "admin"})
    await old.save()
    await reader.say("/export")
    data = reader.last.file.data
    assert len(records(data, delimiter)) == 9
    assert (await bring(old, data), await bring(new, data), await bring(new, data)) == ((0, 9), (9, 0), (0, 9))

    async def essence(studio):
        return {replace(b, id=0, studio=0, slot=0, client=0) for b in await studio.bookings()}

    assert await essence(new) == await essence(old)


@sqlite_only
async def test_a_unit_goes_out_with_no_time_and_does_not_come_in(world):
    studio = await office(world)
    await reserve(studio)
    data = await export(studio)
    assert [(r["Date"], r["Time"], r["Unit"], r["Price"]) for r in records(data)] == [("", "", "Flat 12", "12000")]
    assert (await bring(studio, data), read(data).notes[-1].key) == ((0, 0), "import-units")
    assert "takes a deal" in planned(HEADER + "2027-01-14,10:00,flats,Kim", await studio.load())[0]


async def test_imported_bookings_take_their_time_and_tell_nobody_but_the_log(world, studio):
    sheet = CLEAN.replace("14:30", "10:00") + "2026-12-01,10:00,colour,zoë,020 7946 0123\n"
    assert await bring(studio, sheet) == (2, 0)
    past, coming = await studio.bookings()
    assert (past.status, coming.status, past.client) == (Status.COMPLETED, Status.CONFIRMED, coming.client)
    log = [(event.type, event.booking, event.data["status"]) for event in await studio.events()]
    assert log == [("booking.imported", past.id, "completed"), ("booking.imported", coming.id, "confirmed")]
    visitor = await studio.visitor()
    await visitor.tap("Haircut")
    assert {"10:00", "11:00"} & set(visitor.buttons) == {"11:00"}
    await world.advance(days=5)
    assert (await studio.events())[-1].type == "booking.completed"
    assert studio.admin.sent == []


@sqlite_only
async def test_one_bad_row_keeps_all_out_and_each_is_named(world, studio, tmp_path):
    booked = await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Vera")
    file = tmp_path / "diary.csv"
    file.write_text(
        CLEAN + "2027-01-14,10:30,haircut,A\n\n31/02/2027,9:00,haircut,B\n2027-01-14,15:00,haircut,C", "utf-8"
    )
    refused = await slotkeeper(world.database_url, "import-bookings", studio.id, file)
    first, second, third, _ = refused.stderr.splitlines()
    assert first.startswith(f"row 3: Anna is taken by #{booked.id}")
    assert second.startswith("row 5: “31/02/2027”")
    assert third.startswith("row 6: Anna is taken by row 2")
    assert await studio.bookings() == [booked]
    done = await slotkeeper(world.database_url, "import-bookings", studio.id, file, "--skip-bad")
    assert done.stdout == "Added: 1. Already here: 0. Skipped: 3.\n"


@sqlite_only
async def test_a_second_run_adds_only_new_rows_and_brings_back_nothing_cancelled(studio):
    await bring(studio, CLEAN)
    booking = (await studio.bookings())[0]
    await staff_booking.move(studio.call(), booking.id, at("10:00"))
    assert await bring(studio, CLEAN + "2027-01-14,12:00,haircut,Kim\n") == (1, 1)
    assert await studio.active() == [("Zoë", "10:00", "confirmed"), ("Kim", "12:00", "confirmed")]


@on_both
async def test_two_runs_at_once_add_a_row_once(studio):
    assert sorted(await asyncio.gather(bring(studio, CLEAN), bring(studio, CLEAN))) == [(0, 1), (1, 0)]


async def test_rows_join_a_class_that_has_begun_to_fill_and_never_overfill_it(world):
    studio = await world.studio(services=YOGA)
    await staff_booking.enter(studio.call(), "yoga", at("10:00"), "Vera")
    rows = [f"2027-01-14,10:00,yoga,{name}\n" for name in "ABC"]
    await bring(studio, HEADER + "".join(rows[:2]))
    assert len({booking.slot for booking in await studio.bookings()}) == 1
    with pytest.raises(BadRows) as bad:
        await bring(studio, HEADER + "".join(rows))
    assert [(problem.key, problem.line.number) for problem in bad.value.problems] == [("import-full", 4)]


def test_a_row_for_anyone_leaves_the_specialist_whom_another_row_names():
    sheet = HEADER + "2027-01-14,10:00,haircut,Any\n2027-01-14,10:30,haircut,Picky,,Anna\n"
    found = planned(sheet, lotus(resources=TWO))
    assert [(booking.name, booking.resources) for booking in found] == [("Any", ("boris",)), ("Picky", ("anna",))]


def test_a_class_on_the_timetable_keeps_its_teacher():
    studio = lotus(services=LOTUS["services"] | {"yoga": YOGA["yoga"] | {"starts": {"thu": "14:00"}}})
    assert planned(CLEAN, studio) == ["row 2: Anna has time off or a class then."]


@pytest.mark.parametrize(
    "sheet",
    [
        "\ufeffsep=;\r\nDate;Time;Service;Name;Phone;Master;Notes\r\n"
        "14.01.2027;14:30;haircut;Zoë;020 7946 0123;anna;Short, please",
        "Our diary, 2027\n,,\n\n NAME , Date,Time:,Service,Tel.,Comment\n\n"
        ' Zoë ,14/1/27,2:30 PM, HAIRCUT ,2079460123, "Short, please" \n,,,\n',
        CLEAN.replace("14:30", "１４：３０").replace("Anna", "n/a"),
        "№\tДата\tВремя\tУслуга\tФИО\tТелефон\tПримечание\n"
        "1\tчт, 14 января 2027 г.\t14-30\tHaircut\tZoë\t'+442079460123\tShort, please",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(sheet):
    assert planned(sheet) == planned(CLEAN)
    assert [(b.starts_at, b.phone, b.comment) for b in planned(sheet)] == [
        (at("14:30"), "+442079460123", "Short, please")
    ]


def test_a_workbook_is_read_with_its_typed_cells_merged_dates_and_every_sheet():
    data = (Path(__file__).parent / "samples" / "diary.xlsx").read_bytes()
    assert [(b.name, b.starts_at, b.phone) for b in planned(data)] == [
        ("Zoë", at("10:00"), "+442079460123"),
        ("Тест Клиентова", at("11:20"), "+442079460124"),
        ("Kim", at("09:40", "2027-02-01"), None),
    ]
    assert read(data).notes[-1].details == {"names": "Prices"}


@pytest.mark.parametrize(
    ("country", "day", "clock"),
    [
        ("GB", "01/02/2027", "18:00:00"),
        ("US", "2/1/27", "6 p.m."),
        ("RU", "01.02.2027 0:00:00", "18.00"),
        ("US", "Monday, February 1st, 2027", "6:00:00 PM"),
        (None, "1-Feb-27", "18:00–19:00"),
        (None, "2027/02/01", "1899-12-30 18:00:00"),
        ("DE", "1. 2. 2027", "18"),
        ("GB", "46419", "0.750"),
        ("GB", "Mon 1 Feb 2027", "6-7 pm"),
        ("RU", "1 февраля 2027 г.", "в 6 вечера"),
    ],
)
def test_day_and_month_follow_the_studios_country(country, day, clock):
    (booking,) = planned(f"date;time;service;name\n{day};{clock};haircut;Kim", lotus(country=country))
    assert booking.starts_at == at("18:00", "2027-02-01")


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (CLEAN.encode("cp1252"), "--encoding"),
        (HEADER.encode("utf-16-le"), "--encoding"),
        (b"PK\x03\x04 cut short", "workbook"),
        ("", "nothing in this file"),
        ("date,service,name\n2027-01-14,haircut,Kim", "lacks a column for: start time"),
        (CLEAN.replace("comment", "client"), "--column name=name\n  --column name=client"),
        (CLEAN.replace('please"', "please") + "2027-01-15,10:00,haircut,Kim\n", "row 2: A cell opens with a double"),
        (CLEAN.replace('"', ""), "row 2: There are more cells"),
        (CLEAN.replace("Zoë", ""), "row 2: This can’t be empty: client’s name"),
        (CLEAN.replace("2027-01-14", "14/14/2027"), "with a year"),
        (CLEAN.replace("2027-01-14", "14 Jan"), "with a year"),
        (CLEAN.replace("14:30", "10-15"), "isn’t a clear time"),
        (CLEAN.replace("14:30", "soon"), "isn’t a clear time"),
        (CLEAN.replace("14:30", "10:30-10:30"), "isn’t a clear time"),
        (CLEAN.replace("comment", "minutes").replace("Short, please", "1.30 h"), "more than one length"),
        (CLEAN.replace("comment", "minutes").replace("Short, please", "1,5"), "more than one length"),
        (CLEAN.replace("2027-01-14,14:30", "2027-03-28,01:30"), "clocks go forward"),
        (CLEAN.replace("2027-01-14,14:30", "2027-10-31,01:30"), "like 01:30 UTC+01:00"),
        (CLEAN.replace("+442079460123", "4.42079E+11"), "rounded the phone"),
        (CLEAN.replace("Haircut", "Harcut"), "The studio has: Haircut"),
        (CLEAN.replace("Anna", "Olga"), "no specialist or room “Olga”"),
        (CLEAN + CLEAN.removeprefix(HEADER), "row 3: This is an exact copy of row 2"),
        (CLEAN.replace('please"', "please").strip(), "row 2: A cell opens with a double"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_cannot_be_read_for_certain_is_refused_with_its_cause(sheet, cause):
    (line,) = planned(sheet)
    assert cause in line


def test_an_hour_of_the_night_that_could_be_the_afternoon_is_not_guessed():
    studio = lotus(hours={"thu": "09:00-18:00"})
    (line,) = planned(CLEAN.replace("14:30", "2:30"), studio)
    assert "could be 02:30, when the studio is closed, or 14:30" in line
    assert [b.starts_at for b in planned(CLEAN.replace("14:30", "02:30"), studio)] == [at("02:30")]


def test_a_date_that_no_country_settles_is_not_guessed():
    (line,) = planned(CLEAN.replace("2027-01-14", "01/02/2027"), lotus(country=None))
    assert "more than one order" in line


@sqlite_only
async def test_the_commands_bring_a_legacy_file_in_and_print_it_out(world, studio, tmp_path):
    async def run(*arguments):
        env = {"PYTHONPATH": str(Path(__file__).parents[2]), "DATABASE_URL": world.database_url}
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot", *arguments, env=env, cwd=tmp_path, **pipes
        )
        output, _ = await process.communicate()
        return process.returncode, output

    (tmp_path / "old.csv").write_text(CLEAN.replace("Zoë", "Зоя"), "cp1251")
    code, output = await run("import-bookings", studio.id, "old.csv")
    assert (code, b"--encoding" in output, b"Traceback" in output) == (1, True, False)
    done = await run("import-bookings", studio.id, "old.csv", "--encoding", "cp1251")
    assert done == (0, b"Added: 1. Already here: 0.\n")
    assert [row["Name"] for row in records((await run("bookings", studio.id, "--csv"))[1])] == ["Зоя"]


async def test_a_seat_that_was_hidden_as_a_mistake_is_not_in_an_imports_way(world):
    studio = await world.studio(services=YOGA)
    await world.move_to(at("12:00"))
    wrong = await staff_booking.enter(studio.call(), "yoga", at("10:00"), "Wrong")
    await review.mark(studio.call(), wrong.id, came=True)
    await client_cards.set_hidden(studio.call(), wrong.id, hidden=True)
    assert (await bring(studio, "date,time,service,name,seats\n2027-01-14,10:00,Yoga,Zoe,3\n")).added == 1
    await check_books(world.db)


@on_both
async def test_a_row_is_already_here_under_another_name_of_its_client(world):
    studio = await world.studio(resources=TWO)
    wendy = await studio.confirmed("Wendy")
    rows = "".join(f"2027-01-14,10:00,Haircut,{name},{wendy.phone},,\n" for name in ("Wendy Hall", "Tom Hall"))
    await bring(studio, HEADER + rows)
    assert sorted(name for name, *_ in await studio.active()) == ["Tom Hall", "Wendy"]


@pytest.mark.parametrize("starts", [{}, {"starts": {"thu": "11:00"}}])
async def test_a_row_that_names_the_usual_teacher_is_seated_with_the_stand_in(world, starts):
    yoga = YOGA["yoga"] | {"needs": [["anna"], ["hall"]]} | starts
    studio = await world.studio(resources=TWO | {"hall": {"name": "Hall", "kind": "room"}}, services={"yoga": yoga})
    await bring(studio, HEADER + "2027-01-14,11:00,Yoga,Kim Lee,,Anna,\n")
    await classes.hand_over(studio.call(), "yoga", at("11:00"), "boris")
    await bring(studio, HEADER + "2027-01-14,11:00,Yoga,Pat Roe,,Anna,\n")
    kim, pat = await studio.bookings()
    assert (pat.slot, pat.resources) == (kim.slot, ("boris", "hall"))
