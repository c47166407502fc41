"""Which links are taken for a calendar's secret address, and the last day of an all-day series."""

from datetime import date
from zoneinfo import ZoneInfo

import pytest

from core.exchange.ical.busy import read_busy
from core.studio.outside import holds_address
from core.times.periods import Period


@pytest.mark.parametrize(
    ("text", "is_secret"),
    [
        ("calendar.example/calendar/ical/anna/private-1/basic.ics", True),
        ("see webcal://calendar.example/anna", True),
        ("https://calendar.example/owa/calendar/0f3c9a7be41d22c85f60/calendar.html", True),
        ("https://calendar.example/0f3c9a7be41d22c85f60.ics", True),
        ("The course is on Friday: https://school.example/course.ics", False),
        ("https://help.example/guides/public-calendars/how-to", False),
    ],
)
def test_only_an_address_that_may_be_secret_is_kept_from_others(text, is_secret):
    assert holds_address(text) is is_secret


@pytest.mark.parametrize(
    ("until", "last"), [("20270127T230000Z", 28), ("20270128T080000Z", 28), ("20270127T235959Z", 27), ("20270127", 27)]
)
def test_an_all_day_series_ends_on_the_day_that_its_program_means(until, last):
    event = f"BEGIN:VEVENT\nUID:1\nDTSTART;VALUE=DATE:20270125\nRRULE:FREQ=DAILY;UNTIL={until}\nEND:VEVENT"
    zone = ZoneInfo("UTC")
    busy = read_busy(
        f"BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR".encode(), zone, Period.month(date(2027, 1, 1)).span(zone)
    )
    assert max(busy.spans).start.day == last
