"""Busy time from outside calendars: how far and how often they are read, who looks after them, and how they fail."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.access import Account, Actor, Right, may
from core.errors import Refusal, RefusalCode
from core.studio.catalog import Kind, Resource
from core.studio.model import Studio
from core.studio.outside import OutsideCalendar
from core.times.spans import Span, instant

EVERY = timedelta(minutes=5)
REST = timedelta(minutes=30)
"""Between tries at a calendar that is past a limit, each of which is costly."""
TELL_AFTER = timedelta(hours=1)
BEHIND, AHEAD = timedelta(days=7), timedelta(days=800)
"""The second is past the longest horizon, so a copy goes on serving while its calendar fails."""


@dataclass(frozen=True)
class Version:
    """What tells that a calendar is as it was last read."""

    basis: str
    """The days and the zone that it was read for. With others, the same calendar gives other times."""
    digest: str
    etag: str | None = None
    modified: str | None = None


@dataclass(frozen=True)
class CalendarState:
    """How a calendar is doing."""

    calendar: OutsideCalendar
    read_at: datetime | None
    failure: str | None
    failing_since: datetime | None
    skipped: int
    """Events that could not be read, and so block nothing."""
    ahead: Sequence[Span] = ()
    """Its busy times within the horizon."""


def window(studio: Studio, now: datetime) -> Span:
    """The time for which busy times are kept. It moves on once a day."""
    today = studio.day_of(now)
    return Span(instant(today - BEHIND, 0, studio.zone), instant(today + AHEAD, 0, studio.zone))


def horizon_of(studio: Studio) -> timedelta:
    return max(studio.rules_of(service).horizon for service in studio.services.values())


def looked_after_by(studio: Studio, actor: Actor) -> list[Resource]:
    """Those whose calendars the actor may connect: all for an owner, and her own for a specialist."""
    timed = [each for each in studio.resources.values() if each.kind is not Kind.UNIT]
    if may(studio, actor, Right.CONFIGURE):
        return timed
    member = studio.member(actor.id) if isinstance(actor, Account) and may(studio, actor, Right.BLOCK) else None
    return [each for each in timed if member and each.id == member.resource]


def require_looking_after(studio: Studio, actor: Actor, resource: str) -> None:
    if all(each.id != resource for each in looked_after_by(studio, actor)):
        raise Refusal(RefusalCode.NOT_ALLOWED)


def is_orphaned(studio: Studio, calendar: OutsideCalendar) -> bool:
    """Whether its resource has gone, or the specialist whose own it is."""
    resource, member = studio.resources.get(calendar.resource), studio.member(calendar.person)
    if not resource or resource.kind is Kind.UNIT:
        return True
    if not member:
        return calendar.person is not None
    # While a file gives her another id, the staff still have the old one.
    return member.resource in studio.resources and member.resource != calendar.resource


def told_of_clashes(studio: Studio, resource: str) -> list[int]:
    """The specialist or, where she is not on the staff, whoever hears of trouble."""
    theirs = (each.id for each in studio.staff if each.resource == resource)
    return [person for person in theirs if may(studio, Account(person), Right.SEE)] or studio.alert_chats


def told_of_failure(studio: Studio, calendar: OutsideCalendar) -> list[int]:
    """The specialist who has connected it. Otherwise the owners, as well as she."""
    if calendar.person:
        return [calendar.person]
    return list(dict.fromkeys([*told_of_clashes(studio, calendar.resource), *studio.alert_chats]))
