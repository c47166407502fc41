"""Other programs' files are read by what their columns are, and whatever is left open is asked."""

import io
from datetime import timedelta
from zipfile import ZipFile

import pytest

from core.exchange.spreadsheets.problems import Doubt
from tests.exchange.test_spreadsheets import TWO, lotus, planned, read

STUDIO = lotus(resources=TWO)
KIM = ("2027-02-09 10:00", 90, "Kim Lee", "boris", "confirmed")
GONE = ("2027-02-10 11:00", 60, "Pat Roe", "anna", "cancelled")


def visits(data, studio=STUDIO, **choices):
    """Each visit's start in UTC, its minutes, client, specialist and status; or the lines that refuse the file."""
    return [
        b
        if isinstance(b, str)
        else (f"{b.starts_at:%F %R}", (b.ends_at - b.starts_at).seconds // 60, b.name, *b.resources, b.status.value)
        for b in planned(data, studio, **choices)
    ]


def one(**cells):
    """A table of one row, with some cells changed. None drops a column."""
    row = {"Date": "2027-02-09", "Time": "10:00-11:30", "Service": "Haircut", "Client": "Kim Lee", "Staff": "Boris"}
    row = {title.replace("_", " "): text for title, text in (row | cells).items() if text is not None}
    return "\t".join(row) + "\n" + "\t".join(row.values())


SHAPES = {
    "a slot beside a date and time": "Appt. ref.,Client,Team member,Status,Created date,Scheduled date,Cancelled date,"
    "Service,Duration (mins),Appt. slot,Created by,Net sales\n"
    'A1,Kim Lee,Boris,New,"03 Jan 2027, 8:15am","09 Feb 2027, 10:00am",,Haircut,1h 30min,10:00:00-11:30:00,Anna,40.00\n'
    'A2,Pat Roe,Anna,Cancelled,"03 Jan 2027, 8:20am","10 Feb 2027, 11:00am","04 Jan 2027, 9:00am",Haircut,1h 0min,'
    "11:00:00-12:00:00,Boris,0.00\n",
    "a host and an invitee": "User Name,Invitee Name,Invitee First Name,Invitee Last Name,Invitee Time Zone,"
    "Event Type Name,Start Date & Time,End Date & Time,Event Created Date & Time,Canceled,Marked as No-Show\n"
    "Boris,Kim Lee,Kim,Lee,Asia/Tokyo,Haircut,2027-02-09 10:00 am,2027-02-09 11:30 am,2027-01-03 08:15 am,false,No\n"
    "Anna,Pat Roe,Pat,Roe,Europe/Paris,Haircut,2027-02-10 11:00 am,2027-02-10 12:00 pm,2027-01-03 08:20 am,true,No\n",
    "types and calendars": "Start Time,End Time,Timezone,First Name,Last Name,Phone,Type,Calendar,Appointment Price,"
    "Paid?,Date Scheduled,Label,Scheduled By,Date Rescheduled,Canceled\n"
    '"February 9, 2027 5:00 am","February 9, 2027 6:30 am",America/New_York,Kim,Lee,\'+12025550143,Haircut,Boris,'
    "35.00,no,2027-01-03,Checked In,Anna,2027-01-04,\n"
    '"February 10, 2027 11:00 am","February 10, 2027 12:00 pm",Europe/London,Pat,Roe,,Haircut,Anna,35.00,no,'
    "2027-01-03,,,,canceled\n",
    "a range and a country code": "Appointment date,Appointment time,Service/class/event,Meeting Type,Cost,Team member,"
    "Customer name,Country code ,Phone,Label,Status,Comments ,Booking ID,Booked via,Booked on \n"
    "9 Feb 2027,10:00 AM - 11:30 AM,Haircut,Service,35,Boris,Kim Lee,+1,2025550143,No label,Confirmed,,X1,Web,"
    "3 Jan 2027\n"
    "10 Feb 2027,11:00 AM - 12:00 PM,Haircut,Service,35,Anna,Pat Roe,,,No label,Cancelled,,X2,Web,3 Jan 2027\n",
    "instants in camel case": "id,uid,title,createdAt,timeStatus,eventTypeId,eventLength,startTime,endTime,paid,"
    "userEmail,userUsername,noShowHost,noShowGuests,noShowGuestsCount,attendee1\n"
    "1,a,Haircut between Boris and Kim Lee,2027-01-03T08:15:00.000Z,uncompleted,7,90,2027-02-09T10:00:00.000Z,"
    "2027-02-09T11:30:00.000Z,false,b@example.org,boris,false,,0,Kim Lee (k@example.org)\n"
    "2,b,Haircut between Anna and Pat Roe,2027-01-03T08:20:00.000Z,cancelled,7,60,2027-02-10T11:00:00.000Z,"
    "2027-02-10T12:00:00.000Z,false,a@example.org,anna,false,,0,Pat Roe (p@example.org)\n",
    "a calendar as a table": "Subject,Start Date,Start Time,End Date,End Time,All day event,Reminder on/off,"
    "Reminder Date,Reminder Time,Meeting Organizer,Required Attendees,Description,Private,Show time as\n"
    "Haircut - Kim Lee,9/2/2027,10:00:00 AM,9/2/2027,11:30:00 AM,False,True,9/2/2027,9:45:00 AM,Boris,,,False,2\n"
    "Canceled: Pat Roe - Haircut,10/2/2027,11:00:00 AM,10/2/2027,12:00:00 PM,False,False,,,Anna,,,False,2\n"
    "Bank holiday,11/2/2027,12:00:00 AM,12/2/2027,12:00:00 AM,True,False,,,Anna,,,False,3\n",
    "in Russian, with totals": "Записи за февраль\nСотрудник;Клиент;Телефон;Время визита;Создал;Дата создания;Визит;"
    "Услуги;Длительность;Стоимость, ₽\n"
    "Boris;Kim Lee;79161234567;09.02.2027 10:00;Anna;03.01.2027 08:15;Ожидание клиента;Haircut;1 ч. 30 мин.;1 500\n"
    "Anna;Pat Roe;;10.02.2027 11:00;Anna;03.01.2027 08:20;Отменен;Haircut;1 ч.;1 500\nИтого:;;;;;;;;;3 000\n",
    "titles in another language": "Datum,Uhrzeit,Leistung,Client,Wer,Zustand\n"
    "09.02.2027,10:00-11:30,Haircut,Kim Lee,Boris,booked\n10.02.2027,11:00,Haircut,Pat Roe,Anna,cancelled\n",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_export_comes_in_as_it_is(shape):
    assert read(SHAPES[shape], STUDIO, kind=None).kind == "bookings"
    assert visits(SHAPES[shape]) == [KIM, GONE]


@pytest.mark.parametrize(
    "cells",
    [
        {"Time": "10:00", "End_time": "11:30"},
        {"Time": "10:00", "Finish": "11.30", "Duration": "60"},
        {"Time": "10:00", "Duration_(hours)": "1.5"},
        {"Time": "05:00-06:30", "Time_zone": "America/New_York"},
        {"Time": "05:00-06:30", "Time_zone": "Eastern Time - US & Canada"},
        {"Time": "13:00-14:30", "Time_zone": "Russian Standard Time"},
        {"Time": "13:00-14:30", "Time_zone": "GMT+3"},
        {"Time": "13:00-14:30", "Where": "Europe/Moscow"},
        {"Time": "5:00 AM - 6:30 AM EST"},
        {"Time": None, "Date": "2027-02-09T05:00:00-05:00", "End": "2027-02-09T12:30+01:00"},
        {"Time": None, "Date": "2027-02-09 10:00-11:30"},
        {"Time": None, "Date": "10:00am - 11:30am, Tuesday, February 9, 2027"},
        {"Time": None, "Date": "46427.4166666667", "Minutes": "90"},
        {"Time": None, "Date": "9 февраля 2027 г. в 10:00", "Minutes": "90"},
        {"Client": None, "First_name": "Kim", "Last_name": "Lee"},
        {"Client": "Kim", "Surname": "Lee"},
        {"Client": "Kim Lee +44 20 7946 0123"},
        {"Client": None, "Service": "Haircut – Kim Lee"},
        {"Client": None, "Service": None, "Staff": None, "Event": "Kim Lee: Haircut (Boris)"},
        {"Client": "\u200eKim Lee\u200b", "Service": "Hair\xadcut", "Date": "\u202a2027-02-09\u202c"},
        {"Client": None, "Service": None, "Event": "Haircut-Kim Lee"},
        {"Time": None, "Date": "2027-02-09 05:00 -05:00", "End": "2027-02-09T11:30:00.123Z"},
        {"Time": "10:00 -11:30"},
        {"Staff": None, "Done_by": "Boris"},
        {"Day": "Tuesday", "Cancelled": "No", "Payment_status": "pending"},
    ],
    ids=str,
)
def test_a_visit_is_the_same_however_its_cells_are_cut(cells):
    assert visits(one(**cells)) == [KIM]


@pytest.mark.parametrize(
    ("text", "least", "currency"),
    [("£35.50", 35.5, "GBP"), ("+35", 35, "GBP"), ("3.5E+1", 35, "GBP"), ("€40", 40, "EUR"), ("Free", 0, "GBP")],
)
def test_a_price_may_have_a_sign_or_an_exponent(text, least, currency):
    (booking,) = planned(one(Price=text), STUDIO)
    assert (booking.terms.price, booking.terms.currency) == (least, currency)


def test_a_country_code_goes_with_its_phone():
    assert planned(one(Country_code="1", Phone="202 555 0143"), STUDIO)[0].phone == "+12025550143"


def test_a_time_with_seconds_is_never_taken_for_a_date():
    assert visits(one(Time="10:05:00", End="11:20:00"))[0][:2] == ("2027-02-09 10:05", 75)


def test_a_visit_may_end_after_midnight():
    assert visits(one(Time="23:00", End="00:30"))[0][:2] == ("2027-02-09 23:00", 90)


@pytest.mark.parametrize(
    ("cells", "title", "field", "visit"),
    [
        ({"Time": "10:00", "Out": "11:30"}, "Out", "end", KIM),
        ({"Was_it_cancelled": "yes"}, "Was it cancelled", "cancelled", (*KIM[:4], "cancelled")),
        ({"Cancellation_reason": "Ill"}, "Cancellation reason", "cancelled", (*KIM[:4], "cancelled")),
        ({"Staff": "Anna", "Covered": "Boris"}, "Covered", "specialist", KIM),
        ({"Time": "10:00", "Duration": "1.5"}, "Duration", "hours", KIM),
        ({"Клиент_пришёл": "нет"}, "Клиент пришёл", "came", KIM),
        ({"Did_they_come": "No"}, "Did they come", "came", KIM),
        ({"Time": "10:00", "До": "11.30"}, "До", "end", KIM),
        ({"Time": "10:00", "Hrs": "1.5"}, "Hrs", "hours", KIM),
        ({"Time": "10:00", "Часов": "1,5"}, "Часов", "hours", KIM),
        ({"Перенос": "на 18.02 в 12"}, "Перенос", "skip", KIM),
        ({"Extra": "she rang and cancelled"}, "Extra", "skip", KIM),
        ({"Client_2": "Pat"}, "Client 2", "skip", KIM),
        ({"Time": "10:00", "Takes": "1h 30min"}, None, None, KIM),
        ({"Staff": "Anna", "Master": "Boris"}, "Master", "specialist", KIM),
        ({"Client": None, "Person": "Kim Lee"}, "Person", "name", KIM),
    ],
    ids=str,
)
def test_a_column_that_may_change_when_who_or_whether_is_placed_or_asked_about(cells, title, field, visit):
    if title:
        with pytest.raises(Doubt) as doubt:
            read(one(**cells), STUDIO)
        assert {title: field} in [option.columns for option in doubt.value.options]
    assert visits(one(**cells), columns={title: field} if title else {}) == [visit]


def test_a_rare_flag_is_seen_however_far_down():
    rows = "".join(f"2027-02-09,10:00,haircut,Kim {n},\n" for n in range(300))
    with pytest.raises(Doubt):
        read(f"date,time,service,name,voided?\n{rows}2027-02-09,10:00,haircut,Pat,x")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Time": "10:00", "End": "09:00"}, "isn’t after the start"),
        ({"Time": "2:00", "End": "3:00 pm"}, "could be 02:00"),
        ({"Time": "7:00", "End": "8:00 pm"}, "isn’t a clear time"),
        ({"Time": None, "Date": "2027-02-09 10:00-05:00"}, "isn’t a clear time"),
        ({"End_date": "2027-02-10"}, "can’t be empty: end time"),
        ({"Date": "2027-02-09 12:00"}, "different starts"),
        ({"Time_zone": "CST"}, "isn’t a time zone"),
        ({"Time": "10:00 IST"}, "isn’t a time zone"),
        ({"Status": "On ice"}, "isn’t a status"),
        ({"Price": "-35"}, "-35"),
    ],
    ids=str,
)
def test_a_row_that_says_something_unclear_is_refused(cells, cause):
    (line,) = visits(one(**cells))
    assert cause in line


def test_a_files_own_dates_settle_their_order_before_the_country_does_and_that_is_said():
    sheet = "date,time,service,name\n02/09/2027,10:00,haircut,Kim\n02/13/2027,10:00,haircut,Pat\n"
    sheet += "02/14/2027,10:00,haircut,Lee\n"
    for country in ("GB", None):
        found = read(sheet, lotus(country=country))
        assert [f"{visit.start:%b %d}" for visit in found.visits] == ["Feb 09", "Feb 13", "Feb 14"]
        assert [note.details for note in found.notes] == [{"order": "mdy"}]


def test_a_table_with_no_header_loses_no_row():
    sheet = "2027-02-09,10:00-11:30,Haircut,Kim Lee,Boris"
    assert "--column 'name=#4'" in visits(sheet)[0]
    assert visits(sheet, columns={"#4": "name"}) == [KIM]


def calendar(*events, name="Boris"):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n".replace(" // ", "\n") for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\nX-WR-CALNAME:{name}\n{body}END:VCALENDAR\n"


HAIRCUT = "UID:1 // SUMMARY:Haircut - Kim Lee // DURATION:PT90M // "


@pytest.mark.parametrize(
    "start",
    [
        ":20270209T100000Z",
        ":20270209T100000",
        ";TZID=Asia/Tokyo:20270209T190000",
        ";TZID=W. Europe Standard Time:20270209T110000",
    ],
)
def test_an_event_comes_in_at_its_instant_for_the_calendars_owner(start):
    assert visits(calendar(f"{HAIRCUT}DTSTART{start}")) == [KIM]


def test_a_repeating_event_keeps_its_clock_its_exceptions_and_its_cancellations():
    zoned = ";TZID=Europe/London:2027"
    weekly = f"{HAIRCUT}DTSTART{zoned}0309T100000 // RRULE:FREQ=WEEKLY;COUNT=5 // EXDATE{zoned}0316T100000"
    moved = f"{HAIRCUT}RECURRENCE-ID{zoned}0323T100000 // DTSTART{zoned}0324T150000"
    cancelled = f"{HAIRCUT}RECURRENCE-ID{zoned}0406T100000 // DTSTART{zoned}0406T100000 // STATUS:CANCELLED"
    assert [(visit[0][5:], visit[-1]) for visit in visits(calendar(weekly, moved, cancelled))] == [
        ("03-09 10:00", "confirmed"),
        ("03-24 15:00", "confirmed"),
        ("03-30 09:00", "confirmed"),
        ("04-06 09:00", "cancelled"),
    ]


def test_endless_and_all_day_events_are_named():
    endless = f"{HAIRCUT}DTSTART:20270112T100000Z // RRULE:FREQ=WEEKLY"
    birthday = "UID:2 // SUMMARY:Birthday // DTSTART;VALUE=DATE:20270201 // RRULE:FREQ=YEARLY"
    found = read(calendar(endless, birthday), STUDIO)
    assert (found.visits[-1].start - found.visits[0].start, found.problems) == (timedelta(weeks=51), [])
    assert [note.key for note in found.notes] == ["import-endless", "import-all-day"]


@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n"])
def test_a_calendar_may_end_its_lines_in_any_way(ending):
    assert visits(calendar(f"{HAIRCUT}DTSTART:20270209T100000Z").replace("\n", ending)) == [KIM]


def test_no_event_is_lost_to_a_shared_id_or_to_the_last_day_of_its_rule():
    weekly = f"{HAIRCUT}DTSTART;TZID=America/Los_Angeles:20270209T170000 // RRULE:FREQ=WEEKLY;UNTIL=20270216"
    other = "UID:1 // SUMMARY:Haircut Pat cancelled // DTSTART:20270301T100000Z"
    assert [(visit[0], visit[2], visit[-1]) for visit in visits(calendar(weekly, other))] == [
        ("2027-02-10 01:00", "Kim Lee", "confirmed"),
        ("2027-02-17 01:00", "Kim Lee", "confirmed"),
        ("2027-03-01 10:00", "Pat", "cancelled"),
    ]


def test_an_archive_of_calendars_comes_in():
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("boris.ics", calendar(f"{HAIRCUT}DTSTART:20270209T100000Z"))
        archive.writestr("empty.ics", calendar(name="Birthdays"))
    assert visits(file.getvalue()) == [KIM]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (calendar(f"{HAIRCUT}DTSTART;TZID=Mars Time:20270209T100000"), "“Mars Time” isn’t a time zone"),
        (calendar("SUMMARY:Haircut - Kim // DTSTART:20270209T100000Z // DTEND:20270209T090000Z"), "can’t be read"),
        (calendar(f"{HAIRCUT}DTSTART:soon"), "can’t be read"),
        (calendar(f"{HAIRCUT}DTSTART:20270209T100000Z // RRULE:FREQ=OFTEN"), "can’t be read"),
        (calendar(f"{HAIRCUT}DTSTART:20270209T100000Z")[:-20], "cut short"),
        (calendar(f"{HAIRCUT}DTSTART:20270209T100000Z", name="Work"), "no specialist or room “Work”"),
        (calendar("UID:1 // SUMMARY:Lunch // DTSTART:20270209T100000Z"), "2027-02-09 10:00 Lunch: No service"),
    ],
    ids=lambda value: value[-20:],
)
def test_an_event_that_cannot_be_placed_is_refused_in_words(data, cause):
    (line,) = visits(data)
    assert cause in line
