"""Passes and payments, for the desk and for whoever they belong to."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from core.access import Account, Right, require_account
from core.bookings import checkout
from core.bookings.documents import Pages
from core.clients.money import Owed, PassFile
from core.errors import Refusal, RefusalCode
from core.money.invoices import Order, Sum
from core.money.passes import ORDER_WAITS, Pass, PassState
from core.money.payments import Payment
from core.parsing.bounds import check_bounds
from core.studio.model import Studio
from storage.bookings import documents
from storage.clients import directory
from storage.db import tables
from storage.db.database import Source
from storage.money import deposits, passes, payments
from storage.studio import staff_names, studios
from storage.views.viewer import Viewer


async def own_passes(viewer: Viewer) -> Sequence[Pass]:
    """All that the viewer has ordered or had in this studio."""
    ours = tables.passes.c.studio == viewer.studio.number
    return await passes.where(viewer.db, passes.of_person(viewer.account.id), ours)


async def own_pass(viewer: Viewer, pass_id: int) -> Pass:
    for held in await own_passes(viewer):
        if held.id == pass_id:
            return held
    raise Refusal(RefusalCode.NOT_FOUND)


async def in_hand(db: Source, account: Account, now: datetime) -> Sequence[tuple[Studio, Pass]]:
    """In every studio: their passes that have not ended, and their recent orders."""
    found = await passes.where(db, passes.of_person(require_account(account).id))
    theirs = [(await studios.load(db, held.studio), held) for held in found]
    return [
        (studio, held)
        for studio, held in theirs
        if held.is_open(studio.day_of(now))
        or held.waits_for_staff
        or (held.state is PassState.ORDERED and now - held.ordered_at < ORDER_WAITS)
    ]


async def passes_of(viewer: Viewer, client_id: int) -> Sequence[Pass]:
    """A client's passes, oldest first."""
    viewer.require(Right.DECIDE)
    check_bounds(client_id)
    client = await directory.client(viewer.db, viewer.studio, client_id)
    return await passes.where(viewer.db, tables.passes.c.client == client.id)


async def open_passes(viewer: Viewer) -> Sequence[Pass]:
    """Everyone's passes that have visits left, and have not ended."""
    viewer.require(Right.DECIDE)
    found = await passes.where(viewer.db, tables.passes.c.studio == viewer.studio.number, tables.passes.c.remaining > 0)
    return [held for held in found if held.is_open(viewer.studio.day_of(viewer.now))]


async def pass_file(viewer: Viewer, pass_id: int) -> PassFile:
    viewer.require(Right.DECIDE)
    check_bounds(pass_id)
    db, studio = viewer.db, viewer.studio
    held = await passes.find(db, studio, pass_id)
    return PassFile(held, await directory.client(db, studio, held.client), await staff_names.of(db, studio))


async def receipts(viewer: Viewer, pass_id: int) -> Sequence[Pages]:
    """A pass's, oldest first."""
    kept = await documents.of(viewer.db, (await pass_file(viewer, pass_id)).held)
    return [pages for _, pages in kept]


async def to_check(viewer: Viewer) -> Sequence[PassFile]:
    """The orders whose receipts wait for staff."""
    viewer.require(Right.DECIDE)
    ordered = tables.passes.c.studio == viewer.studio.number, tables.passes.c.state == PassState.ORDERED
    return [
        await pass_file(viewer, held.id) for held in await passes.where(viewer.db, *ordered) if held.waits_for_staff
    ]


async def owed_back(viewer: Viewer) -> Sequence[Owed]:
    """The refunds that are on no booking's card."""
    viewer.require(Right.DECIDE)
    due = await payments.where(viewer.db, tables.payments.c.studio == viewer.studio.number, payments.IS_DUE)
    return [await owed(viewer, payment.id) for payment in due if payment.spare or not payment.booking]


async def owed(viewer: Viewer, payment_id: int) -> Owed:
    viewer.require(Right.DECIDE)
    check_bounds(payment_id)
    db, studio = viewer.db, viewer.studio
    payment, purpose = await payments.find(db, studio, payment_id), ""
    if payment.pass_id:
        purpose = (await passes.find(db, studio, payment.pass_id)).terms.name
    elif payment.booking:
        purpose = (await viewer.booking(Right.DECIDE, payment.booking)).terms.name
    client = await directory.client(db, studio, payment.client) if payment.client else None
    return Owed(payment, await passes.owed_on(db, studio, payment), client, purpose, await staff_names.of(db, studio))


async def paid_ahead(viewer: Viewer, booking_id: int) -> Decimal:
    """A visit's deposit, with any part of it that is set aside and has not been paid back."""
    return await deposits.in_hand(viewer.db, viewer.studio, await viewer.booking(Right.MARK, booking_id), viewer.now)


async def own_payment(viewer: Viewer, payment_id: int) -> tuple[Payment, Decimal]:
    """With how much of it is to be paid back."""
    check_bounds(payment_id)
    client = await directory.client_of(viewer.db, viewer.studio, viewer.account.id)
    payment = await payments.find(viewer.db, viewer.studio, payment_id)
    if not client or payment.client != client.id:
        raise Refusal(RefusalCode.NOT_FOUND)
    return payment, await passes.owed_on(viewer.db, viewer.studio, payment)


async def check_out(viewer: Viewer, order: Order, amount: Sum) -> None:
    """Refuse, saying why, unless the viewer's card should be charged this now. It waits for no writer."""
    studio = viewer.studio
    if order.kind == "pass":
        held = await own_pass(viewer, order.id)
        why_not, has_receipt = checkout.against_pass(held, amount), held.waits_for_staff
        is_changed = (held.terms, held.currency) != (studio.passes.get(held.offer), studio.currency)
    else:
        booking = await viewer.booking(Right.OWN, order.id)
        why_not, has_receipt = checkout.against_booking(booking, amount), bool(booking.receipt_at)
        is_changed = bool(booking.rescue)
    if why_not or has_receipt:
        raise Refusal(why_not or RefusalCode.RECEIPT_SENT)
    if is_changed or order != Order.of(order.kind, studio.number, order.id, studio.payment_token):
        raise Refusal(RefusalCode.INVOICE_CHANGED)
