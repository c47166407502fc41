"""Deals' rows, and who has which unit."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from sqlalchemy import insert, select, update

from core.bookings.deals import OPEN_STAGES, RESERVING, Deal, Stage, UnitHolder, check_stage, state_of
from core.bookings.lifecycle import Change
from core.bookings.model import ACTIVE, REQUESTED, UNSERVED, Booking, Client, Origin, Status
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings, claims, clients, deals
from storage.transaction import Transaction


async def find(db: Source, studio: Studio, deal_id: int) -> Deal:
    row = (await db.execute(select(deals).where(deals.c.id == deal_id, deals.c.studio == studio.number))).first()
    if row is None:
        raise Refusal(RefusalCode.NOT_FOUND)
    return Deal(**row._asdict())


async def open_for(db: Source, client: int) -> Deal | None:
    row = (await db.execute(select(deals).where(deals.c.client == client, deals.c.stage.in_(OPEN_STAGES)))).first()
    return Deal(**row._asdict()) if row else None


async def all_open(db: Source, studio: Studio) -> list[tuple[Deal, str]]:
    """Newest first, each with its client's name."""
    query = select(deals, clients.c.name).join(clients, clients.c.id == deals.c.client)
    query = query.where(deals.c.studio == studio.number, deals.c.stage.in_(OPEN_STAGES)).order_by(deals.c.id.desc())
    return [(Deal(*row[:-1]), row.name) for row in await db.execute(query)]


async def attempts(db: Source, studio: Studio, deal: Deal, now: datetime) -> list[Booking]:
    return await queries.bookings_where(db, studio, now, bookings.c.deal == deal.id)


async def holders(
    db: Source, studio: Studio, units: Collection[str], now: datetime, person: int | None = None
) -> dict[str, UnitHolder]:
    """The units that are not free. Neither what has lapsed counts, swept or not, nor `person`'s own hold."""
    b = bookings.c
    query = (
        select(claims.c.resource, b.status, b.deadline, b.name, b.person, b.origin, b.deal, b.agent, deals.c.stage)
        .join(bookings, b.slot == claims.c.slot)
        .outerjoin(deals, deals.c.id == b.deal)
        .where(
            claims.c.studio == studio.number,
            claims.c.resource.in_(units),
            claims.c.ends_at > now,
            b.status.not_in(UNSERVED),
        )
    )
    return {
        row.resource: UnitHolder(state_of(row.status, row.stage), row.name, row.deal, row.agent)
        for row in await db.execute(query)
        if not (row.deadline and row.deadline <= now)
        and not (person and (row.person, row.status, row.origin) == (person, Status.HELD, Origin.CLIENT))
    }


async def start(tx: Transaction, client: Client, *, by_agent: bool = False) -> Deal:
    row = {"studio": tx.studio.number, "client": client.id, "stage": Stage.APPLICATION, "created_at": tx.now}
    agent = {"agent": tx.account.id} if by_agent else {}
    deal = Deal(**(await tx.execute(insert(deals).returning(*deals.c), row | agent)).one()._asdict())
    await tx.log("deal.opened", None, deal=deal.id, client=client.id, stage=deal.stage)
    return deal


async def check_may_reserve(tx: Transaction, deal: Deal) -> None:
    check_stage(deal, *RESERVING)
    if any(booking.status in ACTIVE for booking in await attempts(tx, tx.studio, deal, tx.now)):
        raise Refusal(RefusalCode.DEAL_BUSY)


async def set_stage(tx: Transaction, deal: Deal, stage: Stage) -> Deal:
    seen = update(deals).where(deals.c.id == deal.id, deals.c.stage == deal.stage)
    if (await tx.execute(seen.values(stage=stage))).rowcount != 1:
        raise Refusal(RefusalCode.WRONG_STAGE, stage=(await find(tx, tx.studio, deal.id)).stage.value)
    return replace(deal, stage=stage)


async def follow(tx: Transaction, change: Change) -> None:
    """Reserving moves a deal to booking, and completing the booking moves it to sale."""
    booking = change.after
    moved_on = booking.status is not change.before.status and booking.status in (*REQUESTED, Status.COMPLETED)
    if not booking.deal or not moved_on:
        return
    deal = await find(tx, tx.studio, booking.deal)
    if deal.stage in RESERVING:
        await set_stage(tx, deal, Stage.SALE if booking.status is Status.COMPLETED else Stage.BOOKING)
