"""Reads a date, and works out the order of day and month that a whole file keeps to."""

import re
from collections.abc import Collection
from datetime import date
from functools import lru_cache
from typing import get_args

from core.exchange.spreadsheets.choices import Choices, Order
from core.exchange.spreadsheets.problems import Doubt, Problem
from core.parsing.days import order_in
from core.parsing.tokens import tokenize
from core.parsing.vocabulary import Word
from core.studio.fields import WRITTEN_YEARS
from core.times.spans import DAY

_EXCEL_EPOCH = date(1899, 12, 30)
_AROUND_A_DATE = {Word.WEEKDAY, Word.ORDINAL, Word.YEAR, Word.COMMA, Word.DASH, Word.AND}
_ORDERS: tuple[Order, ...] = get_args(Order)
_LONGEST = 60


def read_day(text: str, order: Order | None) -> date:
    if day := _in_each_order(text).get(order or "dmy"):
        if _weekday_in(text) not in (None, day.weekday()):
            raise Problem("import-wrong-weekday", text=text, day=str(day))
        return day
    raise Problem("import-bad-date", text=text, order=order or "none")


def order_of(texts: Collection[str], country: str | None) -> Order | None:
    """The one order in which all of a file's dates can be read, or else the country's. None if that is all one."""
    usual = next((order for order in _ORDERS[:2] if order == order_in(country)), None)
    orders = _ORDERS[:2] if usual else _ORDERS
    telling = {text: found for text in texts if (found := readings_of(text)) and len({*map(found.get, orders)}) > 1}
    fitting = [order for order in orders if all(order in found for found in telling.values())]
    if usual and fitting and usual not in fitting:
        odd = [text for text, found in telling.items() if usual not in found]
        if len(telling) > len(odd) and (len(odd) == 1 or len(odd) < len(telling) / 5):  # as likely a slip of the hand
            raise Doubt("import-odd-date", [Choices(dates=order) for order in orders], text=odd[0])
    if not telling or len(fitting) == 1:
        return fitting[0] if telling else None
    if usual:
        return usual
    fitting = fitting or [order for order in orders if any(order in found for found in telling.values())]
    readings = {order: [found.get(order) for found in telling.values()] for order in fitting}
    if all(days == readings[fitting[0]] for days in readings.values()):
        return fitting[0]
    example = max(telling, key=lambda text: len(set(telling[text].values())))
    raise Doubt("import-ambiguous-date", [Choices(dates=order) for order in fitting], text=example)


def reads_both_ways(texts: Collection[str]) -> bool:
    """Whether day and month could change places in all of a file's dates."""
    return all("dmy" in found and "mdy" in found for found in map(readings_of, texts) if found)


@lru_cache(maxsize=16384)
def readings_of(text: str) -> dict[Order, date]:
    """The day that a text is in each order in which it is one. A weekday rules out the orders that miss it."""
    days = _in_each_order(text)
    return {order: day for order, day in days.items() if day.weekday() == _weekday_in(text)} or days


@lru_cache(maxsize=16384)
def _weekday_in(text: str) -> int | None:
    return next((t.meanings[Word.WEEKDAY] for t in tokenize(text.lower()) if Word.WEEKDAY in t.meanings), None)


@lru_cache(maxsize=16384)
def _in_each_order(text: str) -> dict[Order, date]:
    """Unlike in chat, a date needs its year."""
    clean = " ".join(text.lower().split())
    if len(clean) > _LONGEST or ":" in clean:
        return {}
    if re.fullmatch(r"[3-6][0-9]{4}(?:[.,]0+)?", clean):  # a date cell that has lost its format
        return dict.fromkeys(_ORDERS, _EXCEL_EPOCH + int(clean[:5]) * DAY)
    tokens = tokenize(re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", clean))
    parts = [token for token in tokens if _AROUND_A_DATE.isdisjoint(token.meanings)]
    numbers = [digits for token in parts for digits in token.figures]
    months = [str(token.meanings.get(Word.MONTH, 0)) for token in parts if not token.figures]
    if (len(numbers), len(months)) not in ((3, 0), (2, 1)):
        return {}
    year_first = len(numbers[0]) == 4
    if months:
        places = dict.fromkeys(_ORDERS, "ydm" if year_first else "dym")
    else:
        places = {order: "ymd" if year_first else order for order in _ORDERS}
    days = {order: _date(dict(zip(each, numbers + months, strict=True))) for order, each in places.items()}
    return {order: day for order, day in days.items() if day}


def _date(reading: dict[str, str]) -> date | None:
    year = int(reading["y"]) + 2000 * (len(reading["y"]) == 2)
    try:
        return date(year, int(reading["m"]), int(reading["d"])) if year in WRITTEN_YEARS else None
    except (ValueError, OverflowError):
        return None
