"""What a message is read against: the moment, the opening hours and the studio's names."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from core.studio.catalog import Catalog, Kind
from core.studio.categories import categories_of
from core.times.hours import Week, shifted
from core.times.spans import MINUTE, ahead_of
from core.wishes.names import Names

_Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Context:
    now: datetime
    """On the writer's clock, as the hours are."""
    hours: Week
    """When anybody works. A day's ranges may overlap."""
    names: Names
    country: str | None = None
    courts: _Pairs = ()
    """The ids and names of the rooms that clients may choose among."""
    has_lengths: bool = False
    studio_zone: str = "UTC"
    weekdays_from: date | None = None
    """A weekday alone is the first such day since this one, and not since today."""
    dates_from: date | None = None
    """Likewise for a day of the month alone."""

    @classmethod
    def of(cls, studio: Catalog, now: datetime, zone: ZoneInfo | None = None) -> "Context":
        """`zone` is that of a client who may be writing of an online visit."""
        weeks = {studio.hours, *(resource.hours for resource in studio.resources.values() if resource.hours)}
        if zone:
            ahead = ahead_of(zone, studio.zone, now)
            in_person = set() if studio.is_only_online else weeks
            weeks = in_person | {shifted(week, ahead // MINUTE) for week in weeks}
        hours = tuple(tuple(sorted({each for week in weeks for each in week[day]})) for day in range(7))
        services = tuple((key, service.name) for key, service in studio.services.items())
        people = tuple((key, each.name) for key, each in studio.resources.items() if each.kind is Kind.SPECIALIST)
        groups = tuple((c.name, tuple(each.id for each in c.services)) for c in categories_of(studio.services.values()))
        rooms = {key for key, each in studio.resources.items() if each.kind is Kind.ROOM}
        hired = (each for each in studio.services.values() if each.needs and all(map(rooms.issuperset, each.needs)))
        courts = {(room.id, room.name) for service in hired for room in studio.pickable_for(service)}
        has_lengths = any(service.lengths for service in studio.services.values())
        names = _names(services, people, groups)
        local = now.astimezone(zone or studio.zone)
        return cls(local, hours, names, studio.country, tuple(sorted(courts)), has_lengths, studio.timezone)

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def minute(self) -> int:
        return self.now.hour * 60 + self.now.minute


@lru_cache(maxsize=256)
def _names(services: _Pairs, specialists: _Pairs, categories: tuple[tuple[str, tuple[str, ...]], ...]) -> Names:
    return Names(dict(services), dict(specialists), dict(categories))
