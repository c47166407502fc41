"""The sessions that classes hold by their timetables. Each keeps its teacher and room, even while empty."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from core.errors import Refusal, RefusalCode
from core.schedule.open_hours import is_open_for, is_shut
from core.studio.catalog import Service, Team
from core.studio.model import Studio
from core.times.spans import DAY, Span, days, instant


@dataclass(frozen=True)
class Session:
    service: str
    team: Team
    visit: Span
    claim: Span
    """The visit with its buffers."""
    has_stand_in: bool = False


@dataclass(frozen=True)
class Listed:
    """A session as visitors see it."""

    session: Session
    seats_left: int


def sessions_on(studio: Studio, day: date) -> list[Session]:
    """A session goes to its stand-in, or else to the first of its teams that is at work and has no other."""
    if day not in studio.timetables:
        sessions: list[Session] = []
        for service in studio.services.values():
            for minute in service.starts[day.weekday()] if service.starts else ():
                if session := next(_candidates(studio, service, day, minute, sessions), None):
                    sessions.append(session)
        studio.timetables[day] = sorted(sessions, key=lambda session: session.visit)
    return studio.timetables[day]


def session_at(studio: Studio, service: str, start: datetime) -> Session | None:
    sessions = sessions_on(studio, studio.day_of(start))
    return next((each for each in sessions if (each.service, each.visit.start) == (service, start)), None)


def stand_in_at(studio: Studio, service: str, start: datetime) -> Team | None:
    """The team of a session that has been given to another teacher."""
    local = start.astimezone(studio.zone)
    team = studio.stand_ins.get((service, local.date(), local.hour * 60 + local.minute))
    return team if team and studio.resources.keys() >= set(team) else None


def sessions_within(studio: Studio, span: Span) -> Iterator[Session]:
    """Those whose claims touch `span`, also if they begin before it."""
    classes = [service for service in studio.services.values() if service.starts]
    if classes:
        longest = max((service.longest + service.buffer_after for service in classes), default=timedelta())
        for day in days(studio.day_of(span.start - longest), studio.day_of(span.end + DAY)):
            yield from (session for session in sessions_on(studio, day) if session.claim.overlaps(span))


def _candidates(studio: Studio, service: Service, day: date, minute: int, others: list[Session]) -> Iterator[Session]:
    start = instant(day, minute, studio.zone)
    if studio.is_cancelled(service.id, start):
        return
    instead = studio.stand_ins.get((service.id, day, minute))
    stand_in = [instead] if instead and studio.resources.keys() >= set(instead) else []
    for team in stand_in + studio.teams_of(service):
        visit = Span(start, start + service.with_team(team).duration)
        claim = service.padded(visit)
        busy = any(other.claim.overlaps(claim) and set(other.team) & set(team) for other in others)
        is_open = (team == instead and not is_shut(studio, visit)) or is_open_for(studio, team, visit)
        if not busy and is_open and not studio.is_off(team, visit):
            yield Session(service.id, team, visit, claim, team == instead)


def is_on_timetable(studio: Studio, service: Service, start: datetime) -> bool:
    """Whether a class is meant to begin then, whoever is at work. One with no timetable may begin at any time."""
    day = studio.day_of(start)
    return not service.starts or start in (instant(day, each, studio.zone) for each in service.starts[day.weekday()])


def check_not_over(service: Service, start: datetime, now: datetime) -> None:
    """Refuse to call off a session that has taken place."""
    if start + service.duration <= now:
        raise Refusal(RefusalCode.CLASS_OVER)
