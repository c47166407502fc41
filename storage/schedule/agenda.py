"""Reads the visits of a day, a week or a month."""

from collections.abc import AsyncIterator
from datetime import date, datetime, timedelta

from sqlalchemy import select

from core.bookings.model import REQUESTED, UNSERVED, Booking
from core.money.payments import Refund
from core.schedule.agenda import Agenda
from core.studio.model import Studio
from core.times.spans import FOREVER, Span, whole_day
from storage.bookings import queries
from storage.clients import directory
from storage.db.database import Source
from storage.db.tables import bookings, payments

_LONGEST = timedelta(days=31)
"""No visit lasts longer, so the index of starts finds all that touch a span."""
_COUNTS = bookings.c.requested_at.is_not(None) & ~bookings.c.hidden & (bookings.c.ends_at < FOREVER)
"""A unit is no visit."""


def starting(db: Source, studio: Studio, span: Span, now: datetime) -> AsyncIterator[Booking]:
    """Every request and booking that starts within `span`, however it ended, unless it is hidden."""
    within = bookings.c.starts_at >= span.start, bookings.c.starts_at < span.end
    return queries.each_where(db, studio, now, *within, _COUNTS)


async def forfeited_units(db: Source, studio: Studio, span: Span, now: datetime) -> list[Booking]:
    """The reservations made within `span` whose deposit the studio has kept."""
    kept = select(payments.c.booking).where(payments.c.studio == studio.number, payments.c.refund == Refund.KEPT)
    within = bookings.c.starts_at >= span.start, bookings.c.starts_at < span.end
    return await queries.bookings_where(
        db, studio, now, *within, bookings.c.ends_at == FOREVER, bookings.c.id.in_(kept)
    )


async def visits(db: Source, studio: Studio, span: Span, now: datetime, resource: str | None = None) -> list[Booking]:
    """What takes up any of `span`: everyone's time, or one resource's."""
    starts = bookings.c.starts_at > span.start - _LONGEST, bookings.c.starts_at < span.end
    found = await queries.bookings_where(db, studio, now, *starts, bookings.c.ends_at > span.start, _COUNTS)
    return [b for b in found if b.status not in UNSERVED and resource in (None, *b.resources)]


async def of_day(db: Source, studio: Studio, day: date, now: datetime, resource: str | None = None) -> Agenda:
    found = await visits(db, studio, whole_day(day, studio.zone), now, resource)
    ahead = [b for b in found if b.status in REQUESTED and b.starts_at > now and b.phone]
    unreachable = {None, *await directory.unreachable(db, ahead)}
    waiting = [b for b in await queries.waiting_for_staff(db, studio, now) if resource in (None, *b.resources)]
    return Agenda(day, found, [b for b in ahead if b.person in unreachable], len(waiting))
