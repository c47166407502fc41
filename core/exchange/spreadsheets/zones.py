"""Reads a time zone as exports write it: by name, by offset, or as Windows and booking pages label it."""

import re
from contextlib import suppress
from datetime import UTC, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel.core import get_global

from core.errors import Refusal
from core.exchange.spreadsheets.problems import Problem
from core.parsing.folding import fold
from core.parsing.time_zones import find_zones, zone_names

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?")
_LABELS = {
    "UTC": "z, utc, gmt",
    "America/New_York": "et, est, edt, eastern time",
    "America/Chicago": "ct, cdt, central time",
    "America/Denver": "mt, mdt, mountain time",
    "America/Los_Angeles": "pt, pst, pdt, pacific time",
    "Europe/London": "bst, uk ireland lisbon time",
    "Europe/Berlin": "cet, cest, central european time",
    "Europe/Moscow": "msk, мск, moscow time",
}
"""CST, MST and IST are left out, as each is more than one zone."""
_ZONES = {label: zone for zone, labels in _LABELS.items() for label in labels.split(", ")}


@lru_cache(maxsize=256)
def read_zone(text: str) -> tzinfo:
    clean = text.strip().lower().replace("−", "-")
    if offset := _OFFSET.fullmatch(clean):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    name = re.sub(r"^\((?:utc|gmt)[^)]*\) ?", "", clean)  # an offset beside a name is only that of one season
    known = _ZONES.get(fold(name).removesuffix(" us canada")) or get_global("windows_zone_mapping").get(text)
    if known or ("/" in name and name in zone_names()):
        return UTC if known == "UTC" else ZoneInfo(known or zone_names()[name])
    with suppress(Refusal):
        if len(found := find_zones(name[:100])) == 1:
            return ZoneInfo(found[0])
    raise Problem("import-bad-zone", text=text)
