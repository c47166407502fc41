"""Finds, adds or changes the client that a booking is for."""

from dataclasses import replace

from sqlalchemy import exists, insert, select, update

from core.bookings.model import Booking, Client
from core.chat.talk import STAYS_OPEN
from core.errors import Refusal, RefusalCode
from core.parsing.folding import fold
from storage.bookings import queries
from storage.clients import acts, directory
from storage.db.tables import bookings, clients, deals
from storage.transaction import Transaction

_ADD = insert(clients).returning(*clients.c)


async def acting(tx: Transaction) -> Client:
    """Whoever is acting, as this studio's client."""
    account = tx.account
    return await directory.client_of(tx, tx.studio, account.id) or await _add(tx, account.id, account.name, None)


async def welcome(tx: Transaction) -> Client:
    """Whoever is acting, if the studio can take anything from them."""
    if not tx.studio.alert_chats:
        raise Refusal(RefusalCode.NO_STAFF)
    client = await acting(tx)
    if client.banned:
        raise Refusal(RefusalCode.BANNED)
    return client


async def walk_in(tx: Transaction, name: str, phone: str | None) -> Client:
    """Someone whom staff name. Never a Telegram account: anyone can type a number, so a number proves nothing."""
    same = clients.c.studio == tx.studio.number, clients.c.phone == phone, clients.c.person.is_(None)
    rows = await tx.execute(select(clients).where(*same)) if phone else ()
    known = (Client(**row._asdict()) for row in rows if fold(row.name) == fold(name))
    return next(known, None) or await _add(tx, None, name, phone)


async def save(tx: Transaction, client: Client) -> Client:
    changeable = {"name": client.name, "phone": client.phone, "note": client.note, "banned": client.banned}
    await tx.execute(update(clients).where(clients.c.id == client.id).values(changeable))
    return client


async def keep_talking(tx: Transaction, client: Client) -> None:
    """One side has written, so the conversation is open."""
    await tx.execute(update(clients).where(clients.c.id == client.id).values(talks_until=tx.now + STAYS_OPEN))


async def reassign(tx: Transaction, booking: Booking, client: Client, name: str, phone: str | None) -> Booking:
    """Give a booking to another client, with those that it was moved from, so that erasing the client reaches them.

    A record that is left with no booking passes its note on, and keeps nothing: nobody could find it to erase it.
    """
    former = await directory.client(tx, tx.studio, booking.client)
    for earlier in (await queries.lineage(tx, tx.studio, booking, tx.now))[1:]:
        await tx.amend(earlier, replace(earlier, client=client.id, person=client.person))
    booking = await tx.amend(booking, replace(booking, client=client.id, person=client.person, name=name, phone=phone))
    in_use = exists().where(bookings.c.client == former.id) | exists().where(deals.c.client == former.id)
    if not (await tx.execute(select(in_use))).scalar():
        await save(tx, replace(client, note=f"{client.note}\n{former.note}".strip()))
        await save(tx, replace(former, name="", phone=None, note="", banned=False))
    return booking


async def _add(tx: Transaction, person: int | None, name: str, phone: str | None) -> Client:
    banned = bool(person and await acts.is_banned(tx, tx.studio.number, person))
    row = await tx.execute(
        _ADD, {"studio": tx.studio.number, "person": person, "name": name, "phone": phone, "banned": banned}
    )
    return Client(**row.one()._asdict())
