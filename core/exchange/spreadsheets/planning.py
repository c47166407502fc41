"""Gives each visit of a sheet its team and its slot, in memory, and finds every clash before anything is written."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Generator, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from operator import itemgetter

from core.bookings.model import ACTIVE, BLANK, UNSERVED, Booking, Client, Origin, Reason, Status
from core.bookings.terms import terms_of
from core.errors import Refusal
from core.exchange.spreadsheets.client_list import record_of
from core.exchange.spreadsheets.naming import Names
from core.exchange.spreadsheets.problems import Line, Problem, noting
from core.exchange.spreadsheets.visits import Visit
from core.money.closing import Closing
from core.parsing.folding import fold
from core.parsing.quotes import Quote
from core.schedule.busy_times import BusyTimes, standing_claims
from core.schedule.open_hours import is_open_for
from core.schedule.rescue import is_stranded
from core.schedule.timetable import stand_in_at
from core.studio.catalog import Service, Team
from core.studio.model import Studio
from core.times.spans import DAY, Span

Claim = tuple[str, datetime, datetime, int]
"""A resource, from when to when, and the booking that has it."""


@dataclass(eq=False)
class PlannedSlot:
    """A slot, and the new bookings in it."""

    service: Service
    team: Team
    visit: Span
    id: int | None = None
    """Set for a class session that is in the diary already."""
    taken: int = 0
    """Seats, the new ones included."""
    bookings: list[Booking] = field(default_factory=list)
    series: list[str] = field(default_factory=list)
    """For each booking, the repeating event that it is from, if any."""


class Plan:
    def __init__(self, studio: Studio, now: datetime) -> None:
        self.slots: list[PlannedSlot] = []
        self.problems: list[Problem] = []
        self.present = 0
        """How many rows are in the diary already."""
        self.studio, self._now, self._names = studio, now, Names(studio)
        self._existing: dict[tuple[datetime, str | int], list[Booking]] = defaultdict(list)
        """By start and name, and again by start and client."""
        self._matched: set[int] = set()
        self._clients: Mapping[object, Client] = {}
        self._sessions: dict[tuple[str, datetime], list[PlannedSlot]] = defaultdict(list)
        self._busy: dict[str, list[tuple[datetime, datetime, Line | int]]] = defaultdict(list)

    def knowing(
        self, existing: list[Booking], claims: Iterable[Claim], clients: Mapping[object, Client]
    ) -> Generator[None, None, None]:
        """Take in the diary, in steps."""
        self._clients = clients
        for booking in existing:
            self._know(booking)
            yield
        for resource, start, end, holder in sorted(claims):
            busy = self._busy[resource]
            if busy and start < busy[-1][1]:  # a move overlaps the time that it replaces
                start = busy[-1][1]
            if start < end:
                busy.append((start, end, holder))
            yield

    def adding(self, visits: list[Visit]) -> Generator[None, None, None]:
        """Place the visits, in steps."""
        # Rows that say more are matched first, and a row that differs only in its status is matched last.
        left = sorted(visits, key=lambda visit: (not visit.resources, not visit.phone))
        for strictly in (True, False):
            tried, left = left, []
            for visit in tried:
                if not self._match(visit, strictly=strictly):
                    left.append(visit)
                yield
        self.present = len(visits) - len(left)
        wishes = []
        for visit in left:
            with noting(self.problems, visit.line):
                wishes.append((visit, *self._names.look_up(visit.service, visit.resources)))
            yield
        # Whoever can be served by anyone must not take the specialist whom another row needs.
        for visit, service, teams in sorted(wishes, key=lambda wish: (len(wish[2]), wish[0].start)):
            with noting(self.problems, visit.line):
                self._seat(visit, service, teams)
            yield
        self.slots.sort(key=lambda each: each.visit)

    def _know(self, booking: Booking) -> None:
        if booking.requested_at:
            self._existing[booking.starts_at, fold(booking.name or BLANK)].append(booking)
            if not booking.for_other:
                self._existing[booking.starts_at, booking.client].append(booking)
        service = self.studio.services.get(booking.service)
        if service and service.seats > 1 and not booking.gave_back:
            sessions = self._sessions[service.id, booking.starts_at]
            if all(session.id != booking.slot for session in sessions):
                sessions.append(PlannedSlot(service, booking.resources, booking.visit, booking.slot))
            next(session for session in sessions if session.id == booking.slot).taken += booking.seats

    def _match(self, visit: Visit, *, strictly: bool) -> bool:
        """Whether a booking is this row. One that has been cancelled or moved since still is: it must not come back."""
        candidates = self._candidates(visit)
        if not candidates:
            return False
        service, teams = None, []
        with suppress(Problem, Refusal):  # the booking may be older than today's catalog
            service = self._names.look_up(visit.service, ())[0].id
            teams = self._names.look_up(visit.service, visit.resources)[1]
        for booking in candidates:
            same = booking.service == service or fold(booking.terms.name) == fold(visit.service)
            alike = (booking.status in UNSERVED) == (visit.status.becomes in UNSERVED) and booking.resources in teams
            if same and (alike or not strictly):
                self._matched.add(booking.id)
                return True
        return False

    def _candidates(self, visit: Visit) -> list[Booking]:
        """The bookings at its start that no row has matched: with its name and no other phone, then its client's."""
        named = self._existing.get((visit.start, fold(visit.name)), ())
        found = [each for each in named if not (each.phone and visit.phone) or each.phone == visit.phone]
        if self._clients and (client := record_of(self._clients, visit.name, visit.phone)):
            found += self._existing.get((visit.start, client.id), ())
        return [each for each in found if each.id not in self._matched]

    def _as_taught(self, visit: Visit, service: Service, teams: list[Team]) -> list[Team]:
        """A row may still name the usual teacher of a session that a stand-in has taken."""
        instead = stand_in_at(self.studio, service.id, visit.start) if service.seats > 1 else None
        if not instead or any(each.team in teams for each in self._sessions.get((service.id, visit.start), ())):
            return teams
        is_that_session = service.starts or all(set(team) & set(instead) for team in teams)
        return [instead] if is_that_session else teams

    def _seat(self, visit: Visit, service: Service, teams: list[Team]) -> None:
        served, teams = self._status(visit) not in UNSERVED, self._as_taught(visit, service, teams)
        sessions = self._sessions.get((service.id, visit.start), []) if served else []
        slot = next((session for session in sessions if session.team in teams), None)
        joins = slot is not None
        if slot is None:
            slot = self._choose(visit, service, teams) if served else self._option(visit, service, teams[0])
        if served and slot.taken + visit.seats > service.seats:
            raise Problem("import-full", service=service.name, seats=service.seats)
        booking = self._booking(visit, slot)
        if not slot.bookings:
            self.slots.append(slot)
        slot.bookings.append(booking)
        slot.series.append(visit.series)
        if not served:
            return
        slot.taken += visit.seats
        if not joins:
            for resource, claim in self.studio.claims(slot.service, slot.team, slot.visit):
                insort(self._busy[resource], (*claim, visit.line), key=itemgetter(0))
            if service.seats > 1:
                self._sessions[service.id, visit.start].append(slot)

    def _status(self, visit: Visit) -> Status:
        unanswered = visit.status.becomes is Status.PENDING and visit.start <= self._now
        return Status.EXPIRED if unanswered else visit.status.becomes

    def _option(self, visit: Visit, service: Service, team: Team) -> PlannedSlot:
        end = visit.start + (visit.duration or service.duration_with(team))
        service = service.stretched(end - visit.start) if service.lengths else service
        return PlannedSlot(service.with_team(team), team, Span(visit.start, end))

    def _choose(self, visit: Visit, service: Service, teams: list[Team]) -> PlannedSlot:
        """The first team that is free, preferring those who are at work then."""
        obstacles, off_duty = [], []
        for team in teams:
            option = self._option(visit, service, team)
            if obstacle := self._obstacle(option):
                obstacles.append(obstacle)
            elif len(teams) == 1 or is_open_for(self.studio, team, option.visit):
                return option
            else:
                off_duty.append(option)
        if not off_duty:
            raise obstacles[0]
        return off_duty[0]

    def _obstacle(self, slot: PlannedSlot) -> Problem | None:
        studio, whole = self.studio, slot.service.padded(slot.visit)
        claims = studio.claims(slot.service, slot.team, slot.visit)
        for key, claim in claims:
            busy = self._busy[key]
            following = bisect_right(busy, claim.start, key=itemgetter(1))
            if following < len(busy) and busy[following][0] < claim.end:
                start, end, holder = busy[following]
                other = holder if isinstance(holder, Line) else f"#{holder}"
                return Problem("import-clash", resource=studio.resource(key).name, when=Span(start, end), other=other)
        if whole.end > self._now:  # today's timetable says nothing of the past
            standing = BusyTimes(standing_claims(studio, slot.service.id, set(slot.team), whole))
            for key, claim in claims:
                if not standing.is_free(key, *claim):
                    return Problem("import-blocked", resource=studio.resource(key).name)
        return None

    def _booking(self, visit: Visit, slot: PlannedSlot) -> Booking:
        studio, now, status = self.studio, self._now, self._status(visit)
        if status in (Status.COMPLETED, Status.NO_SHOW) and visit.start > now:
            raise Problem("import-not-begun")
        if status is Status.CONFIRMED and slot.visit.end <= now:
            status = Status.COMPLETED
        terms = terms_of(studio, slot.service, slot.team, visit.start, None)
        terms = terms.model_copy(update={"duration": slot.visit.end - slot.visit.start})
        if visit.price:
            terms = terms.priced(visit.price).model_copy(update={"currency": visit.currency})
        booking = Booking(
            studio=studio.number,
            status=status,
            origin=Origin.STAFF,
            service=slot.service.id,
            resources=slot.team,
            starts_at=slot.visit.start,
            ends_at=slot.visit.end,
            seats=visit.seats,
            terms=terms,
            client=0,
            name=visit.name,
            phone=visit.phone,
            comment=visit.comment,
            created_at=now,
            requested_at=now,
            reason=visit.status.reason,
            reason_text=BLANK if visit.status.reason is Reason.OTHER else "",
            phase={Status.CANCELLED: Status.CONFIRMED}.get(status, Status.PENDING) if status in UNSERVED else None,
        )
        if status is Status.COMPLETED and visit.charged is not None and Quote.of(visit.charged) != booking.total:
            return replace(booking, closing=Closing().with_sum(visit.charged))
        if status not in ACTIVE:
            return booking
        # Nobody has been asked to decide on an imported request, so it waits until its start.
        deadline = booking.ends_at + DAY if status is Status.CONFIRMED else booking.starts_at
        return replace(booking, deadline=deadline, off_hours=is_stranded(studio, booking))
