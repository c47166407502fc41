"""What staff and agents do with units and deals."""

from core.access import Right
from core.bookings import stamps
from core.bookings.deals import OPEN_STAGES, Deal, Stage, check_stage, may_handle
from core.bookings.model import ACTIVE, Booking, Origin, Reason, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, to_client
from core.parsing.phones import Phone
from core.parsing.texts import Name
from core.schedule.availability import Search
from core.studio.model import Role
from storage.actions.action import action
from storage.bookings import approval, deals, holds
from storage.clients import client_rows, directory, erasure
from storage.transaction import Transaction


@action(Right.DEAL, key="units.open_deal")
async def open_deal(tx: Transaction, name: Name, phone: Phone | None) -> int:
    """Open a deal, and return its id. A client has one open deal, so naming them again finds it."""
    client = await client_rows.walk_in(tx, name, phone)
    if deal := await deals.open_for(tx, client.id):
        if not may_handle(tx.studio, tx.by, deal.agent):
            raise Refusal(RefusalCode.DEAL_EXISTS)
        return deal.id
    return (await deals.start(tx, client, by_agent=_is_agent(tx))).id


@action(Right.DEAL, key="units.reserve")
async def reserve(tx: Transaction, deal_id: int, service: str, unit: str, program: str | None = None) -> Booking:
    """Ask for a unit on a client's behalf. It is then approved and paid for like any other request."""
    deal = await _theirs(tx, deal_id)
    await deals.check_may_reserve(tx, deal)
    search = Search(tx.studio, tx.studio.service(service), tx.now, unit, program=program)
    client, origin = await directory.client(tx, tx.studio, deal.client), Origin.AGENT if _is_agent(tx) else Origin.STAFF
    hold = await holds.hold_unit(tx, search, client, origin=origin, deal=deal.id, agent=deal.agent)
    return await approval.approve_by_rule(tx, await tx.take(Step.RESERVE, hold))


@action(Right.DECIDE, key="units.rebook")
async def rebook(tx: Transaction, booking_id: int) -> Booking:
    """Reserve the same unit again for someone whose money came too late, on the terms that they had."""
    old = await tx.allowed(Option.REBOOK_UNIT, booking_id)
    await deals.check_may_reserve(tx, await deals.find(tx, tx.studio, old.deal or 0))
    search = Search(tx.studio, tx.studio.service(old.service), tx.now, old.resources[0], old)
    client = await directory.client(tx, tx.studio, old.client)
    hold = await holds.hold_unit(tx, search, client, origin=Origin.STAFF)
    return await approval.approve(tx, await tx.take(Step.RESERVE, hold))


@action(Right.DECIDE, key="units.extend")
async def extend(tx: Transaction, booking_id: int, seen: int) -> Booking:
    """Keep a unit for another term. `seen` is the count of extensions on the button, so a double tap adds one."""
    booking = await tx.allowed(Option.EXTEND, booking_id)
    return await tx.take(Step.EXTEND, booking, extensions=seen + 1) if booking.extensions == seen else booking


@action(Right.DECIDE, key="units.complete")
async def complete(tx: Transaction, booking_id: int) -> Booking:
    """End a unit's booking in favour of its sale. The unit stays claimed."""
    return await tx.take(Step.SELL, await tx.allowed(Option.SELL, booking_id))


@action(Right.DECIDE, key="units.complete_deal")
async def complete_deal(tx: Transaction, deal_id: int) -> None:
    deal = await deals.find(tx, tx.studio, deal_id)
    check_stage(deal, Stage.SALE)
    await _close(tx, deal, Stage.COMPLETED)
    await _tell_agent(tx, deal)
    for booking in await deals.attempts(tx, tx.studio, deal, tx.now):
        if booking.status is Status.COMPLETED and not booking.released:
            await tx.notify(to_client(Topic.SOLD, booking))


@action(Right.DECIDE, key="units.cancel_deal")
async def cancel_deal(tx: Transaction, deal_id: int, *, seen: int | None = None) -> None:
    """Cancel a deal, even one in sale. Whatever unit it has comes free."""
    deal = await deals.find(tx, tx.studio, deal_id)
    check_stage(deal, *OPEN_STAGES)
    attempts = await deals.attempts(tx, tx.studio, deal, tx.now)
    stamps.check(seen, stamps.of_deal(deal, attempts))
    for booking in attempts:
        if booking.status in ACTIVE:
            await tx.take(Step.CANCEL, booking, reason=Reason.DEAL_CANCELLED)
        elif booking.status is Status.COMPLETED:
            await tx.take(Step.UNSELL, booking, released=True, payment=booking.payment and booking.payment.owed_back())
    await _close(tx, deal, Stage.CANCELLED)
    if not any(booking.status in ACTIVE for booking in attempts):  # whose end is news of the deal already
        await _tell_agent(tx, deal)


async def _tell_agent(tx: Transaction, deal: Deal) -> None:
    if deal.agent and deal.agent != tx.signer:
        await tx.notify([Notice(Topic.DEAL_NEWS, deal.agent, data={"deal": deal.id})])


async def _close(tx: Transaction, deal: Deal, stage: Stage) -> None:
    await deals.set_stage(tx, deal, stage)
    await tx.log(f"deal.{stage}", None, deal=deal.id, client=deal.client, stage=stage)
    await erasure.finish(tx, deal.client)


async def _theirs(tx: Transaction, deal_id: int) -> Deal:
    deal = await deals.find(tx, tx.studio, deal_id)
    if not may_handle(tx.studio, tx.by, deal.agent):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return deal


def _is_agent(tx: Transaction) -> bool:
    return tx.signer in tx.studio.holders(Role.AGENT)
