"""Loads what is taken, for `core` to find what is free."""

from datetime import date, datetime
from itertools import chain

from sqlalchemy import BindParameter, bindparam, func, select, union

from core.bookings.model import UNSERVED, Origin, Status
from core.errors import Refusal, RefusalCode
from core.schedule.availability import Availability, Search
from core.schedule.busy_times import BusyTimes, OpenSession, standing_claims
from core.times.spans import Span
from storage.db.database import Source
from storage.db.tables import bookings, claims, slots

_studio: BindParameter[int] = bindparam("studio")
# The bookings that are in nobody's way, or not in this visitor's: what has lapsed, their own hold, and what they move.
_LOOSE = union(
    select(bookings.c.id).where(
        bookings.c.studio == _studio, bookings.c.deadline <= bindparam("now"), bookings.c.status != Status.CONFIRMED
    ),
    select(bookings.c.id).where(
        bookings.c.person == bindparam("person"),
        bookings.c.studio == _studio,
        bookings.c.status == Status.HELD,
        bookings.c.origin == Origin.CLIENT,
    ),
    select(bookings.c.id).where(bookings.c.id == bindparam("moving")),
)
_EMPTIED = (
    select(slots.c.id)
    .join(bookings, bookings.c.slot == slots.c.id)
    .where(bookings.c.id.in_(_LOOSE))
    .group_by(slots.c.id)
    .having(func.sum(bookings.c.seats) == func.max(slots.c.taken))
)
_CLAIMS = select(claims.c.resource, claims.c.starts_at, claims.c.ends_at).where(
    claims.c.studio == _studio,
    claims.c.resource.in_(bindparam("resources", expanding=True)),
    claims.c.ends_at > bindparam("start"),
    claims.c.starts_at < bindparam("end"),
    claims.c.slot.not_in(_EMPTIED),
)
_SEATED = select(
    bookings.c.starts_at, bookings.c.slot, bookings.c.resources, bookings.c.ends_at, bookings.c.seats
).where(
    bookings.c.studio == _studio,
    bookings.c.starts_at.between(bindparam("start"), bindparam("end")),
    bookings.c.service == bindparam("service"),
    bookings.c.status.not_in(UNSERVED),
    ~bookings.c.released,
    bookings.c.id.not_in(_LOOSE),
)


async def availability(db: Source, search: Search, first: date, last: date, person: int | None = None) -> Availability:
    """The free starts from `first` to `last`, as `person` sees them. Other days must not be asked of the result."""
    if search.service.is_unit:
        raise Refusal(RefusalCode.NO_TIME, service=search.service.name)
    studio, service, span = search.studio, search.service, search.reach(first, last)
    resources = {key for options in studio.needs_of(service) for key in options}
    # A class session is shared, so it cannot make way for one client's move.
    moving = search.moving.id if search.moving and service.seats == 1 else None
    values = {"studio": studio.number, "now": search.now, "person": person, "moving": moving} | span._asdict()
    taken = await db.execute(_CLAIMS, values | {"resources": list(resources)})
    to_come = Span(max(span.start, search.now), span.end)  # today's timetable says nothing of the past
    own_slot = search.moving.slot if search.moving and moving else None
    busy = BusyTimes(chain(taken, standing_claims(studio, service.id, resources, to_come, own_slot)))
    sessions: dict[datetime, OpenSession] = {}
    seated = await db.execute(_SEATED, values | {"service": service.id}) if service.seats > 1 else ()
    for start, slot, team, end, seats in seated:
        sessions.setdefault(start, OpenSession(slot, team, end)).taken += seats
    return Availability(search, busy, sessions)
