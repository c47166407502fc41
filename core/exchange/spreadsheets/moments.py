"""Reads when a row's visit starts and how long it lasts, however that is spread over its cells."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.cells import Cells
from core.exchange.spreadsheets.choices import Order
from core.exchange.spreadsheets.dates import read_day, readings_of
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.zones import read_zone
from core.parsing.clocks import NOON, Clock, Form, at_night, take_clock
from core.parsing.durations import read_duration
from core.parsing.grammar import Cursor, likeliest, read
from core.parsing.moments import write_time
from core.parsing.ranges import meanings, take_range
from core.studio.catalog import Catalog
from core.times.hours import Ranges, write_clock
from core.times.spans import DAY, MINUTE, to_utc

_CLOCK = r"[0-9]{1,2}(?:(?::[0-9]{2}){1,2}(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"
_DAY_FIRST = re.compile(
    rf"(?P<day>.*?[0-9].*?)(?:(?<=[0-9])t|,? at |,? в | ?@ ?|,? (?:- )?)"
    rf"(?P<clock>(?:[0-9]{{1,2}} ?[-–] ?)?{_CLOCK}.*|[0-9]{{1,2}}\.[0-9]{{2}})",
    re.IGNORECASE,
)
_CLOCK_FIRST = re.compile(rf"(?P<clock>{_CLOCK}(?: ?[-–] ?{_CLOCK})?),? (?P<day>.+)", re.IGNORECASE)
_ZONE = re.compile(
    r"(?: ?(?P<a>(?:UTC|GMT) ?[+-][0-9:]{1,5})(?: \(.*\))?|(?<=[0-9]) ?(?P<b>Z|\+[0-9:]{2,5})| (?P<c>-[01][0-9]:?[03]0)"
    r"| \(?(?P<d>(?![AP]M)[A-Z]{2,4}|МСК|[A-Z]\w+/[\w/]+)\)?)$"
)
_BEHIND_UTC = re.compile(r"[0-9](?:T[0-9:.]+| [0-9]{2}:[0-9]{2}:[0-9.]+ ?)(-[01][0-9](?::?[0-9]{2})?)$")
"""Anywhere else, `10:00-11:00` is a range."""
_NO_DAY = re.compile(r"^(?:1899-12-3[01]|19(?:00|04|70)-01-01)[ T]")
"""What spreadsheets put before a time that has no date."""
_LOOSE = r"[1-9]([:.][0-9]{1,2})?"
_LONGEST_OVERNIGHT = 12 * 60

Times = tuple[int, int | None]
"""A start and any end, as minutes from midnight."""


class Parts(NamedTuple):
    day: str = ""
    clock: str = ""
    zone: str = ""


@lru_cache(maxsize=4096)
def split_moment(text: str) -> Parts:
    """A cell's date, time and zone, as written. What is no date is taken for a time."""
    text = _NO_DAY.sub("", " ".join(text[:200].split()))
    text = re.sub(r"^([0-9]{8}T[0-9]{2})([0-9]{2})[0-9]{2}", r"\1:\2", text)
    if serial := re.fullmatch(r"([3-6][0-9]{4})[.,]([0-9]*[1-9][0-9]*)", text):  # a cell that has lost its format
        return Parts(serial[1], f"0.{serial[2]}00")
    if readings_of(text):
        return Parts(text)
    zone = ""
    if found := _BEHIND_UTC.search(text):
        text, zone = text[: found.start(1)].strip(), found[1]
    elif (found := _ZONE.search(text)) and not (found["c"] and re.match(r"[0-9]{1,2}:", text)):  # `10:00 -11:00`
        text, zone = text[: found.start()], next(filter(None, found.groups()))
    for form in (_DAY_FIRST, _CLOCK_FIRST):
        if (both := form.fullmatch(text)) and readings_of(both["day"]):
            return Parts(both["day"], both["clock"], zone)
    return Parts("", text, zone)


def read_when(given: Cells, order: Order | None, studio: Catalog) -> tuple[datetime, timedelta | None]:
    """The start and the length. Where an end and a duration differ the longer holds, so that no time is sold twice."""
    dated, timed = split_moment(given.get("date", "")), split_moment(given.get("time", ""))
    if "date" not in given and re.match(_CLOCK, timed.clock) and not timed.day:
        raise Problem("import-empty", missing=("date",))
    day = read_day(dated.day or given.get("date") or timed.day or given["time"], order)
    opening, clock = studio.hours[day.weekday()], timed.clock or dated.clock
    if not clock:
        raise Problem("import-empty", missing=("time",))
    if "am_pm" in given and not re.search("[ap]", clock.lower()):
        clock += f" {given['am_pm']}"
    named = timed.zone or dated.zone or given.get("zone")
    zone = read_zone(named) if named else studio.zone
    start, end = _read_times(clock, opening if zone == studio.zone else None)
    also = _read_times(dated.clock)[0] if dated.clock and timed.clock else 0
    if also not in (0, start) or (timed.day and read_day(timed.day, order) != day):
        raise Problem("import-two-starts", first=given["date"], second=given["time"])
    begins = _instant(day, start, zone)
    lengths = [length_in(given)]
    if end is not None:
        if end > 2 * NOON and end - start > _LONGEST_OVERNIGHT:  # more likely an offset
            raise Problem("import-bad-time", text=clock)
        lengths.append(_wall(day, end).replace(tzinfo=zone).astimezone(UTC) - begins)
    if "end" in given:
        if (ends := _read_end(given, order, day, clock, zone)) <= begins:
            raise Problem("import-bad-end", text=given["end"])
        lengths.append(ends - begins)
    elif "end_date" in given and _last_day(given, order, day) > day + DAY * (end is not None and end >= 2 * NOON):
        raise Problem("import-empty", missing=("end",))
    return begins, max((length for length in lengths if length is not None), default=None)


def length_in(given: Cells) -> timedelta | None:
    if "hours" in given:
        if re.fullmatch(r"[0-9]+[.,][1-4]", given["hours"]):  # a number cell drops the zero of 1.30
            raise Problem("import-ambiguous-duration", text=given["hours"])
        return read_length(given["hours"] if ":" in given["hours"] else f"{given['hours']} h")
    return read_length(given["duration"]) if "duration" in given else None


def _read_end(given: Cells, order: Order | None, day: date, start_clock: str, zone: tzinfo) -> datetime:
    ending = split_moment(given["end"])
    if "end_zone" in given and not ending.zone:
        zone = read_zone(given["end_zone"])
    if not ending.clock:
        raise Problem("import-bad-time", text=given["end"])
    written, last_day = ending.day or "end_date" in given, _last_day(given, order, day)
    start, minute = _read_times(start_clock)[0], _read_times(ending.clock)[0]
    if minute - start > NOON and re.search("[ap]", ending.clock.lower()) and re.fullmatch(_LOOSE, start_clock):
        raise Problem("import-bad-time", text=start_clock)  # from 2:00 to 3:00 pm
    if minute < start and not ending.zone and last_day == day:
        is_afternoon = re.fullmatch(_LOOSE, ending.clock) and minute + NOON > start
        if is_afternoon or not written:
            minute += NOON if is_afternoon else 2 * NOON
        if minute - start > _LONGEST_OVERNIGHT:
            raise Problem("import-bad-end", text=given["end"])
    return _wall(last_day, minute).replace(tzinfo=read_zone(ending.zone) if ending.zone else zone).astimezone(UTC)


def _last_day(given: Cells, order: Order | None, first: date) -> date:
    end_date = given.get("end_date", "")
    written = split_moment(given.get("end", "")).day or split_moment(end_date).day or end_date
    return read_day(written, order) if written else first


def _wall(day: date, minute: int) -> datetime:
    return datetime.combine(day, time()) + minute * MINUTE


def _instant(day: date, minute: int, zone: tzinfo) -> datetime:
    wall = _wall(day, minute)
    if not isinstance(zone, ZoneInfo):
        return wall.replace(tzinfo=zone).astimezone(UTC)
    try:
        return to_utc(wall, zone)
    except Refusal as refusal:
        if refusal.code is RefusalCode.REPEATED_TIME:
            refusal.details["example"] = write_time(wall.replace(tzinfo=zone), offset=True)
        raise


@lru_cache(maxsize=4096)
def read_length(text: str) -> timedelta:
    """A whole number is minutes."""
    if minutes := re.fullmatch(r"([0-9]{1,6})(?:[.,]0+)?", text):
        return int(minutes[1]) * MINUTE
    if re.fullmatch(r"[0-9.,]+|[1-9][0-9]:[0-9]{2}(:00)?", text):  # `45:00` may be minutes and seconds
        raise Problem("import-ambiguous-duration", text=text)
    length, *others = read_duration(text, (MINUTE, DAY))
    if others:
        raise Problem("import-ambiguous-duration", text=text)
    return length


@lru_cache(maxsize=4096)
def _read_times(text: str, opening: Ranges | None = None) -> Times:
    """Given the day's hours, it refuses a time that may as well be in the afternoon."""
    if re.fullmatch(r"0[.,](?:[0-9]|[0-9]{3,})", text):  # a time cell that has lost its format is a part of a day
        return round(float(text.replace(",", ".")) * 1440), None
    clean = re.sub(r"([0-9]{1,2}):([0-9]{2}):59\.9[0-9]*$", _next_minute, text.strip())  # a formula's drift
    clean = re.sub(r"(?<=:[0-9]{2}:[0-9]{2})\.[0-9]+|(?<=:00)\.0+", "", clean)
    clean = re.sub(r"^([0-9]{1,2}\.[1-4])$", r"\g<1>0", clean)  # a number cell drops the zero. `10.5` stays unclear
    clean = re.sub(r"^([1-9]:[0-9]{2}):00$", r"\1", clean)  # seconds do not say which half of the day it is
    clean = re.sub(r"(?<=[0-9])\.(?=[0-9])", ":", clean)  # in this column, `10.07` is no date
    if re.fullmatch("[0-9]{3}", clean):  # more likely a length
        raise Problem("import-bad-time", text=text)
    # "10-30" is a time in Russia, but "10-15" could as well be five hours.
    if dashed := re.fullmatch(r"([0-9]{1,2}) ?[-–—] ?([0-9]{2})", clean):
        if int(dashed[1]) < int(dashed[2]) <= 24:
            raise Problem("import-bad-time", text=text)
        clean = f"{dashed[1]}:{dashed[2]}"
    try:
        (first, (start, end)), *others = read(clean, _take_times, RefusalCode.BAD_CLOCK)
    except Refusal:
        raise Problem("import-bad-time", text=text) from None
    if others:
        raise Problem("import-bad-time", text=text)
    if opening is None or first.form is not Form.LOOSE or not at_night(start):
        return start, end
    early, late = (any(opens <= minute < closes for opens, closes in opening) for minute in (start, start + NOON))
    if not early and (late or start >= 60):
        raise Problem("import-ambiguous-time", text=text, early=write_clock(start), late=write_clock(start + NOON))
    return start, end


def _next_minute(clock: re.Match[str]) -> str:
    return write_clock(int(clock[1]) * 60 + int(clock[2]) + 1)


def _take_times(cursor: Cursor) -> list[tuple[Clock, Times]] | None:
    """A start is on the 24-hour clock, unless it or its end says am or pm."""
    if written := take_range(cursor):
        if written.start == written.end:
            return None
        options = [
            (oddness, (written.start, (start, end)))
            for oddness, (start, end) in meanings(written)
            if written.end.form is Form.NAMED or start == written.start.halves[0]
        ]
        return list(likeliest(options))
    clock = take_clock(cursor)
    return [(clock, (clock.minute, None))] if clock else None
