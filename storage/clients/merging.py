"""Joins two records of one client."""

from dataclasses import replace

from sqlalchemy import update

from core.bookings.model import ACTIVE, Client
from core.clients.identity import Brought, is_called, joined, other_phone
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_staff
from storage.bookings import deals, queries
from storage.clients import client_rows, directory
from storage.db import tables
from storage.db.tables import bookings
from storage.money import credits, passes
from storage.transaction import Transaction


async def merge(tx: Transaction, one: Client, other: Client) -> Client:
    """Make two records one, with all their history. Visits that come to an account this way are reminded."""
    kept, gone = joined(one, other)
    if await has_two_deals(tx, kept, gone):
        raise Refusal(RefusalCode.TWO_DEALS)
    theirs = bookings.c.client == gone.id
    for booking in await queries.bookings_where(tx, tx.studio, tx.now, theirs, bookings.c.status.in_(ACTIVE)):
        booking = await tx.amend(booking, replace(booking, client=kept.id, person=kept.person))
        await tx.plan_reminders([booking])
        await tx.redraw_card(booking)
    await tx.execute(update(bookings).where(theirs).values(client=kept.id, person=kept.person))
    for table in (tables.deals, tables.entries, tables.acts, tables.passes, tables.payments):
        await tx.execute(
            update(table).where(table.c.studio == kept.studio, table.c.client == gone.id).values(client=kept.id)
        )
    await client_rows.dissolve(tx, gone, kept, other_phone(kept, gone))
    await tx.redraw_passes(tables.passes.c.client == kept.id)
    await credits.cover_and_tell(tx, kept.id)
    await tx.log("client.merged", None, client=kept.id, merged=gone.id)
    return await client_rows.save(tx, kept)


async def has_two_deals(tx: Transaction, one: Client, other: Client) -> bool:
    return bool(await deals.open_for(tx, one.id) and await deals.open_for(tx, other.id))


async def claim(tx: Transaction, client: Client) -> Brought | None:
    """An account has shared its own phone. It takes over its namesakes there, and staff are asked about the rest."""
    is_news, phone, client = not client.proven, client.phone or "", await client_rows.vouch_for(tx, client)
    left = has_passes = has_visits = False
    for other in await directory.with_phone(tx, tx.studio, phone):
        if other.person:
            continue
        is_namesake = any(is_called(other, name) for name in (*client.names, tx.account.name))
        if is_namesake and not await has_two_deals(tx, client, other):
            has_passes |= any(held.is_open(tx.studio.day_of(tx.now)) for held in await passes.sold_to(tx, other.id))
            has_visits |= bool(await queries.alive(tx, tx.studio, tx.now, bookings.c.client == other.id))
            client = await merge(tx, client, other)
        else:
            left = True
    if left and is_news:
        await tx.notify(to_staff(Topic.SAME_PHONE, tx.studio, client=client.id))
    if has_passes:
        return "both" if has_visits else "passes"
    return "visits" if has_visits else None
