"""Settles on one reading of what was typed, or writes them all out for the person to choose from.

What is written here is also read again, when its button is tapped, so it has to have just that one reading.
"""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from typing import TypeVar

from bot.chat.questions import Unclear
from bot.i18n import Words
from core.parsing.moments import write_time
from core.times.spans import DAY, Span, is_repeated

T = TypeVar("T")


def only(readings: Sequence[T], write: Callable[[T], str]) -> T:
    if len(readings) > 1:
        raise Unclear([write(reading) for reading in readings])
    return readings[0]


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
