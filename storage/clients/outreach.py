"""Finds the clients who may be written to unasked. Nothing here writes."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Select, exists, select

from core.bookings.model import UNSERVED, Status
from core.studio.model import Studio
from storage.db.database import Source
from storage.db.tables import bookings, clients, people

STILL_TIMELY = timedelta(days=14)
"""Past its time by more than this, nobody is invited. So switching `recall` on does not write to years of clients."""
MOST_AT_ONCE = 200

_WILLING = (
    clients.c.person.is_not(None),
    ~clients.c.opted_out,
    ~clients.c.banned,
    ~exists().where(people.c.id == clients.c.person, people.c.blocked),
)
_other = bookings.alias("other")
_STANDS = _other.c.client == clients.c.id, _other.c.requested_at.is_not(None), _other.c.status.not_in(UNSERVED)


def readers(studio: Studio, now: datetime, away: timedelta | None) -> Select[int]:
    """The accounts of all who have ever booked or, with `away`, of those who have had no visit for that long."""
    query = select(clients.c.person).where(clients.c.studio == studio.number, *_WILLING)
    if away:
        return query.where(exists().where(*_STANDS), _nothing_after(now - away))
    return query.where(exists().where(*_STANDS[:2]))


async def due_for_recall(db: Source, studio: Studio, now: datetime) -> list[int]:
    """The last visits of those who have nothing booked, and have not been invited since."""
    due = []
    for wait in {service.recall for service in studio.services.values() if service.recall}:
        query = (
            select(bookings.c.id, bookings.c.service)
            .join(clients, clients.c.id == bookings.c.client)
            .where(
                bookings.c.studio == studio.number,
                bookings.c.starts_at.between(now - wait - STILL_TIMELY, now - wait),
                bookings.c.status == Status.COMPLETED,
                ~bookings.c.hidden,
                ~bookings.c.for_other,
                clients.c.recalled_at.is_(None) | (clients.c.recalled_at < bookings.c.starts_at),
                _nothing_after(bookings.c.starts_at),
                *_WILLING,
            )
        )
        for booking, key in await db.execute(query):
            if (service := studio.find_service(key)) and service.recall == wait:
                due.append(booking)
    return sorted(due)[:MOST_AT_ONCE]


async def is_still_welcome(db: Source, studio: Studio, person: int, since: datetime | None) -> bool:
    """Whether someone may be written to and, with `since`, has booked nothing after that."""
    theirs = clients.c.studio == studio.number, clients.c.person == person, *_WILLING
    query = select(clients.c.id).where(*theirs)
    return (await db.execute(query.where(_nothing_after(since)) if since else query)).first() is not None


def _nothing_after(moment: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    return ~exists().where(*_STANDS, _other.c.starts_at > moment)
