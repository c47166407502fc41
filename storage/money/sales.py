"""Turns an order into a pass, however it was paid for."""

from collections.abc import Sequence
from dataclasses import replace

from core.bookings.model import UNSERVED, Booking
from core.exchange.events import decimal_text
from core.money.passes import Pass, PassState, last_day, warning_time
from core.money.payments import Payment
from core.notices import Notice, Topic
from core.times.spans import DAY
from storage.bookings import queries
from storage.clients import client_rows, directory
from storage.db import tables
from storage.db.tables import bookings
from storage.money import credits, passes, payments
from storage.transaction import Transaction


async def activate(tx: Transaction, order: Pass, payment: Payment | None, left: int | None = None) -> Pass:
    """With no payment, it was paid for before the studio came here, and may have only some visits `left`."""
    until = last_day(tx.studio, order.terms, tx.now)
    warn_at = warning_time(tx.studio, order.terms, until)
    sold = await passes.save(tx, replace(order, state=PassState.ACTIVE, until=until, warn_at=warn_at))
    await passes.book(tx, sold.studio, sold.id, left or sold.terms.visits, None, tx.now)
    if payment:
        await payments.save(tx, replace(payment, pass_id=sold.id, client=sold.client))
    client = await directory.client(tx, tx.studio, sold.client)
    if client.kept_for_money and not order.id:  # they are back. An order is from before they left.
        await client_rows.save(tx, replace(client, kept_for_money=False))
    await log(tx, "pass.sold", sold.id)
    await tell(tx, sold, "sold", await credits.cover_upcoming(tx, sold.client))
    lately = bookings.c.client == sold.client, bookings.c.starts_at > tx.now - 2 * DAY
    for visit in await queries.bookings_where(tx, tx.studio, tx.now, *lately):
        if not visit.credits and visit.status not in UNSERVED:
            await tx.redraw_card(visit)  # which can now offer to use the pass
    return await passes.find(tx, tx.studio, sold.id)


async def tell(tx: Transaction, held: Pass, news: str, visits: Sequence[Booking] = ()) -> None:
    """Show what has become of a pass on its cards, and tell its client, if they are on Telegram.

    `visits` are those that it has begun or ceased to pay for.
    """
    await tx.redraw_passes(tables.passes.c.id == held.id)
    if person := (await directory.client(tx, tx.studio, held.client)).person:
        about = {"pass": held.id, "client": held.client, "news": news}
        await tx.notify([Notice(Topic.PASS_NEWS, person, data=about | {"visits": [visit.id for visit in visits]})])


async def log(tx: Transaction, event: str, pass_id: int) -> None:
    held = await passes.find(tx, tx.studio, pass_id)
    await tx.log(
        event,
        None,
        pass_id=held.id,
        offer=held.offer,
        client=held.client,
        left=held.remaining,
        until=held.until and held.until.isoformat(),
        price=decimal_text(held.payment.amount if held.payment else None),
        currency=held.currency,
        method=held.payment and held.payment.method.value,
    )
