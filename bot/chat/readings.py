"""Settles on one reading of what was typed, or writes them all out for the person to choose from.

What is written here is also read again, when its button is tapped, so it has to have just that one reading.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from typing import TypeVar

from babel.numbers import get_currency_symbol, is_currency

from bot.chat.question import Unclear
from bot.i18n import Words, capital
from core.errors import Refusal, RefusalCode
from core.parsing.days import locale_of
from core.parsing.moments import TimeContext, read_day_alone, read_moment, write_time
from core.parsing.prices import read_price
from core.parsing.quotes import Quote, read_quote
from core.parsing.weekly_off import WeeklyOff
from core.times.hours import A_MONDAY, WEEKDAYS, write_ranges, write_week
from core.times.spans import DAY, Span, is_repeated

T = TypeVar("T")


def only(readings: Sequence[T], write: Callable[[T], str]) -> T:
    if len(readings) > 1:
        raise Unclear([write(reading) for reading in readings])
    return readings[0]


def price(words: Words, text: str, currency: str | None = None) -> Decimal:
    """A price that bears no other currency's sign or code. `1,500` is offered as 1500 and as 1.50."""
    check_currency(words, text, currency)
    if text.lower() == words.label("price-free"):
        return Decimal()
    try:
        return read_price(text)
    except Refusal as refusal:
        whole = str(refusal.details.get("whole", ""))
        if whole.endswith("0"):  # a fraction with three places could not be read back
            raise Unclear([whole, f"{whole[:-3]}.{whole[-3:-1]}"]) from None
        raise


def quote(words: Words, text: str, currency: str | None = None) -> Quote:
    """A price, a `from` or a range."""
    check_currency(words, text, currency)
    with suppress(Refusal):
        return read_quote(text)
    return Quote.of(price(words, text, currency))


def check_currency(words: Words, text: str, currency: str | None) -> None:
    if currency and _has_other_sign(text, currency):
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=words.label("other-currency", currency=currency))


def _has_other_sign(text: str, currency: str) -> bool:
    at_home = locale_of(currency[:2]) or "en"  # a currency's code begins with its country's
    own = get_currency_symbol(currency, "en") + get_currency_symbol(currency, at_home)
    codes = {word for word in re.findall(r"(?<![A-Z])[A-Z]{3}(?![A-Z])", text.upper()) if is_currency(word)}
    return bool(codes - {currency}) or any(unicodedata.category(c) == "Sc" and c not in own for c in text)


def moment_or_day(words: Words, text: str, context: TimeContext, shown: date) -> list[datetime] | date:
    """The moments that the text can mean, or the day that it names with no time."""
    try:
        return read_moment(text, context, shown)
    except Refusal as refusal:
        if refusal.code is not RefusalCode.BAD_TIME:
            raise
    return only(read_day_alone(text, context, shown), partial(day, words, context.today))


def day(words: Words, today: date, when: date) -> str:
    """Tue 12 Jan, with its year unless it is in the next few months."""
    return words.day(when) if 0 <= (when - today).days < 180 else f"{words.day(when)} {when.year}"


def moment(words: Words, today: date, when: datetime) -> str:
    """Tue 12 Jan, 14:30"""
    local = when.astimezone(words.zone)
    return f"{day(words, today, local.date())}, {write_time(local, offset=is_repeated(when, words.zone))}"


def stretch(words: Words, today: date, span: Span) -> str:
    """Whole days, some hours of one day, or from one moment to another."""
    start, end = (each.astimezone(words.zone) for each in span)
    if start.time() == end.time() == time():
        return " – ".join(day(words, today, each) for each in sorted({start.date(), end.date() - DAY}))
    first = f"{day(words, today, start.date())}, {start:%H:%M}"
    if start.date() == end.date():
        return f"{first}–{end:%H:%M}"
    return f"{first} – {day(words, today, end.date())}, {end:%H:%M}"


def ranges(words: Words, text: str) -> str:
    return words.label("hours-closed") if text == "closed" else text.replace("-", "–")


def week(words: Words, table: Mapping[str, str]) -> str:
    """Mon–Fri 09:00–18:00; Sat 10:00–14:00"""

    def days(run: str) -> str:
        dates = (A_MONDAY + WEEKDAYS.index(day) * DAY for day in run.split("-"))
        return "–".join(capital(words.dated(day, "E")) for day in dates)

    return "; ".join(f"{days(run)} {ranges(words, text)}" for run, text in table.items()) or words.label("hours-closed")


def weekly_off(words: Words, off: WeeklyOff) -> str:
    """Weekly: Tue 14:00–16:00 “Team meeting”"""
    hours = week(words, write_week(off.hours, write_ranges))
    return words.label("weekly-off", hours=hours, label=off.label, labelled=len(off.label[:1]))
