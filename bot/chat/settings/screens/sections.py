"""Everything that an owner can edit in chat. A new setting is one row here, and its two messages in `locales/`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.chat.settings.screens import editors as e
from bot.chat.settings.screens import price_editors as prices
from bot.chat.settings.screens import tick_editors as ticks
from bot.chat.settings.screens import time_editors as times
from core.studio.catalog import MOST_ON_PASS, Catalog, Kind, PassOffer, Program, Resource, Service
from core.studio.categories import FEW
from core.studio.diff import Path

ITEM, WHO = "{item}", "{who}"

When = Callable[[Catalog, str | None], bool]
"""Whether something applies to a studio, and to the item that is open, if any."""


def _always(_studio: Catalog, _item: str | None) -> bool:
    return True


def has_units(studio: Catalog, _: str | None) -> bool:
    return any(resource.kind is Kind.UNIT for resource in studio.resources.values())


def _keeps_hours(studio: Catalog, _: str | None) -> bool:
    return any(resource.kind is not Kind.UNIT for resource in studio.resources.values())


def _takes_time(studio: Catalog, service: str | None) -> bool:
    """With no service: whether any of the studio's does."""
    return any(not each.is_unit for each in studio.services.values() if service in (None, each.id))


def _has_a_long_list(studio: Catalog, _: str | None) -> bool:
    return len(studio.services) > FEW or any(service.category for service in studio.services.values())


def _has_colleagues(studio: Catalog, specialist: str | None) -> bool:
    """A solo master pays nobody a share, unless the file says so."""
    people = [each for each in studio.resources.values() if each.kind is Kind.SPECIALIST]
    return len(people) > 1 or any(each.share is not None for each in people)


def _uses(key: str, *, used: bool) -> When:
    def when(studio: Catalog, service: str | None) -> bool:
        found = studio.services.get(service or "")
        return found is not None and (getattr(found, key) != Service.model_fields[key].default) is used

    return when


def _meets_by_link(studio: Catalog, service: str | None) -> bool:
    found = studio.services.get(service or "")
    return found is not None and bool(found.online or found.link)


def _reserves(studio: Catalog, service: str | None) -> bool:
    return bool(service) and not _takes_time(studio, service)


def _could_be_either(studio: Catalog, service: str | None) -> bool:
    """A new service, where there are units for it to reserve."""
    return not service and has_units(studio, None)


def _has_duration(studio: Catalog, service: str | None) -> bool:
    return not _reserves(studio, service) and not _could_be_either(studio, service)


@dataclass(frozen=True)
class Field:
    name: str
    """Its words are `field-NAME` and `field-NAME-hint`."""
    editor: e.Editor
    unset: str | None = None
    """If it may be left out: the message that says what that means."""
    stored_as: str | None = None
    when: When = _always

    @property
    def key(self) -> str:
        """In the studio file."""
        return self.stored_as or self.name

    def changes(self, value: object) -> Mapping[str, object]:
        """The keys that an answer sets."""
        return value if self.editor.sets_several and isinstance(value, dict) else {self.key: value}


@dataclass(frozen=True)
class Section:
    """A page of fields. Its words are `section-NAME`, and for a list also `section-NAME-hint` and `-add`."""

    parent: str | None
    path: Path
    fields: Sequence[Field]
    items: Callable[[Catalog, str | None], Mapping[str, Service | Resource | Program | PassOffer]] | None = None
    """Makes it a list, with one such page for each item."""
    asks: int = 0
    """A new item is asked this many of the first fields. With none, items cannot be added or removed."""
    blank: Mapping[str, object] = field(default_factory=dict)
    """What else a new item has."""
    when: When = _always
    is_rare: bool = False
    """A list that stays behind More until it has an item."""


_NAME = Field("name", e.NAME)
_DURATION = Field("duration", prices.DURATION, when=_has_duration)
_PRICE = Field("price", prices.PRICE, "unset-price")
_HOURS = Field("hours", times.WEEK, when=_keeps_hours)
_DATES = Field("dates", times.DATES, when=_keeps_hours)
_DESCRIPTION = Field("description", e.TEXT, "unset-none")
_AHEAD = ("10m", "3d")
_BUFFER = times.duration("0m", "5m", "10m", "15m", "20m", "30m", likely=("0m", "2h"))

_STUDIO = (
    _NAME,
    Field("address", e.TEXT, "unset-none"),
    Field("greeting", e.TEXT, "unset-none"),
    Field("privacy_url", e.TEXT, "unset-none"),
    Field("digest", times.DIGEST),
    Field("timezone", e.ZONE),
    Field("country", e.COUNTRY),
    Field("currency", e.CURRENCY),
    Field("language", e.LANGUAGE),
)
_RULES = (
    Field("approval", e.one_of("approval", "manual", "auto", "returning")),
    Field("decide_within", times.duration("1h", "4h", "24h", likely=_AHEAD)),
    Field("notice", times.duration("0m", "30m", "1h", "2h", "4h", "24h", likely=_AHEAD), when=_takes_time),
    Field("horizon", times.duration("7d", "14d", "30d", "60d", "90d", "180d", likely=("3d", "731d")), when=_takes_time),
    Field("step", times.duration("15m", "30m", "1h", likely=("5m", "4h")), when=_takes_time),
    Field("snug", e.SNUG, when=_takes_time),
    Field("hold", times.duration("5m", "10m", "20m", likely=("1m", "1h"))),
    Field("reminders", times.REMINDERS, when=_takes_time),
    Field("cancel_until", times.duration("0m", "1h", "3h", "12h", "24h", "2d", likely=_AHEAD), when=_takes_time),
    Field("max_active", e.number(1, 2, 3, 5, 10), when=_takes_time),
    Field("repeat", e.number(0, 4, 8, 12, 26, 52), when=_takes_time),
    Field("waitlist", e.one_of("waitlist-mode", "auto", "staff", "off"), when=_takes_time),
    Field("offer", times.duration("15m", "30m", "2h", likely=("5m", "12h")), when=_takes_time),
    Field("quiet", times.QUIET),
)
_WORDING = (Field("questions", e.LINES, "unset-none"), Field("note", e.TEXT, "unset-none"))
_RARE = (
    Field("pause", prices.PAUSE, "unset-none"),
    Field("lengths", prices.LENGTHS, "unset-none"),
    Field("rates", prices.RATES, "unset-none"),
    Field("bookable", e.one_of("bookable", "always", "addon", "staff")),
    Field("online", e.ONLINE),
)
"""Each is among a service's further options until it is used, and then on its own page."""
_SERVICE = (
    _NAME,
    _DURATION,
    Field("time_or_unit", prices.DURATION, "unset-duration", "duration", _could_be_either),
    _PRICE,
    *(replace(field, when=_uses(field.key, used=True)) for field in _RARE),
    Field("link", e.TEXT, "unset-none", when=_meets_by_link),
    _DESCRIPTION,
    Field("category", e.CATEGORY, "unset-none", when=_has_a_long_list),
    Field("who", ticks.resources(Kind.SPECIALIST), stored_as="needs", when=_takes_time),
    Field("where", ticks.resources(Kind.ROOM), stored_as="needs", when=_takes_time),
    Field("units", ticks.UNITS, "unset-units", "needs", _reserves),
    Field("programs", ticks.PROGRAMS, when=lambda studio, _: bool(studio.programs)),
    *(replace(field, when=_reserves) for field in _WORDING),
)
_EXTRAS = (
    Field("buffer_before", _BUFFER),
    Field("buffer_after", _BUFFER),
    Field("seats", e.number(1, 4, 6, 8, 12)),
    Field("starts", times.TIMETABLE, "unset-starts"),
    *(replace(field, when=_uses(field.key, used=False)) for field in _RARE),
    *_WORDING,
    Field("recall", times.duration("21d", "28d", "42d", "56d", "90d", "180d", likely=("7d", "731d")), "unset-recall"),
)
_PROGRAM = (
    _NAME,
    Field("deposit", e.DEPOSIT, "unset-deposit", "price"),
    Field("pay_to", e.TEXT, "unset-none"),
    Field("reserve", times.duration("30m", "1h", "4h", "24h", "2d", "3d", likely=_AHEAD), "unset-reserve"),
    Field("keeps", times.duration("3d", "10d", "30d", likely=("2d", "90d")), when=has_units),
    Field("contract", e.CONTRACT),
    Field("refund_policy", e.TEXT, "unset-none"),
)
_PASS = (
    _NAME,
    Field("visits", e.number(4, 5, 8, 10, 12, within=range(1, MOST_ON_PASS + 1))),
    Field("pass_price", e.DEPOSIT, stored_as="price"),
    Field("pass_services", ticks.SERVICES, stored_as="services"),
    Field("valid", times.duration("30d", "60d", "90d", "180d", "365d", likely=("7d", "731d")), "unset-valid"),
    Field("pass_pay_to", e.TEXT, "unset-none", "pay_to"),
)
_CARDS = (Field("terms", e.TEXT, "unset-none"), Field("provider_data", prices.PROVIDER_DATA, "unset-none"))
_UNIT = (
    _NAME,
    Field("unit_price", replace(prices.QUOTE, usual=()), "unset-service", "price"),
    replace(_DESCRIPTION, name="unit_description", stored_as="description"),
)
_RESOURCE = (replace(_NAME, name="person", stored_as="name"), replace(_HOURS, unset="unset-studio"), _DATES)


def _of_kind(kind: Kind) -> Callable[[Catalog, str | None], dict[str, Resource]]:
    return lambda studio, _: {key: resource for key, resource in studio.resources.items() if resource.kind is kind}


SECTIONS = {
    "home": Section(None, (), (_HOURS, _DATES)),
    "service": Section("home", ("services", ITEM), _SERVICE, lambda studio, _: studio.services, asks=3),
    "extras": Section("service", ("services", ITEM), _EXTRAS, when=_takes_time),
    "own": Section("service", ("services", ITEM), [replace(rule, unset="unset-studio") for rule in _RULES]),
    "by": Section(
        "service",
        ("services", ITEM, "by", WHO),
        [
            Field("price", prices.QUOTE, "unset-service"),
            Field("duration", times.LENGTH, "unset-service"),
        ],
        lambda studio, service: {each.id: each for each in studio.pickable_for(studio.services[service or ""])},
    ),
    "person": Section(
        "home",
        ("resources", ITEM),
        (
            *_RESOURCE,
            Field("rota", times.ROTA, "unset-none"),
            Field("share", prices.SHARE, "unset-none", when=_has_colleagues),
        ),
        _of_kind(Kind.SPECIALIST),
        asks=1,
    ),
    "room": Section(
        "home", ("resources", ITEM), (_NAME, *_RESOURCE[1:]), _of_kind(Kind.ROOM), 1, {"kind": "room"}, is_rare=True
    ),
    "unit": Section("home", ("resources", ITEM), _UNIT, _of_kind(Kind.UNIT), 3, {"kind": "unit"}, is_rare=True),
    "program": Section("home", ("programs", ITEM), _PROGRAM, lambda studio, _: studio.programs, asks=3, is_rare=True),
    "pass": Section(
        "home", ("passes", ITEM), _PASS, lambda studio, _: studio.passes, 4, when=_takes_time, is_rare=True
    ),
    "cards": Section("more", (), _CARDS),
    "rules": Section("home", ("rules",), _RULES),
    "studio": Section("home", (), _STUDIO),
    "more": Section("home", (), ()),
}
