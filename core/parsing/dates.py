"""Reads days off and special hours as people type them: `25 dec`, `1-8 января`, `31.12 10-15`."""

import re
from contextlib import suppress
from datetime import date

from core.errors import Refusal, RefusalCode
from core.times.hours import Ranges, read_ranges, tidy
from core.times.spans import days

LONGEST_RUN = 200
"""In days. It also catches a range typed backwards."""

_NAMES = "jan янв|feb фев|mar мар|apr апр|may май мая|jun июн|jul июл|aug авг|sep сен|oct окт|nov ноя|dec дек"
_MONTHS = {name: number for number, names in enumerate(_NAMES.split("|"), 1) for name in names.split()}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-zа-я]*\.?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>20[0-9]{2}))?"
_END = r"(?![0-9]|:[0-9])"
_DATES = (
    r"(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})",
    r"(?P<day>[0-9]{1,2})(?P<mark>[./])(?P<month>[0-9]{1,2})(?:[./](?P<year>[0-9]{4}|[0-9]{2}))?",
    rf"{_DAY} ?{_MONTH}{_YEAR}",
    rf"{_MONTH} {_DAY}{_YEAR}",
)
_BARE_DAY = re.compile(_DAY + _END)

Partial = tuple[int | None, int | None, int]
"""A year and a month, where given, and a day."""


def read_dates(text: str, today: date, country: str | None) -> dict[date, Ranges]:
    """Each line has days or runs of days, and then any hours. Without a year, the next such day is meant."""
    found: dict[date, Ranges] = {}
    for line in filter(None, map(tidy, re.split("[\n;]", text))):
        listed: list[date] = []
        rest = re.sub(r"^(?:с|from) ", "", line).replace(" по ", "-")
        while taken := _take_run(rest.lstrip(", "), country):
            first, last, rest = taken
            listed += _days_of(first, last, today, line)
            if not rest.startswith(","):
                break
        hours = re.sub(r"^(?:с|from) ", "", rest.strip(" ,:."))
        if not listed or hours.startswith("-"):
            raise Refusal(RefusalCode.BAD_DATE, text=line)
        found |= dict.fromkeys(listed, read_ranges(hours))
    return found


def _take_run(text: str, country: str | None) -> tuple[Partial, Partial, str] | None:
    if not (start := _take(text, country)):
        return None
    first, rest = start
    last, rest = (rest.startswith("-") and _take(rest[1:], country)) or start
    if not (first[1] or last[1]):
        return None  # only numbers: these are hours
    return (first[0], first[1] or last[1], first[2]), (last[0], last[1] or first[1], last[2]), rest


def _take(text: str, country: str | None) -> tuple[Partial, str] | None:
    for pattern in _DATES:
        if match := re.match(pattern + _END, text):
            day, month = int(match["day"]), _MONTHS.get(match["month"]) or int(match["month"])
            if country == "US" and match.groupdict().get("mark") == "/":
                day, month = month, day
            year = int(match["year"]) + 2000 * (len(match["year"]) == 2) if match["year"] else None
            return (year, month, day), text[match.end() :]
    bare = _BARE_DAY.match(text)
    return ((None, None, int(bare["day"])), text[bare.end() :]) if bare else None


def _days_of(first: Partial, last: Partial, today: date, line: str) -> list[date]:
    ends = (day for day in _readings(last, today) if day >= today)
    for end in ends:
        start = max((day for day in _readings(first, today) if day <= end), default=None)
        if start and (end - start).days < LONGEST_RUN:
            return list(days(max(start, today), end))
    raise Refusal(RefusalCode.BAD_DATE, text=line)


def _readings(partial: Partial, today: date) -> list[date]:
    year, month, day = partial
    found = []
    for each in range(today.year - 1, today.year + 6):
        with suppress(ValueError):  # such as 29 February
            found += [date(each, month or 0, day)] if year in (None, each) else []
    return found
