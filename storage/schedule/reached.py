"""Reads the part of a diary that a `Reach` marks out, in short steps."""

from collections.abc import AsyncIterator, Collection, Iterable
from datetime import date, datetime

from sqlalchemy import ColumnElement, bindparam, func, select

from core.bookings.model import ACTIVE, Booking
from core.schedule.reach import Reach, bookable
from core.schedule.refit import Claim
from core.studio.model import Studio
from core.times.spans import DAY, FOREVER, Span, days, whole_day
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings, claims
from storage.pacing import in_batches, paced

_FURTHEST = 731 * DAY
"""The longest horizon. So little is booked past it that reading it all is quicker than going through its days."""

_CLAIMED = (
    claims.c.studio == bindparam("studio"),
    claims.c.resource.in_(bindparam("resources", expanding=True)),
    claims.c.ends_at > bindparam("start"),
    claims.c.ends_at < FOREVER,
    claims.c.starts_at < bindparam("end"),
)
_SLOTS = select(claims.c.slot).where(*_CLAIMED)
_CLAIMS = select(claims.c.slot, claims.c.family, claims.c.resource, claims.c.starts_at, claims.c.ends_at).where(
    *_CLAIMED
)
_IN_SLOTS = select(bookings.c.id).where(bookings.c.slot.in_(bindparam("slots", expanding=True)))


async def ahead(db: Source, studio: Studio, now: datetime) -> Span:
    """From now to a day after the diary's last start."""
    later = bookings.c.studio == studio.number, bookings.c.starts_at > now
    last = (await db.execute(select(func.max(bookings.c.starts_at)).where(*later))).scalar()
    return Span(now, min(last or now, now + _FURTHEST) + DAY)


async def services(db: Source, studio: Studio, now: datetime) -> list[str]:
    """The services that have live bookings."""
    return list((await db.execute(select(bookings.c.service).distinct().where(*_alive(studio, now)))).scalars())


async def live(db: Source, studio: Studio, reach: Reach, now: datetime) -> AsyncIterator[Booking]:
    """The bookings and holds within reach that are not over, in no order."""
    async for batch in queries.batches(db, studio, now, sorted(await _ids(db, studio, reach, now))):
        async for booking in paced(batch, db):
            if booking.status in ACTIVE and booking.ends_at > now:
                yield booking


async def claims_near(db: Source, studio: Studio, visits: Iterable[Booking], margin: int) -> list[Claim]:
    """The claims of all visits on the days of these, and on so many days to either side."""
    dates: set[date] = set()
    async for visit in paced(visits, db):
        dates.update(days(studio.day_of(visit.starts_at) - margin * DAY, studio.day_of(visit.ends_at) + margin * DAY))
    found: dict[Claim, None] = {}  # one that runs past midnight is read twice
    moments: dict[Span, Span] = {}  # many claims share one, and so take less memory
    resources = bookable(studio)
    for day in sorted(dates):
        rows = await db.execute(_CLAIMS, _within(studio, resources, whole_day(day, studio.zone)))
        async for slot, family, resource, start, end in paced(rows, db):
            span = Span(start, end)
            found[Claim(slot, family, resource, moments.setdefault(span, span))] = None
    return list(found)


async def _ids(db: Source, studio: Studio, reach: Reach, now: datetime) -> set[int]:
    async def where(*conditions: ColumnElement[bool]) -> set[int]:
        rows = await db.execute(select(bookings.c.id).where(*_alive(studio, now), *conditions))
        return {row.id async for row in paced(rows, db)}

    if reach.everything:
        return await where()
    ids, slots = set[int](), set(reach.slots)
    if reach.services:
        ids |= await where(bookings.c.service.in_(reach.services))
    if reach.unpaid:
        ids |= await where(bookings.c.payable, bookings.c.paid_at.is_(None))
    for span, resources in reach.spans.items():
        if resources:
            rows = await db.execute(_SLOTS, _within(studio, resources, span))
            slots |= {row.slot async for row in paced(rows, db)}
    async for some in in_batches(sorted(slots), db):
        ids.update((await db.execute(_IN_SLOTS, {"slots": some})).scalars())
    return ids


def _alive(studio: Studio, now: datetime) -> tuple[ColumnElement[bool], ...]:
    return bookings.c.studio == studio.number, bookings.c.deadline > now


def _within(studio: Studio, resources: Collection[str], span: Span) -> dict[str, object]:
    return {"studio": studio.number, "resources": list(resources), "start": span.start, "end": span.end}
