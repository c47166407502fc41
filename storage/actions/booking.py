"""What a visitor does: hold a time, fill in the details, send the request, and cancel."""

from datetime import datetime
from typing import Any

from core import lifecycle
from core.access import SYSTEM, Right, require
from core.availability import Search, is_open_for
from core.booking import REQUESTED, Booking, Origin, Reason, Status, terms_of
from core.catalog import Service
from core.errors import Code, Refusal
from core.lifecycle import Step
from storage import clients, diary, holds, queries
from storage.actions.action import action
from storage.transaction import Transaction

_DETAILS = ("name", "phone", "for_other", "comment")


@action
async def hold(tx: Transaction, service: str, start: datetime, specialist: str | None = None) -> Booking:
    """Hold a free time, in place of any other that the visitor holds."""
    return await _hold(tx, tx.studio.service(service), start, specialist)


@action
async def release(tx: Transaction, hold_id: int) -> Booking:
    """Let go of a hold. One that has already ended, or become a request, stays as it is."""
    booking = await _own(tx, hold_id)
    return await _release(tx, booking) if booking.status is Status.HELD else booking


@action
async def amend(tx: Transaction, /, hold_id: int, **details: Any) -> Booking:
    """Change a hold's name, phone or comment. One that has just lapsed keeps them for a second try."""
    booking = await _own(tx, hold_id)
    if booking.requested_at:
        raise Refusal(Code.WRONG_STATUS, status=booking.status.value)
    return await tx.amend(booking, **details)


@action
async def introduce(tx: Transaction, /, **details: str) -> None:
    """Remember a client's own name or phone, also on a time that they are holding."""
    client = await clients.change(tx, await clients.acting(tx), **details)
    for booking in await queries.alive_for(tx, tx.studio, client.person or 0, tx.now):
        if booking.status is Status.HELD and not booking.for_other:
            await tx.amend(booking, **details)


@action
async def request(tx: Transaction, hold_id: int) -> Booking:
    """Send a hold to staff. If its terms have changed, it comes back held on the new ones, to be seen first."""
    booking = await _own(tx, hold_id)
    if booking.requested_at or booking.status is Status.CANCELLED:
        return booking
    if booking.status is Status.EXPIRED or not _still_stands(tx, booking):
        renewed = await _renew(tx, booking)
        if (renewed.terms, renewed.resources) != (booking.terms, booking.resources) or renewed.requested_at:
            return renewed
        booking = renewed
    client = await clients.acting(tx)
    if not (phone := booking.phone or client.phone):
        raise Refusal(Code.NEEDS_PHONE)
    _check_may_book(tx, tx.studio.service(booking.service), await _alive(tx))
    booking = await tx.take(Step.REQUEST, booking, phone=phone)
    if lifecycle.approves_itself(tx.studio, booking, await queries.history(tx, client.id)):
        booking = await tx.take(Step.APPROVE, booking, SYSTEM)
    return booking


@action
async def renew(tx: Transaction, hold_id: int) -> Booking:
    """Hold a lapsed hold's time again, with its details, if nobody has taken it."""
    booking = await _own(tx, hold_id)
    return await _renew(tx, booking) if booking.status is Status.EXPIRED and not booking.requested_at else booking


@action
async def cancel(tx: Transaction, booking_id: int) -> Booking:
    """Cancel one's own booking or, too close to its start, ask staff to."""
    booking = await _own(tx, booking_id)
    lifecycle.check(Step.WITHDRAW, tx.studio, booking, tx.by)
    if booking.starts_at <= tx.now:
        raise Refusal(Code.BEGUN)
    if lifecycle.is_late(booking, tx.now):
        return booking if booking.cancel_asked else await tx.take(Step.ASK_CANCEL, booking, cancel_asked=True)
    return await tx.take(Step.WITHDRAW, booking, reason=Reason.CLIENT_ASKED)


async def _own(tx: Transaction, booking_id: int) -> Booking:
    booking = await tx.booking(booking_id)
    require(tx.studio, tx.by, Right.OWN, booking)
    return booking


async def _alive(tx: Transaction) -> list[Booking]:
    return await queries.alive_for(tx, tx.studio, tx.by.id or 0, tx.now)


async def _release(tx: Transaction, held: Booking) -> Booking:
    return await tx.take(Step.RELEASE, held, reason=Reason.CLIENT_ASKED)


async def _hold(tx: Transaction, service: Service, start: datetime, specialist: str | None, **details: Any) -> Booking:
    alive = await _alive(tx)
    for held in alive:
        if held.status is Status.HELD and held.origin is Origin.CLIENT:
            same = (held.service, held.starts_at) == (service.id, start) and specialist in (None, *held.resources)
            if same and _still_stands(tx, held):
                return held
            await _release(tx, held)
            details = _details(held) | details
    _check_may_book(tx, service, alive)
    day = tx.studio.day_of(start)
    free = await diary.availability(tx, Search(tx.studio, service, tx.now, specialist), day, day)
    return await holds.place(tx, service, free.team_for(start), start, await clients.acting(tx), **details)


async def _renew(tx: Transaction, old: Booking) -> Booking:
    """Hold a lapsed or outdated hold's time afresh, by today's rules and only if it is free."""
    service = tx.studio.service(old.service)
    for mine in await _alive(tx):
        if mine.id > old.id and mine.requested_at and (mine.service, mine.starts_at) == (old.service, old.starts_at):
            return mine  # an earlier tap has renewed and sent it
    choices = [resource.id for resource in tx.studio.specialists_of(service)]
    specialist = next((key for key in old.resources if key in choices), None)
    return await _hold(tx, service, old.starts_at, specialist, **_details(old))


def _details(booking: Booking) -> dict[str, Any]:
    """What the visitor has typed, which goes with them from one hold to the next."""
    return {name: value for name in _DETAILS if (value := getattr(booking, name))}


def _still_stands(tx: Transaction, held: Booking) -> bool:
    """Whether the catalog would still give this hold, on the same terms."""
    service = tx.studio.service(held.service)
    return (
        held.terms == terms_of(tx.studio, service)
        and held.resources in tx.studio.teams_of(service)
        and is_open_for(tx.studio, held.resources, held.visit)
    )


def _check_may_book(tx: Transaction, service: Service, alive: list[Booking]) -> None:
    if not tx.studio.heads:
        raise Refusal(Code.NO_STAFF)
    limit = tx.studio.rules_of(service).max_active
    if sum(booking.status in REQUESTED for booking in alive) >= limit:
        raise Refusal(Code.TOO_MANY, limit=limit)
