"""Gives bookings their credits. The steps that end a booking give them back by themselves."""

from dataclasses import replace

from core.access import SYSTEM, Actor
from core.bookings import bills, lifecycle
from core.bookings.lifecycle import Change, StepFields
from core.bookings.model import OPEN, UNSERVED, Booking, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.money.passes import Credit, PassState
from core.money.payments import Needless, Refund
from core.notices import Topic, to_client
from storage.bookings import queries
from storage.db.tables import bookings
from storage.money import passes, payments, spares
from storage.transaction import Transaction

MOST_TOLD = 3


async def take(tx: Transaction, booking: Booking) -> Booking:
    """Pay for a new request from its client's passes, as far as they go."""
    credits = bills.credits_for(tx.studio, booking, await passes.sold_to(tx, booking.client))
    if not credits and not booking.terms.on_pass:
        return booking
    return await tx.amend(booking, _paid_with(booking, credits))


async def cover(tx: Transaction, booking: Booking, by: Actor | None = None) -> Booking:
    """Put on a pass what a booking has no credits for. One that then owes nothing is confirmed."""
    more = bills.credits_for(tx.studio, booking, await passes.sold_to(tx, booking.client))
    if not more:
        raise Refusal(RefusalCode.NO_PASS)
    credits, deposit = booking.credits + more, booking.payment
    covered = _paid_with(booking, credits)
    bill = bills.bill_of(covered)
    if deposit and bill.deposit and bill.overpaid == bill.deposit:  # nothing is left for it to pay for
        await spares.set_aside(tx, deposit, booking.client, Needless.ON_PASS)
        covered = replace(bills.with_credits(covered, credits), payable=False, paid_at=None, payment=None)
    changes: StepFields = {"credits": credits, "terms": covered.terms, "closing": covered.closing}
    changes |= {"payable": covered.payable, "paid_at": covered.paid_at, "payment": covered.payment}
    booking = await tx.take(Step.COVER, booking, by, **changes | {"leader": booking.leader})
    if booking.status is Status.AWAITING_PAYMENT and not booking.owes:
        return await tx.take(Step.APPROVE, booking, SYSTEM)
    if booking.is_asked_to_pay:  # a smaller sum now
        await tx.notify(to_client(Topic.STATUS, booking, status=booking.status) + to_client(Topic.INVOICE, booking))
    return booking


async def cover_upcoming(tx: Transaction, client: int, *, is_new: bool = True) -> list[Booking]:
    """Put a client's visits from today on, in order, on the passes that they now have. Returns those visits.

    A visit that staff have taken off a pass stays off, unless the client has a new one.
    """
    today, covered, theirs = tx.studio.day_of(tx.now), [], await passes.sold_to(tx, client)
    for booking in await queries.alive(tx, tx.studio, tx.now, bookings.c.client == client) if theirs else ():
        is_taken_off = booking.terms.on_pass and not booking.credits and not is_new
        is_bare = booking.requested_at and not (is_taken_off or booking.may_have_paid or booking.asks_move)
        is_ahead = tx.studio.day_of(booking.starts_at) >= today
        if is_bare and is_ahead and bills.credits_for(tx.studio, booking, theirs):
            covered.append(await cover(tx, booking, SYSTEM))
            theirs = await passes.sold_to(tx, client)
    return covered


async def cover_and_tell(tx: Transaction, client: int, *, is_new: bool = True) -> None:
    """As `cover_upcoming`, where no other news would say so."""
    await tell_of(tx, await cover_upcoming(tx, client, is_new=is_new))


async def tell_of(tx: Transaction, covered: list[Booking]) -> None:
    """The client hears of each of the first few visits."""
    for visit in covered[:MOST_TOLD]:
        await tx.notify(to_client(Topic.COVERED, visit))


async def give_back(tx: Transaction, booking: Booking) -> Booking:
    """Return the credits of a booking that was a mistake, which no step of its life does."""
    if not booking.credits:
        return booking
    bare = await tx.amend(booking, replace(booking, credits=(), closing=bills.closing_with(booking, ())))
    await _owe_for_cancelled(tx, booking, bare)
    return bare


async def follow(tx: Transaction, change: Change) -> None:
    """A credit that comes back from a visit that is off goes to the client's next one that has none."""
    booking = change.after
    if len(booking.credits) < len(change.before.credits):
        await _owe_for_cancelled(tx, change.before, booking)
        if booking.status in (*UNSERVED, Status.NO_SHOW):
            await cover_and_tell(tx, booking.client, is_new=False)


async def change_hands(tx: Transaction, booking: Booking) -> Booking:
    """A booking has turned out to be another client's, so it is that one's passes that pay for it."""
    booking = await give_back(tx, booking)
    if Option.USE_PASS in lifecycle.options(tx.studio, booking, SYSTEM, tx.now) and not booking.may_have_paid:
        return await take(tx, booking)
    return booking


async def _owe_for_cancelled(tx: Transaction, before: Booking, after: Booking) -> None:
    """A credit that comes back to a cancelled pass is owed as money. A refund that is still due grows by itself."""
    for pass_id, count in passes.changes(before.credits, after.credits).items():
        held = await passes.find(tx, tx.studio, pass_id)
        more = held.unspent - replace(held, remaining=held.remaining - count).unspent
        if not (held.state is PassState.CANCELLED and held.payment and more):
            continue
        if held.payment.refund is None:
            await payments.save(tx, held.payment.owed_back())
        elif held.payment.refund is Refund.SETTLED:
            rest = replace(held.payment, id=0, amount=more, charge=None, refund_by=None)
            await spares.set_aside(tx, rest, held.client, Needless.PASS_CANCELLED)


def _paid_with(booking: Booking, credits: tuple[Credit, ...]) -> Booking:
    """What has been paid or confirmed already keeps its deposit as it is."""
    booking = replace(booking, closing=bills.closing_with(booking, credits))
    if booking.may_have_paid:
        return replace(booking, credits=credits)
    covered = bills.with_credits(booking, credits)
    return covered if booking.status in (*OPEN, Status.AWAITING_PAYMENT) else replace(covered, payable=booking.payable)
