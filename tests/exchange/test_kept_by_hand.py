"""What a diary says in its headings, notes, names and titles is read rightly or asked about, and never passed over."""

from pathlib import Path

import pytest

from core.bookings.model import Reason
from core.exchange.spreadsheets.problems import Doubt
from storage.actions import review, staff_booking
from tests.exchange.test_long_imports import entering, meanwhile
from tests.exchange.test_moving_in import send
from tests.exchange.test_other_programs import KIM, SHAPES, STUDIO, calendar, one, visits
from tests.exchange.test_spreadsheets import CLEAN, HEADER, TWO, bring, lotus, planned, read
from tests.support.world import at

PAST, PHONE = "2027-01-05", "+442079460123"


def event(title, more=""):
    return calendar(f"UID:1 // SUMMARY:{title} // DTSTART:20270209T100000Z // STATUS:CONFIRMED{more}", name="Anna")


def test_a_workbooks_sheets_say_whose_and_whether_and_its_typed_cells_are_as_unclear_as_text():
    found = read((Path(__file__).parent / "samples" / "by-hand.xlsx").read_bytes(), STUDIO)
    assert [(v.name, f"{v.start:%R}", *v.resources, v.status.name) for v in found.visits] == [
        ("Kim", "10:00", "Boris", "CONFIRMED"),
        ("Dot", "10:30", "Boris", "CONFIRMED"),
        ("Drift", "11:00", "Boris", "CONFIRMED"),
        ("Night", "00:30", "Boris", "CONFIRMED"),
        ("Pat", "10:00", "Anna", "CONFIRMED"),
        ("Gone", "09:00", "CANCELLED"),
    ]
    assert [(problem.key, problem.details["text"]) for problem in found.problems] == [
        ("import-ambiguous-time", "2:30"),
        ("import-ambiguous-duration", "1.3"),
        ("import-bad-status", "Waiting list"),
    ]
    assert [note.key for note in found.notes] == ["import-no-colours", "import-from-headings"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Мастер: Boris\n" + one(Staff=None),
        "Boris, February\n" + one(Staff=None),
        "Anna\n" + one(),
        "Appointments, including cancelled\n" + one(Status="Booked"),
        one(Staff=None).replace("\n", "\nBoris\n"),
        one(Staff=None, Client=None, Service=None, Boris="Kim Lee haircut"),
        one(Time=None, **{"Время_(UTC+3)": "13:00-14:30"}),
        one(Time=None, **{"Start_(EST)": "05:00", "End_(UTC)": "11:30"}),
        one(Time=None, **{"Est._start": "10:00-11:30"}),
        one(Time="09:59:59.997", End="11.3"),
        one(Date="Tue 02/09/2027"),
        one(Notes="Cancel or reschedule at least a day ahead"),
        one(Status="Booked", Notes="cancelled last time"),
        one(Came="☐"),
    ],
)
def test_a_heading_or_a_title_counts_where_a_row_leaves_it_open(sheet):
    assert visits(sheet) == [KIM]


def test_a_column_for_each_specialist_stops_the_file_and_the_one_that_is_kept_is_theirs():
    sheet = "Date,Time,Boris,Anna\n2027-02-09,10:00-11:30,Kim Lee haircut,Pat colouring"
    assert "“Anna” seems to hold visits of its own" in visits(sheet)[0]
    assert visits(sheet, columns={"Anna": "skip"}) == [KIM]


def test_a_short_form_of_a_specialists_name_is_asked_about():
    with pytest.raises(Doubt) as doubt:
        read(one(Staff=None, Chair="Borya"), STUDIO)
    assert doubt.value.options[0].columns == {"Chair": "specialist"}


def test_the_half_of_the_day_may_have_a_column():
    assert visits(one(Time="9:00", **{"AM/PM": "PM"}))[0][0] == "2027-02-09 21:00"


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ({"Notes": "CANCELLED"}, "cancelled"),
        ({"Notes": "отмена"}, "cancelled"),
        ({"Client": "Kim Lee (cancelled)"}, "cancelled"),
        ({"Client": "Kim Lee ОТМЕНА"}, "cancelled"),
        ({"Status": "Запись отменена"}, "cancelled"),
        ({"Notes": "no show"}, "no_show"),
        ({"Notes": "не пришла"}, "no_show"),
        ({"Label": "No Call No Show"}, "no_show"),
        ({"Пришла": "-"}, "no_show"),
        ({"Пришла": "+"}, "completed"),
        ({"Came": "no"}, "no_show"),
        ({"Came": "yes"}, "completed"),
        ({"No_show": "☐"}, "completed"),
        ({"No_show": "Showed"}, "completed"),
        ({"No_show": "x"}, "no_show"),
    ],
    ids=str,
)
def test_a_status_counts_wherever_it_is_written(cells, status):
    assert visits(one(Date=PAST, **cells)) == [(f"{PAST} 10:00", 90, "Kim Lee", "boris", status)]


def test_a_heading_that_says_cancelled_holds_for_the_rows_below_it():
    sheet = (
        "Date,Time,Client,Service,Status\n2027-02-09,10:00,Kim,Haircut,\nCancelled\n2027-02-10,10:00,Pat,Haircut,Booked"
    )
    assert [visit[-1] for visit in visits(sheet)] == ["confirmed", "cancelled"]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (one(Notes="she cancelled by text"), "“she cancelled by text” may say that this visit is off: Kim Lee"),
        (one(Notes="cancelled", Status="Booked"), "The note “Notes: cancelled” may say"),
        (one(Notes="rescheduled"), "The note “Notes: rescheduled” may say"),
        (one(Client="Kim (not cancelled)"), "“not cancelled” isn’t a status"),
        (one(No_show="maybe"), "“No show: maybe” isn’t a status"),
        (one(Date=PAST, Came="") + "\n2027-01-06\t10:00\tHaircut\tPat\tAnna\t+", "“Came: …” isn’t a status"),
        (one(Time="10:00", Duration="45") + "\n2027-02-10\t10:00\tHaircut\tPat\tAnna\t2", "“2” could be more than"),
        (one(Duration="45:00"), "“45:00” could be more than"),
        (one(Time="14.5"), "isn’t a clear time"),
        (one(Time="2:30:00"), "when the studio is closed"),
        (one(Date="Fri 09/02/2027"), "another day of the week"),
        (HEADER + "02/03/2027,10:00,haircut,Kim\n05/13/2027,10:00,haircut,Pat", "“05/13/2027” isn’t in the usual"),
        (event("❌ Haircut - Mo"), "“❌” isn’t a status"),
        (event("Haircut, Perm - Ed"), "could be the client: Perm, Ed"),
        ("<html><table><tr><td>Date</td></tr></table></html>", "a web page"),
        (b"%PDF-1.4\n\xff", "CSV, XLSX"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_is_unclear_is_named(sheet, cause):
    (line,) = visits(sheet)
    assert cause in line


@pytest.mark.parametrize(
    ("title", "more", "differs"),
    [
        ("Haircut, Colouring - Ed", "", {"service": "haircut+colour"}),
        ("Haircut, colouring, Ed", "", {"service": "haircut+colour"}),
        ("Haircut (90 min) - Ed", "", {"ends_at": at("11:30", "2027-02-09")}),
        ("NEW - Haircut - Ed", "", {}),
        ("Haircut - fringe only - Ed", "", {}),
        ("Haircut Ed отменила", "", {"status": "cancelled"}),
        ("Haircut - Ed", " // DESCRIPTION:Cancelled", {"status": "cancelled"}),
        ("Haircut - Ed", " // ATTENDEE;CN=Ed;PARTSTAT=DECLINED:mailto:e@example.org", {"status": "cancelled"}),
        ("Haircut - Ed", " // ATTENDEE;CN=Boris:mailto:b@example.org", {"resources": ("boris",)}),
        ("Haircut - Ed", " // DESCRIPTION:Hello\\nStaff: Boris", {"resources": ("boris",)}),
        ("Haircut - Ed w/ Boris", "", {"resources": ("boris",)}),
    ],
)
def test_an_event_says_what_for_whom_and_with_whom(title, more, differs):
    expected = {"name": "Ed", "service": "haircut", "resources": ("anna",), "status": "confirmed"} | differs
    (booking,) = planned(event(title, more), STUDIO)
    assert {field: getattr(booking, field) for field in expected} == expected


def test_a_title_can_say_that_nobody_came():
    assert visits(event("Haircut - Ира не пришла").replace("20270209", "20270105"))[0][2:] == ("Ира", "anna", "no_show")


def test_an_attendee_is_the_client_though_a_specialist_has_their_name():
    sheet = SHAPES["instants in camel case"].replace("Pat Roe", "Boris")
    assert visits(sheet)[1][2:4] == ("Boris", "anna")


async def test_rows_are_one_client_only_if_their_names_are_one_persons(studio):
    await staff_booking.enter(studio.call(), "haircut", at("10:00"), "Smith John", PHONE)
    people = [("Smith John", "Smith J."), ("Smith Mary", "smith mary"), ("Mrs Smith",), ("Mr Smith",), ("Mrs Jones",)]
    rows = [(name, PHONE) for names in people for name in names] + [(n, "") for n in ("Kim Lee", "kim lee", "Al", "Al")]
    sheet = "".join(f"2027-02-{day:02},10:00,haircut,{name},{phone}\n" for day, (name, phone) in enumerate(rows, 1))
    await bring(studio, HEADER + sheet)
    owners = [booking.client for booking in await studio.bookings()]
    assert [owners.index(owner) for owner in owners] == [0, 0, 0, 3, 3, 5, 6, 7, 8, 8, 10, 11]


async def test_a_list_keeps_a_family_on_one_phone_apart(studio):
    names = "Mrs Smith", "Mrs Jones", "Smith John", "Smith Mary", "Mrs Ida Marsh", "Ida"
    owner = await send(studio.owner.private, "Name,Phone\n" + "".join(f"{name},{PHONE}\n" for name in names))
    assert "New: 5. Already here: 1." in owner.text


async def test_a_file_or_an_answer_in_the_wrong_form_is_told_the_right_one(studio):
    owner = await send(studio.owner.private, b"%PDF-1.4", "diary.pdf")
    assert "CSV, XLSX" in owner.text
    await send(owner, CLEAN.replace("Haircut", "Trim"))
    haircut = owner.find("Haircut")
    await owner.say("it is a haircut")
    assert "buttons above" in owner.text
    await owner.tap(haircut)
    await owner.tap("Apply")
    await owner.say("thanks")
    assert (len(await studio.bookings()), len(owner.saw("buttons above"))) == (1, 1)
    studio.group.bot_status = "administrator"  # or Telegram keeps the file from it
    assert "private chat" in (await send(studio.owner, CLEAN)).text


async def test_a_service_is_not_left_behind_by_bookings_that_fail(studio):
    owner = await send(studio.owner.private, CLEAN.replace("Haircut", "Perm"))
    await owner.tap("Add as")
    with meanwhile(entering(studio, "14:00", "Vera")):
        await owner.tap("Apply")
    assert "please look again" in owner.text
    assert list((await studio.load()).services) == list(lotus().services)


async def test_a_repeating_event_is_reminded_of_moved_and_cancelled_and_does_not_come_back(world):
    studio = await world.studio(resources=TWO)
    vera = await studio.confirmed()
    weekly = f"UID:1 // SUMMARY:Haircut - Vera {vera.phone} // DTSTART:20270121T120000Z // RRULE:FREQ=WEEKLY;COUNT=3"
    owner = await send(studio.owner.private, calendar(weekly), "boris.ics")
    await owner.tap("Apply")
    _, first, second, third = await studio.bookings()
    await staff_booking.move(studio.call(), second.id, at("13:00", "2027-01-28"))
    await review.cancel(studio.call(), third.id, Reason.OTHER, "Closed")
    await world.settle()
    assert vera.saw("13:00")
    assert vera.saw("Closed")
    await send(owner, calendar(weekly), "boris.ics")
    assert "New: 0. Already here: 3." in owner.text
    await world.move_to(at("11:30", "2027-01-21"))
    assert "A reminder" in vera.text
    assert f"{first.starts_at:%R}" in vera.text
