"""Which session each one becomes under a new timetable or zone. All that is kept by a session's start follows this."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import product

from core.schedule.heirs import Heirs
from core.schedule.timetable import sessions_within
from core.schedule.waitlist import Part, WaitlistEntry
from core.studio.catalog import Catalog, Kind, Service, Team
from core.studio.model import Studio, TimeOff
from core.times.spans import DAY, MINUTE, Span, instant

_DAY = DAY // MINUTE
_WEEK = 7 * _DAY


def same_hour(moment: datetime, old: Catalog, new: Catalog) -> datetime:
    """The instant at which the new zone's clocks read what the old zone's did at `moment`."""
    return moment.astimezone(old.zone).replace(tzinfo=new.zone).astimezone(UTC)


class SessionMoves:
    """Services go by their new ids.

    What clients have chosen follows only to a time that overlaps. What staff have decided follows to any hour.
    """

    def __init__(self, old: Studio, new: Studio, heirs: Heirs, now: datetime) -> None:
        self._old, self._new, self._heirs, self._now = old, new, heirs, now
        pairs = ((was, new.services.get(heirs.service(key))) for key, was in old.services.items())
        self.changed = {was.id: service for was, service in pairs if service and service.starts != was.starts}
        """The services that have another timetable, by their old ids."""
        self._shifts = {each.id: _pair(old.services[key], each) for key, each in self.changed.items()}

    def start(self, service: str, was: datetime, *, however_far: bool = False) -> datetime:
        """Where a session now begins. If it has not moved, or cannot be told from another, that is its old hour."""
        day, minute = _on_clock(self._old, was)
        if by := self._shifts.get(service, {}).get(day.weekday() * _DAY + minute):
            days, minute = divmod(minute + by, _DAY)
            start, its = instant(day + days * DAY, minute, self._new.zone), self._new.services[service]
            if min(start, was + its.longest) > self._now and (however_far or self._overlaps(service, by)):
                return start
        return was if self._old.timezone == self._new.timezone else same_hour(was, self._old, self._new)

    def cancellation(self, off: TimeOff) -> TimeOff:
        if not off.service or off.span.end <= self._now:
            return off
        by = self.start(off.service, off.span.start, however_far=True) - off.span.start
        return replace(off, span=Span(off.span.start + by, off.span.end + by)) if by else off

    def stand_ins(self) -> dict[tuple[str, date, int], Team]:
        """One who has another class at the new time gives this one back."""
        kept, moved, today = {}, {}, self._old.day_of(self._now)
        for (key, day, minute), team in self._old.stand_ins.items():
            if day < today:
                kept[key, day, minute] = team
                continue
            service, heirs = self._heirs.service(key), tuple(map(self._heirs.resource, team))
            was = instant(day, minute, self._old.zone)
            start = self.start(service, was, however_far=True)
            if service in self._shifts and start != same_hour(was, self._old, self._new):
                moved[service, start] = heirs
            else:
                kept[service, day, minute] = heirs
        others = self._new.but(stand_ins=kept)
        return kept | {
            (service, *_on_clock(others, start)): team
            for (service, start), team in moved.items()
            if not _teaches_another(others, others.services[service], start, team)
        }

    def entry(self, entry: WaitlistEntry, *, keep_hour: bool) -> WaitlistEntry:
        """A place on the waitlist, with its day or its session."""
        old, new, service = self._old, self._new, self._new.services.get(entry.service)
        if entry.session and not (keep_hour or (service and service.starts)):
            return entry
        if entry.flagged_for and service and service.starts:
            entry = replace(entry, flagged_for=self.start(entry.service, entry.flagged_for))
        if not entry.session:
            stays = entry.timezone or old.timezone == new.timezone
            return entry if stays else replace(entry, ends_at=same_hour(entry.ends_at, old, new))
        if (start := self.start(entry.service, entry.session)) == entry.session:
            return entry
        ends_at = start if entry.ends_at == entry.session else min(entry.ends_at, start)
        day = entry.day and start.astimezone(entry.zone_in(new)).date()
        return replace(entry, session=start, ends_at=ends_at, day=day, part=Part.ANY, wish=None)

    def _overlaps(self, service: str, by: int) -> bool:
        key = next(key for key, each in self.changed.items() if each.id == service)
        return _overlaps(self._old.services[key], self.changed[key], by)


def _on_clock(studio: Studio, start: datetime) -> tuple[date, int]:
    local = start.astimezone(studio.zone)
    return local.date(), local.hour * 60 + local.minute


def _teaches_another(studio: Studio, service: Service, start: datetime, team: Team) -> bool:
    teachers = {each.id for each in studio.among(team, Kind.SPECIALIST)}
    near = sessions_within(studio, service.padded(Span(start, start + service.longest)))
    return any(teachers & set(each.team) for each in near if (each.service, each.visit.start) != (service.id, start))


def _overlaps(old: Service, new: Service, by: int) -> bool:
    lasts = old.longest if by > 0 else new.longest
    return abs(by) * MINUTE < lasts + new.buffer_before + new.buffer_after


def _in_week(service: Service) -> set[int]:
    return {day * _DAY + minute for day, minutes in enumerate(service.starts or ()) for minute in minutes}


def _pair(old: Service, new: Service) -> dict[int, int]:
    """By how many minutes each start moves, by its minute of the week."""
    gone, come, shifts = _in_week(old) - _in_week(new), _in_week(new) - _in_week(old), {}

    def shift(was: int, start: int) -> int:
        return (start - was + _WEEK // 2) % _WEEK - _WEEK // 2

    def by_day() -> Iterator[list[tuple[int, int]]]:
        """For each day that loses as many sessions as it gains, those in their order."""
        for day in range(7):
            were, are = (sorted(each for each in side if each // _DAY == day) for side in (gone, come))
            if len(were) == len(are):
                yield list(zip(were, are, strict=True))

    def take(pairs: list[tuple[int, int]]) -> None:
        for was, start in pairs:
            if was in gone and start in come:
                shifts[was] = shift(was, start)
                gone.remove(was)
                come.remove(start)

    near = {pair for pair in product(gone, come) if _overlaps(old, new, shift(*pair))}
    take([pair for pairs in by_day() if near.issuperset(pairs) for pair in pairs])  # a whole day slides
    take(sorted(near, key=lambda pair: (abs(shift(*pair)), pair)))
    take([pairs[0] for pairs in by_day() if len(pairs) == 1])
    return shifts
