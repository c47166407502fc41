"""The kinds of setting: how each is shown, typed and picked. Values are spelt as in the studio file."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.chat import readings
from bot.chat.readings import only, price
from bot.chat.settings.screens import values
from bot.i18n import LANGUAGES, Words, capital, clip
from core.errors import Refusal, RefusalCode
from core.parsing import texts, time_zones
from core.parsing.clocks import read_clock
from core.parsing.dates import Dates, read_dates, read_rota
from core.parsing.durations import Likely, read_duration, read_durations
from core.parsing.grammar import says
from core.parsing.ranges import read_quiet
from core.parsing.vocabulary import Word
from core.parsing.weeks import read_timetable, read_week
from core.studio import fields
from core.studio.catalog import Catalog, Kind
from core.studio.categories import categories_of
from core.times import durations, hours
from core.times.rota import split_rota

USUAL_WEEKS = {
    "mon-fri 9-18": {"mon-fri": "09:00-18:00"},
    "mon-sat 10-20": {"mon-sat": "10:00-20:00"},
    "daily 10-21": {"mon-sun": "10:00-21:00"},
}
"""By what tapping each types."""
MOST_TICKS = 40
"""With more units than this, a service's are only typed."""


@dataclass(frozen=True)
class Spot:
    """One setting as it stands."""

    words: Words
    studio: Catalog
    now: datetime
    item: str | None
    """The service or resource that it belongs to."""
    value: Any

    @property
    def today(self) -> date:
        return self.studio.day_of(self.now)


Option = tuple[str, Any]
"""A button's label, and the whole value that it leaves."""


@dataclass(frozen=True)
class Editor:
    show: Callable[[Spot, Any], str] = lambda _, value: str(value)
    read: Callable[[Spot, str], Any] | None = None
    """None where there are only buttons."""
    usual: Sequence[Any] = ()
    """Values to offer as buttons."""
    in_use: Callable[[Catalog], Sequence[Any]] = lambda _: ()
    """More of those, which the studio has elsewhere."""
    options: Callable[[Spot], list[Option]] | None = None
    """Buttons that change a part of the value. The question then stays open for more."""
    width: int = 3
    check: Callable[[Spot, Any], None] | None = None
    """Refuses a button's value."""
    sets_several: bool = False
    """What is typed may be read as a table, of this key or of its neighbours."""


def duration(*usual: str, likely: tuple[str, str]) -> Editor:
    """A number without a unit is whatever puts it in the `likely` range."""

    def read(spot: Spot, text: str) -> str:
        return durations.write_duration(_read_duration(spot.words, text, likely, example=usual[len(usual) // 2]))

    return Editor(show_duration, read, usual)


def show_duration(spot: Spot, value: str) -> str:
    return spot.words.duration(durations.read_duration(value))


def _read_duration(words: Words, text: str, likely: tuple[str, str], example: str) -> timedelta:
    with _giving_example(words, text, example):
        return only(read_duration(text, _between(*likely)), words.duration)


def _between(least: str, most: str) -> Likely:
    return durations.read_duration(least), durations.read_duration(most)


@contextmanager
def _giving_example(words: Words, text: str, *examples: str) -> Iterator[None]:
    """Refuse what is no duration with an example that suits the field."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code is not RefusalCode.BAD_DURATION:
            raise
        example = ", ".join(words.duration(durations.read_duration(each)) for each in examples)
        why = words.label("not-a-duration", text=clip(text, 100), example=example)
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=why) from None


def number(*usual: int, within: range | None = None) -> Editor:
    """A count, with or without a word for what is counted. `within` is checked at once, ahead of further questions."""

    def read(spot: Spot, text: str) -> int:
        if not (typed := re.fullmatch(r"([0-9]{1,9})( ?[^\W\d]{3,}\.?)?", text.strip())):
            why = spot.words.label("not-a-count", text=clip(text, 100), example=usual[len(usual) // 2])
            raise Refusal(RefusalCode.DOES_NOT_FIT, why=why)
        if within and int(typed[1]) not in within:
            raise Refusal(RefusalCode.OUT_OF_RANGE, least=within[0], most=within[-1])
        return int(typed[1])

    return Editor(read=read, usual=usual, width=5)


def one_of(key: str, *choices: str) -> Editor:
    return Editor(lambda spot, value: spot.words.label(f"{key}-{value}"), usual=choices, width=1)


def resources(kind: Kind) -> Editor:
    """Ticks off, in a service's `needs`, the list that is made of this kind."""

    def show(spot: Spot, _: object) -> str:
        lists = ([r.name for key in need if (r := spot.studio.resources[key]).kind is kind] for need in needs(spot))
        return " + ".join(" / ".join(names) for names in lists if names) or "—"

    def needs(spot: Spot) -> list[list[str]]:
        return list(map(list, spot.studio.needs_of(spot.studio.services[spot.item or ""])))

    def options(spot: Spot) -> list[Option]:
        lists, mine = needs(spot), [r for r in spot.studio.resources.values() if r.kind is kind]
        ids = [resource.id for resource in mine]
        spare = 0 if kind is Kind.SPECIALIST else len(lists)
        place = next((n for n, need in enumerate(lists) if set(need) <= set(ids)), None)
        chosen = [] if place is None else lists.pop(place)

        def leaving(keys: list[str]) -> list[list[str]] | None:
            at = spare if place is None else place
            new = [need for need in (*lists[:at], keys, *lists[at:]) if need]
            if kind is Kind.SPECIALIST and new == [ids]:
                return None  # which also takes in whoever joins later
            return new or [chosen]  # someone has to do it

        return [
            (f"✓ {r.name}", leaving([key for key in chosen if key != r.id]))
            if r.id in chosen
            else (r.name, leaving([key for key in ids if key in chosen or key == r.id]))
            for r in mine
        ]

    def check(spot: Spot, value: object) -> None:
        if value == needs(spot):  # only the last tick leaves them as they are
            raise Refusal(RefusalCode.DOES_NOT_FIT, why=spot.words.label("needs-someone"))

    return Editor(show, options=options, width=2, check=check)


def _ticks(names: Mapping[str, str], chosen: Sequence[str]) -> list[tuple[str, list[str]]]:
    """A button for each name, and what is chosen once it is tapped."""
    return [
        (f"✓ {name}", [other for other in chosen if other != key])
        if key in chosen
        else (name, [other for other in names if other in chosen or other == key])
        for key, name in names.items()
    ]


def _show_programs(spot: Spot, keys: list[str]) -> str:
    return ", ".join(spot.studio.programs[key].name for key in keys) or spot.words.label("unset-none")


def _program_options(spot: Spot) -> list[Option]:
    return list(_ticks({key: program.name for key, program in spot.studio.programs.items()}, spot.value))


def _show_services(spot: Spot, keys: list[str]) -> str:
    return ", ".join(spot.studio.services[key].name for key in keys)


def _service_options(spot: Spot) -> list[Option]:
    return list(
        _ticks({key: each.name for key, each in spot.studio.services.items() if not each.is_unit}, spot.value or ())
    )


def _needs_a_service(spot: Spot, keys: list[str]) -> None:
    if not keys:
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=spot.words.label("needs-a-service"))


def _unit_names(spot: Spot) -> dict[str, str]:
    return {key: unit.name for key, unit in spot.studio.resources.items() if unit.kind is Kind.UNIT}


def _show_units(spot: Spot, needs: list[list[str]]) -> str:
    return ", ".join(spot.studio.resources[key].name for need in needs for key in need)


def _unit_options(spot: Spot) -> list[Option]:
    names, chosen = _unit_names(spot), [key for need in spot.value for key in need]
    return [(label, [keys]) for label, keys in _ticks(names, chosen)] if len(names) <= MOST_TICKS else []


def _read_units(spot: Spot, text: str) -> list[list[str]]:
    names, chosen = _unit_names(spot), set()
    for part in filter(str.strip, re.split("[\n,;]", text)):
        if not (found := values.named(names, part)):
            raise Refusal(RefusalCode.DOES_NOT_FIT, why=spot.words.label("no-such-name", text=clip(part.strip(), 100)))
        chosen.update(found)
    return [[key for key in names if key in chosen]]


def read_length(words: Words, text: str) -> str:
    """A service's duration. Its limits are checked at once, since more questions come before it is saved."""
    length = durations.write_duration(_read_duration(words, text, ("1m", "8h"), example="1h30m"))
    try:
        TypeAdapter(fields.Length).validate_python(length)
    except ValidationError as error:
        raise error.errors()[0]["ctx"]["error"] from None
    return length


def read_hours(words: Words, text: str) -> dict[str, str]:
    """A week's hours. They too are checked at once."""
    tables = [hours.write_week(week, hours.write_ranges) for week in read_week(text)]
    table = only(tables, lambda table: readings.week(words, table))
    for ranges in table.values():
        hours.read_ranges(ranges)
    return table


def _read_zone(spot: Spot, text: str) -> str:
    zones = values.zones_at(spot.words, text)
    if len(zones) > 1:
        cities = ", ".join(time_zones.city_of(zone, spot.words.locale) for zone in zones)
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=spot.words.label("several-zones", cities=cities))
    return zones[0]


def read_country(text: str) -> str:
    """By its name, its code or one of its cities."""
    try:
        return fields.read_country(time_zones.country_of(time_zones.find_zones(text)[0]) or text)
    except Refusal:
        return fields.read_country(text)


def _read_timetable(spot: Spot, text: str) -> dict[str, str]:
    tables = [hours.write_week(week, fields.write_starts) for week in read_timetable(text, spot.studio.hours)]
    return only(tables, lambda table: readings.week(spot.words, table))


def _read_dates(spot: Spot, text: str) -> dict[str, str]:
    own = spot.studio.resources[spot.item].hours if spot.item in spot.studio.resources else None
    tables = map(_spelt, read_dates(text, spot.today, spot.studio.country, own or spot.studio.hours))
    return dict(sorted((spot.value | only(list(tables), lambda table: _show_dates(spot, table))).items()))


def _spelt(dates: Dates) -> dict[str, str]:
    return {str(day): hours.write_ranges(ranges) for day, ranges in dates.items()}


def _date_options(spot: Spot) -> list[Option]:
    return [
        (f"✕ {label}", {day: ranges for day, ranges in spot.value.items() if day not in run})
        for label, run in values.date_runs(spot.words, spot.value, spot.today)
    ]


def _show_dates(spot: Spot, table: dict[str, str]) -> str:
    return "; ".join(label for label, _ in values.date_runs(spot.words, table, spot.today)) or "—"


def _read_reminders(spot: Spot, text: str) -> list[str]:
    with _giving_example(spot.words, text, "2d", "3h"):
        found = read_durations(text, _between("30m", "3d"))
    lists = [list(map(durations.write_duration, leads)) for leads in found]
    return only(lists, lambda leads: _show_reminders(spot, leads))


def read_lengths(spot: Spot, text: str) -> list[str]:
    with _giving_example(spot.words, text, "1h", "1h30m", "2h"):
        found = [sorted(set(lengths)) for lengths in read_durations(text, _between("15m", "8h"))]
    return list(
        map(durations.write_duration, only(found, lambda lengths: ", ".join(map(spot.words.duration, lengths))))
    )


def _show_reminders(spot: Spot, leads: list[str]) -> str:
    return ", ".join(show_duration(spot, lead) for lead in leads) or spot.words.label("value-off")


def _show_quiet(spot: Spot, quiet: str) -> str:
    return spot.words.label("value-off") if quiet == "off" else readings.ranges(spot.words, quiet)


def _read_quiet(spot: Spot, text: str) -> str:
    found = [hours.write_ranges(quiet) if quiet else "off" for quiet in read_quiet(text)]
    return only(found, lambda quiet: _show_quiet(spot, quiet))


def _read_digest(_: Spot, text: str) -> str:
    if says(text, Word.NO):
        return "off"
    return only([hours.write_clock(minute) for minute in read_clock(text)], str)


def _read_rota(spot: Spot, text: str) -> str:
    return only(list(map(str, read_rota(text, spot.today, spot.studio.country))), lambda rota: _show_rota(spot, rota))


def _show_rota(spot: Spot, text: str) -> str:
    turns, start = split_rota(text)
    first = fields.read_date(start)
    shown = spot.words.label("rota", turns="/".join(map(str, turns)), start=first)
    return shown if abs(first - spot.today).days < 180 else f"{shown} {first.year}"


NAME = Editor(read=lambda _, text: texts.read_name(text))
CATEGORY = replace(NAME, in_use=lambda studio: [each.name for each in categories_of(studio.services.values())[:21]])
TEXT = Editor(read=lambda _, text: text)
LINES = Editor(lambda _, items: " | ".join(items), lambda _, text: [t.strip() for t in text.splitlines() if t.strip()])
LENGTH = Editor(
    show_duration, lambda spot, text: read_length(spot.words, text), ("30m", "45m", "1h", "1h30m", "2h", "3h")
)
DEPOSIT = Editor(
    lambda spot, price: spot.words.money(Decimal(str(price)), spot.studio.currency),
    lambda spot, text: float(price(spot.words, text, spot.studio.currency)),
)
WEEK = Editor(
    lambda spot, week: readings.week(spot.words, week),
    lambda spot, text: read_hours(spot.words, text),
    usual=list(USUAL_WEEKS.values()),
    width=1,
)
TIMETABLE = Editor(WEEK.show, _read_timetable)
DATES = Editor(_show_dates, _read_dates, options=_date_options, width=1)
ZONE = Editor(lambda spot, zone: capital(time_zones.city_of(zone, spot.words.locale)), _read_zone)
COUNTRY = Editor(lambda spot, code: values.country(spot.words, code), lambda _, text: read_country(text))
CURRENCY = Editor(read=lambda _, text: fields.read_currency(text))
LANGUAGE = Editor(lambda _, code: Words(code).label("language-name"), usual=list(LANGUAGES))
REMINDERS = Editor(_show_reminders, _read_reminders, (["24h", "2h"], ["24h"], ["2h"], []), width=2)
QUIET = Editor(_show_quiet, _read_quiet, ("22:00-08:00", "21:00-09:00", "off"))
CONTRACT = Editor(
    lambda spot, needed: spot.words.label("contract-needed" if needed else "unset-none"), usual=(False, True), width=1
)
ONLINE = Editor(lambda spot, on: spot.words.label("online-yes" if on else "online-no"), usual=(True, False), width=1)
SNUG = Editor(lambda spot, on: spot.words.label("snug-on" if on else "value-off"), usual=(True, False), width=1)
PROGRAMS = Editor(_show_programs, options=_program_options, width=1)
SERVICES = Editor(_show_services, options=_service_options, width=1, check=_needs_a_service)
UNITS = Editor(_show_units, _read_units, options=_unit_options, width=2)
ROTA = Editor(_show_rota, _read_rota)
DIGEST = Editor(
    lambda spot, at: spot.words.label("value-off") if at == "off" else at,
    _read_digest,
    ("07:00", "08:00", "09:00", "off"),
    width=4,
)
