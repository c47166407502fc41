"""Reads a row's date and time. Unlike a date typed in chat, it needs its year, and may lie in the past."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.problems import Problem
from core.studio.catalog import Catalog
from core.studio.fields import YEARS
from core.times.hours import read_clock, tidy
from core.times.spans import DAY, MINUTE, to_utc

_EXCEL_EPOCH = date(1899, 12, 30)
_TIME_AFTER_DATE = r"(?:t|,? )[0-9]{1,2}:[0-9]{2}.*"
_FILLERS = {"г", "года", "of", "the", "st", "nd", "rd", "th"}


@cache
def locale_of(country: str | None) -> Locale | None:
    """That of the country's main language, which is how spreadsheet programs there are set up."""
    try:
        return Locale.parse(f"und_{country}") if country else None
    except (UnknownLocaleError, ValueError):
        return None


def read_when(day: str, clock: str, studio: Catalog) -> tuple[datetime, timedelta | None]:
    """The start and, from a time like `10:00-11:30`, the length."""
    midnight = datetime.combine(_read_day(day, studio.country), time())
    if zoned := re.fullmatch(r"([0-9]{2}:[0-9]{2}) ?UTC([+-][0-9]{2}:[0-9]{2})", clock, re.IGNORECASE):
        with suppress(ValueError):
            return to_utc(datetime.combine(midnight, time.fromisoformat(zoned[1] + zoned[2])), studio.zone), None
    start, length = _read_times(clock)
    try:
        return to_utc(midnight + start, studio.zone), length
    except Refusal as refusal:
        if refusal.code is RefusalCode.REPEATED_TIME:
            example = write_time((midnight + start).replace(tzinfo=studio.zone), offset=True)
            refusal.details["example"] = example
        raise


def write_time(local: datetime, *, offset: bool) -> str:
    return f"{local:%H:%M}" + (f" UTC{local.isoformat()[-6:]}" if offset else "")


@lru_cache(maxsize=4096)
def _read_day(text: str, country: str | None) -> date:
    clean = re.sub(_TIME_AFTER_DATE, "", " ".join(text.lower().split()))
    if re.fullmatch(r"[3-6][0-9]{4}(?:[.,]0+)?", clean):  # a date cell that has lost its format
        return _EXCEL_EPOCH + int(clean[:5]) * DAY
    months, weekdays = _calendar_words()
    clean = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", clean)
    parts = [part for part in re.findall(r"[0-9]+|[^\W\d_]+", clean) if part not in _FILLERS and part not in weekdays]
    numbers = [part for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    named = [str(months[part]) for part in parts if part in months]
    readings = []
    if len(parts) == len(numbers) == 3:
        readings = [dict(zip(order, numbers, strict=True)) for order in _orders(numbers, country)]
    elif (len(parts), len(numbers), len(named)) == (3, 2, 1):
        readings = [dict(zip("yd" if len(numbers[0]) == 4 else "dy", numbers, strict=True)) | {"m": named[0]}]
    days = {day for reading in readings if (day := _date(reading))}
    if len(days) > 1:
        raise Problem("import-ambiguous-date", text=text)
    if not days:
        raise Problem("import-bad-date", text=text, order=_order_in(country) or "none")
    return days.pop()


def _orders(numbers: list[str], country: str | None) -> list[str]:
    if len(numbers[0]) == 4:
        return ["ymd"]
    order = _order_in(country)
    return [order] if order in ("dmy", "mdy") else ["dmy", "mdy", "ymd"]


def _order_in(country: str | None) -> str | None:
    locale = locale_of(country)
    return "".join(dict.fromkeys(re.findall("[dmy]", locale.date_formats["short"].pattern.lower()))) if locale else None


def _date(reading: dict[str, str]) -> date | None:
    year = int(reading["y"]) + 2000 * (len(reading["y"]) == 2)
    try:
        return date(year, int(reading["m"]), int(reading["d"])) if year in YEARS else None
    except ValueError:
        return None


@cache
def _calendar_words() -> tuple[dict[str, int], set[str]]:
    """Months by name, and the names of weekdays."""
    months: dict[str, int] = {}
    weekdays: set[str] = set()
    for locale in (Locale("en", "GB"), Locale("ru")):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                names = {name.lower().rstrip("."): number for number, name in locale.months[context][width].items()}
                months |= names | {name[:3]: number for name, number in names.items()}
                weekdays |= {name.lower() for name in locale.days[context][width].values()}
    return months, weekdays


@lru_cache(maxsize=4096)
def _read_times(text: str) -> tuple[timedelta, timedelta | None]:
    if re.fullmatch(r"0[.,](?:[0-9]|[0-9]{3,})", text):  # a time cell that has lost its format is a part of a day
        return round(float(text.replace(",", ".")) * 1440) * MINUTE, None
    clean = re.sub(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}[ t]", "", tidy(text))
    clean = re.sub(r"(:[0-9]{2}):00(?:\.0+)?", r"\1", re.sub(r"([ap])\. ?m\.?", r"\1m", clean))
    # "10-30" is a time in Russia, but "10-15" could as well be five hours.
    if dashed := re.fullmatch(r"([0-9]{1,2})-([0-9]{2})", clean):
        if int(dashed[1]) < int(dashed[2]) <= 24:
            raise Problem("import-bad-time", text=text)
        clean = f"{dashed[1]}:{dashed[2]}"
    try:
        start, *ends = (read_clock(part) * MINUTE for part in clean.split("-", 1))
    except Refusal:
        raise Problem("import-bad-time", text=text) from None
    if ends and re.search("[ap]m$", clean) and not re.search("[ap]m-", clean):
        raise Problem("import-bad-time", text=text)  # "2-3 pm" does not say which half of the day it begins in
    return start, (ends[0] - start) % DAY if ends else None
