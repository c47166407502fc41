"""Finds, adds or changes the client that a booking is for."""

import secrets
from dataclasses import replace

from sqlalchemy import exists, insert, or_, select, update

from core.access import Account
from core.bookings.model import BLANK, Booking, Client
from core.chat.talk import STAYS_OPEN
from core.clients.identity import owner_of
from core.errors import Refusal, RefusalCode
from storage.bookings import queries
from storage.clients import acts, directory
from storage.db.tables import bookings, clients, deals, passes
from storage.money import credits
from storage.transaction import Transaction

_ADD = insert(clients).values(banned=acts.WAS_BANNED).returning(*clients.c)


async def acting(tx: Transaction) -> Client:
    """Whoever is acting, as this studio's client."""
    return await of_account(tx, tx.account)


async def of_account(tx: Transaction, account: Account) -> Client:
    if not (client := await directory.client_of(tx, tx.studio, account.id)):
        return await _add(tx, account.id, account.name, None)
    if client.name == BLANK and not client.banned:  # back after an erasure, which a block or a late charge outlived
        return await save(tx, replace(client, name=account.name))
    return client


async def welcome(tx: Transaction) -> Client:
    """Whoever is acting, if the studio can take anything from them."""
    if not tx.studio.alert_chats:
        raise Refusal(RefusalCode.NO_STAFF)
    client = await acting(tx)
    if client.banned:
        raise Refusal(RefusalCode.BANNED)
    return client


async def walk_in(tx: Transaction, name: str, phone: str | None) -> Client:
    """Someone whom staff name: the client with this phone and first name, or else a new one."""
    known = owner_of(await directory.with_phone(tx, tx.studio, phone), name) if phone else None
    return known or await _add(tx, None, name, phone)


async def save(tx: Transaction, client: Client) -> Client:
    changeable = ("name", "phone", "note", "banned", "proven", "known_as", "merged_into", "opted_out", "kept_for_money")
    row = update(clients).where(clients.c.id == client.id)
    await tx.execute(row.values({name: getattr(client, name) for name in changeable}))
    return client


async def vouch_for(tx: Transaction, client: Client) -> Client:
    """An account's phone is known to be its own, and so nobody else's."""
    if not (client.person and client.phone) or client.proven:
        return client
    same_phone = clients.c.studio == client.studio, clients.c.phone == client.phone
    await tx.execute(update(clients).where(*same_phone).values(proven=clients.c.id == client.id))
    return replace(client, proven=True)


async def keep_talking(tx: Transaction, client: Client) -> None:
    """One side has written, so the conversation is open."""
    await tx.execute(update(clients).where(clients.c.id == client.id).values(talks_until=tx.now + STAYS_OPEN))


async def reassign(tx: Transaction, booking: Booking, client: Client, name: str, phone: str | None) -> Booking:
    """Give a booking to another client, with its series and whatever these were moved from, for erasure to reach.

    A walk-in's record that is left with no booking passes its note on, and keeps nothing: nobody could find it.
    """
    former = await directory.client(tx, tx.studio, booking.client)
    visits = await queries.with_series(tx, tx.studio, booking, tx.now)
    service = tx.studio.find_service(booking.service)
    needs_new_link = former.person not in (None, client.person) and not (service and service.seats > 1)
    new_seed = secrets.randbits(62) if needs_new_link else None  # or the former client could join the call
    for each in {
        one.id: one for visit in visits for one in await queries.lineage(tx, tx.studio, visit, tx.now)
    }.values():
        handed = replace(each, client=client.id, person=client.person, name=name, phone=phone)
        theirs = await tx.amend(each, replace(handed, link_seed=new_seed or each.link_seed))
        if client.id != former.id:
            await credits.change_hands(tx, theirs)
    in_use = or_(*(exists().where(table.c.client == former.id) for table in (bookings, deals, passes)))
    if not former.person and not (await tx.execute(select(in_use))).scalar():
        await save(tx, replace(client, note=f"{client.note}\n{former.note}".strip()))
        await drop_other_phones(tx, former)
        await dissolve(tx, former, client)
    return await tx.booking(booking.id)


async def dissolve(tx: Transaction, gone: Client, into: Client, phone: str | None = None) -> None:
    """Empty a record. Its id, which is on buttons and in events, leads to the other from now on, as does `phone`."""
    await tx.execute(update(clients).where(clients.c.merged_into == gone.id).values(merged_into=into.id))
    await save(tx, Client(gone.id, gone.studio, None, "", phone, merged_into=into.id))


async def drop_other_phones(tx: Transaction, client: Client) -> None:
    await tx.execute(update(clients).where(clients.c.merged_into == client.id).values(phone=None))


async def _add(tx: Transaction, person: int | None, name: str, phone: str | None) -> Client:
    mark = acts.mark(tx.studio.number, person) if person else None
    row = await tx.execute(
        _ADD, {"studio": tx.studio.number, "person": person, "name": name, "phone": phone, "mark": mark}
    )
    return Client(**row.one()._asdict())
