"""Who could be offered what, worked out the slow way: every entry, start and team against every booking."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core.bookings.model import ACTIVE, REQUESTED, Status
from core.schedule.open_hours import is_open_for
from core.schedule.timetable import sessions_on
from core.studio.model import Studio
from core.times.spans import Span

HOURS = {"any": range(24), "morning": range(12), "afternoon": range(12, 17), "evening": range(17, 24)}
STEP = timedelta(minutes=30)


@dataclass
class Oracle:
    """It is for a studio in UTC that opens on these days, on the half hour, and steps by 30 minutes."""

    studio: Studio
    days: list
    now: datetime
    bookings: list

    def fit(self, entry):
        """The earliest start that could be offered to an entry."""
        service = self.studio.service(entry.service)
        theirs = [b for b in self.bookings if b.person == entry.person]
        alive = [b for b in theirs if b.status in ACTIVE and b.ends_at > self.now]
        if any(b.entry and b.status is Status.HELD for b in alive):
            return None
        if sum(b.status in REQUESTED for b in alive) >= self.studio.rules.max_active:
            return None
        unwanted = [b for b in theirs if b.entry and b.created_at >= entry.created_at]
        unwanted = [b for b in unwanted if b.requested_at or b.reason not in ("unavailable", "session_cancelled")]
        if service.seats == 1:
            unwanted += alive
        for start in self.starts(service, entry.specialist):
            wanted = entry.day in (None, start.date()) and entry.session in (None, start)
            visit = Span(start, start + service.duration)
            clashes = any(b.service == service.id and b.visit.overlaps(visit) for b in unwanted)
            if wanted and start.hour in HOURS[entry.part] and not clashes:
                return start
        return None

    def starts(self, service, specialist=None):
        rules = self.studio.rules
        for start in (datetime.fromisoformat(f"{day}T00:00Z") + n * STEP for day in self.days for n in range(20, 38)):
            in_reach = self.now + rules.notice <= start <= self.now + rules.horizon
            if in_reach and any(self._can(service, team, start) for team in self.studio.teams_of(service, specialist)):
                yield start

    def _can(self, service, team, start):
        visit = Span(start, start + service.duration_with(team))
        claim, sessions = service.padded(visit), sessions_on(self.studio, start.date())
        if not is_open_for(self.studio, team, visit):
            return False
        if service.starts and not any((s.service, s.team, s.visit) == (service.id, team, visit) for s in sessions):
            return False
        taken = [b for b in self.bookings if not b.gave_back]
        seated = [b for b in taken if service.seats > 1 and (b.service, b.starts_at) == (service.id, start)]
        if seated:
            is_off = any(off.keeps(team, visit, self.studio.zone) for off in self.studio.time_off)
            return seated[0].resources == team and sum(b.seats for b in seated) < service.seats and not is_off
        others = [(b.resources, self.studio.service(b.service).padded(b.visit)) for b in taken]
        others += [(s.team, s.claim) for s in sessions if s.service != service.id]
        if any(span.overlaps(claim) and set(resources) & set(team) for resources, span in others):
            return False
        return not any(off.keeps(team, claim, self.studio.zone) for off in self.studio.time_off)
