"""Tells a change of the catalog that can bear on no visit, such as new prices or units, without reading the diary."""

from core.studio.catalog import Catalog, Kind, Resource, Service, Value
from core.studio.model import Studio

_APART = frozenset({"resources", "services", "programs", "passes", "rules"})
_WORDING = frozenset({"name", "description", "greeting", "note", "questions", "privacy_url", "language", "country"})
_MONEY = frozenset({"price", "currency", "rates", "share", "terms", "provider_data"})
_IDLE = _WORDING | _MONEY | {"digest", "recall", "category", "lengths", "pause", "bookable"}
"""What no visit that is already booked depends on. A setting that is not named here is taken to matter."""


def spares_visits(old: Studio, new: Catalog) -> bool:
    if old.shortfalls or old.unfitted:
        return False
    had, has = old.resources.keys() | old.services.keys(), new.resources.keys() | new.services.keys()
    if not (has - had).isdisjoint(old.ids):  # a dropped one that returns may still have visits
        return False
    if set(old.ids) - had - old.programs.keys() - old.passes.keys() and _names(new) - _names(
        old
    ):  # and so may its namesake
        return False
    return _bearing(old, old) == _bearing(new, old)


def _names(catalog: Catalog) -> set[str]:
    people_and_rooms = (each for each in catalog.resources.values() if each.kind is not Kind.UNIT)
    return {each.name for each in people_and_rooms} | {each.name for each in catalog.services.values()}


def _bearing(catalog: Catalog, old: Catalog) -> list[object]:
    """All of a catalog that the old one's visits may depend on. Of the rules, that is the reminders."""
    services = [s for s in catalog.services.values() if not s.is_unit and (s.id in old.services or s.starts)]
    return [
        _settings(catalog, Catalog),
        [_settings(resource, Resource) for resource in catalog.resources.values() if resource.kind is not Kind.UNIT],
        [(_settings(service, Service), catalog.rules_of(service).reminders) for service in services],
        catalog.rules.reminders,
        {key: program.pay_to for key, program in catalog.programs.items()},
    ]


def _settings(item: Value, kind: type[Value]) -> list[object]:
    apart = _APART if kind is Catalog else {"rules"}
    return [getattr(item, name) for name in kind.model_fields if name not in _IDLE and name not in apart]
