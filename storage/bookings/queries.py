"""Reads bookings. Nothing here writes."""

import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Executable, Text, bindparam, select, type_coerce

from core.bookings.deals import Stage
from core.bookings.lifecycle import as_of
from core.bookings.model import ACTIVE, OPEN, Booking, Origin, Status
from core.errors import Refusal, RefusalCode
from core.money.payments import Refund
from core.studio.catalog import Team
from core.studio.model import Studio
from core.times.spans import Span
from storage.chat import people
from storage.db import tables
from storage.db.database import Source
from storage.db.tables import bookings, claims, deals
from storage.money import payments
from storage.pacing import paced

_BATCH = 200
_COLUMNS = [sys.intern(str(column.name)) for column in bookings.c]
"""As keywords, these are matched many times faster than a row's own names."""

_IS_ACTIVE = bookings.c.status.in_(ACTIVE)
_BOOKING = select(bookings).where(bookings.c.id == bindparam("id"), bookings.c.studio == bindparam("studio"))
_ALIVE = select(bookings).where(
    bookings.c.person == bindparam("person"),
    bookings.c.studio == bindparam("studio"),
    _IS_ACTIVE,
)
_LAST_PICK = (
    select(bookings.c.studio, bookings.c.id)
    .where(bookings.c.person == bindparam("person"), bookings.c.origin == Origin.CLIENT)
    .where(bookings.c.created_at > bindparam("since"))
    .order_by(bookings.c.id.desc())
    .limit(1)
)
_ALIVE_OR_NEW = select(bookings).where(
    bookings.c.person == bindparam("person"),
    bookings.c.studio == bindparam("studio"),
    _IS_ACTIVE | (bookings.c.created_at > bindparam("since")),
)


async def read(db: Source, query: Executable, values: Mapping[str, Any] | None = None) -> list[Booking]:
    """The bookings that a query selects, as they are stored, each with its payment."""
    rows = await db.execute(query, values)
    found = await with_zones(db, [Booking(**dict(zip(_COLUMNS, row, strict=True))) async for row in paced(rows, db)])
    if not (payable := [booking.id for booking in found if booking.payable and booking.requested_at]):
        return found
    paid = await payments.paying_for(db, tables.payments.c.booking, payable)
    return [replace(booking, payment=paid[booking.id]) if booking.id in paid else booking for booking in found]


async def with_zones(db: Source, found: list[Booking]) -> list[Booking]:
    """The online ones get their clients' time zones."""
    if not (online := {booking.person for booking in found if booking.terms.online and booking.person}):
        return found
    zones = await people.zones(db, online)
    return [replace(b, client_zone=zones.get(b.person)) if b.terms.online and b.person else b for b in found]


def has_resource(key: str) -> ColumnElement[bool]:
    return type_coerce(bookings.c.resources, Text).contains(f'"{key}"', autoescape=True)


def by_start(booking: Booking) -> tuple[datetime, int]:
    return booking.starts_at, booking.id


async def booking(db: Source, studio: Studio, booking_id: int, now: datetime) -> Booking:
    for found in await read(db, _BOOKING, {"id": booking_id, "studio": studio.number}):
        return as_of(studio, found, now)
    raise Refusal(RefusalCode.NOT_FOUND)


async def bookings_where(db: Source, studio: Studio, now: datetime, *conditions: ColumnElement[bool]) -> list[Booking]:
    """A studio's bookings as they stand at `now`, by start."""
    return await _where(db, studio, now, bookings.c.studio == studio.number, *conditions)


async def each_where(
    db: Source, studio: Studio, now: datetime, *conditions: ColumnElement[bool]
) -> AsyncIterator[Booking]:
    """As `bookings_where`, for more bookings than memory should hold at once."""
    query = select(bookings.c.id).where(bookings.c.studio == studio.number, *conditions)
    rows = await db.execute(query.order_by(bookings.c.starts_at, bookings.c.id))
    async for batch in batches(db, studio, now, [row.id async for row in paced(rows, db)]):
        async for found in paced(batch, db):
            yield found


async def batches(db: Source, studio: Studio, now: datetime, ids: Sequence[int]) -> AsyncIterator[list[Booking]]:
    """These bookings of the studio's, in this order and a few at a time. A hold may have been deleted meanwhile."""
    for first in range(0, len(ids), _BATCH):
        wanted = ids[first : first + _BATCH]
        found = {each.id: each for each in await _where(db, studio, now, bookings.c.id.in_(wanted))}
        yield [found[key] for key in wanted if key in found]


async def alive(db: Source, studio: Studio, now: datetime, *conditions: ColumnElement[bool]) -> list[Booking]:
    """Every hold, request and booking that has not ended, by start."""
    # Only a live booking has a deadline, so that index leaves all of the past unread.
    query = select(bookings).where(bookings.c.studio == studio.number, bookings.c.deadline > now, *conditions)
    return sorted(await read(db, query), key=by_start)


async def upcoming(db: Source, studio: Studio, now: datetime, *conditions: ColumnElement[bool]) -> list[Booking]:
    """Requests and bookings whose time is not over yet."""
    return [
        booking
        for booking in await alive(db, studio, now, *conditions)
        if booking.requested_at and booking.ends_at > now
    ]


async def marked_early(db: Source, studio: Studio, now: datetime) -> list[Booking]:
    """Those who are marked as come or absent, while their visit is not over yet."""
    longest = max((each.longest for each in studio.services.values() if not each.is_unit), default=timedelta())
    marked = bookings.c.status.in_([Status.COMPLETED, Status.NO_SHOW])
    return await bookings_where(db, studio, now, bookings.c.starts_at > now - longest, bookings.c.ends_at > now, marked)


async def unsettled(db: Source, studio: Studio, now: datetime) -> list[Booking]:
    """The requests on which someone has yet to act."""
    is_open = (bookings.c.status != Status.CONFIRMED) | bookings.c.cancel_asked  # what is confirmed has been paid
    return [booking for booking in await alive(db, studio, now, is_open) if booking.requested_at]


async def waiting_for_staff(db: Source, studio: Studio, now: datetime) -> list[Booking]:
    return [booking for booking in await unsettled(db, studio, now) if booking.waits_for_staff]


async def alive_for(db: Source, studio: Studio, person: int, now: datetime) -> list[Booking]:
    """A person's holds, requests and bookings that are not over yet, by start."""
    return _not_over(studio, await read(db, _ALIVE, {"person": person, "studio": studio.number}), now)


async def alive_and_unsent(
    db: Source, studio: Studio, person: int, now: datetime
) -> tuple[list[Booking], Booking | None]:
    """As `alive_for`, and the time that they last picked here, if within the hour and it never became a request."""
    since = now - timedelta(hours=1)
    found = await read(db, _ALIVE_OR_NEW, {"person": person, "studio": studio.number, "since": since})
    picks = (b for b in found if b.origin is Origin.CLIENT and b.created_at > since)
    last = max(picks, key=lambda pick: pick.id, default=None)
    return _not_over(studio, found, now), last if last and not last.requested_at else None


def _not_over(studio: Studio, stored: list[Booking], now: datetime) -> list[Booking]:
    found = (as_of(studio, each, now) for each in stored)
    return sorted((b for b in found if b.status in ACTIVE and b.ends_at > now), key=by_start)


async def in_sale(db: Source, person: int) -> list[Booking]:
    """The units whose sale to a person is under way."""
    theirs = bookings.c.person == person, bookings.c.status == Status.COMPLETED, deals.c.stage == Stage.SALE
    query = select(bookings).join(deals, deals.c.id == bookings.c.deal).where(*theirs)
    return await read(db, query)


async def latest_of(db: Source, person: int, now: datetime) -> tuple[int, int] | None:
    """The studio and id of the last time that a person picked, if it was within a day."""
    row = (await db.execute(_LAST_PICK, {"person": person, "since": now - timedelta(days=1)})).first()
    return (row.studio, row.id) if row else None


async def in_the_way(db: Source, studio: Studio, team: Team, span: Span, now: datetime) -> list[Booking]:
    """The bookings that claim any of these resources within `span`."""
    claimed = select(claims.c.slot).where(
        claims.c.studio == studio.number,
        claims.c.resource.in_(team),
        claims.c.ends_at > span.start,
        claims.c.starts_at < span.end,
    )
    found = await _where(db, studio, now, bookings.c.slot.in_(claimed))  # naming the studio again misleads SQLite
    return [booking for booking in found if not booking.gave_back]


async def open_moves(db: Source, studio: Studio, booking_id: int, now: datetime) -> list[Booking]:
    """A booking's open move, and any other time that its client is holding to look at."""
    moves = await _where(db, studio, now, bookings.c.replaces == booking_id)
    return [move for move in moves if move.status in OPEN and move.moved_from]


async def open_move(db: Source, studio: Studio, booking_id: int, now: datetime) -> Booking | None:
    """The move that has been asked for or offered."""
    moves = await open_moves(db, studio, booking_id, now)
    return next((move for move in moves if move.requested_at or move.origin is not Origin.CLIENT), None)


async def lineage(db: Source, studio: Studio, latest: Booking, now: datetime) -> list[Booking]:
    """A booking, and then those that it was moved from."""
    chain = [latest]
    while earlier := chain[-1].replaces:
        chain.append(await booking(db, studio, earlier, now))
    return chain


async def successor(db: Source, studio: Studio, booking: Booking, now: datetime) -> Booking:
    """The booking that this one has become, through any moves."""
    while booking.moved_to:
        moves = await _where(db, studio, now, bookings.c.replaces == booking.id)
        booking = max((move for move in moves if move.requested_at), key=lambda move: move.id)
    return booking


async def with_series(db: Source, studio: Studio, booking: Booking, now: datetime) -> list[Booking]:
    """A booking and, if it is in a series, every other visit that this has had, and every move of one."""
    return await _where(db, studio, now, bookings.c.series == booking.series) if booking.series else [booking]


async def roster(db: Source, studio: Studio, service: str, start: datetime, now: datetime) -> list[Booking]:
    """Everyone with a seat in a class session, holds included."""
    found = await bookings_where(db, studio, now, bookings.c.service == service, bookings.c.starts_at == start)
    return [booking for booking in found if not booking.gave_back]


async def last_booked(db: Source, studio: Studio, person: int) -> Booking | None:
    """What "Book again" repeats."""
    served = bookings.c.status.in_([Status.CONFIRMED, Status.COMPLETED]) & bookings.c.deal.is_(None)
    query = select(bookings).where(
        bookings.c.person == person, bookings.c.studio == studio.number, served, ~bookings.c.hidden
    )
    return next(iter(await read(db, query.order_by(bookings.c.id.desc()).limit(1))), None)


async def billed(db: Source, person: int, now: datetime) -> list[Booking]:
    """What a receipt from this person could be for: all that awaits one, or else the last that lately did."""
    recent = bookings.c.deadline.is_not(None) | (bookings.c.requested_at > now - timedelta(days=14))
    query = select(bookings).where(bookings.c.person == person, bookings.c.payable, recent).order_by(bookings.c.id)
    found = [b for b in await read(db, query) if b.requested_at]
    awaiting = [b for b in found if b.status is Status.AWAITING_PAYMENT]
    asked_to_pay = [b for b in found if b.payment or b.phase is Status.AWAITING_PAYMENT]
    late = [
        b
        for b in asked_to_pay[-1:]
        if b.phase is Status.AWAITING_PAYMENT and b.refund in (None, Refund.DUE, Refund.UNPAID)
    ]
    return awaiting or [b for b in late if not b.moved_to and not (b.payment and b.payment.charge)]


async def refunds_due(db: Source, studio: Studio, now: datetime) -> list[Booking]:
    due = await payments.where(db, tables.payments.c.studio == studio.number, payments.IS_DUE, ~tables.payments.c.spare)
    return await _where(db, studio, now, bookings.c.id.in_([each.booking for each in due if each.booking]))


async def _where(db: Source, studio: Studio, now: datetime, *conditions: ColumnElement[bool]) -> list[Booking]:
    """Sorted here: asked to, the database would walk all of the studio's bookings in order of start."""
    found = await read(db, select(bookings).where(*conditions))
    return sorted((as_of(studio, each, now) for each in found), key=by_start)
