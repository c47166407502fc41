"""Works out the busy times of a calendar that has been through the sieve. It runs in a process of its own."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime
from math import prod
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar, Component

from core.exchange.ical.events import check, include_last_day, listed, tell_apart
from core.exchange.ical.outcomes import Busy, Failure, Unreadable
from core.times.spans import DAY, Span, instant

MOST_TIMES = 20_000
_MOST_STEPS = 200_000
"""Of one rule, from its first day: the library walks through the past too."""
_A_DAY = {"SECONDLY": 86400, "MINUTELY": 1440, "HOURLY": 24}
_PARTS_OF_A_DAY = {"BYHOUR": 24, "BYMINUTE": 1440, "BYSECOND": 86400}
_MISREAD = (ValueError, KeyError, TypeError, AttributeError, OverflowError, OSError)  # a zone is read from a file


def read_busy(text: bytes, zone: ZoneInfo, window: Span) -> Busy:
    """What is taken within `window`. Whole days are on the clock of `zone`, as are times that name no other."""
    try:
        calendar = Calendar.from_ical(text)
    except _MISREAD:
        raise Unreadable(Failure.NOT_CALENDAR) from None
    events, series, skipped = calendar.walk("VEVENT"), defaultdict(list), 0
    tell_apart(events)
    for event in events:
        try:
            check(event)
            include_last_day(event)
            _check_rate(event, window.end.date())
            series[str(event.get("UID"))].append(event)
        except _MISREAD:
            skipped += _is_busy(event)
    spans = set[Span]()
    for related in series.values():
        try:
            spans.update(_taken(calendar, related, zone, window))
        except _MISREAD:
            skipped += 1
        if len(spans) > MOST_TIMES:
            raise Unreadable(Failure.TOO_MANY)
    return Busy(frozenset(spans), skipped)


def _is_busy(event: Component) -> bool:
    """The sieve marks every kind of free event in this one way."""
    return "TRANSP" not in event


def _check_rate(event: Component, last: date) -> None:
    """Refuse a rule that repeats absurdly often, without following it."""
    for rule in listed(event, "RRULE"):
        periods, interval = _A_DAY.get(str(rule["FREQ"][0]).upper(), 1), int(rule.get("INTERVAL", [1])[0])
        if interval < 1:
            raise ValueError("INTERVAL")
        finer = (len(rule.get(part, [0])) for part, in_a_day in _PARTS_OF_A_DAY.items() if in_a_day > periods)
        a_day = periods * prod(finer) / interval
        days = (min(_day(rule.get("UNTIL", [last])[0]), last) - _day(event.decoded("DTSTART"))).days + 1
        count = int(rule.get("COUNT", [-1])[0])
        if a_day > 1 and a_day * days > _MOST_STEPS and not 0 <= count <= _MOST_STEPS:
            raise Unreadable(Failure.TOO_MANY)


def _taken(calendar: Component, related: list[Component], zone: ZoneInfo, window: Span) -> Iterator[Span]:
    """The times of an event and of its changed occurrences."""
    if not any(map(_is_busy, related)):
        return
    alone = calendar.copy()
    alone.subcomponents = related
    for each in filter(_is_busy, recurring_ical_events.of(alone).between(window.start - DAY, window.end + DAY)):
        start, end = (_placed(each.decoded(name), zone, window) for name in ("DTSTART", "DTEND"))
        if not isinstance(day := each.decoded("DTSTART"), datetime):  # some programs end a day on that same day
            end = max(end, _placed(day + DAY, zone, window))
        if start < end:
            yield Span(start, end)


def _placed(moment: date, zone: ZoneInfo, window: Span) -> datetime:
    """As an instant, and no further out than the window's edge."""
    if _day(moment) < window.start.date() - 2 * DAY:
        return window.start
    if _day(moment) > window.end.date() + 2 * DAY:
        return window.end
    if isinstance(moment, datetime):
        at = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    else:
        at = instant(moment, 0, zone)
    return min(max(at, window.start), window.end)


def _day(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment
