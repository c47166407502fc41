"""The rows of outside calendars: when each is due, which worker has it, and how its last reading went.

Putting a calendar's `due_at` off is what leases it. A reading counts only while `due_at` is still what its lease set.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, select, update

from core.exchange.ical.outcomes import Failure
from core.schedule.outside import EVERY, REST, TELL_AFTER, CalendarState, Version, is_orphaned
from core.studio.model import Studio
from core.studio.outside import OutsideCalendar
from storage.db.database import Database, Source
from storage.db.tables import outside_calendars, outside_times

_row = outside_calendars.c


@dataclass(frozen=True)
class Lease:
    """A calendar that this worker is reading, and how it stood before."""

    studio: int
    calendar: OutsideCalendar
    until: datetime
    version: Version | None
    """None if it has never been read."""
    asked_by: int | None
    """Who is waiting to hear how this reading goes."""
    failing_since: datetime | None
    told: bool
    """Of this spell of failures."""

    def is_time_to_tell(self, now: datetime) -> bool:
        return not self.told and now - (self.failing_since or now) >= TELL_AFTER


async def of(db: Source, studio: int) -> tuple[OutsideCalendar, ...]:
    return tuple(
        map(_calendar, await db.execute(select(outside_calendars).where(_row.studio == studio).order_by(_row.id)))
    )


async def states(db: Source, studio: Studio, resource: str | None = None) -> list[CalendarState]:
    """Of one resource's calendars, or of all."""
    rows = await db.execute(select(outside_calendars).where(_row.studio == studio.number).order_by(_row.id))
    return [
        CalendarState(_calendar(row), row.read_at, row.failure, row.failing_since, row.skipped)
        for row in rows
        if resource in (None, row.resource)
    ]


async def due(db: Source, now: datetime) -> list[tuple[int, int]]:
    """The id and studio of each calendar to be read: first those that someone waits for, then the longest due."""
    query = select(_row.id, _row.studio).where(_is_due(now)).order_by(_row.asked_by.is_(None), _row.due_at)
    return [(calendar, studio) for calendar, studio in await db.execute(query)]


async def make_all_due(db: Database, now: datetime) -> None:
    if (await db.execute(select(_row.id).limit(1))).first():
        async with db.writing() as connection:
            await connection.execute(update(outside_calendars).values(due_at=now))


async def lease(db: Database, calendar: int, now: datetime) -> Lease | None:
    """A calendar that is due, unless another worker was quicker."""
    taking = update(outside_calendars).where(_row.id == calendar, _is_due(now)).values(due_at=now + EVERY)
    async with db.writing() as connection:
        row = (await connection.execute(taking.returning(*outside_calendars.c))).first()
    if row is None:
        return None
    return Lease(row.studio, _calendar(row), row.due_at, row.version, row.asked_by, row.failing_since, row.told)


async def note_reading(tx: Source, held: Lease, version: Version, skipped: int | None, now: datetime) -> bool:
    """`skipped` is None where the events are as they were. False if the lease is over."""
    well = {"failure": None, "failing_since": None, "told": False, "read_at": now, "version": version}
    return await _note(tx, held, well if skipped is None else well | {"skipped": skipped})


async def note_failure(tx: Source, held: Lease, failure: Failure, now: datetime) -> bool:
    """False if the lease is over."""
    values = {
        "failure": failure,
        "failing_since": held.failing_since or now,
        "told": held.told or held.is_time_to_tell(now),
        "due_at": now + REST if failure.is_costly else held.until,
    }
    return await _note(tx, held, values)


async def remove(tx: Source, ids: Collection[int]) -> None:
    await tx.execute(delete(outside_times).where(outside_times.c.calendar.in_(ids)))
    await tx.execute(delete(outside_calendars).where(_row.id.in_(ids)))


async def hand_over(tx: Source, calendar: int, resource: str) -> None:
    await tx.execute(update(outside_times).where(outside_times.c.calendar == calendar).values(resource=resource))
    await tx.execute(update(outside_calendars).where(_row.id == calendar).values(resource=resource))


async def drop_orphans(tx: Source, studio: Studio) -> bool:
    """Remove the calendars whose resources or specialists have gone. Returns whether there were any."""
    if orphans := [each.id for each in studio.calendars if is_orphaned(studio, each)]:
        await remove(tx, orphans)
    return bool(orphans)


async def _note(tx: Source, held: Lease, values: dict[str, Any]) -> bool:
    ours = _row.id == held.calendar.id, _row.studio == held.studio, _row.due_at == held.until
    return (await tx.execute(update(outside_calendars).where(*ours).values(values | {"asked_by": None}))).rowcount == 1


def _is_due(now: datetime) -> ColumnElement[bool]:
    """One that seems due only in the far future was put off by a clock that has since been set back."""
    return (_row.due_at <= now) | (_row.due_at > now + 2 * REST)


def _calendar(row: Row[*tuple[Any, ...]]) -> OutsideCalendar:
    return OutsideCalendar(row.id, row.resource, row.url, row.from_chat, row.person)
