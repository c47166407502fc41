"""Sorts the teams of a service into crews, so that 50 specialists and 20 rooms cost 70 looks rather than 1,000."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, product

from core.studio.catalog import Pauses, Service, Team
from core.studio.model import Studio


@dataclass(frozen=True, slots=True)
class Crew:
    """Teams that have the same hours and take the same time. One resource from each of its lists makes such a team."""

    lists: tuple[tuple[str, ...], ...]
    sample: Team
    """Any one of its teams."""
    length: timedelta
    pauses: Pauses = ()

    def has(self, team: Team) -> bool:
        return all(key in options for key, options in zip(team, self.lists, strict=True))


def crews_of(studio: Studio, service: Service, including: str | None, apart: Collection[str] = ()) -> list[Crew]:
    """Between them, the crews have each of `Catalog.teams_of` once. A resource that is `apart` shares no list."""
    needs = studio.needs_of(service)
    alone = {including, *apart, *service.by}
    if len(needs) > 1:  # whoever is in two lists must not be teamed with themselves
        alone.update(key for key, lists in Counter(chain(*needs)).items() if lists > 1)
    crews = []
    for lists in product(*(_alike(studio, options, alone) for options in needs)):
        sample = tuple(options[0] for options in lists)
        if len(set(sample)) == len(sample) and including in (None, *sample):
            theirs = service.with_team(sample)
            crews.append(Crew(lists, sample, theirs.duration, theirs.pauses))
    return crews


def _alike(studio: Studio, options: tuple[str, ...], alone: Collection[str | None]) -> list[tuple[str, ...]]:
    groups: dict[int | str, list[str]] = defaultdict(list)
    shifts = studio.shifts
    for key in options:
        groups[key if key in alone else shifts[key]].append(key)
    return [tuple(group) for group in groups.values()]
