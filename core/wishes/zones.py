"""Takes out of a message the clock that it says its times are on: `3pm London time`, `в 15:00 по Москве`."""

import re
from datetime import timedelta

from core.parsing.time_zones import fixed_at, only_zone
from core.wishes.context import Context

_STUDIOS = re.compile(r"(?i)\b(your|studio|the studio['’]s) time\b|\bпо (вашему( времени)?|времени студии)\b")
_OWN = re.compile(r"(?i)\bmy time\b|\bпо моему времени\b")
_OFFSET = re.compile(r"(?i)\b(?:по )?(utc|gmt|мск|msk) ?([-+−]\d\d?)(?::?(\d\d))?\b(?! ?[ap]m)")
_AFTER_AN_HOUR = r"(?:(?<=\d )|(?<=[\d ][ap]m ))"
_NAMED = (
    re.compile(r"(?i)\b(?=(?P<all>(?P<place>[a-z]+ [a-z]+) time\b))"),
    re.compile(r"(?i)\b(?P<all>(?P<place>[a-z]+) time)\b"),
    re.compile(r"(?i)\b(?P<all>по (?:времени )?(?P<place>[а-яё-]{3,})(?: времени)?)\b"),
    re.compile(r"(?i)\b(?P<all>(?P<place>мск|msk|utc|gmt|cest|cet|[ep][sd]t))\b"),
    re.compile(_AFTER_AN_HOUR + r"(?P<all>(?:in )?(?P<place>[A-Z]\w+ [A-Z]\w+))"),
    re.compile(_AFTER_AN_HOUR + r"(?P<all>(?:in )?(?P<place>[A-Z]\w+))"),
)
_UNKNOWN = re.compile(_AFTER_AN_HOUR + r"([A-Z]\w+ ){1,2}time\b|" + _AFTER_AN_HOUR + r"[A-Z]{1,2}[SD]T\b")
"""A clock that is named, and may be any of several: `11am US time`, `5:30pm IST`."""
_SHORT = {"utc": "UTC", "gmt": "UTC", "cet": "Europe/Berlin", "cest": "Europe/Berlin", "московскому": "Europe/Moscow"}
_SHORT |= dict.fromkeys(("est", "edt"), "America/New_York") | dict.fromkeys(("pst", "pdt", "la"), "America/Los_Angeles")


def split_zone(text: str, context: Context) -> tuple[str, str | None]:
    """The text without the words for a clock, and that zone. Of one that names an unknown clock, nothing is read."""
    for pattern, named in ((_STUDIOS, context.studio_zone), (_OWN, str(context.now.tzinfo))):
        if pattern.search(text):
            return pattern.sub(" ", text), named
    if typed := _OFFSET.search(text):
        minutes = int(typed[3] or 0) * (1 if typed[2][0] == "+" else -1)
        hours = int(typed[2].replace("−", "-")) + (3 if typed[1].lower() in ("мск", "msk") else 0)
        zone = fixed_at(timedelta(hours=hours, minutes=minutes), context.now)
        return _OFFSET.sub(" ", text) if zone else "", zone
    for match in (match for pattern in _NAMED for match in pattern.finditer(text)):
        if not context.names.having(match["place"].lower()) and (zone := _zone_of(match["place"].lower())):
            return f"{text[: match.start('all')]} {text[match.end('all') :]}", zone
    return "" if _UNKNOWN.search(text) and not text.isupper() else text, None


def _zone_of(place: str) -> str | None:
    """A Russian name has an ending here: Лондону, Москве, Казани."""
    forms = (place, *(place[:-1] + ending for ending in ("", "а", "ь", "й", "я") if not place.isascii()))
    return _SHORT.get(place) or next(filter(None, map(only_zone, forms)), None)
