"""Reads what an import has to know of a diary, and later whether that still holds."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.bookings.model import UNSERVED, Booking, Client
from core.clients.identity import name_key, owner_of
from core.exchange.spreadsheets.client_list import goes_by_name
from core.exchange.spreadsheets.planning import Claim
from core.exchange.spreadsheets.scope import Scope
from core.parsing.folding import fold
from core.studio.model import Studio
from core.times.spans import FOREVER, merge
from storage.bookings import queries
from storage.clients import directory
from storage.db.database import Source
from storage.db.staging import BATCH, batches
from storage.db.tables import bookings, claims, clients, events
from storage.pacing import paced

_REACH = timedelta(days=62)
"""Further than any visit and its buffers reach from its start."""


@dataclass(frozen=True)
class Diary:
    """The part of a studio's rows that lies in a sheet's scope, as of one moment."""

    studio: Studio
    scope: Scope
    last_event: int
    bookings: list[Booking]
    claims: list[Claim]
    clients: Mapping[object, Client]
    """By a phone with a first name, and with a whole name. With no phone, by the full name alone."""


async def read(snapshot: AsyncConnection, studio: Studio, scope: Scope, now: datetime) -> Diary:
    last_event = await snapshot.scalar(select(func.max(events.c.id)).where(events.c.studio == studio.number))
    known = await _clients(snapshot, studio, scope) | await _phoneless(snapshot, studio, scope)
    return Diary(
        studio,
        scope,
        last_event or 0,
        await _bookings(snapshot, studio, scope, {client.id for client in known.values()}, now),
        await _claims(snapshot, studio, scope),
        known,
    )


async def has_changed(db: Source, diary: Diary, strangers: Collection[object]) -> bool:
    """Whether anything has happened since to a booking in scope, or to one of a client who was not there then."""
    since = events.c.studio == diary.studio.number, events.c.id > diary.last_event
    b, regulars = bookings.c, {client.id for client in diary.clients.values()}
    touched = select(b.starts_at, b.name, b.service, b.phone, b.client).join(events, events.c.booking == b.id)
    return any(
        diary.scope.has_booking(start, name, service)
        or (client in regulars and start in diary.scope.starts)
        or any((key, phone) in strangers for key in (name_key(name), fold(name)))
        for start, name, service, phone, client in await db.execute(touched.where(*since))
    )


async def _bookings(
    snapshot: AsyncConnection, studio: Studio, scope: Scope, regulars: Collection[int], now: datetime
) -> list[Booking]:
    """Only a few columns are read of the others that start at the same times."""
    b, ids = bookings.c, []
    for starts in batches(scope.starts):
        query = select(b.id, b.client, b.starts_at, b.name, b.service)
        rows = await snapshot.execute(query.where(b.studio == studio.number, b.starts_at.in_(starts)))
        ids += [row.id for row in rows if row.client in regulars or scope.has_booking(*row[2:])]
    return [booking async for batch in queries.batches(snapshot, studio, now, sorted(ids)) for booking in batch]


async def _claims(snapshot: AsyncConnection, studio: Studio, scope: Scope) -> list[Claim]:
    c = claims.c
    kept = bookings.c.slot == c.slot, bookings.c.status.not_in(UNSERVED), ~bookings.c.released
    holder = select(func.max(bookings.c.id)).where(*kept).scalar_subquery()
    query = select(c.resource, c.starts_at, c.ends_at, holder).where(
        c.studio == studio.number, c.resource.in_(scope.resources)
    )
    # The index is by the end, so that is bounded on both sides, and the claims of units are asked for apart.
    windows = [c.ends_at == FOREVER]
    for start, end in merge((span.start, span.end + _REACH) for span in scope.spans):
        windows.append((c.ends_at > start) & (c.ends_at <= end) & (c.starts_at < end - _REACH))
    found: list[Claim] = []
    for window in windows:
        async with snapshot.stream(query.where(window)) as rows:
            async for batch in rows.partitions(BATCH):
                found += [tuple(row) for row in batch if scope.has_time(row.starts_at, row.ends_at)]
    return found


async def _clients(snapshot: AsyncConnection, studio: Studio, scope: Scope) -> dict[object, Client]:
    by_phone: dict[str, list[Client]] = defaultdict(list)
    for phones in batches(scope.phones):
        for phone, client in await directory.by_phone(snapshot, studio, clients.c.phone.in_(phones)):
            by_phone[phone].append(client)
    owners: dict[object, Client] = {}
    async for phone, records in paced(by_phone.items()):
        for name in (name for client in records for name in client.names):
            if owner := owner_of(records, name):
                owners.setdefault((name_key(name), phone), owner)
                owners[fold(name), phone] = owner
    return owners


async def _phoneless(snapshot: AsyncConnection, studio: Studio, scope: Scope) -> dict[object, Client]:
    """The records with no phone that are the only ones of their name."""
    if not scope.names:
        return {}
    by_name: dict[str, list[Client]] = defaultdict(list)
    query = select(clients).where(clients.c.studio == studio.number, clients.c.phone.is_(None))
    async with snapshot.stream(query) as rows:
        async for batch in rows.partitions(BATCH):
            for row in batch:
                if (name := fold(row.name)) in scope.names and goes_by_name(client := Client(**row._asdict())):
                    by_name[name].append(client)
    return {name: records[0] for name, records in by_name.items() if len(records) == 1}
