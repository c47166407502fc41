"""The per cents that specialists had before, so that a change leaves the wages of earlier days as they were."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import dropwhile

from core.studio.catalog import Catalog


@dataclass(frozen=True)
class PastShare:
    resource: str
    percent: Decimal | None
    changed_on: date
    """The first day on which it no longer counts."""


def after_change(past: Sequence[PastShare], old: Catalog, new: Catalog, today: date) -> list[PastShare]:
    """Oldest first. Several changes in one day count as one."""
    noted = {each.resource for each in past if each.changed_on >= today}
    changed = [key for key in old.resources | new.resources if _percent(old, key) != _percent(new, key)]
    return [*past, *(PastShare(key, _percent(old, key), today) for key in changed if key not in noted)]


def percent_on(past: Sequence[PastShare], catalog: Catalog, key: str, day: date) -> Decimal | None:
    """A specialist's first share counts for all the days before it too."""
    theirs = dropwhile(lambda each: each.percent is None, (each for each in past if each.resource == key))
    return next((each.percent for each in theirs if day < each.changed_on), _percent(catalog, key))


def _percent(catalog: Catalog, key: str) -> Decimal | None:
    return catalog.resources[key].share if key in catalog.resources else None
