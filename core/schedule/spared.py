"""Tells a change of the catalog that can bear on no visit, such as new prices or units, without reading the diary."""

from core.studio.catalog import Catalog, Kind, Value
from core.studio.model import Studio

_APART = frozenset({"resources", "services", "programs"})
_IDLE = frozenset({"price", "description", "greeting", "privacy_url", "digest", "note", "questions"})
"""What no visit that is already booked depends on. A setting that is not named here is taken to matter."""


def spares_visits(old: Studio, new: Catalog) -> bool:
    had, has = old.resources.keys() | old.services.keys(), new.resources.keys() | new.services.keys()
    if (
        old.shortfalls or old.unfitted or not (has - had).isdisjoint(old.ids)
    ):  # a dropped one that returns may still have visits
        return False
    return _bearing(old) == _bearing(new)


def _bearing(catalog: Catalog) -> list[object]:
    """All of a catalog that visits may depend on."""
    timed = [service for service in catalog.services.values() if not service.is_unit]
    return [
        [getattr(catalog, name) for name in Catalog.model_fields if name not in _APART | _IDLE],
        [_settings(resource) for resource in catalog.resources.values() if resource.kind is not Kind.UNIT],
        [(_settings(service), service.rules.model_fields_set) for service in timed],
        {key: program.pay_to for key, program in catalog.programs.items()},
    ]


def _settings(item: Value) -> list[object]:
    return [value for name, value in item if name not in _IDLE]
