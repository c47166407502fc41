"""The busy times of outside calendars: reads them, and replaces one calendar's with all that follows from that."""

from collections import defaultdict
from collections.abc import Collection, Sequence, Set

from sqlalchemy import delete, insert, select

from core.bookings.lifecycle import Change
from core.bookings.model import Booking, Origin, Status
from core.notices import Notice, Topic
from core.schedule.busy_times import BusyTimes
from core.schedule.freed import Opening
from core.schedule.outside import told_of_clashes
from core.studio.model import Studio
from core.studio.outside import OutsideCalendar
from core.times.spans import FOREVER, Span, merge
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings, claims, outside_times
from storage.pacing import in_batches, paced
from storage.transaction import Transaction

MOST_OPENINGS = 20
"""With more, the waitlist is reviewed as a whole."""

_row = outside_times.c


async def within(db: Source, studio: Studio, resources: Collection[str], span: Span) -> dict[str, list[Span]]:
    """The busy times that touch a span, joined where they overlap, for those of the resources that have any."""
    found = defaultdict(list)
    if connected := {each.resource for each in studio.calendars}.intersection(resources):
        query = select(_row.resource, _row.starts_at, _row.ends_at).where(
            _row.studio == studio.number,
            _row.resource.in_(connected),
            _row.ends_at > span.start,
            _row.starts_at < span.end,
        )
        async for resource, start, end in paced(await db.execute(query), db):
            found[resource].append((start, end))
    return {resource: merge(spans) for resource, spans in found.items()}


async def of(db: Source, calendar: int) -> dict[Span, int]:
    """A calendar's busy times, each with its row."""
    rows = await db.execute(select(_row.id, _row.starts_at, _row.ends_at).where(_row.calendar == calendar))
    return {Span(start, end): key async for key, start, end in paced(rows, db)}


async def replace(tx: Transaction, calendar: OutsideCalendar, spans: Set[Span]) -> None:
    """What has come free serves the waitlist. What is newly taken cancels nothing."""
    stored = await of(tx, calendar.id)
    new, gone = list(spans - stored.keys()), list(stored.keys() - spans)
    await _tell_of_clashes(tx, calendar.resource, new)
    async for some in in_batches(gone, tx):
        await tx.execute(delete(outside_times).where(_row.id.in_([stored[span] for span in some])))
    whose = {"studio": tx.studio.number, "calendar": calendar.id, "resource": calendar.resource}
    async for some in in_batches(new, tx):
        await tx.connection.execute(insert(outside_times), [whose | {"starts_at": a, "ends_at": b} for a, b in some])
    freed = merge(span for span in gone if span.end > tx.now)
    if len(freed) > MOST_OPENINGS:
        tx.freed.anything = True
    else:
        tx.freed.openings.update(Opening(frozenset({calendar.resource}), span) for span in freed)


async def follow(tx: Transaction, change: Change) -> None:
    """An event may have covered a hold, which had no name then. Staff were warned, and a class was told of as one."""
    booking, service = change.after, tx.studio.find_service(change.after.service)
    is_asked_for = change.before.status is Status.HELD and booking.status is Status.PENDING
    if is_asked_for and booking.origin is not Origin.STAFF and not (booking.is_unit or (service and service.seats > 1)):
        await tell_if_covered(tx, [booking])


async def tell_if_covered(tx: Transaction, visits: Sequence[Booking]) -> None:
    """Tell of those among these visits that lie in busy time."""
    if not (visits and tx.studio.calendars):
        return
    ahead = Span(min(each.starts_at for each in visits), max(each.ends_at for each in visits))
    found = await within(tx, tx.studio, {key for each in visits for key in each.resources}, ahead)
    busy = BusyTimes((resource, *span) for resource, spans in found.items() for span in spans)
    clashing = defaultdict(list)
    async for visit in paced(visits, tx):
        taken = tx.studio.occupied(visit.resources, visit.visit, visit.pauses)
        for resource in {key for key, span in taken if not busy.is_free(key, *span)}:
            clashing[resource].append(visit.id)
    for resource, ids in clashing.items():
        await _tell(tx, resource, ids)


async def _tell_of_clashes(tx: Transaction, resource: str, new: Collection[Span]) -> None:
    """Only a visit that was clear until now is news, so an event that is edited or copied is told once."""
    added = BusyTimes((resource, *span) for span in sorted(new))
    claimed = select(claims.c.slot, claims.c.starts_at, claims.c.ends_at).where(
        claims.c.studio == tx.studio.number, claims.c.resource == resource, claims.c.ends_at > tx.now
    )
    if not (slots := [slot for slot, *claim in await tx.execute(claimed) if not added.is_free(resource, *claim)]):
        return
    earlier = await within(tx, tx.studio, [resource], Span(tx.now, FOREVER))
    before = BusyTimes((resource, *span) for span in earlier.get(resource, ()))
    clashing = []
    for booking in await queries.alive(tx, tx.studio, tx.now, bookings.c.slot.in_(slots)):
        visit = [span for _, span in tx.studio.occupied((resource,), booking.visit, booking.pauses)]
        was_clear = booking.ends_at > tx.now and all(before.is_free(resource, *span) for span in visit)
        if was_clear and not all(added.is_free(resource, *span) for span in visit):
            clashing.append(booking.id)
    if clashing:
        await _tell(tx, resource, clashing)


async def _tell(tx: Transaction, resource: str, clashing: list[int]) -> None:
    about = {"resource": resource, "bookings": clashing}
    await tx.notify(Notice(Topic.OUTSIDE_CLASH, chat, data=about) for chat in told_of_clashes(tx.studio, resource))
