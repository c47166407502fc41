"""Takes out of a message the clock that it says its times are on: `3pm London time`, `в 15:00 по Москве`."""

import re

from core.parsing.time_zones import only_zone
from core.wishes.context import Context

_STUDIOS = re.compile(r"(?i)\b(your|studio|the studio['’]s) time\b|\bпо (вашему( времени)?|времени студии)\b")
_NAMED = (
    re.compile(r"(?i)\b(?=(?P<all>(?P<place>[a-z]+ [a-z]+) time\b))"),
    re.compile(r"(?i)\b(?P<all>(?P<place>[a-z]+) time)\b"),
    re.compile(r"(?i)\b(?P<all>по (?:времени )?(?P<place>[а-яё-]{3,})(?: времени)?)\b"),
    re.compile(r"(?i)\b(?P<all>(?P<place>мск|msk|utc|gmt|cest|cet|[ep][sd]t))\b"),
)
_SHORT = {"utc": "UTC", "gmt": "UTC", "cet": "Europe/Berlin", "cest": "Europe/Berlin", "московскому": "Europe/Moscow"}
_SHORT |= dict.fromkeys(("est", "edt"), "America/New_York") | dict.fromkeys(("pst", "pdt"), "America/Los_Angeles")


def split_zone(text: str, context: Context) -> tuple[str, str | None]:
    """The text without the words for a clock, and that zone."""
    rest, found = _STUDIOS.subn(" ", text, count=1)
    if found:
        return rest, context.studio_zone
    for match in (match for pattern in _NAMED for match in pattern.finditer(text)):
        if not context.names.having(match["place"].lower()) and (zone := _zone_of(match["place"].lower())):
            return f"{text[: match.start('all')]} {text[match.end('all') :]}", zone
    return text, None


def _zone_of(place: str) -> str | None:
    """A Russian name has an ending here: Лондону, Москве, Казани."""
    forms = (place, *(place[:-1] + ending for ending in ("", "а", "ь", "й", "я") if not place.isascii()))
    return _SHORT.get(place) or next(filter(None, map(only_zone, forms)), None)
