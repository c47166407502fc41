"""What staff and agents do with units and deals."""

from core.access import Right, require
from core.bookings import lifecycle
from core.bookings.deals import OPEN_STAGES, Deal, Stage, check_stage, may_handle
from core.bookings.lifecycle import Step
from core.bookings.model import ACTIVE, Booking, Origin, Reason, Refund, Status
from core.errors import Refusal, RefusalCode
from core.schedule.availability import Search
from core.studio.model import Role
from storage.actions.action import action
from storage.bookings import approval, deals, holds
from storage.clients import client_rows, directory, erasure
from storage.transaction import Transaction


@action
async def open_deal(tx: Transaction, name: str, phone: str | None) -> int:
    """Returns its id. A client has one open deal, so naming them again finds it."""
    require(tx.studio, tx.by, Right.DEAL)
    client = await client_rows.walk_in(tx, name, phone)
    if deal := await deals.open_for(tx, client.id):
        if not may_handle(tx.studio, tx.by, deal.agent):
            raise Refusal(RefusalCode.DEAL_EXISTS)
        return deal.id
    return (await deals.start(tx, client, by_agent=_is_agent(tx))).id


@action
async def reserve(tx: Transaction, deal_id: int, service: str, unit: str, program: str | None = None) -> Booking:
    """Ask for a unit on a client's behalf. It is then approved and paid for like any other request."""
    deal = await _theirs(tx, deal_id)
    await deals.check_may_reserve(tx, deal)
    search = Search(tx.studio, tx.studio.service(service), tx.now, unit, program=program)
    client, origin = await directory.client(tx, tx.studio, deal.client), Origin.AGENT if _is_agent(tx) else Origin.STAFF
    hold = await holds.hold_unit(tx, search, client, origin=origin, deal=deal.id, agent=deal.agent)
    return await approval.approve_by_rule(tx, await tx.take(Step.RESERVE, hold))


@action
async def rebook(tx: Transaction, booking_id: int) -> Booking:
    """Reserve the same unit again for someone whose money came too late, on the terms that they had."""
    require(tx.studio, tx.by, Right.DECIDE)
    old = await tx.booking(booking_id)
    if old.refund is not Refund.DUE or not old.deal:
        raise Refusal(RefusalCode.WRONG_STATUS, status=old.status.value)
    await deals.check_may_reserve(tx, await deals.find(tx, tx.studio, old.deal))
    search = Search(tx.studio, tx.studio.service(old.service), tx.now, old.resources[0])
    kept = {name: getattr(old, name) for name in ("terms", "deal", "agent", "name", "phone", "for_other")}
    client = await directory.client(tx, tx.studio, old.client)
    hold = await holds.hold_unit(tx, search, client, origin=Origin.STAFF, replaces=old.id, **kept)
    return await approval.approve(tx, await tx.take(Step.RESERVE, hold))


@action
async def extend(tx: Transaction, booking_id: int, seen: int) -> Booking:
    """Keep a unit for another term. `seen` is the count of extensions on the button, so a double tap adds one."""
    booking = await tx.booking(booking_id)
    lifecycle.check(Step.EXTEND, tx.studio, booking, tx.by)
    if not booking.is_unit:
        raise Refusal(RefusalCode.NOT_FOUND)
    return await tx.take(Step.EXTEND, booking, extensions=seen + 1) if booking.extensions == seen else booking


@action
async def complete(tx: Transaction, booking_id: int) -> Booking:
    """End a unit's booking in favour of its sale. The unit stays claimed."""
    booking = await tx.booking(booking_id)
    require(tx.studio, tx.by, Right.DECIDE)
    if not booking.is_unit:
        raise Refusal(RefusalCode.NOT_FOUND)
    return await tx.take(Step.SELL, booking)


@action
async def complete_deal(tx: Transaction, deal_id: int) -> None:
    require(tx.studio, tx.by, Right.DECIDE)
    deal = await deals.find(tx, tx.studio, deal_id)
    check_stage(deal, Stage.SALE)
    await _close(tx, deal, Stage.COMPLETED)


@action
async def cancel_deal(tx: Transaction, deal_id: int) -> None:
    """Also one in sale. Whatever unit it has comes free."""
    require(tx.studio, tx.by, Right.DECIDE)
    deal = await deals.find(tx, tx.studio, deal_id)
    check_stage(deal, *OPEN_STAGES)
    for booking in await deals.attempts(tx, tx.studio, deal, tx.now):
        if booking.status in ACTIVE:
            await tx.take(Step.CANCEL, booking, reason=Reason.DEAL_CANCELLED)
        elif booking.status is Status.COMPLETED:
            await tx.take(Step.UNSELL, booking, released=True, refund=Refund.DUE if booking.receipts else None)
    await _close(tx, deal, Stage.CANCELLED)


async def _close(tx: Transaction, deal: Deal, stage: Stage) -> None:
    await deals.set_stage(tx, deal, stage)
    await tx.log(f"deal.{stage}", None, deal=deal.id, client=deal.client, stage=stage)
    await erasure.finish(tx, deal.client)


async def _theirs(tx: Transaction, deal_id: int) -> Deal:
    require(tx.studio, tx.by, Right.DEAL)
    deal = await deals.find(tx, tx.studio, deal_id)
    if not may_handle(tx.studio, tx.by, deal.agent):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return deal


def _is_agent(tx: Transaction) -> bool:
    return tx.by.id in tx.studio.holders(Role.AGENT)
