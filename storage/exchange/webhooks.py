"""The queue of events for each webhook. A worker leases a whole receiver, and sends it one event at a time.

Only the first delivery of each lane has a `due_at`. The queue changes under its studio's lock, which keeps that true.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Text,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from core.exchange.events import Event
from core.exchange.webhooks import Health
from core.studio.model import Studio
from core.studio.receivers import Webhook
from storage.db.columns import Instant
from storage.db.database import Database, Source
from storage.db.tables import deliveries, events, webhooks

LEASE = timedelta(seconds=15)
"""Longer than a request may take, so it needs no renewing."""


@dataclass(frozen=True)
class Delivery:
    """One event on its way to a receiver that this worker has leased."""

    id: int
    receiver: int
    webhook: Webhook
    lane: str
    attempts: int
    event: Event
    leased_until: datetime


_lane = bindparam("in_lane", type_=Text)
_BEHIND = exists().where(deliveries.c.webhook == webhooks.c.id, deliveries.c.lane == _lane)
_QUEUED: dict[str, ColumnElement[Any]] = {
    "studio": webhooks.c.studio,
    "webhook": webhooks.c.id,
    "event": bindparam("logged", type_=BigInteger),
    "lane": _lane,
    "attempts": literal(0),
    "due_at": case((~_BEHIND, bindparam("now", type_=Instant))),
}
_ENQUEUE = insert(deliveries).from_select(
    list(_QUEUED), select(*_QUEUED.values()).where(webhooks.c.studio == bindparam("number"))
)
# First retries, then what has failed least: a heap of refused events cannot hold up the new ones.
_IN_TURN = (deliveries.c.attempts != 1, deliveries.c.attempts, deliveries.c.id)


async def enqueue(connection: AsyncConnection, studio: Studio, lanes: Mapping[int, str], now: datetime) -> None:
    """Queue events, given by id with their lanes, for each of the studio's webhooks."""
    if studio.webhooks and lanes:
        rows = [{"number": studio.number, "logged": key, "in_lane": lane, "now": now} for key, lane in lanes.items()]
        await connection.execute(_ENQUEUE, rows)


async def waited_for(db: Source, now: datetime) -> list[tuple[int, bool]]:
    """The free receivers that have something due, longest wait first, each with whether it is failing."""
    query = (
        select(webhooks.c.id, webhooks.c.health)
        .join(deliveries, deliveries.c.webhook == webhooks.c.id)
        .where(deliveries.c.due_at <= now, _is_free(now))
        .group_by(webhooks.c.id, webhooks.c.health)
        .order_by(func.min(deliveries.c.due_at))
    )
    return [(row.id, row.health is not Health.WELL) for row in await db.execute(query)]


async def lease(db: Database, receiver: int, now: datetime) -> Delivery | None:
    """The receiver's next due event, unless another worker was quicker."""
    row, until = update(webhooks).where(webhooks.c.id == receiver), now + LEASE
    due = select(deliveries).where(deliveries.c.webhook == receiver, deliveries.c.due_at <= now)
    async with db.writing() as connection:
        taken = row.where(_is_free(now)).values(busy_until=until).returning(webhooks.c.url, webhooks.c.secret)
        if not (target := (await connection.execute(taken)).first()):
            return None
        if not (first := (await connection.execute(due.order_by(*_IN_TURN).limit(1))).first()):
            await connection.execute(row.values(busy_until=None))
            return None
        event = (await connection.execute(select(events).where(events.c.id == first.event))).one()
    webhook = Webhook(url=target.url, secret=target.secret)
    return Delivery(first.id, receiver, webhook, first.lane, first.attempts, Event(**event._asdict()), until)


async def remove(tx: Source, delivery: Delivery, now: datetime) -> None:
    """Forget an event that is delivered or given up, and let the next of its lane go."""
    await tx.execute(delete(deliveries).where(deliveries.c.id == delivery.id))
    lane = deliveries.c.webhook == delivery.receiver, deliveries.c.lane == delivery.lane
    if following := (await tx.execute(select(func.min(deliveries.c.id)).where(*lane))).scalar():
        await tx.execute(update(deliveries).where(deliveries.c.id == following).values(due_at=now))


async def postpone(tx: Source, delivery: Delivery, until: datetime) -> None:
    row = update(deliveries).where(deliveries.c.id == delivery.id)
    await tx.execute(row.values(due_at=until, attempts=delivery.attempts + 1))


async def has_retries(tx: Source, receiver: int) -> bool:
    query = select(deliveries.c.id).where(deliveries.c.webhook == receiver, deliveries.c.attempts > 0)
    return (await tx.execute(query.limit(1))).first() is not None


async def replace_all(tx: Source, studio: int, wanted: tuple[Webhook, ...], now: datetime) -> None:
    """Make these the studio's webhooks. A corrected URL or secret gets what was waiting, at once."""
    rows = (await tx.execute(select(webhooks).where(webhooks.c.studio == studio).order_by(webhooks.c.place))).all()
    by_url = {row.url: row for row in rows}
    dropped = [row for row in rows if row.url not in {webhook.url for webhook in wanted}]
    for place, webhook in enumerate(wanted, 1):
        values = {"place": place, "url": webhook.url, "secret": webhook.secret}
        old = by_url.get(webhook.url) or (dropped.pop(0) if dropped else None)
        if old is None:
            await tx.execute(insert(webhooks), values | {"studio": studio, "health": Health.WELL})
            continue
        await tx.execute(update(webhooks).where(webhooks.c.id == old.id).values(values))
        if (old.url, old.secret) != (webhook.url, webhook.secret):
            firsts = deliveries.c.webhook == old.id, deliveries.c.due_at.is_not(None)
            await tx.execute(update(deliveries).where(*firsts).values(due_at=now, attempts=0))
            await tx.execute(update(webhooks).where(webhooks.c.id == old.id).values(busy_until=None))
    gone = [row.id for row in dropped]
    await tx.execute(delete(deliveries).where(deliveries.c.webhook.in_(gone)))
    await tx.execute(delete(webhooks).where(webhooks.c.id.in_(gone)))


def _is_free(now: datetime) -> ColumnElement[bool]:
    return webhooks.c.busy_until.is_(None) | (webhooks.c.busy_until <= now)
