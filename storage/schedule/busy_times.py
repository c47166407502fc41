"""Loads what is taken, for `core` to find what is free."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import islice
from typing import Any

from sqlalchemy import BindParameter, bindparam, func, select, union

from core.bookings.model import UNSERVED, Origin, Status
from core.errors import Refusal, RefusalCode
from core.schedule.availability import Availability, Search
from core.schedule.busy_times import BusyTimes, OpenSession, standing_claims
from core.studio.model import Studio
from core.times.spans import Span, days
from storage.db.database import Source
from storage.db.tables import bookings, claims, slots, studios
from storage.pacing import Pace, paced
from storage.schedule import outside_times

ROWS_AT_ONCE = 200
RESOURCE_DAYS_AT_ONCE = 500
"""How much of a diary one query reads."""

_studio: BindParameter[int] = bindparam("studio")
# The bookings that are in nobody's way, or not in this visitor's: what has lapsed, their own hold, and what they move,
# with the time that is offered in its place.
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
    select(bookings.c.id).where(
        bookings.c.replaces == bindparam("moving"), bookings.c.status == Status.HELD, bookings.c.origin != Origin.CLIENT
    ),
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
_TALLY = _CLAIMS.with_only_columns(
    select(studios.c.writes).where(studios.c.number == _studio).scalar_subquery(),
    func.count(),
    func.max(claims.c.id),
    func.sum(claims.c.id),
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
    resources = studio.resources_of(service)
    # A class session is shared, so it cannot make way for one client's move.
    moving = search.moving.id if search.moving and service.seats == 1 else None
    values = {"studio": studio.number, "now": search.now, "person": person, "moving": moving} | span._asdict()
    to_come = Span(max(span.start, search.now), span.end)  # today's timetable says nothing of the past
    own_slot = search.moving.slot if search.moving and moving else None
    busy = BusyTimes()
    await _read_claims(db, busy, resources, values)
    await _add(db, busy, standing_claims(studio, service.id, resources, to_come, own_slot))
    if not search.over_outside:
        await _read_outside(db, busy, studio, resources, span)
    sessions: dict[datetime, OpenSession] = {}
    seated = await db.execute(_SEATED, values | {"service": service.id}) if service.seats > 1 else ()
    for start, slot, team, end, seats in seated:
        sessions.setdefault(start, OpenSession(slot, team, end)).taken += seats
    return Availability(search, busy, sessions)


async def survey(db: Source, search: Search, first: date, last: date, person: int | None = None) -> Availability:
    """The availability of many days. Which of them have room is worked out here, in steps, so a screen need not."""
    free = await availability(db, search, first, last, person)
    async for day in paced(days(first, last), db):
        free.has_free(day)
    return free


async def tally(db: Source, search: Search, first: date, last: date) -> tuple[int, tuple[object, ...]]:
    """The studio's count of writes, and a value that changes with any of the claims that `availability` would read."""
    resources = [*search.studio.resources_of(search.service)]
    values = {"studio": search.studio.number, "now": search.now, "person": None, "moving": None, "resources": resources}
    writes, *summed = (await db.execute(_TALLY, values | search.reach(first, last)._asdict())).one()
    return writes, tuple(summed)


async def fill(
    db: Source, busy: BusyTimes, studio: Studio, resources: set[str], span: Span, now: datetime, *, outside: bool = True
) -> int:
    """Add all that takes these resources within `span`, every class included. Returns how many claims that read."""
    values = {"studio": studio.number, "now": now, "person": None, "moving": None} | span._asdict()
    count = await _read_claims(db, busy, resources, values)
    await _add(db, busy, standing_claims(studio, None, resources, Span(max(span.start, now), span.end)))
    if outside:
        await _read_outside(db, busy, studio, resources, span)
    return count


async def _read_outside(db: Source, busy: BusyTimes, studio: Studio, resources: set[str], span: Span) -> None:
    for resource, spans in (await outside_times.within(db, studio, resources, span)).items():
        await _add(db, busy, ((resource, *each) for each in spans))


async def _read_claims(db: Source, busy: BusyTimes, resources: set[str], values: dict[str, Any]) -> int:
    at_once = max(RESOURCE_DAYS_AT_ONCE // ((values["end"] - values["start"]).days + 1), 1)
    count, left = 0, iter(resources)
    while some := list(islice(left, at_once)):
        count += await _add(db, busy, await db.execute(_CLAIMS, values | {"resources": some}))
    return count


async def _add(db: Source, busy: BusyTimes, taken: Iterable[Sequence[Any]]) -> int:
    count, left, pace = 0, iter(taken), Pace(db)
    while some := list(islice(left, ROWS_AT_ONCE)):
        busy.add(some)
        count += len(some)
        await pace.rest()
    return count
