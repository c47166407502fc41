"""Tells what a column is by its values."""

import re
from collections.abc import Callable, Sequence

from core.errors import Refusal
from core.exchange.spreadsheets.cells import is_nothing
from core.exchange.spreadsheets.moments import split_moment
from core.exchange.spreadsheets.statuses import status_of
from core.exchange.spreadsheets.titles import LENGTH, Titles
from core.parsing.folding import fold
from core.parsing.phones import read_phone
from core.parsing.time_zones import zone_names
from core.studio.catalog import Catalog, Kind

_CLOCK = re.compile(r"[0-9]{1,2}(:[0-9]{2}| ?[ap]m\b)([\s:.0-9–-]|[ap]\.?m|to)*", re.IGNORECASE)


class Looks:
    def __init__(self, studio: Catalog) -> None:
        self._country, titles = studio.country, Titles(studio)

        def among(kind: Kind) -> Callable[[str], bool]:
            names = {fold(each.name) for each in studio.resources.values() if each.kind is kind}
            return lambda text: fold(text) in names

        self._tests: dict[str, Callable[[str], object]] = {
            "date": is_date,
            "time": lambda text: _CLOCK.fullmatch(split_moment(text).clock),
            "am_pm": lambda text: fold(text) in ("am", "pm", "a m", "p m"),
            "duration": LENGTH.fullmatch,
            "zone": lambda text: "/" in text and text.lower() in zone_names(),
            "specialist": among(Kind.SPECIALIST),
            "room": among(Kind.ROOM),
            "service": titles.names_service,
            "status": status_of,
            "phone": self.is_phone,
            "title": lambda text: (found := titles.split(text)).get("name") and titles.names_service(found["service"]),
        }

    def field_of(self, values: Sequence[str]) -> str | None:
        """The field that more than half of the values could be."""
        values = [value for value in values if not is_nothing(value)]
        return next((field for field in self._tests if self.count(field, values) > len(values) / 2), None)

    def count(self, field: str, values: Sequence[str]) -> int:
        return sum(bool(self._tests[field](value)) for value in values)

    def is_phone(self, text: str) -> bool:
        try:
            return bool(re.fullmatch(r"\+?[\d\s().-]{7,25}", text) and read_phone(text, self._country))
        except Refusal:
            return False


def is_date(text: str) -> bool:
    """Whether it can only be a date. A bare number could as well be a price or an id."""
    return not re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) and bool(split_moment(text).day)
