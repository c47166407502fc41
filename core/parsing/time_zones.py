"""Finds a time zone from a city or a country, and from the zone the likely country and currency."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.numbers import get_territory_currencies
from phonenumbers import SUPPORTED_REGIONS

from core.errors import Refusal, RefusalCode
from core.parsing.folding import fold

# Large cities that no zone is named after, and everyday names of countries.
_ALSO = {
    "Europe/Moscow": "saint petersburg, st petersburg, kazan, msk, санкт петербург, петербург, питер, спб, мск, "
    "казань, нижний новгород, краснодар, сочи, ростов на дону, воронеж",
    "Asia/Yekaterinburg": "уфа, пермь, тюмень, челябинск",
    "Asia/Almaty": "astana, астана",
    "Europe/London": "uk, england, scotland, wales, manchester, edinburgh, glasgow, англия",
    "Europe/Berlin": "central european, munich, hamburg, frankfurt, мюнхен",
    "Europe/Madrid": "barcelona, барселона",
    "Europe/Rome": "milan, милан",
    "Europe/Kyiv": "kiev",
    "Asia/Dubai": "uae, abu dhabi, оаэ",
    "Asia/Kolkata": "delhi, new delhi, mumbai, bengaluru, bangalore, дели, мумбаи, гоа",
    "Asia/Makassar": "bali, бали",
    "Asia/Bangkok": "phuket, пхукет, паттайя",
    "Asia/Tbilisi": "batumi, батуми",
    "Asia/Shanghai": "beijing, shenzhen, guangzhou, пекин",
    "Asia/Tokyo": "osaka, kyoto, осака",
    "Asia/Jerusalem": "tel aviv, haifa, тель авив, хайфа",
    "Europe/Istanbul": "ankara, antalya, izmir, анкара, анталья",
    "Europe/Zurich": "geneva, женева",
    "Australia/Sydney": "canberra",
    "America/Sao_Paulo": "rio de janeiro, brasilia",
    "America/Toronto": "montreal, ottawa, монреаль",
    "America/Edmonton": "calgary",
    "America/New_York": "nyc, boston, miami, atlanta, philadelphia, washington dc, eastern, бостон, майами",
    "America/Chicago": "houston, dallas, austin, хьюстон",
    "America/Denver": "salt lake city",
    "America/Los_Angeles": "san francisco, seattle, san diego, las vegas, pacific, сан франциско, сиэтл",
}


_AROUND = r"^(i m |i am |im |i live |я |живу |мы )*(in |from |в |из )?| time$"
"""What people say around the name of a place."""


def find_zones(text: str) -> list[str]:
    """One zone for a city or a zone's name, and all of its zones for a country. Otherwise it refuses.

    A country after a comma picks among namesakes. Where the two disagree, as in `Atlanta, Georgia`, both are given.
    """
    of_place = _look_up(text) or _look_up(re.sub(_AROUND, "", fold(text))) or _look_up(text.partition(",")[0])
    of_place = of_place or _look_up_declined(text)
    of_country = _look_up_country(text)
    agreed = [zone for zone in of_place if zone in of_country]
    return agreed or [*of_place, *of_country] or [_read_zone_of_place(text)]


def has_unknown_part(text: str) -> bool:
    """Whether a place is said to lie in one that is not known, and so may be a namesake: `London, Ontario`."""
    return "," in text and not _look_up_country(text)


def keeping_offset(text: str, now: datetime) -> list[str]:
    """The zones whose clocks are now at `UTC+3` or `GMT-5:30`. Nothing for any other text."""
    if not (typed := re.fullmatch(r"(?i)(?:utc|gmt) ?([-+−]) ?(\d\d?)(?::?(\d\d))?", text.strip())):
        return []
    offset = timedelta(hours=int(typed[2]), minutes=int(typed[3] or 0)) * (1 if typed[1] == "+" else -1)
    return _at_offset(offset, now)


def fixed_at(offset: timedelta, now: datetime) -> str | None:
    """A zone that is so far ahead of UTC. Whole hours have zones of their own, whose names bear the opposite sign."""
    hours, rest = divmod(offset, timedelta(hours=1))
    return next(iter(_at_offset(offset, now)), None) if rest else zone_names().get(f"etc/gmt{-hours:+d}")


def only_zone(name: str) -> str | None:
    """That of a city, or of a country that has one."""
    found = _look_up(name)
    return found[0] if len(found) == 1 else None


def distinct_clocks(zones: Sequence[str], now: datetime) -> list[str]:
    """One zone for each way in which these keep time over the coming year, from west to east."""
    clocks: dict[tuple[timedelta | None, ...], str] = {}
    for zone in sorted(zones, key=lambda zone: zone not in _ALSO):
        weeks = ((now + timedelta(weeks=n)).astimezone(ZoneInfo(zone)) for n in range(53))
        clocks.setdefault(tuple(moment.utcoffset() for moment in weeks), zone)
    return [clocks[offsets] for offsets in sorted(clocks)]


def country_of(zone: str) -> str | None:
    country = _countries().get(zone) or get_global("zone_territories").get(zone)
    return country if country in SUPPORTED_REGIONS else None


def currency_of(country: str | None, today: date) -> str | None:
    return next(reversed(get_territory_currencies(country, today)), None) if country else None


def city_of(zone: str, locale: Locale) -> str:
    # CLDR keeps renamed zones under their first names, such as Europe/Kiev.
    known = locale.time_zones.get(zone) or locale.time_zones.get(get_global("zone_aliases").get(zone), {})
    return str(known.get("city") or zone.rpartition("/")[2].replace("_", " "))


def _at_offset(offset: timedelta, now: datetime) -> list[str]:
    return [zone for zone in _countries() if now.astimezone(ZoneInfo(zone)).utcoffset() == offset]


def _read_zone_of_place(text: str) -> str:
    """`EST` or `Etc/GMT+3` would be a trap: one never changes its clocks, and the other is three hours behind."""
    zone = read_zone(text)
    if zone != "UTC" and ("/" not in zone or zone.startswith("Etc/")):
        raise Refusal(RefusalCode.BAD_ZONE, text=text, example="Europe/London")
    return zone


def _look_up(name: str) -> list[str]:
    return _gazetteer().get(fold(name).removeprefix("г "), [])


def _look_up_declined(text: str) -> list[str]:
    """`из Новосибирска`, `в Москве`, `из Казани`."""
    declined = re.fullmatch(r"(?:я |живу |мы )*(?:в|из) (.+)[аеиы]", fold(text))
    names = (declined[1] + ending for ending in ("", "а", "ь", "я")) if declined else ()
    return next(filter(None, map(_look_up, names)), [])


def _look_up_country(text: str) -> list[str]:
    """The zones of what follows the last comma."""
    return _look_up(text.rpartition(",")[2]) if "," in text else []


@cache
def _countries() -> dict[str, str]:
    rows = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines()
    table = (row.split("\t") for row in rows if not row.startswith("#"))
    return {cells[2]: cells[0] for cells in table if cells[2].lower() in zone_names()}


@cache
def _gazetteer() -> dict[str, list[str]]:
    zones: dict[str, list[str]] = {}
    locales = Locale("en"), Locale("ru")
    for zone, country in _countries().items():
        names = [name for at in locales for name in (city_of(zone, at), at.territories.get(country, country))]
        names += [zone.rpartition("/")[2].replace("_", " "), *(("US", "USA", "США") if country == "US" else ())]
        for name in set(map(fold, names)):
            zones.setdefault(name, []).append(zone)
    return zones | {fold(name): [zone] for zone, names in _ALSO.items() for name in names.split(", ")}


@cache
def zone_names() -> dict[str, str]:
    """Every IANA zone, by its name in lower case."""
    return {name.lower(): name for name in files("tzdata").joinpath("zones").read_text("utf-8").split()}


def read_zone(text: str) -> str:
    names, spelt = zone_names(), text.strip().lower().replace(" ", "_")
    if spelt not in names:
        near = [name for name in names if name.endswith(f"/{spelt}")] or get_close_matches(spelt, names)
        raise Refusal(RefusalCode.BAD_ZONE, text=text, example=names[near[0]] if near else "Europe/London")
    return names[spelt]
