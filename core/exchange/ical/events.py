"""Checks and mends a calendar's events where the library that repeats them would misread them without a word."""

from datetime import UTC, datetime, time
from typing import Any

from icalendar import Component

from core.times.spans import DAY

_MOMENTS = ("DTSTART", "DTEND", "RECURRENCE-ID")
_NEEDED = (*_MOMENTS, "DURATION", "RRULE", "RDATE", "EXDATE", "STATUS")
_FIRST_YEAR = 1600
"""Apple puts a birthday with no year in 1604. From much earlier, the library takes minutes to reach the present."""


class BadEvent(ValueError):
    """An event that cannot be read. Its text names what is wrong."""


class UnknownZone(BadEvent):
    """An event in a zone that neither its calendar nor anyone else defines."""


def check(event: Component) -> None:
    """The library passes over what it cannot read, drops a zone that it does not know, and turns an event round."""
    broken = [name or "" for name, _ in event.errors if name in _NEEDED or not name]
    if broken or "DTSTART" not in event:
        raise BadEvent(", ".join(broken) or "DTSTART")
    for moment in (each for name in _MOMENTS for each in listed(event, name)):
        if isinstance(moment.dt, datetime) and not moment.dt.tzinfo and "TZID" in moment.params:
            raise UnknownZone(moment.params["TZID"])
    if "DTEND" in event and event.decoded("DTEND") < event.decoded("DTSTART"):
        raise BadEvent("DTEND < DTSTART")
    if event.decoded("DTSTART").year < _FIRST_YEAR:
        raise BadEvent("DTSTART")
    if any(int(count) < 1 for rule in listed(event, "RRULE") for count in rule.get("COUNT", ())):
        raise BadEvent("COUNT")


def tell_apart(events: list[Component]) -> None:
    """The library keeps one event of each id and revision, and some programs give one id to several."""
    seen = set()
    for number, event in enumerate(events):
        key = str(event.get("UID")), str(event.get("SEQUENCE"))
        if "RECURRENCE-ID" not in event:
            if key in seen:
                event["UID"] = f"{key[0]}/{number}"
            seen.add(key)


def include_last_day(event: Component) -> None:
    """Let an event take place on the day that it repeats until, where only one of the two has a time."""
    start = event.decoded("DTSTART")
    for rule in listed(event, "RRULE"):
        until = next(iter(rule.get("UNTIL", ())), None)
        if until and isinstance(start, datetime) and not isinstance(until, datetime):
            end = datetime.combine(until, time(23, 59), start.tzinfo)
            rule["UNTIL"] = [end.astimezone(UTC) if end.tzinfo else end]
        elif isinstance(until, datetime) and until.tzinfo and not isinstance(start, datetime):
            is_midnight_in_the_east = until.hour >= 11 and not until.second  # as Exchange writes the last day
            rule["UNTIL"] = [until.date() + DAY * is_midnight_in_the_east]


def listed(event: Component, name: str) -> list[Any]:
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]
