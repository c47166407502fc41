"""Turns keys and values into a reader's language, with a time zone and the formats of a studio's country."""

import html
import re
from collections.abc import Callable, Iterable
from copy import copy
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError, dates, numbers
from fluent.runtime import FluentBundle, resolver
from fluent.syntax import FluentParser

from core.bookings.model import Booking
from core.chat.people import Person
from core.errors import Refusal
from core.parsing.quotes import Quote
from core.studio.catalog import Catalog
from core.times.durations import split_duration
from core.times.periods import Period
from core.times.spans import Span, ahead_of, is_repeated

LANGUAGES = {"en": "en_GB", "ru": "ru_RU"}
"""Each folder of `locales/`, and whose formats it borrows where a studio's country has none in that language."""

# Fluent fails on a value of over 2,500 characters. Ours may be a whole message, five times as long once escaped.
resolver.MAX_PART_LENGTH = 5 * 4096


class Html(str):
    """Text that is safe to send as it is. Any other text is escaped on its way into a message."""

    __slots__ = ()

    def plain(self) -> str:
        return html.unescape(re.sub(r"<[^>]*>", "", self))


class _Dated(Html):
    """A day or a moment: "Tue 12 Jan, 10:00", or through `DATE()` in a message, "12 January, 10:00".

    A shortened weekday or month cannot be declined, so in Russian only the second can follow a preposition.
    """

    in_prose: Callable[[], str]


def escape(text: str) -> Html:
    return text if isinstance(text, Html) else Html(html.escape(text, quote=False))


def join(separator: str, parts: Iterable[str | None]) -> Html:
    """Join the parts that are not empty."""
    return Html(separator.join(escape(part) for part in parts if part))


def lines(*parts: str | None) -> Html:
    return join("\n", parts)


def paragraphs(*parts: str | None) -> Html:
    return join("\n\n", parts)


def dotted(*parts: str | None) -> Html:
    return join(" · ", parts)


def bold(text: str) -> Html:
    return Html(f"<b>{escape(text)}</b>")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def clip(text: str, limit: int = 32) -> str:
    """At most `limit` long as Telegram counts, where most emoji are two."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def length(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def fitted(text: Html, limit: int) -> Html:
    """Where everything in it is at its longest at once: without its markup, and with its longest lines cut."""
    if length(text) <= limit or length(text.plain()) <= limit:
        return text
    rows, width = text.plain().split("\n"), limit
    while length(shorter := "\n".join(clip(row, width) for row in rows)) > limit and width > 80:
        width = width * 9 // 10
    return escape(clip(shorter, limit))


class Words:
    def __init__(self, language: str, studio: Catalog | None = None) -> None:
        self.language = language
        self.zone = self._studio_zone = studio.zone if studio else ZoneInfo("UTC")
        self.locale = _locale(language, studio.country if studio else None)

    @classmethod
    def of(cls, person: Person | None, studio: Catalog | None) -> "Words":
        """A person's choice, else their Telegram's language, else the studio's, which is also its group's."""
        wishes = (person.chosen_language, (person.telegram_language or "").partition("-")[0].lower()) if person else ()
        fallback = studio.language if studio else "en"
        return cls(next((wish for wish in wishes if wish and wish in LANGUAGES), fallback), studio)

    def at(self, zone: ZoneInfo | None) -> "Words":
        """The same words on another clock, or with None on the studio's."""
        if self.zone is (zone := zone or self._studio_zone):
            return self
        other = copy(self)
        other.zone = zone
        return other

    def about(self, booking: Booking) -> "Words":
        """On the clock by which a booking's client reads it."""
        return self.at(booking.client_zone)

    def is_off_studio_time(self, moment: datetime) -> bool:
        return self.zone is not self._studio_zone and bool(ahead_of(self.zone, self._studio_zone, moment))

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def __call__(self, key: str, /, **values: object) -> Html:
        """A message's text. Times and durations are written out, and text is escaped."""
        written = {name: self._write(value) for name, value in values.items()}
        return Html(self._format(key, {n: escape(v) if isinstance(v, str) else v for n, v in written.items()}))

    def label(self, key: str, /, **values: object) -> str:
        """Text for a button, a toast or a terminal, which take no markup."""
        return self._format(key, {name: self._write(value) for name, value in values.items()})

    def refusal(self, refusal: Refusal) -> str:
        details = refusal.details
        quoted = {"text": clip(str(details["text"]), 100)} if "text" in details else {}  # what was typed, however long
        return self.label(f"refusal-{refusal.code}", **(details | quoted))

    def time(self, moment: datetime) -> str:
        return _time(moment, self.zone, self.locale)

    def dated(self, day: date, pattern: str) -> str:
        """A day by a CLDR pattern, such as `E d`."""
        return _date(day, pattern, self.locale)

    def day(self, day: date) -> str:
        """Tue 12 Jan"""
        return self.dated(day, self._day_pattern)

    def long_day(self, day: date) -> str:
        """Tuesday 12 January"""
        return self.dated(day, re.sub("M+", "MMMM", re.sub("[Ec]+", "EEEE", self._day_pattern)))

    def moment(self, moment: datetime) -> str:
        return f"{self.day(self.day_of(moment))}, {self.time(moment)}"

    def far_moment(self, moment: datetime, now: datetime) -> str:
        """A moment that may lie years back: with its year, unless that is this one."""
        day = self.day_of(moment)
        if day.year == self.day_of(now).year:
            return capital(self.moment(moment))
        return f"{self.dated(day, 'medium')}, {self.time(moment)}"

    def far_day(self, moment: datetime, now: datetime) -> str:
        """A day that may be far off: with its year, if it is more than ten months away."""
        day = self.day_of(moment)
        return self.day(day) if abs(moment - now).days < 300 else f"{self.day(day)} {day.year}"

    def period(self, period: Period) -> str:
        """11–17 Jan 2027"""
        return str(dates.format_interval(period.first, period.last, "yMMMd", locale=self.locale))

    def span(self, span: Span) -> str:
        short = span.end - span.start < timedelta(hours=24)
        return f"{self.moment(span.start)}–{self.time(span.end) if short else self.moment(span.end)}"

    def duration(self, duration: timedelta) -> str:
        return " ".join(self.label(f"unit-{unit}", count=count) for count, unit in split_duration(duration))

    def money(self, amount: Decimal | Quote | None, currency: str | None) -> str:
        """Empty for no price at all."""
        if amount is None:
            return ""
        if isinstance(amount, Quote):
            if amount.is_exact:
                return self.money(amount.least, currency)
            least = _money(amount.least, currency, self.locale)
            if amount.most is None:
                return self.label("from", least=least)
            return f"{least}–{_money(amount.most, currency, self.locale)}"
        return _money(amount, currency, self.locale) if amount else self.label("price-free")

    def zone_name(self) -> str:
        if behind := re.fullmatch(r"Etc/GMT([-+]\d+)", self.zone.key):
            return f"UTC{-int(behind[1]):+d}"
        if "/" not in self.zone.key or self.zone.key.startswith("Etc/"):
            return self.zone.key.removeprefix("Etc/")
        return self.label("zone", city=_city(self.zone, self.locale))

    @property
    def _day_pattern(self) -> str:
        return str(self.locale.datetime_skeletons["MMMEd"].pattern)

    def _in_prose(self, when: date) -> str:
        if isinstance(when, datetime):
            return f"{self._in_prose(self.day_of(when))}, {self.time(when)}"
        return self.dated(when, str(self.locale.datetime_skeletons["MMMMd"].pattern))

    def _write(self, value: object) -> object:
        match value:
            case Span():
                return self.span(value)
            case date():
                dated = _Dated(self.moment(value) if isinstance(value, datetime) else self.day(value))
                dated.in_prose = lambda: self._in_prose(value)
                return dated
            case timedelta():
                return self.duration(value)
        return value

    def _format(self, key: str, values: dict[str, object]) -> str:
        bundle = _bundle(self.language)
        pattern = bundle.get_message(key).value
        assert pattern, f"{key} has no text"
        text, errors = bundle.format_pattern(pattern, values)
        if errors:  # Fluent would print the name of a missing value, and carry on
            raise errors[0]
        return str(text)


def load_languages() -> None:
    """Read every language now, so that nobody waits for that when its first speaker comes."""
    for language in LANGUAGES:
        _bundle(language)


@cache
def _bundle(language: str) -> FluentBundle:
    functions: dict[str, Any] = {"DATE": lambda value: value.in_prose() if isinstance(value, _Dated) else value}
    bundle = FluentBundle([language], functions, use_isolating=False)
    for file in files("locales").joinpath(language).iterdir():
        if file.name.endswith(".ftl"):
            bundle.add_resource(FluentParser(with_spans=False).parse(file.read_text("utf-8")))
    return bundle


@cache
def _locale(language: str, country: str | None) -> Locale:
    try:
        return Locale(language, country) if country else Locale.parse(LANGUAGES[language])
    except UnknownLocaleError:
        return Locale.parse(LANGUAGES[language])


@lru_cache(maxsize=4096)
def _time(moment: datetime, zone: ZoneInfo, locale: Locale) -> str:
    local = moment.astimezone(zone)
    text = dates.format_time(local.time(), "short", UTC, locale)
    return f"{text} {local.tzname()}" if is_repeated(moment, zone) else text


@lru_cache(maxsize=4096)
def _date(day: date, pattern: str, locale: Locale) -> str:
    return dates.format_date(day, pattern, locale)


@lru_cache(maxsize=4096)
def _money(amount: Decimal, currency: str | None, locale: Locale) -> str:
    if not currency:
        return numbers.format_decimal(amount, "#,##0.00#" if amount % 1 else "#,##0", locale)
    pattern = locale.currency_formats["standard"].pattern
    if amount % 1:
        return numbers.format_currency(amount, currency, pattern, locale, decimal_quantization=False)
    return numbers.format_currency(amount, currency, pattern.replace(".00", ""), locale, currency_digits=False)


@cache
def _city(zone: tzinfo, locale: Locale) -> str:
    return dates.get_timezone_location(zone, locale, return_city=True)
