"""Asking where a client is, so that an online service's times can be theirs."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.chat import questions
from bot.chat.screen import Button, Row, Screen, button
from bot.chat.taps.booking import ChangeCity, StudioTime
from bot.i18n import Html, Words
from core.parsing.time_zones import city_of
from core.studio.model import Studio


def ask(words: Words, studio: Studio, question: questions.City, way_out: Sequence[Row]) -> Screen:
    """`way_out` are its last rows."""
    keep = button(words.label("city-keep", zone=words.at(None).zone_name()), StudioTime(studio=studio.number))
    return Screen(words("ask-city"), [[keep], *way_out], question=question)


def which(words: Words, zones: Sequence[str], now: datetime, question: questions.City) -> Screen:
    """The clocks that an answer may mean, each as it reads now."""

    def label(zone: str) -> str:
        return f"{words.at(ZoneInfo(zone)).time(now)} · {city_of(zone, words.locale)}"

    return Screen(words("city-which"), question=question).offering({label(zone): zone for zone in zones})


def known(words: Words, now: datetime) -> Html:
    return words("city-known", zone=words.zone_name(), time=words.time(now))


def change(words: Words, tap: ChangeCity) -> Button:
    return button(f"🌍 {words.zone_name()} ▾", tap)
