"""Reads a row's date, time and length. Unlike in chat, a date needs its year, and nobody is there to be asked."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.problems import Problem
from core.parsing.clocks import NOON, Clock, Form, at_night, take_clock
from core.parsing.days import order_in
from core.parsing.durations import read_duration
from core.parsing.grammar import Cursor, likeliest, read
from core.parsing.moments import split_offset, write_time
from core.parsing.ranges import meanings, take_range
from core.parsing.tokens import tokenize
from core.parsing.vocabulary import Word
from core.studio.catalog import Catalog
from core.studio.fields import YEARS
from core.times.hours import Ranges, write_clock
from core.times.spans import DAY, MINUTE, to_utc

_EXCEL_EPOCH = date(1899, 12, 30)
_TIME_AFTER_DATE = r"(?:t|,? |,? at | в )[0-9]{1,2}:[0-9]{2}.*"
_AROUND_A_DATE = {Word.WEEKDAY, Word.ORDINAL, Word.YEAR, Word.COMMA, Word.DASH, Word.AND}

Times = tuple[int, int | None]
"""A start and any end, as minutes from midnight."""


def read_when(day: str, clock: str, studio: Catalog) -> tuple[datetime, timedelta | None]:
    """The start and, from a time like `10:00-11:30`, the length."""
    midnight = datetime.combine(_read_day(day, studio.country), time())
    plain, offset = split_offset(clock)
    start, end = _read_times(plain, studio.hours[midnight.weekday()])
    wall, length = midnight + start * MINUTE, None if end is None else (end - start) * MINUTE
    try:
        return to_utc(datetime.fromisoformat(wall.isoformat() + offset), studio.zone), length
    except Refusal as refusal:
        if refusal.code is RefusalCode.REPEATED_TIME:
            refusal.details["example"] = write_time(wall.replace(tzinfo=studio.zone), offset=True)
        raise


@lru_cache(maxsize=4096)
def read_length(text: str) -> timedelta:
    """A whole number is minutes."""
    if minutes := re.fullmatch(r"([0-9]{1,6})(?:[.,]0+)?", text):
        return int(minutes[1]) * MINUTE
    if re.fullmatch(r"[0-9.,]+", text):
        raise Problem("import-ambiguous-duration", text=text)
    length, *others = read_duration(text, (MINUTE, DAY))
    if others:
        raise Problem("import-ambiguous-duration", text=text)
    return length


@lru_cache(maxsize=4096)
def _read_day(text: str, country: str | None) -> date:
    clean = re.sub(_TIME_AFTER_DATE, "", " ".join(text.lower().split()))
    if re.fullmatch(r"[3-6][0-9]{4}(?:[.,]0+)?", clean):  # a date cell that has lost its format
        return _EXCEL_EPOCH + int(clean[:5]) * DAY
    tokens = tokenize(re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", clean))
    parts = [token for token in tokens if _AROUND_A_DATE.isdisjoint(token.meanings)]
    numbers = [digits for token in parts for digits in token.figures]
    months = [str(token.meanings.get(Word.MONTH, 0)) for token in parts if not token.figures]
    readings = []
    if (len(numbers), len(months)) == (3, 0):
        readings = [dict(zip(order, numbers, strict=True)) for order in _orders(numbers, country)]
    elif (len(numbers), len(months)) == (2, 1):
        readings = [dict(zip("yd" if len(numbers[0]) == 4 else "dy", numbers, strict=True)) | {"m": months[0]}]
    days = {day for reading in readings if (day := _date(reading))}
    if len(days) > 1:
        raise Problem("import-ambiguous-date", text=text)
    if not days:
        raise Problem("import-bad-date", text=text, order=order_in(country) or "none")
    return days.pop()


def _orders(numbers: Sequence[str], country: str | None) -> list[str]:
    if len(numbers[0]) == 4:
        return ["ymd"]
    order = order_in(country)
    return [order] if order in ("dmy", "mdy") else ["dmy", "mdy", "ymd"]


def _date(reading: dict[str, str]) -> date | None:
    year = int(reading["y"]) + 2000 * (len(reading["y"]) == 2)
    try:
        return date(year, int(reading["m"]), int(reading["d"])) if year in YEARS else None
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def _read_times(text: str, opening: Ranges) -> Times:
    if re.fullmatch(r"0[.,](?:[0-9]|[0-9]{3,})", text):  # a time cell that has lost its format is a part of a day
        return round(float(text.replace(",", ".")) * 1440), None
    clean = re.sub(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}[ tT]|(?<=:00)\.0+", "", text.strip())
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
    is_open = [any(opens <= minute < closes for opens, closes in opening) for minute in (start, start + NOON)]
    if first.form is Form.LOOSE and at_night(start) and is_open == [False, True]:
        raise Problem("import-ambiguous-time", text=text, early=write_clock(start), late=write_clock(start + NOON))
    return start, end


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
