"""Turns a calendar into a table with a row for each time that an event takes place."""

import re
from datetime import UTC, date, datetime, timedelta
from itertools import islice

import recurring_ical_events
from icalendar import Calendar, Component

from core.exchange.ical.events import BadEvent, UnknownZone, check, include_last_day, listed, tell_apart
from core.exchange.spreadsheets.headings import staff_of
from core.exchange.spreadsheets.problems import Problem
from core.parsing.folding import fold
from core.studio.catalog import Catalog

AHEAD = timedelta(days=365)
"""How far an event that repeats for ever is followed."""
_HEADER = ["Start", "End", "Subject", "Attendee", "Calendar", "Status", "All day", "Description", "Event series"]
_MOST_EVENTS = 100_000


def read_calendar(text: str, studio: Catalog, now: datetime, notes: list[Problem]) -> list[list[str]]:
    rows: list[list[str]] = []
    lines = re.sub(r"\r\n?", "\n", text.strip()).replace("\n ", "").replace("\n\t", "").split("\n")
    if lines[-1].upper() != "END:VCALENDAR":
        raise Problem("import-calendar-cut")
    try:
        for calendar in Calendar.from_ical("\n".join(map(str.rstrip, lines)).encode(), multiple=True):
            events = calendar.walk("VEVENT")
            for event in events:
                _check(event)
            tell_apart(events)
            if endless := [event for event in events if _end_rules(event, now + AHEAD)]:
                names = ", ".join(str(event.get("SUMMARY", "")) for event in endless)
                notes.append(Problem("import-endless", names=names, until=str((now + AHEAD).date())))
            occurrences = islice(recurring_ical_events.of(calendar).all(), _MOST_EVENTS + 1)
            series = {event.get("UID"): str(event.get("UID", "")) for event in events if _repeats(event)}
            rows += [[*_row(calendar, event, studio), series.get(event.get("UID"), "")] for event in occurrences]
    except Problem:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, OSError) as error:
        raise Problem("import-calendar", error=str(error)) from None
    if len(rows) > _MOST_EVENTS:
        raise Problem("import-too-many", limit=_MOST_EVENTS)
    return [_HEADER, *sorted(rows)]


def _check(event: Component) -> None:
    try:
        check(event)
    except UnknownZone as zone:
        raise Problem("import-bad-zone", text=str(zone)) from None
    except BadEvent as fault:
        raise Problem("import-calendar", error=f"{event.get('SUMMARY', '')}: {fault}") from None


def _repeats(event: Component) -> bool:
    return "RRULE" in event or "RDATE" in event


def _end_rules(event: Component, last: datetime) -> bool:
    """Give each of the event's rules a clear end. Returns whether it is a timed one that had no end."""
    include_last_day(event)
    endless = [rule for rule in listed(event, "RRULE") if "UNTIL" not in rule and "COUNT" not in rule]
    for rule in endless:
        rule["UNTIL"] = [last.astimezone(UTC).replace(microsecond=0)]
    return bool(endless) and isinstance(event.decoded("DTSTART"), datetime)


def _row(calendar: Component, event: Component, studio: Catalog) -> list[str]:
    start, end = event.decoded("DTSTART"), event.decoded("DTEND")
    staff = set(map(fold, staff_of(studio)))
    organizer = next((str(each.params.get("CN", "")) for each in listed(event, "ORGANIZER")), "")
    whose = organizer if fold(organizer) in staff else str(calendar.get("X-WR-CALNAME", ""))
    invited = [each for each in listed(event, "ATTENDEE") if each != event.get("ORGANIZER")]
    coming = [str(each.params.get("CN", "")) for each in invited if each.params.get("PARTSTAT") != "DECLINED"]
    colleagues = ", ".join(name for name in coming if fold(name) in staff - {fold(whose)})
    guests = [name for each in invited if "@" not in (name := str(each.params.get("CN", "@")))]
    answers = {each.params.get("PARTSTAT") for each in invited if fold(each.params.get("CN", "")) not in staff}
    is_cancelled = str(calendar.get("METHOD", "")).upper() == "CANCEL" or answers == {"DECLINED"}
    status = str(event.get("STATUS", "")).lower().removeprefix("confirmed")  # which calendars say of every event
    return [
        _write(start, studio),
        _write(end, studio) if end != start else "",
        str(event.get("SUMMARY", "")),
        ", ".join(name for name in guests if fold(name) not in staff),
        (colleagues or whose) if len(staff) > 1 else "",
        "cancelled" if is_cancelled else status,
        "" if isinstance(start, datetime) else "yes",
        str(event.get("DESCRIPTION", "")),
    ]


def _write(moment: date, studio: Catalog) -> str:
    """A time in no zone is on the studio's clock."""
    if not isinstance(moment, datetime):
        return f"{moment}T00:00"
    return (moment.astimezone(studio.zone) if moment.tzinfo else moment).isoformat(timespec="minutes")
