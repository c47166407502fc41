"""The desk brings a file in from a phone: it is asked what is open, shown what would happen, and taps Apply."""

from pathlib import Path

import pytest

from storage.actions import staff_booking, staffing
from tests.exchange.test_other_programs import SHAPES, one
from tests.exchange.test_spreadsheets import CLEAN, HEADER, TWO, records
from tests.support.world import LOTUS, at


async def send(person, text, name="diary.csv"):
    data = text.encode() if isinstance(text, str) else text
    await person.does(person.user.send_document(name, data, "text/csv", chat=person.chat))
    return person


async def test_an_admin_sees_a_preview_and_nothing_is_written_until_apply(world):
    studio = await world.studio(resources=TWO)
    admin = await send(studio.admin.private, SHAPES["a slot beside a date and time"])
    for words in ("bookings of Lotus Studio", "New: 2.", "9 Feb 2027, 10:00–11:30 · Haircut · Kim Lee · Boris"):
        assert words in admin.text
    assert "Columns left out: Appt. ref., Created date, Created by." in admin.text
    assert await studio.bookings() == []
    await world.restart()
    apply = admin.find("Apply")
    await admin.tap(apply)
    assert "Added: 2." in admin.text
    assert "no longer open" in await admin.tap(apply)
    assert await studio.active() == [("Kim Lee", "10:00", "confirmed")]


async def test_each_question_is_asked_once_and_a_double_tap_answers_only_one(world):
    studio = await world.studio(resources=TWO, country=None)
    sheet = one(Date="09/02/2027", Time="10:00", Out="12:30", Client="Зоя", Service="Cut", Staff="B.", Status="On")
    owner = await send(studio.owner.private, sheet.encode("cp1251"))
    await owner.tap("Cyrillic")
    assert "What is the column “Out”?" in owner.text
    end_time = owner.find("End time")
    await owner.tap(end_time)
    assert await owner.tap(end_time) == "That is answered already."
    await owner.tap("The day", "Confirmed", "Haircut", "Boris", "Apply")
    (booking,) = await studio.bookings()
    assert (booking.name, booking.resources, booking.ends_at) == ("Зоя", ("boris",), at("12:30", "2027-02-09"))


async def test_an_owner_adds_what_the_studio_lacks_and_an_admin_only_matches(world):
    services = {"haircut": LOTUS["services"]["haircut"] | {"needs": [["anna"]]}}
    studio = await world.studio(services=services)
    rows = "2027-01-14,10:00-11:30,Perm,Kim,Anna,50\n2027-01-14,10:00,Haircut,Pat,Cleo,"
    sheet = "date,time,service,name,staff,price\n" + rows
    admin = await send(studio.admin.private, sheet)
    assert not [label for label in admin.buttons if "Add" in label]
    owner = await send(studio.owner.private, sheet)
    await owner.tap("Add all 2")
    assert "New services: Perm (1 h 30 min)" in owner.text.replace("\xa0", " ")
    assert list((await studio.load()).services) == ["haircut"]
    await owner.tap("Apply")
    assert {(b.service, b.resources) for b in await studio.bookings()} == {("perm", ("anna",)), ("haircut", ("cleo",))}
    assert (await studio.load()).services["perm"].price.least == 50


async def test_bad_rows_come_back_in_the_readers_language_with_no_formula_and_can_be_sent_again(world, studio):
    reader = world.person("Рита", "ru")
    studio.file["staff"].append({"id": reader.id, "role": "admin"})
    await studio.save()
    await send(reader, CLEAN + "2027-01-14,скоро,Haircut,=1+1\n")
    assert "строка 3: Непонятное время" in reader.text
    await reader.tap("Применить, пропустив 1")
    file = reader.last.file
    ((why, name),) = [(row["Ошибка"], row["name"]) for row in records(file.data)]
    assert (why.startswith("Непонятное время"), name) == (True, "'=1+1")
    await send(reader, file.data.replace(",скоро,".encode(), b",10:00,"), file.name)
    await reader.tap("Применить")
    assert await studio.active() == [("=1+1", "10:00", "confirmed"), ("Zoë", "14:30", "confirmed")]


@pytest.mark.parametrize("change", ["settings", "booking"])
async def test_apply_shows_a_new_preview_if_the_old_one_is_no_longer_true(studio, change):
    owner = await send(studio.owner.private, CLEAN + "2027-01-14,10:00,Haircut,Kim\n")
    if change == "settings":
        studio.file["services"]["haircut"]["duration"] = "20m"
        await studio.save()
    else:
        await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Vera")
    await owner.tap("Apply")
    assert "please look again" in owner.text
    assert "Zoë" not in [booking.name for booking in await studio.bookings()]
    await owner.tap("Apply")
    assert ("Zoë", "14:30", "confirmed") in await studio.active()


async def test_each_preview_keeps_to_its_own_file(studio):
    owner = await send(studio.owner.private, CLEAN, "first.csv")
    await send(owner, HEADER + "2027-01-14,10:00,Haircut,Kim\n2027-01-14,late,Haircut,Pat", "second.csv")
    await owner.tap("bad rows")
    assert owner.last.file.name == "second-to-fix.csv"
    await owner.tap("Apply", near="first.csv")
    await owner.tap("Cancel", near="second.csv")
    assert await studio.active() == [("Zoë", "14:30", "confirmed")]


async def test_a_wrong_reading_can_be_changed_from_the_preview(studio):
    owner = await send(studio.owner.private, one(Date="02/03/2027", Staff=None, Wishes="Short"))
    await owner.tap("Swap day and month", "Change how", "Wishes", "Note", "Apply")
    assert [(f"{b.starts_at:%b %d}", b.comment) for b in await studio.bookings()] == [("Feb 03", "Short")]


async def test_clients_and_prices_are_told_apart_and_only_an_owner_changes_prices(studio):
    prices = "Service,Price,Duration\nPerm,from 80,2h"
    admin = await send(studio.admin.private, prices)
    assert "only an owner" in admin.text
    await send(admin, "Name,Mobile\nKim Lee,020 7946 0123")
    assert "a list of clients" in admin.text
    await admin.tap("Apply")
    await admin.say("/clients kim")
    assert "Kim Lee" in admin.text + "".join(admin.buttons)
    owner = studio.owner.private
    await owner.say("/settings")
    await owner.tap("More", "ile")  # which waits for a studio file
    await send(owner, prices)
    await owner.tap("Apply")
    assert "perm" in (await studio.load()).services


async def test_nobody_but_the_desk_in_private_gets_a_preview(studio):
    specialist, client = (await studio.hire("Ann", "specialist", "anna")).private, await studio.visitor()
    for sender in (specialist, client, studio.owner):
        await send(sender, CLEAN)
        assert not sender.saw("New: 1")
    assert ("Only an owner or an admin" in specialist.text, "Send it" in "".join(client.buttons)) == (True, True)
    admin = await send(studio.admin.private, CLEAN)
    await staffing.revoke(studio.call(), admin.id)
    await admin.tap("Apply")
    assert await studio.bookings() == []


async def test_the_file_of_bad_rows_remembers_what_its_columns_are(studio):
    sheet = "Date,Time,Out,Back,Service,Client\n2027-01-14,10:00,11:30,13:00,Haircut,\n"
    owner = await send(studio.owner.private, sheet + "2027-01-14,12:00,12:30,14:00,Haircut,Pat")
    await owner.tap("End time", "Leave it out", "Apply")
    await send(owner, owner.last.file.data.replace(b"Haircut,", b"Haircut,Kim"))
    await owner.tap("Apply")
    assert [booking.ends_at for booking in await studio.bookings()] == [at("11:30"), at("12:30")]


async def test_struck_and_hidden_rows_are_asked_about_and_a_bad_one_stays_cancelled(studio):
    owner = await send(studio.owner.private, (Path(__file__).parent / "samples" / "marked.xlsx").read_bytes(), "a.xlsx")
    assert "These rows are struck through: 3, 6." in owner.text
    await owner.tap("They are cancelled")
    assert "Part of each of these rows is struck through: 4." in owner.text
    await owner.tap("like the rest")
    assert "These rows are hidden: 5." in owner.text
    await owner.tap("Leave them out", "Apply")
    await send(owner, owner.last.file.data.replace(b",soon,", b",14:00,"))
    await owner.tap("Apply")
    assert [(booking.name, booking.status) for booking in await studio.bookings()] == [
        ("Kim", "confirmed"),
        ("Pat", "cancelled"),
        ("Ida", "confirmed"),
        ("Zoe", "cancelled"),
    ]
