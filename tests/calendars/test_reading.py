"""What is busy in a calendar, as its own program would show it."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from core.exchange.ical import sieve as sieving
from core.exchange.ical.busy import read_busy
from core.exchange.ical.outcomes import Unreadable
from core.exchange.ical.sieve import Sieve
from core.times.spans import Span
from tests.calendars.outside import calendar

ZONE = ZoneInfo("Europe/Berlin")
WINDOW = Span(datetime(2027, 3, 1, tzinfo=UTC), datetime(2027, 4, 10, tzinfo=UTC))
"""Clocks change on 14 March in America, and on 28 March in Europe."""
TEN = "DTSTART;TZID=Europe/Berlin:20270322T100000 DURATION:PT1H"
CUSTOM = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T000000
TZOFFSETFROM:+0530
TZOFFSETTO:+0530
END:STANDARD
END:VTIMEZONE"""


def sifted(data, step=4096):
    sieve = Sieve(WINDOW.start.date())
    for first in range(0, len(data), step):
        sieve.add(data[first : first + step])
    sieve.close()
    return sieve


def times(*events, head=""):
    found = read_busy(sifted(calendar(*events, head=head)).text(), ZONE, WINDOW)
    spelt = [f"{a.astimezone(ZONE):%m-%d %H:%M} {(b - a) / timedelta(hours=1):g}h" for a, b in sorted(found.spans)]
    return spelt + ["?"] * found.skipped


def failure_of(data):
    with pytest.raises(Unreadable) as refused:
        read_busy(sifted(data, 2**16).text(), ZONE, WINDOW)
    return refused.value.failure


CASES = {
    "over a clock change": ([f"{TEN} RRULE:FREQ=WEEKLY;COUNT=2"], ["03-22 10:00 1h", "03-29 10:00 1h"]),
    "the last day, as an instant": (
        ["DTSTART;TZID=America/Los_Angeles:20170104T170000 DURATION:PT1H RRULE:FREQ=WEEKLY;UNTIL=20270318T000000Z"],
        ["03-04 02:00 1h", "03-11 02:00 1h", "03-18 01:00 1h"],
    ),
    "the last day, as a day": ([f"{TEN} RRULE:FREQ=DAILY;UNTIL=20270323"], ["03-22 10:00 1h", "03-23 10:00 1h"]),
    "the last day, floating": (
        ["DTSTART:20270322T100000 DURATION:PT1H RRULE:FREQ=DAILY;UNTIL=20270323"],
        ["03-22 10:00 1h", "03-23 10:00 1h"],
    ),
    "two exceptions on a line": (
        [f"{TEN} RRULE:FREQ=DAILY;COUNT=3 EXDATE;TZID=Europe/Berlin:20270322T100000,20270324T100000"],
        ["03-23 10:00 1h"],
    ),
    "an extra date of an old event": (
        ["DTSTART:20200101T090000Z DTEND:20200101T100000Z RDATE:20270305T090000Z"],
        ["03-05 10:00 1h"],
    ),
    "one moved, one cancelled and one made free": (
        [
            f"UID:a {TEN} RRULE:FREQ=DAILY;COUNT=4",
            "UID:a RECURRENCE-ID:20270323T090000Z DTSTART:20270323T150000Z DURATION:PT2H",
            "UID:a RECURRENCE-ID:20270324T090000Z DTSTART:20270324T090000Z DURATION:PT1H STATUS:CANCELLED",
            "UID:a RECURRENCE-ID:20270325T090000Z DTSTART:20270325T090000Z DURATION:PT1H TRANSP:TRANSPARENT",
        ],
        ["03-22 10:00 1h", "03-23 16:00 2h"],
    ),
    "one moved into the past": (
        [f"UID:a {TEN} RRULE:FREQ=DAILY;COUNT=2", "UID:a RECURRENCE-ID:20270323T090000Z DTSTART:20260101T150000Z"],
        ["03-22 10:00 1h"],
    ),
    "one moved out of a series that is over": (
        [
            "UID:a DTSTART:20260101T090000Z DURATION:PT1H RRULE:FREQ=DAILY;UNTIL=20260105T090000Z",
            "UID:a RECURRENCE-ID:20260102T090000Z DTSTART:20270323T150000Z DURATION:PT1H",
        ],
        ["03-23 16:00 1h"],
    ),
    "a whole local day, however long": (["DTSTART;VALUE=DATE:20270328"], ["03-28 00:00 23h"]),
    "a day that ends on itself": (["DTSTART;VALUE=DATE:20270302 DTEND;VALUE=DATE:20270302"], ["03-02 00:00 24h"]),
    "a yearly day": (["DTSTART;VALUE=DATE:16040302 RRULE:FREQ=YEARLY"], ["03-02 00:00 24h"]),
    "begun long ago": (["DTSTART:20260301T000000Z DURATION:P366D"], ["03-01 01:00 24h"]),
    "without end": (["DTSTART;VALUE=DATE:20270409 DTEND;VALUE=DATE:29991231"], ["04-09 00:00 26h"]),
    "free": ([f"{TEN} TRANSP:TRANSPARENT", f"{TEN} X-MICROSOFT-CDO-BUSYSTATUS:FREE", f"{TEN} STATUS:cancelled"], []),
    "tentative": ([f"{TEN} STATUS:TENTATIVE"], ["03-22 10:00 1h"]),
    "a mere moment": (["DTSTART:20270322T100000Z"], []),
    "floating": (["DTSTART:20270329T100000 DTEND:20270329T103000"], ["03-29 10:00 0.5h"]),
    "a Windows zone": (['DTSTART;TZID="Pacific Standard Time":20270322T100000 DURATION:PT1H'], ["03-22 18:00 1h"]),
    "an alarm's own length": ([f"{TEN} BEGIN:VALARM DURATION:PT5H UID:x END:VALARM"], ["03-22 10:00 1h"]),
    "one id for two": ([f"UID:a {TEN}", f"UID:a {TEN.replace('22T', '23T')}"], ["03-22 10:00 1h", "03-23 10:00 1h"]),
    "the unreadable are counted, and hide nothing": (
        [
            TEN,
            "DTSTART:soon",
            "DTSTART;TZID=Nowhere:20270323T100000 DURATION:PT1H",
            f"{TEN} RRULE:FREQ=SOMETIMES",
            f"{TEN} RRULE:FREQ=DAILY;INTERVAL=0",
            f"{TEN} RRULE:FREQ=DAILY;COUNT=-5",
            "DTSTART:00010322T100000Z DURATION:PT1H RRULE:FREQ=DAILY",
        ],
        ["03-22 10:00 1h", *"??????"],
    ),
}


@pytest.mark.parametrize(("events", "expected"), CASES.values(), ids=CASES)
def test_a_calendar_is_busy_when_its_own_program_shows_it_so(events, expected):
    assert times(*events) == expected


def test_a_calendar_may_name_or_define_its_own_zone():
    floating = "DTSTART:20270322T100000 DURATION:PT1H"
    assert times(floating, head="X-WR-TIMEZONE:Asia/Tokyo") == ["03-22 02:00 1h"]
    assert times(floating.replace(":", ";TZID=Customized Time Zone:", 1), head=CUSTOM) == ["03-22 05:30 1h"]


def test_an_invitation_is_free_only_if_the_calendars_own_person_has_declined_it():
    head, declined = "X-WR-CALNAME:anna@mail.example", f"{TEN} ATTENDEE;PARTSTAT=DECLINED:mailto:"
    assert times(f"{declined}anna@mail.example", head=head) == []
    assert times(f"{declined}ben@mail.example", head=head) == ["03-22 10:00 1h"]


@pytest.mark.parametrize("step", [1, 2, 7, 1000])
def test_the_sieve_keeps_only_times_to_come_however_the_file_is_folded_and_cut(step):
    whole = calendar(f"UID:a {TEN} LOCATION:Clinic DTSTAMP:20270101T000000Z", "DTSTART:20200101T090000Z DURATION:PT1H")
    folded = b"\xef\xbb\xbf" + whole.replace(b"Berlin", b"Ber\r\n lin").replace(b"DURATION", b"DUR\r\n\tATION")
    lines = sifted(folded, step).text().decode().split()
    assert lines == ["BEGIN:VCALENDAR", "BEGIN:VEVENT", "UID:a", *TEN.split(), "END:VEVENT", "END:VCALENDAR"]


def test_a_long_description_is_passed_over():
    assert times(f"DESCRIPTION:{'x' * 500_000} {TEN}") == ["03-22 10:00 1h"]


def test_order_titles_and_stamps_do_not_make_a_calendar_another():
    one, other = f"UID:a {TEN}", "UID:b DTSTART;VALUE=DATE:20270302"
    restamped = calendar(other, f"{one} DTSTAMP:20270101T000000Z").replace(b"Dentist", b"Lunch")
    assert sifted(calendar(one, other)).digest() == sifted(restamped).digest() != sifted(calendar(one)).digest()


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=SECONDLY",
        "FREQ=MINUTELY;UNTIL=20990101T000000Z",
        "FREQ=SECONDLY;COUNT=999999999",
        f"FREQ=DAILY;BYHOUR={','.join(map(str, range(24)))};BYMINUTE={','.join(map(str, range(60)))}",
    ],
)
def test_a_rule_that_repeats_absurdly_is_refused_without_being_followed(rule):
    assert failure_of(calendar(f"DTSTART:20000101T000000Z DURATION:PT1S RRULE:{rule}")) == "too_many"


def test_what_is_no_whole_calendar_or_is_too_large_is_refused():
    assert failure_of(b"<html>Sign in</html>") == failure_of(b"") == "not_calendar"
    assert failure_of(calendar(TEN, TEN)[:-20]) in ("cut_short", "not_calendar")
    assert failure_of(calendar(TEN).removesuffix(b"END:VCALENDAR\r\n")) == "cut_short"
    assert failure_of(calendar(f"{TEN} EXDATE:{'20270322T100000Z,' * 10_000}")) == "too_big"
    assert failure_of(calendar(*[TEN] * (sieving.MOST_KEPT_EVENTS + 1))) == "too_many"


def test_ten_busy_years_are_within_the_limits():
    days = (date(2017, 3, 1) + timedelta(days=n) for n in range(3660))
    events = [f"DTSTART:{day:%Y%m%d}T{hour}0000Z DURATION:PT45M" for day in days for hour in range(10, 18)]
    assert len(events) > sieving.MOST_KEPT_EVENTS
    assert len(times(*events)) == 8 * 8
