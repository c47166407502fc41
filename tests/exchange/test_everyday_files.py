"""What ordinary exports and calendars carry besides their visits misleads nobody, and costs few questions."""

import pytest

from storage.actions import staff_booking
from tests.exchange.test_kept_by_hand import PHONE, event
from tests.exchange.test_lists import listed, run  # noqa: F401
from tests.exchange.test_moving_in import send
from tests.exchange.test_other_programs import KIM, STUDIO, calendar, one, visits
from tests.exchange.test_spreadsheets import HEADER, TWO, bring, planned, records
from tests.support.world import at

GUEST = " // ATTENDEE;CN=Kim Lee:mailto:k@example.org"
FOOTER = r"\n\nCancel: https://example.org/cancellations/a1\nReschedule: https://example.org/reschedulings/a1"
NOTES = ["Told about no-show fee", "From the waitlist", "Rescheduled from 2 Feb", "после отмены антибиотиков"]
NOTED = "date,time,service,name,notes\n" + "".join(
    f"2027-01-14,{10 + n}:00,haircut,Kim Lee,{note}\n" for n, note in enumerate(["she cancelled by text", *NOTES])
)


@pytest.mark.parametrize(
    ("title", "more"),
    [
        ("Haircut between Boris Petrov and Kim Lee", GUEST),
        ("Haircut between Boris Petrov and Kim Lee", GUEST + " // ATTENDEE;CN=Pat Roe:mailto:p@example.org"),
        ("Kim Lee and Boris", GUEST + " // DESCRIPTION:Event Name: Haircut"),
        ("Kim Lee and Boris", r" // DESCRIPTION:Event Name\nHaircut"),
        ("Kim Lee and Boris Petrov", " // DESCRIPTION:Event Name: Haircut"),
        ("Kim Lee and Boris Petrov", GUEST + " // DESCRIPTION:Event Name: Haircut" + FOOTER),
        ("Booking", r" // DESCRIPTION:<b>Service:</b> Haircut<br>Name: Kim Lee<br>Staff: Boris"),
        ("Haircut - Kim Lee (Boris)", " // DESCRIPTION:Client: likes tea"),
        ("Haircut - Kim Lee (Boris)", " // DESCRIPTION:Cancellations need a day's notice. No-shows pay in full."),
    ],
)
def test_an_event_of_a_booking_program_needs_no_question(title, more):
    assert visits(event(title, " // DURATION:PT90M" + more)) == [KIM]


@pytest.mark.parametrize("client", ["Kim Lee", "Anna"])
def test_the_attendee_whom_a_title_names_is_the_client(client):
    title, attendee = f"Haircut between Boris Petrov and {client}", f"{client} (k@example.org)"
    sheet = one(Client=None, Service=None, Staff=None, title=title, userUsername="boris", attendee1=attendee)
    assert visits(sheet)[0][2:4] == (client, "boris")


def test_two_people_in_a_title_are_never_one_client():
    assert "could be the client: Olga Brown, Kim Lee" in visits(event("Haircut between Olga Brown and Kim Lee"))[0]


def test_a_description_gives_the_phone():
    (booking,) = planned(event("Vera: Haircut", rf" // DESCRIPTION:Name: Vera Stone\nPhone: {PHONE}"), STUDIO)
    assert (booking.name, booking.phone) == ("Vera Stone", PHONE)


@pytest.mark.parametrize(
    "cells",
    [
        {"Hair_length": "Long"},
        {"Hair_length": "30 cm"},
        {"I_agree_to_the_cancellation_policy": "yes"},
        {"Cancel_link": "https://example.org/cancellations/a1"},
    ],
    ids=str,
)
def test_a_forms_column_does_not_stop_the_file(cells):
    assert visits(one(**cells)) == [KIM]


def test_a_column_that_counts_to_24_hours_with_seconds_means_its_early_times():
    sheet = HEADER + "2027-02-09,2:00:00,haircut,Kim\n2027-02-09,15:00:00,haircut,Pat"
    assert [visit[0][-5:] for visit in visits(sheet)] == ["02:00", "15:00"]
    assert "could be 02:00" in visits(sheet.replace(":00:00", ":00"))[0]


@pytest.mark.parametrize("mark", ["-//-", '""""', "〃"])
def test_a_ditto_mark_is_the_cell_above(mark):
    sheet = HEADER + f"2027-02-09,10:00,haircut,Kim\n{mark},11:00,haircut,{mark}\n{mark},12:00,{mark},{mark}"
    assert [(visit[0], visit[2]) for visit in visits(sheet)] == [(f"2027-02-09 {h}:00", "Kim") for h in (10, 11, 12)]
    assert "can’t be empty" in visits(HEADER + f"2027-02-09,10:00,haircut,{mark}")[0]


def test_a_long_note_is_cut_between_words():
    (line,) = visits(one(Notes="something " * 20 + "was cancelled " + "afterwards " * 20))
    assert f"“…{'something ' * 5}was cancelled{' afterwards' * 6}…”" in line


def test_a_note_that_stands_does_not_hide_the_next_line():
    sheet = one(Notes='"From the waitlist\nshe cancelled by text"')
    assert "“she cancelled by text”" in visits(sheet, matches={"from the waitlist": "confirmed"})[0]


async def test_notes_are_asked_about_as_notes_and_one_button_lets_the_rest_stand(studio):
    owner = await send(studio.owner.private, NOTED)
    for words in ("“she cancelled by text”", "Kim Lee, 2027-01-14", *(f"“{note}”" for note in NOTES)):
        assert words in owner.text
    await owner.tap("It is cancelled", "All of these stand", "Apply")
    assert [booking.status for booking in await studio.bookings()] == ["cancelled", *["confirmed"] * 4]


async def test_one_flag_lets_the_notes_stand(studio, run):  # noqa: F811
    refused = (await run("bookings", studio, NOTED)).stderr
    assert ("--notes-stand" in refused, "status" in refused) == (True, False)
    await run("bookings", studio, NOTED, "--notes-stand", "--match", "she cancelled by text=cancelled")
    assert [booking.status for booking in await studio.bookings()] == ["cancelled", *["confirmed"] * 4]


async def test_a_row_that_is_sent_back_keeps_its_day_and_its_matches(world):
    studio = await world.studio(resources=TWO)
    rows = [f"02/{day}/2027 10:00,Kim,Trim,Bob," for day in (25, 26, 27)] + ["03/04/2027 10:00,Pat,Trim,Bob,123"]
    owner = await send(studio.owner.private, "\n".join(["Date,Client,Service,Staff,Phone", *rows]))
    await owner.tap("Haircut", "Boris", "Apply")
    file = owner.last.file
    assert [(row["Service"], row["Staff"]) for row in records(file.data)] == [("Haircut", "Boris")]
    await send(owner, file.data.replace(b"'123", b""), file.name)
    await owner.tap("Apply")
    assert (await studio.bookings())[-1].starts_at == at("10:00", "2027-03-04")


async def test_a_row_that_is_sent_back_keeps_what_its_headings_said(world):
    studio = await world.studio(resources=TWO)
    rows = "2027-02-09,10:00,haircut,Kim,123\nCancelled\n2027-02-10,10:00,haircut,Pat,123"
    owner = await send(studio.owner.private, "Boris\n" + HEADER + rows)
    await owner.tap("bad rows")
    await send(owner, owner.last.file.data.replace(b"'123", b""))
    await owner.tap("Apply")
    found = [(booking.status, *booking.resources) for booking in await studio.bookings()]
    assert found == [("confirmed", "boris"), ("cancelled", "boris")]


async def test_a_repeating_event_is_one_client(studio):
    weekly = "UID:1 // SUMMARY:Haircut - Sue // DTSTART:20270209T100000Z // RRULE:FREQ=WEEKLY;COUNT=8"
    owner = await send(
        studio.owner.private, calendar(weekly, "UID:2 // SUMMARY:Haircut - Sue // DTSTART:20270601T100000Z")
    )
    await owner.tap("Apply")
    owners = [booking.client for booking in await studio.bookings()]
    assert [owners.index(each) for each in owners] == [0] * 8 + [8]


async def test_a_full_name_with_no_phone_joins_the_only_such_record(studio, run):  # noqa: F811
    await bring(studio, HEADER + "2027-02-09,10:00,haircut,Kim Lee")
    for _ in range(2):
        await run("clients", studio, "name,note\nKim Lee,Likes tea")
    await bring(studio, HEADER + "2027-02-10,10:00,haircut,kim lee")
    assert await listed(studio) == [("Kim Lee", None, "Likes tea")]
    assert len({booking.client for booking in await studio.bookings()}) == 1


async def test_a_name_joins_no_namesakes_no_account_and_nobody_with_a_phone(studio, run):  # noqa: F811
    await run("clients", studio, f"name,phone,note\nKim Lee,,Tall\nKim Lee,,Short\nPat Roe,{PHONE},")
    await studio.request("Vera Stone")
    before = len(await listed(studio))
    names = "Kim Lee", "Pat Roe", "Vera Stone"
    await bring(studio, HEADER + "".join(f"2027-02-09,1{n}:00,haircut,{name}\n" for n, name in enumerate(names)))
    assert len(await listed(studio)) == before + 3


async def test_what_else_is_in_a_personal_calendar_is_skipped_and_does_not_come_back(world):
    studio = await world.studio(resources=TWO)
    titles = "Lunch // RRULE:FREQ=WEEKLY;COUNT=48", "Pay rent - bank", "Haircut - Kim Lee"
    events = (f"UID:{n} // DTSTART:20270209T1{n}0000Z // SUMMARY:{title}" for n, title in enumerate(titles))
    owner = await send(studio.owner.private, calendar(*events, name="owner@example.org"))
    assert not [label for label in owner.buttons if "Add" in label]
    await owner.tap("Skip all")
    assert "Whose visits are in the calendar owner@example.org?" in owner.text
    assert not [label for label in owner.buttons if "Add" in label]
    await owner.tap("Boris")
    assert "Events left out, as you asked: 49." in owner.text
    await owner.tap("Apply")
    assert owner.last.file is None
    assert [(booking.name, booking.resources) for booking in await studio.bookings()] == [("Kim Lee", ("boris",))]


async def test_a_service_whose_only_row_clashes_is_not_added(studio):
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Vera")
    owner = await send(studio.owner.private, HEADER + "2027-01-14,10:00,Perm,Kim\n2027-01-14,12:00,Gel,Pat")
    await owner.tap("Add all 2")
    assert ("New services: Gel" in owner.text, "Perm" in owner.text) == (True, False)
    await owner.tap("Apply, skipping 1")
    assert list((await studio.load()).services)[2:] == ["gel"]
