"""Ordering, selling and looking after passes."""

from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import select, update

from core.access import Right
from core.bookings import bills, stamps
from core.bookings.documents import DocumentKind, Pages
from core.bookings.model import Booking, Client
from core.bookings.options import Option
from core.bookings.steps import Step
from core.clients.erasure import unerased
from core.errors import Refusal, RefusalCode
from core.money.passes import Pass, PassState, on_sale, warning_time
from core.money.payments import EarlierUse, Method, Payment, ReceiptDoubt
from core.notices import UNASKED, Notice, Topic, to_client, to_staff
from core.parsing.phones import Phone
from core.parsing.texts import Name, Text
from storage.actions.action import action
from storage.bookings import documents, queries
from storage.clients import client_rows, directory, erasure
from storage.db import tables
from storage.money import credits, passes, payments, sales
from storage.transaction import Transaction


@action(Right.VISIT, key="passes.order")
async def order(tx: Transaction, offer: str) -> int:
    """Order a pass on today's terms, and return its id. Asking again finds the same order."""
    client = await client_rows.welcome(tx)
    if offer not in on_sale(tx.studio):
        raise Refusal(RefusalCode.PASS_CHANGED)
    new, theirs = _new(tx, client, offer), tables.passes.c.client == client.id
    for old in await passes.where(tx, theirs, tables.passes.c.state == PassState.ORDERED):
        is_current = (old.terms, old.currency) == (new.terms, new.currency)
        if old.offer == offer and (is_current or (old.payment and old.payment.may_be_real)):
            new = replace(old, ordered_at=tx.now)
        elif old.offer == offer:
            await passes.save(tx, replace(old, state=PassState.CANCELLED))
            await tx.redraw_passes(tables.passes.c.id == old.id)
    new = await passes.save(tx, new)
    if tx.studio.takes_cards and not new.waits_for_staff:
        await tx.notify([Notice(Topic.INVOICE, tx.account.id, data={"pass": new.id, "client": client.id})])
    return new.id


@action(Right.VISIT, key="passes.attach_receipt")
async def attach_receipt(tx: Transaction, pass_id: int, pages: Pages, note: Text | None = None) -> bool:
    """Send staff the receipt for one's own order. False if they have this very one already."""
    order, client = await passes.find(tx, tx.studio, pass_id), await client_rows.acting(tx)
    if order.client != client.id:
        raise Refusal(RefusalCode.NOT_FOUND)
    if client.banned:
        raise Refusal(RefusalCode.BANNED)
    _check_state(order, PassState.ORDERED)
    uses = await documents.first_uses(tx, pages)
    if set(uses) == {EarlierUse(None, order.id)} and order.waits_for_staff:
        return False
    payment = order.payment or _payment(order, Method.RECEIPT)
    await payments.save(tx, payment.with_receipt(tx.now, next(filter(None, uses), None)))
    place = await documents.add(tx, order, DocumentKind.RECEIPT, pages)
    about = {"pass_id": order.id, "client": client.id}
    await tx.notify(to_staff(Topic.PASS_RECEIPT, tx.studio, None, None, **about, place=place, text=note))
    await tx.redraw_passes(tables.passes.c.id == order.id)
    await tx.notify(to_staff(Topic.PASS_CARD, tx.studio, None, None, pass_id=order.id))
    return True


@action(Right.DECIDE, key="passes.accept_payment")
async def accept_payment(tx: Transaction, pass_id: int) -> None:
    order = await passes.find(tx, tx.studio, pass_id)
    await sales.activate(tx, order, _unchecked(order).accepted(tx.now, tx.signer))
    await erasure.finish(tx, order.client)


@action(Right.DECIDE, key="passes.ask_another_receipt")
async def ask_another_receipt(tx: Transaction, pass_id: int, why: ReceiptDoubt) -> None:
    order = await passes.find(tx, tx.studio, pass_id)
    await payments.save(tx, _unchecked(order).doubted(why))
    await sales.tell(tx, await passes.save(tx, replace(order, ordered_at=tx.now)), "doubted")


@action(Right.DECIDE, key="passes.sell")
async def sell(tx: Transaction, client_id: int, offer: str, *, seen: int | None = None) -> int:
    """Sell a pass that is paid for at the desk. Returns its id."""
    client = unerased(await directory.client(tx, tx.studio, client_id))
    new = _new(tx, client, offer)
    stamps.check(seen, stamps.of_sale(new.terms, await passes.where(tx, tables.passes.c.client == client.id)))
    return (await sales.activate(tx, new, _payment(new, Method.CASH).accepted(tx.now, tx.signer))).id


@action(Right.DECIDE, key=None)
async def give(tx: Transaction, offer: str, name: Name, phone: Phone, left: int | None = None) -> int:
    """Give someone a pass whose money the figures must not count, such as one from before. Returns its id."""
    new = _new(tx, await client_rows.walk_in(tx, name, phone), offer)
    if left is not None and not 1 <= left <= new.terms.visits:
        raise Refusal(RefusalCode.OUT_OF_RANGE, least=1, most=new.terms.visits)
    return (await sales.activate(tx, new, None, left)).id


@action(Right.DECIDE, key="passes.extend")
async def extend(tx: Transaction, pass_id: int, until: date) -> None:
    """Let a pass last until a later day. A second tap changes nothing."""
    held = await passes.find(tx, tx.studio, pass_id)
    _check_state(held, PassState.ACTIVE)
    unerased(await directory.client(tx, tx.studio, held.client))
    if held.until and held.until < until <= tx.studio.day_of(tx.now) + timedelta(days=3660):
        warn_at = warning_time(tx.studio, held.terms, until)
        await passes.save(tx, replace(held, until=until, warn_at=warn_at if warn_at and warn_at > tx.now else None))
        await sales.log(tx, "pass.extended", held.id)
        await sales.tell(tx, held, "extended", await credits.cover_upcoming(tx, held.client, is_new=False))


@action(Right.DECIDE, key="passes.cancel")
async def cancel(tx: Transaction, pass_id: int) -> None:
    """Take a pass back. Visits to come are paid for as usual, and its unused visits are listed as a refund."""
    held = await passes.find(tx, tx.studio, pass_id)
    if held.state is PassState.CANCELLED:
        return
    drawn_on = tables.bookings.c.id.in_(select(tables.ledger.c.booking).where(tables.ledger.c.pass_id == held.id))
    uncovered = []
    for booking in await queries.alive(tx, tx.studio, tx.now, drawn_on):
        others = tuple(credit for credit in booking.credits if credit.pass_id != held.id)
        if others != booking.credits and not booking.has_begun(tx.now):
            await tx.take(Step.UNCOVER, booking, credits=others, leader=booking.leader)
            uncovered.append(booking)
    await passes.save(tx, replace(held, state=PassState.CANCELLED, warn_at=None))
    if held.payment and (await passes.find(tx, tx.studio, held.id)).unspent:
        await payments.save(tx, held.payment.owed_back())
    if held.state is PassState.ACTIVE:
        await sales.log(tx, "pass.cancelled", held.id)
        covered = await credits.cover_upcoming(tx, held.client)  # from any other that they have
        regained = {visit.id: len(visit.credits) for visit in covered}
        await sales.tell(tx, held, "cancelled", [b for b in uncovered if regained.get(b.id, 0) < len(b.credits)])
        await credits.tell_of(tx, covered)
    else:
        await sales.tell(tx, held, "refused")
    await erasure.finish(tx, held.client)


@action(Right.MARK, key="passes.use")
async def use(tx: Transaction, booking_id: int) -> Booking:
    """Put a visit on its client's pass."""
    booking = await credits.cover(tx, await tx.allowed(Option.USE_PASS, booking_id))
    await tx.notify(to_client(Topic.COVERED, booking))
    return booking


@action(Right.DECIDE, key="passes.return_credits")
async def return_credits(tx: Transaction, booking_id: int) -> Booking:
    """Give back what a booking has taken, after a late cancel or a no-show, or because it is paid for otherwise."""
    booking = await tx.allowed(Option.RETURN_CREDITS, booking_id)
    back_on = [credit.pass_id for credit in booking.credits]
    booking = await tx.take(Step.UNCOVER, booking, credits=(), closing=bills.closing_with(booking, ()))
    await tx.notify(to_client(Topic.COVERED, booking, back_on=back_on))
    return booking


@action(Right.OPERATE, key=None)
async def warn_of_ends(tx: Transaction) -> None:
    """Tell each client, once, that a pass is about to end."""
    due = tables.passes.c.studio == tx.studio.number, tables.passes.c.warn_at <= tx.now
    for held in await passes.where(tx, *due):
        if person := (await directory.client(tx, tx.studio, held.client)).person:
            about = {"pass": held.id, "client": held.client}
            await tx.notify([Notice(Topic.PASS_ENDS, person, due_at=tx.now, data=about, rank=UNASKED)])
    await tx.execute(update(tables.passes).where(*due).values(warn_at=None))


def _new(tx: Transaction, client: Client, offer: str) -> Pass:
    if offer not in tx.studio.passes:
        raise Refusal(RefusalCode.PASS_CHANGED)
    return Pass(
        studio=tx.studio.number,
        client=client.id,
        offer=offer,
        terms=tx.studio.passes[offer],
        currency=tx.studio.currency,
        state=PassState.ORDERED,
        ordered_at=tx.now,
    )


def _payment(order: Pass, method: Method) -> Payment:
    return Payment(
        studio=order.studio,
        pass_id=order.id,
        client=order.client,
        method=method,
        amount=order.terms.price,
        currency=order.currency,
    )


def _unchecked(order: Pass) -> Payment:
    if not (order.payment and order.waits_for_staff):
        raise Refusal(RefusalCode.PASS_CHANGED)
    return order.payment


def _check_state(held: Pass, state: PassState) -> None:
    if held.state is not state:
        raise Refusal(RefusalCode.PASS_CHANGED)
