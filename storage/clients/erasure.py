"""Takes a person out of every table. Bookings stay, as times, services and prices that belong to nobody."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from sqlalchemy import (
    ColumnElement,
    Text,
    case,
    cast,
    delete,
    exists,
    false,
    func,
    literal_column,
    or_,
    select,
    true,
    union,
    update,
)

from core.access import SYSTEM
from core.bookings.deals import Stage
from core.bookings.lifecycle import is_late
from core.bookings.model import BLANK, FORGOTTEN, Booking, Client, Reason, Status
from core.clients.erasure import is_erased
from core.money.passes import PassState
from core.money.payments import Refund
from core.notices import UNASKED, redraw
from core.studio.model import Studio
from storage.bookings import queries
from storage.clients import client_rows, directory
from storage.db import tables
from storage.db.database import Source
from storage.db.tables import (
    album_pages,
    bookings,
    cards,
    clients,
    deals,
    documents,
    entries,
    events,
    invites,
    outbox,
    payments,
    people,
    prompts,
    staff_names,
)
from storage.db.tables import idempotency_keys as keys
from storage.money import passes
from storage.money.passes import NEEDS_RECEIPT, keeps_client
from storage.schedule import rescues
from storage.studio import studios
from storage.transaction import Transaction

_IN_SALE = select(deals.c.id).where(deals.c.id == bookings.c.deal, deals.c.stage == Stage.SALE).exists()
_REFUND_DUE = exists().where(payments.c.booking == bookings.c.id, payments.c.refund == Refund.DUE)
MONEY_IS_OPEN = _REFUND_DUE | (_IN_SALE & (bookings.c.status == Status.COMPLETED))
"""Staff cannot pay someone back, or finish their sale, without a name, a phone and the documents."""
_IS_KEPT: ColumnElement[bool] = literal_column("clients.kept_for_money")
"""Spelt as its partial index is. SQLite would get `= 1`, and read every client."""


async def studios_knowing(db: Source, person: int) -> list[int]:
    traces = (clients.c.person, bookings.c.person, events.c.actor, outbox.c.chat, cards.c.chat, tables.rescues.c.chat)
    columns = (*traces, deals.c.agent, staff_names.c.person, tables.pass_cards.c.chat)
    query = union(*(select(column.table.c.studio).where(column == person) for column in columns))
    return sorted((await db.execute(query)).scalars())


async def newest_booking(db: Source, whose: ColumnElement[bool]) -> int:
    """The id of someone's latest request, or 0."""
    query = select(func.max(bookings.c.id)).where(whose, bookings.c.requested_at.is_not(None))
    return (await db.execute(query)).scalar() or 0


async def leaves_money(
    db: Source, studio: Studio, now: datetime, whose: ColumnElement[bool], called_off: Collection[Booking]
) -> bool:
    """Whether someone has a refund or a sale open, or will have once these bookings are cancelled."""
    unsettled = await queries.bookings_where(db, studio, now, whose, MONEY_IS_OPEN)
    return bool(unsettled) or any(booking.may_have_paid for booking in called_off)


async def is_kept_for_money(db: Source, studio: Studio, client: int, now: datetime) -> bool:
    query = select(clients.c.id).where(clients.c.id == client, keeps_client(studio.day_of(now)))
    return bool((await db.execute(query)).first())


async def leaves_pass(db: Source, studio: Studio, client: int, now: datetime, called_off: Collection[Booking]) -> bool:
    """Whether a client has to be kept for money, or will be once these bookings give credits back that are of value."""
    regaining = {credit.pass_id for booking in called_off if not is_late(booking, now) for credit in booking.credits}
    for held in await passes.where(db, tables.passes.c.id.in_(regaining)):
        paid = held.payment if held.state is PassState.CANCELLED else None
        if (paid and paid.refund in (None, Refund.SETTLED)) or replace(held, remaining=1).is_open(studio.day_of(now)):
            return True
    return await is_kept_for_money(db, studio, client, now)


async def kept_for_money(db: Source, *conditions: ColumnElement[bool]) -> list[tuple[int, int]]:
    """The studio and id of each client whose erasure waits for a pass or a refund."""
    query = select(clients.c.studio, clients.c.id).where(_IS_KEPT, *conditions)
    return [(studio, client) for studio, client in await db.execute(query)]


async def erase_in_studio(tx: Transaction, person: int) -> None:
    """All that a studio has on someone: as its client and, unless they still work there, as one of its staff."""
    client = await directory.client_of(tx, tx.studio, person)
    ids = await _erase_as_client(tx, client) if client else set()
    if not tx.studio.member(person):  # who still answers for what they do as staff
        ids |= await _erase_as_staff(tx, person)
        await _unsign(tx, person, true())
    await _redraw(tx, ids)


async def erase_client(tx: Transaction, client: Client) -> None:
    """At the desk's word, which does not reach what the same person has done as one of the staff."""
    await _redraw(tx, await _erase_as_client(tx, client))
    if client.person:
        await tx.execute(
            delete(prompts).where(prompts.c.chat == client.person, _names(prompts.c.asked, "studio", client.studio))
        )


async def finish(tx: Transaction, client: int) -> None:
    """A refund, a sale or a pass is over. If its client has been erased, so now is what was kept for it."""
    if await kept_for_money(tx, clients.c.id == client):
        await _erase_pass_receipts(tx, client)
        if await is_done_with(tx, tx.studio, client, tx.now):
            await _redraw(tx, await _erase_as_client(tx, await directory.client(tx, tx.studio, client)))
    erased = select(clients.c.id).where(clients.c.id == client, clients.c.erased)
    has_documents = exists().where(documents.c.booking == bookings.c.id)
    has_traces = (bookings.c.name != BLANK) | bookings.c.phone.is_not(None) | has_documents
    kept = bookings.c.client.in_(erased), bookings.c.person.is_(None), has_traces, ~MONEY_IS_OPEN
    if ids := set((await tx.execute(select(bookings.c.id).where(*kept))).scalars()):
        await _erase_bookings(tx, ids)
        await _redraw(tx, ids)


async def is_done_with(db: Source, studio: Studio, client: int, now: datetime) -> bool:
    """Whether a client who was kept for money has nothing left, and no visit to come either."""
    has_visits = await queries.alive(db, studio, now, bookings.c.client == client)
    return not has_visits and not await is_kept_for_money(db, studio, client, now)


async def erase_person(db: Source, person: int) -> None:
    """What belongs to no one studio. Someone who is on the staff stays known by name."""
    if await studios.employing(db, person):
        await db.execute(update(people).where(people.c.id == person).values(studio=None, timezone=None))
    else:
        await db.execute(delete(people).where(people.c.id == person))
        await db.execute(delete(invites).where(_names(invites.c.data, "by", person)))
        about_them = _names(outbox.c.data, "person", person) | _names(outbox.c.data, "chat", person)
        await db.execute(delete(outbox).where((outbox.c.chat == person) | about_them))
    await db.execute(delete(invites).where(invites.c.used_by == person))
    await db.execute(delete(keys).where(_keys_of(person)))
    await db.execute(delete(prompts).where(prompts.c.person == person))
    for waiting in (album_pages, tables.inbox):
        await db.execute(delete(waiting).where(waiting.c.person == person))


async def _erase_as_client(tx: Transaction, client: Client) -> set[int]:
    """Erase all that is known of a client, and return their bookings."""
    here, person = tx.studio.number, client.person
    theirs = (bookings.c.client == client.id) | (bookings.c.person == person if person else false())
    ids = set((await tx.execute(select(bookings.c.id).where(bookings.c.studio == here, theirs))).scalars())
    await _drop_what_waits(tx, client, ids)
    await _erase_bookings(tx, ids)
    waits = update(entries).where(entries.c.studio == here, entries.c.client == client.id)
    await tx.execute(waits.values(person=FORGOTTEN, timezone=None))
    await _erase_pass_receipts(tx, client.id)
    await tx.redraw_passes(tables.passes.c.client == client.id)
    await client_rows.drop_other_phones(tx, client)
    is_needed = await is_kept_for_money(tx, tx.studio, client.id, tx.now)
    # A ban needs to know whom it is for, or asking to be forgotten would lift it.
    blank = {
        "erased": True,
        "kept_for_money": is_needed,
        "name": client.name if is_needed else BLANK,
        "phone": client.phone if is_needed else None,
        "note": "",
        "talks_until": None,
        "known_as": "",
        "proven": False,
        "person": case((clients.c.banned, clients.c.person)),
    }
    await tx.execute(update(clients).where(clients.c.id == client.id).values(blank))
    await tx.execute(delete(prompts).where(_names(prompts.c.asked, "client", client.id)))
    if person:
        about_them = events.c.booking.in_(ids) | _names(events.c.data, "client", client.id)
        await _unsign(tx, person, about_them | ~events.c.by_staff)
    if not is_erased(client):  # or this is a second delivery
        await tx.log("client.erased", None, SYSTEM if tx.signer == person else None, client=client.id)
    return ids


async def _erase_pass_receipts(tx: Transaction, client: int) -> None:
    """All but those that staff have yet to check, or to pay back by."""
    closed = select(tables.passes.c.id).where(tables.passes.c.client == client, ~NEEDS_RECEIPT)
    if (await tx.execute(delete(documents).where(documents.c.pass_id.in_(closed)))).rowcount:
        tx.has_erased = True


async def _unsign(tx: Transaction, person: int, which: ColumnElement[bool]) -> None:
    acted = update(events).where(events.c.studio == tx.studio.number, events.c.actor == person, which)
    await tx.execute(acted.values(actor=None, by_staff=False))


async def _drop_what_waits(tx: Transaction, client: Client, ids: Collection[int]) -> None:
    """Unsent notices to them, their questions with the answers, and the links that would open their bookings."""
    to_them = (
        (outbox.c.chat == (client.person or 0))
        & ~outbox.c.for_staff
        & (outbox.c.booking.in_(ids) | (outbox.c.rank == UNASKED))
    )
    about_them = _names(outbox.c.data, "client", client.id)
    await tx.execute(delete(outbox).where(outbox.c.studio == tx.studio.number, to_them | about_them))
    links = await tx.execute(select(invites).where(invites.c.studio == tx.studio.number))
    opening = [link.digest for link in links if link.data.get("booking") in ids]
    await tx.execute(delete(invites).where(invites.c.digest.in_(opening)))


async def _erase_bookings(tx: Transaction, ids: Collection[int]) -> None:
    tx.has_erased = True
    typed = case((bookings.c.reason_text == "", ""), else_=BLANK)
    blank = {"person": None, "for_other": False, "comment": "", "answers": (), "reason_text": typed}
    erased = update(bookings).where(bookings.c.id.in_(ids))
    await tx.execute(erased.values(**blank, version=bookings.c.version + 1))
    await tx.execute(update(payments).where(payments.c.booking.in_(ids), payments.c.doubt != "").values(doubt=BLANK))
    await tx.execute(erased.where(~MONEY_IS_OPEN).values(name=BLANK, phone=None))
    closed = select(bookings.c.id).where(bookings.c.id.in_(ids), ~MONEY_IS_OPEN)
    await tx.execute(delete(documents).where(documents.c.booking.in_(closed)))
    for event in await tx.execute(select(events.c.id, events.c.data).where(events.c.booking.in_(ids))):
        if event.data.get("reason") not in (None, *Reason):
            data = event.data | {"reason": Reason.OTHER}
            await tx.execute(update(events).where(events.c.id == event.id).values(data=data))


async def _erase_as_staff(tx: Transaction, person: int) -> set[int]:
    """Erase someone who once worked here, and return the bookings whose cards said that they had decided."""
    here = tx.studio.number
    for table in (cards, tables.pass_cards):
        await tx.execute(delete(table).where(table.c.studio == here, table.c.chat == person))
    tallies = update(tables.rescues).where(tables.rescues.c.studio == here, tables.rescues.c.chat == person)
    await tx.execute(tallies.values(chat=next(iter(tx.studio.card_chats), 0), message=0))
    await tx.execute(update(bookings).where(bookings.c.studio == here, bookings.c.agent == person).values(agent=None))
    await tx.execute(update(deals).where(deals.c.studio == here, deals.c.agent == person).values(agent=None))
    named = delete(staff_names).where(staff_names.c.studio == here, staff_names.c.person == person)
    if not (await tx.execute(named)).rowcount:
        return set()
    dealt_with = payments.c.studio == here, (payments.c.paid_by == person) | (payments.c.refund_by == person)
    await tx.redraw_passes(tables.passes.c.id.in_(select(payments.c.pass_id).where(*dealt_with)))
    unsigned: set[int] = set()
    for column in (bookings.c.decided_by, payments.c.paid_by, payments.c.refund_by):
        signed = update(column.table).where(column.table.c.studio == here, column == person).values({column: FORGOTTEN})
        booking = bookings.c.id if column.table is bookings else payments.c.booking
        unsigned.update(filter(None, (await tx.execute(signed.returning(booking))).scalars()))
    return unsigned


async def _redraw(tx: Transaction, ids: Collection[int]) -> None:
    """As planned notices, which give way to news: a regular's many cards would hold up the group for minutes."""
    shown = await tx.execute(select(cards).where(cards.c.booking.in_(ids)).order_by(cards.c.id.desc()))
    await tx.notify(redraw(card.booking, card.chat, card.message, tx.now) for card in shown)
    tallied = select(bookings.c.rescue).where(bookings.c.id.in_(ids), bookings.c.rescue.is_not(None)).distinct()
    for rescue in (await tx.execute(tallied)).scalars():
        await rescues.redraw(tx, rescue)


def _keys_of(person: int) -> ColumnElement[bool]:
    """A key names its chat or its person between colons, and a tap's fingerprint begins with who tapped."""
    return keys.c.key.like(f"%:{person}:%") | keys.c.fingerprint.like(f"{person}:%")


def _names(data: ColumnElement[object], key: str, number: int) -> ColumnElement[bool]:
    """Whether packed data has this number under this key."""
    return or_(*(cast(data, Text).like(f'%"{key}":{number}{end}%') for end in ",}"))
