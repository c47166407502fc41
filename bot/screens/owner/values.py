"""Writes hours and places for an owner to read."""

from collections.abc import Mapping
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.i18n import Words, capital, dotted
from core.hours import WEEKDAYS
from core.places import city_of

_MONDAY = date(2024, 1, 1)


def ranges(words: Words, text: str) -> str:
    return words.label("hours-closed") if text == "closed" else text.replace("-", "–")


def week(words: Words, table: Mapping[str, str]) -> str:
    """Mon–Fri 09:00–18:00; Sat 10:00–14:00"""

    def days(run: str) -> str:
        dates = (_MONDAY.replace(day=1 + WEEKDAYS.index(day)) for day in run.split("-"))
        return "–".join(capital(words.dated(day, "E")) for day in dates)

    return "; ".join(f"{days(run)} {ranges(words, text)}" for run, text in table.items()) or words.label("hours-closed")


def zone(words: Words, name: str, now: datetime) -> str:
    """London · 14:30"""
    return dotted(city_of(name, words.locale), f"{now.astimezone(ZoneInfo(name)):%H:%M}").plain()


def country(words: Words, code: str) -> str:
    return str(words.locale.territories.get(code, code))
