"""Everything that an owner can edit in chat. A new setting is one row here, and its two messages in `locales/`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.screens.owner import editors as e
from core.catalog import Catalog, Kind, Resource, Service
from core.changes import Path

ITEM, WHO = "{item}", "{who}"


@dataclass(frozen=True)
class Field:
    name: str
    """Its words are `field-NAME` and `field-NAME-hint`."""
    editor: e.Editor
    unset: str | None = None
    """If it may be left out: the message that says what that means."""
    stored_as: str | None = None

    @property
    def key(self) -> str:
        """In the studio file."""
        return self.stored_as or self.name


@dataclass(frozen=True)
class Section:
    """A page of fields. Its words are `section-NAME`, and for a list also `section-NAME-hint` and `-add`."""

    parent: str | None
    path: Path
    fields: Sequence[Field]
    entries: Callable[[Catalog, str | None], Sequence[Service | Resource]] | None = None
    """Makes it a list, with one such page for each entry."""
    asks: int = 0
    """A new entry is asked this many of the first fields. With none, entries cannot be added or removed."""
    blank: Mapping[str, object] = field(default_factory=dict)
    """What else a new entry has."""


_NAME = Field("name", e.NAME)
_DURATION = Field("duration", e.LENGTH)
_PRICE = Field("price", e.PRICE, "unset-price")
_HOURS = Field("hours", e.WEEK)
_DATES = Field("dates", e.DATES)
_BUFFER = e.duration("0m", "5m", "10m", "15m", "20m", "30m")

_STUDIO = (
    _NAME,
    Field("address", e.TEXT, "unset-none"),
    Field("greeting", e.TEXT, "unset-none"),
    Field("privacy_url", e.TEXT, "unset-none"),
    Field("digest", e.DIGEST),
    Field("timezone", e.ZONE),
    Field("country", e.COUNTRY),
    Field("currency", e.CURRENCY),
    Field("language", e.LANGUAGE),
)
_RULES = (
    Field("approval", e.one_of("approval", "manual", "auto", "returning")),
    Field("decide_within", e.duration("1h", "4h", "24h", needs_unit=True)),
    Field("notice", e.duration("0m", "30m", "1h", "2h", "4h", "24h", needs_unit=True)),
    Field("horizon", e.duration("7d", "14d", "30d", "60d", "90d", "180d", needs_unit=True)),
    Field("step", e.duration("15m", "30m", "1h")),
    Field("hold", e.duration("5m", "10m", "20m")),
    Field("reminders", e.REMINDERS),
    Field("cancel_until", e.duration("0m", "1h", "3h", "12h", "24h", "2d", needs_unit=True)),
    Field("max_active", e.number(1, 2, 3, 5, 10)),
    Field("waitlist", e.one_of("waitlist-mode", "auto", "staff", "off")),
    Field("offer", e.duration("15m", "30m", "2h")),
    Field("quiet", e.QUIET),
)
_SERVICE = (
    _NAME,
    _DURATION,
    _PRICE,
    Field("description", e.TEXT, "unset-none"),
    Field("who", e.resources(Kind.SPECIALIST), stored_as="needs"),
    Field("where", e.resources(Kind.ROOM), stored_as="needs"),
)
_EXTRAS = (
    Field("buffer_before", _BUFFER),
    Field("buffer_after", _BUFFER),
    Field("seats", e.number(1, 4, 6, 8, 12)),
    Field("starts", e.TIMETABLE, "unset-starts"),
    Field("questions", e.LINES, "unset-none"),
    Field("note", e.TEXT, "unset-none"),
)
_RESOURCE = (replace(_NAME, name="person", stored_as="name"), replace(_HOURS, unset="unset-studio"), _DATES)


def _of_kind(kind: Kind) -> Callable[[Catalog, str | None], list[Resource]]:
    return lambda studio, _: [resource for resource in studio.resources.values() if resource.kind is kind]


SECTIONS = {
    "home": Section(None, (), (_HOURS, _DATES)),
    "service": Section("home", ("services", ITEM), _SERVICE, lambda studio, _: list(studio.services.values()), asks=3),
    "extras": Section("service", ("services", ITEM), _EXTRAS),
    "own": Section("service", ("services", ITEM), [replace(rule, unset="unset-studio") for rule in _RULES]),
    "by": Section(
        "service",
        ("services", ITEM, "by", WHO),
        [replace(term, unset="unset-service") for term in (_PRICE, _DURATION)],
        lambda studio, service: studio.specialists_of(studio.services[service or ""]),
    ),
    "person": Section(
        "home",
        ("resources", ITEM),
        (*_RESOURCE, Field("rota", e.ROTA, "unset-none")),
        _of_kind(Kind.SPECIALIST),
        asks=1,
    ),
    "room": Section("home", ("resources", ITEM), (_NAME, *_RESOURCE[1:]), _of_kind(Kind.ROOM), 1, {"kind": "room"}),
    "rules": Section("home", ("rules",), _RULES),
    "studio": Section("home", (), _STUDIO),
}
