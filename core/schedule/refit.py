"""Fits bookings that are already made to what their services now need: rooms, helpers and buffers."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from typing import TypeVar

from core.bookings.model import Booking
from core.schedule.heirs import Heirs
from core.schedule.open_hours import is_open_for
from core.schedule.timetable import sessions_within
from core.studio.catalog import Kind, Team
from core.studio.model import Shortfall, Studio
from core.times.spans import Span, days

T = TypeVar("T")

Needs = tuple[tuple[str, ...], ...]
Steps = Generator[None, None, T]
"""A long computation, which yields wherever it may be paused."""


@dataclass(frozen=True, slots=True)
class Claim:
    slot: int
    family: int
    resource: str
    span: Span


class TrialClaims:
    """The claims of a studio's visits, to try changes on before any is stored."""

    def __init__(self) -> None:
        self._by_slot: dict[int, tuple[Claim, ...]] = {}
        self._by_day: dict[tuple[str, date], set[Claim]] = defaultdict(set)
        self._stored: dict[int, tuple[Claim, ...]] = {}

    def load(self, claims: Iterable[Claim]) -> Steps[None]:
        for claim in claims:
            self._add(claim)
            yield
        self._stored = dict(self._by_slot)

    def of(self, slot: int) -> Sequence[Claim]:
        return self._by_slot.get(slot, ())

    def stored(self, slot: int) -> Sequence[Claim]:
        """A slot's claims before any change."""
        return self._stored.get(slot, ())

    def put(self, slot: int, claims: Iterable[Claim]) -> None:
        """Replace a slot's claims."""
        for old in self._by_slot.pop(slot, ()):
            for place in _places(old):
                self._by_day[place].discard(old)
        for claim in claims:
            self._add(claim)

    def against(self, claim: Claim) -> set[Claim]:
        """The claims that cannot stand beside this one."""
        near = (other for place in _places(claim) for other in self._by_day[place])
        return {other for other in near if other.family != claim.family and other.span.overlaps(claim.span)}

    def _add(self, claim: Claim) -> None:
        self._by_slot[claim.slot] = (*self.of(claim.slot), claim)
        for place in _places(claim):
            self._by_day[place].add(claim)


def _places(claim: Claim) -> Iterator[tuple[str, date]]:
    return ((claim.resource, day) for day in days(claim.span.start.date(), claim.span.end.date()))


def demand(studio: Studio, service_id: str) -> object:
    """All that decides what a service's bookings have to take. They are refitted when it changes."""
    service = studio.find_service(service_id)
    if service is None or service.is_unit:
        return None
    return studio.needs_of(service), service.buffer_before, service.buffer_after


def refit(
    studio: Studio, bookings: Sequence[Booking], trial: TrialClaims, heirs: Heirs
) -> Steps[tuple[list[Booking], tuple[Shortfall, ...]]]:
    """The bookings with their new teams, and what they could not get. Their new claims are left in `trial`.

    Requests go before holds, and otherwise whoever booked first.
    """
    slots: dict[int, Booking] = {}
    for booking in sorted(bookings, key=lambda booking: (not booking.requested_at, booking.id)):
        slots.setdefault(booking.slot, booking)
    short: dict[int, list[Shortfall]] = {}
    trying = list(slots)
    while trying:
        progress = False
        for slot in trying:
            before = set(trial.of(slot))
            team, short[slot] = _fit(studio, slots[slot], trial, heirs)
            slots[slot] = _with_team(slots[slot], team)
            progress |= set(trial.of(slot)) != before
            yield
        # What one has given up may be what an earlier one lacks.
        trying = [slot for slot in trying if progress and short[slot]]
    fitted = []
    for booking in bookings:
        fitted.append(_with_team(booking, slots[booking.slot].resources))
        yield
    return fitted, tuple(each for lacking in short.values() for each in lacking)


def _with_team(booking: Booking, team: Team) -> Booking:
    return booking if team == booking.resources else replace(booking, resources=team)


def _fit(studio: Studio, booking: Booking, trial: TrialClaims, heirs: Heirs) -> tuple[Team, list[Shortfall]]:
    service, claims = studio.find_service(booking.service), trial.of(booking.slot)
    held = {key: [claim for claim in claims if claim.resource == key] for key in {claim.resource for claim in claims}}
    if not held or (service.is_unit if service else not heirs.is_owed(booking)):
        return booking.resources, []
    members, first = [heirs.resource(key) for key in booking.resources], held[min(held)]
    whole = Span(min(claim.span.start for claim in first), max(claim.span.end for claim in first))
    needs: Needs = tuple((key,) for key in members)  # all that a dropped service still asks
    if service:
        needs, whole = studio.needs_of(service), service.padded(booking.visit)

    def wanted(key: str) -> list[Claim]:
        return [
            replace(first[0], resource=key, span=span) for _, span in studio.occupied((key,), whole, booking.pauses)
        ]

    def can_take(key: str) -> bool:
        for claim in wanted(key):
            if trial.against(claim) or _meets_a_session(studio, booking.service, claim, held.get(key, ())):
                return False
        return key in held or _is_at_work(studio, booking, key)

    team: list[str] = []
    lacking: list[str] = []
    places = _places_kept(studio, needs, members)
    for options, kept in zip(needs, places, strict=True):
        if kept in held:
            team.append(kept)
            continue
        others = [key for key in options if key not in (*places, *team, *lacking)]
        choices = [kept] if kept else _by_preference(studio, booking, others)
        if found := next(filter(can_take, choices), None):
            team.append(found)
        else:
            lacking += choices[:1]
    # It gives up a room only once it has all that it needs, and never a specialist, whom the client may have chosen.
    spare = [key for key in booking.resources if key not in team and heirs.resource(key) not in team]
    team += [key for key in spare if lacking or studio.resource(key).kind is Kind.SPECIALIST]
    if set(team) == set(booking.resources):
        team = list(booking.resources)
    tight = [key for key in team if not can_take(key)]
    trial.put(booking.slot, [claim for key in team for claim in (held[key] if key in tight else wanted(key))])
    lacking += [key for key in tight if not all(is_within(claim, held[key]) for claim in wanted(key))]
    return tuple(team), [Shortfall(booking.slot, key, claim.span) for key in lacking for claim in wanted(key)]


def is_within(claim: Claim, others: Iterable[Claim]) -> bool:
    return any(other.resource == claim.resource and other.span.covers(claim.span) for other in others)


def _places_kept(studio: Studio, needs: Needs, members: Sequence[str]) -> list[str | None]:
    """For each of a service's lists, the member of the team who fills it, if any."""
    ways = product(*([*(key for key in members if key in options), None] for options in needs))
    possible = (way for way in ways if all(way.count(key) == 1 for key in way if key))
    places = list(min(possible, key=lambda way: way.count(None)))
    unlisted = [key for key in members if key not in places and studio.resource(key).kind is Kind.SPECIALIST]
    for n, options in enumerate(needs):
        if unlisted and not places[n] and any(studio.resources[key].kind is Kind.SPECIALIST for key in options):
            places[n] = unlisted.pop(0)
    return places


def _by_preference(studio: Studio, booking: Booking, options: list[str]) -> list[str]:
    """First what the timetable gives the booking's session, and then whatever is at work."""
    sessions = sessions_within(studio, booking.visit)
    planned = {key for session in sessions if session.service == booking.service for key in session.team}
    return sorted(options, key=lambda key: (key not in planned, not _is_at_work(studio, booking, key)))


def _is_at_work(studio: Studio, booking: Booking, key: str) -> bool:
    is_open = booking.off_hours or is_open_for(studio, (key,), booking.visit)
    blocked = any(off.resource == key for off in studio.time_off_of((key,), booking.visit))
    return is_open and not blocked


def _meets_a_session(studio: Studio, service: str, claim: Claim, held: Sequence[Claim]) -> bool:
    """Whether a claim would newly run into another class's timetable."""
    return any(
        session.service != service
        and claim.resource in session.team
        and not any(each.span.overlaps(session.claim) for each in held)
        for session in sessions_within(studio, claim.span)
    )
