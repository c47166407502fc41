"""The kinds of value in a studio's catalog: how each is checked, and how it is written back."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, TypeVar

import phonenumbers
from babel.numbers import is_currency
from pydantic import AfterValidator, GetPydanticSchema, PlainSerializer, PlainValidator, TypeAdapter

from core.errors import Refusal, RefusalCode
from core.parsing import prices, quotes, texts
from core.parsing.time_zones import read_zone
from core.studio import providers
from core.times import durations, hours, rota

T = TypeVar("T")

WRITTEN_YEARS = range(1970, 2200)
"""Those of a date in a file or a command. An action takes them from a year later: see `check_bounds`."""
"""Those that a file may name. The first is one earlier than a button can hold."""
CODE = "{code}"


def as_text(read: Callable[[str], T], write: Callable[[T], object]) -> tuple[PlainValidator, PlainSerializer]:
    """A value that the file spells as text, or as a bare number."""
    return PlainValidator(lambda value: read(str(value))), PlainSerializer(write)


def lasting(least: str, most: str) -> GetPydanticSchema:
    """A duration within limits."""
    shortest, longest = durations.read_duration(least), durations.read_duration(most)

    @lru_cache(maxsize=256)  # a catalog says the same few durations hundreds of times
    def read(text: str) -> timedelta:
        duration = durations.read_duration(text)
        if not shortest <= duration <= longest:
            raise Refusal(RefusalCode.OUT_OF_RANGE, least=shortest, most=longest)
        return duration

    kind: Any = Annotated[timedelta, *as_text(read, durations.write_duration)]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(kind))


def weekly(day: object, write: Callable[[Any], str]) -> GetPydanticSchema:
    """A table such as `{ mon-fri = "…" }`, as seven days. Each key and value is checked under its own name."""
    weekdays = Annotated[str, AfterValidator(lambda text: hours.read_weekdays(text) and text)]
    table: TypeAdapter[Any] = TypeAdapter(dict[weekdays, day])  # type: ignore[valid-type]
    kind: Any = Annotated[
        object,
        PlainValidator(lambda value: hours.spread_over_week(table.validate_python(value))),
        PlainSerializer(lambda week: hours.write_week(week, write)),
    ]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(kind))


def read_id(text: str) -> str:
    """Ids travel in links, where Telegram allows few characters and `__` separates the parts."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,47}", text) or "__" in text:
        raise Refusal(RefusalCode.BAD_ID, text=text)
    return text


def read_country(text: str) -> str:
    if text.strip().upper() not in phonenumbers.SUPPORTED_REGIONS:
        raise Refusal(RefusalCode.BAD_COUNTRY, text=text)
    return text.strip().upper()


def read_currency(text: str) -> str:
    if not is_currency(text.strip().upper()):
        raise Refusal(RefusalCode.BAD_CURRENCY, text=text)
    return text.strip().upper()


def read_date(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise Refusal(RefusalCode.BAD_DATE, text=text) from None
    if day.year not in WRITTEN_YEARS:
        raise Refusal(RefusalCode.BAD_DATE, text=text)
    return day


def read_quiet(text: str) -> hours.Ranges:
    quiet = hours.read_ranges(text)
    if sum(end - start for start, end in quiet) > 20 * 60:  # a deadline has to run at some time
        raise Refusal(RefusalCode.OUT_OF_RANGE, least=timedelta(), most=timedelta(hours=20))
    return quiet


def _read_price(value: object) -> Decimal:
    """A number in the file is exact; text is read as people type it."""
    if type(value) in (int, float, Decimal) and 0 <= float(str(value)) < 10**12:
        return Decimal(str(value))
    return prices.read_price(str(value))


def _read_percent(value: object) -> Decimal:
    percent = _read_price(value.strip().removesuffix("%") if isinstance(value, str) else value)
    if percent > 100:
        raise Refusal(RefusalCode.OUT_OF_RANGE, least=0, most=100)
    return percent


def _read_quote(value: object) -> quotes.Quote:
    return quotes.read_quote(value) if isinstance(value, str) else quotes.Quote.of(_read_price(value))


def _read_rota(text: str) -> rota.Rota:
    turns, start = rota.split_rota(text)
    return rota.Rota(turns, read_date(start))


def _read_digest(text: str) -> int | None:
    return None if hours.tidy(text) == "off" else hours.read_clock(text) % 1440


def read_link(text: str) -> str:
    if text.strip() and not re.fullmatch(r"https?://[^\s<>\"]{3,300}", text.strip()):
        raise Refusal(RefusalCode.BAD_LINK, text=text)
    return text.strip()


def read_meeting_link(text: str) -> str:
    """A link in which `{code}` may stand for each booking's own. A browser copies the braces escaped."""
    link = re.sub(r"(?i)(\{|%7B) ?code ?(\}|%7D)", CODE, text)
    if re.search(r"[{}]", link.replace(CODE, "")):
        raise Refusal(RefusalCode.BAD_LINK_CODE, text=text, example=CODE)
    return read_link(link)


def _read_starts(text: str) -> tuple[int, ...]:
    starts = {hours.read_clock(part) for part in text.split(",") if part.strip()}
    if 1440 in starts:
        raise Refusal(RefusalCode.BAD_HOURS, text=text)
    return tuple(sorted(starts))


def write_starts(starts: tuple[int, ...]) -> str:
    return ", ".join(map(hours.write_clock, starts))


Id = Annotated[str, AfterValidator(read_id)]
Name = Annotated[str, AfterValidator(texts.read_name)]
Text = Annotated[str, AfterValidator(lambda text: text.strip() and texts.read_text(text, 500))]
LongText = Annotated[str, AfterValidator(lambda text: texts.read_text(text, 2000))]
Token = Annotated[str, AfterValidator(providers.read_token)]
ProviderData = Annotated[str, AfterValidator(providers.read_data)]
Zone = Annotated[str, AfterValidator(read_zone)]
Country = Annotated[str, AfterValidator(read_country)]
Currency = Annotated[str, AfterValidator(read_currency)]
Price = Annotated[Decimal, PlainValidator(_read_price), PlainSerializer(quotes.write_amount)]
Percent = Annotated[Decimal, PlainValidator(_read_percent), PlainSerializer(quotes.write_amount)]
Quote = Annotated[quotes.Quote, PlainValidator(_read_quote), PlainSerializer(quotes.write_quote)]
Day = Annotated[date, *as_text(read_date, date.isoformat)]
Ranges = Annotated[hours.Ranges, *as_text(lru_cache(maxsize=256)(hours.read_ranges), hours.write_ranges)]
Quiet = Annotated[hours.Ranges, *as_text(read_quiet, lambda quiet: hours.write_ranges(quiet) if quiet else "off")]
Week = Annotated[hours.Week, weekly(Ranges, hours.write_ranges)]
Starts = Annotated[tuple[int, ...], *as_text(_read_starts, write_starts)]
Timetable = Annotated[tuple[tuple[int, ...], ...], weekly(Starts, write_starts)]
Rota = Annotated[rota.Rota, *as_text(_read_rota, str)]
Digest = Annotated[int | None, *as_text(_read_digest, lambda at: "off" if at is None else hours.write_clock(at))]
Link = Annotated[str, AfterValidator(read_link)]
MeetingLink = Annotated[str, AfterValidator(read_meeting_link)]
Question = Annotated[str, AfterValidator(lambda text: texts.read_text(text, 120))]
Length = Annotated[timedelta, lasting("1m", "30d")]
Buffer = Annotated[timedelta, lasting("0m", "24h")]
Wait = Annotated[timedelta, lasting("1s", "366d")]
Lead = Annotated[timedelta, lasting("0m", "366d")]
