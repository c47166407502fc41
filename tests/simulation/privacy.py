"""Who may read whose name and phone, worked out from the rows rather than by the bot's own rules."""

from collections import defaultdict
from dataclasses import replace

from sqlalchemy import select

from core.bookings.meetings import link_of
from core.bookings.model import Status
from storage.bookings import queries
from storage.db import tables
from tests.support.ledger import rows

_CONFIRMING = ("booking.confirmed", "booking.imported")


async def readers(db, people):
    """For each client's Telegram id, the chats of the staff who serve them, and of whoever has their record.

    That a record reaches an account only on good grounds is a check of its own.
    """
    desks, workers, allowed = defaultdict(set), defaultdict(set), defaultdict(set)
    for studio in await rows(db, tables.studios):
        desks[studio.number].add(studio.staff_chat)
    for member in await rows(db, tables.staff):
        if member.role in ("owner", "admin"):
            desks[member.studio].add(member.person)
        else:
            workers[member.studio, member.resource if member.role == "specialist" else member.person].add(member.person)
    clients = {client.id: client for client in await rows(db, tables.clients)}
    about = {
        client.id: named_in(f"{client.name} {client.known_as} {client.phone} {client.note}", people)
        for client in clients.values()
    }
    for client in clients.values():
        for person in (client.person, *about[client.id]):
            allowed[person] |= desks[client.studio]
    columns = tables.bookings.c["studio", "client", "resources", "agent", "name", "phone"]
    for studio, client, resources, agent, name, phone in await db.execute(select(*columns)):
        # After erasure, a booking keeps its name and phone for as long as a refund or a sale is open.
        named = named_in(f"{name} {phone}", people)
        for person in (clients[client].person, *about[client], *named):
            allowed[person] |= desks[studio].union(*(workers[studio, work] for work in (*resources, agent)))
        for person in named:
            allowed[person].add(clients[client].person)
    return {(person, chat) for person, chats in allowed.items() for chat in chats}


async def bookings_had(db):
    """The id of each booking with that of its client, and of each of the staff but the specialists who don't do it."""
    found, staff = set(), await rows(db, tables.staff)
    for row in await db.execute(select(*tables.bookings.c["id", "studio", "person", "resources"])):
        ours = (member for member in staff if member.studio == row.studio)
        serving = (member.person for member in ours if member.role != "specialist" or member.resource in row.resources)
        found |= {(person, row.id) for person in (row.person, *serving)}
    return found


async def links_given(db, studio, now):
    """Each client's Telegram id, with the link of each booking of theirs that has been confirmed at some time."""
    if not studio.has_online:
        return set()
    confirmed = select(tables.events.c.booking).where(tables.events.c.type.in_(_CONFIRMING))
    found = await queries.bookings_where(db, studio, now, tables.bookings.c.id.in_(confirmed))
    return {(booking.person, link_of(studio, replace(booking, status=Status.CONFIRMED))) for booking in found}


def named_in(text, people):
    """The ids of those whose secrets the text holds."""
    packed = text.replace(" ", "").replace("\xa0", "")
    return [person.user.id for person in people if any(secret in packed for secret in person.secrets)]
