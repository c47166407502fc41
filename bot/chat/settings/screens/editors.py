"""How a setting is shown, typed and picked, and the plain kinds. Values are spelt as in the studio file."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from bot.chat.readings import price
from bot.chat.settings.screens import values
from bot.i18n import LANGUAGES, Words, capital, clip
from core.errors import Refusal, RefusalCode
from core.parsing import texts, time_zones
from core.studio import fields
from core.studio.catalog import Catalog
from core.studio.categories import categories_of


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


NAME = Editor(read=lambda _, text: texts.read_name(text))
CATEGORY = replace(NAME, in_use=lambda studio: [each.name for each in categories_of(studio.services.values())[:21]])
TEXT = Editor(read=lambda _, text: text)
LINES = Editor(lambda _, items: " | ".join(items), lambda _, text: [t.strip() for t in text.splitlines() if t.strip()])
DEPOSIT = Editor(
    lambda spot, price: spot.words.money(Decimal(str(price)), spot.studio.currency),
    lambda spot, text: float(price(spot.words, text, spot.studio.currency)),
)
ZONE = Editor(lambda spot, zone: capital(time_zones.city_of(zone, spot.words.locale)), _read_zone)
COUNTRY = Editor(lambda spot, code: values.country(spot.words, code), lambda _, text: read_country(text))
CURRENCY = Editor(read=lambda _, text: fields.read_currency(text))
LANGUAGE = Editor(lambda _, code: Words(code).label("language-name"), usual=list(LANGUAGES))
CONTRACT = Editor(
    lambda spot, needed: spot.words.label("contract-needed" if needed else "unset-none"), usual=(False, True), width=1
)
ONLINE = Editor(lambda spot, on: spot.words.label("online-yes" if on else "online-no"), usual=(True, False), width=1)
SNUG = Editor(lambda spot, on: spot.words.label("snug-on" if on else "value-off"), usual=(True, False), width=1)
