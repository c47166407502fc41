"""Loads studios, and keeps their parsed catalogs for as long as their revisions stand."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Text, bindparam, func, select, type_coerce

from core.errors import Refusal, RefusalCode
from core.studio.catalog import Catalog
from core.studio.document import Document
from core.studio.model import Member, Shortfall, Studio, TimeOff
from core.studio.receivers import Webhook
from core.studio.shares import PastShare
from core.times.spans import Span
from storage.db.database import Database, Source
from storage.db.tables import staff, stand_ins, studios, time_off, webhooks
from storage.exchange import outside_calendars
from storage.pacing import paced

_REVISION = select(studios.c.revision).where(studios.c.number == bindparam("number"))
_parsed: dict[int, Studio] = {}  # revisions are random, so a studio cannot pass for another database's


async def load(db: Source, number: int, revision: str | None = None) -> Studio:
    revision = revision or (await db.execute(_REVISION, {"number": number})).scalar()
    if revision is None:
        raise Refusal(RefusalCode.NOT_FOUND)
    studio = _parsed.get(number)
    if studio is None or studio.revision != revision:
        studio = _parsed[number] = await _read(db, number)
    return studio


async def reload(tx: Source, before: Studio, now: datetime) -> Studio:
    """Load a studio that this transaction has revised. Past time off is not read again, unless it has changed."""
    past = [off for off in before.time_off if off.span.end <= now]
    stored = select(func.count(), func.max(time_off.c.id)).where(
        time_off.c.studio == before.number, time_off.c.ends_at <= now
    )
    # A past row is never edited and no id is used twice, so any change shows in one of these.
    if tuple((await tx.execute(stored)).one()) == (len(past), max((off.id for off in past), default=None)):
        studio = await _read(tx, before.number, past, time_off.c.ends_at > now)
    else:
        studio = await _read(tx, before.number)
    _parsed[studio.number] = studio
    return studio


async def named(db: Source, studio_id: str) -> Studio | None:
    return next(iter(await _where(db, studios.c.id == studio_id)), None)


async def with_chat(db: Source, chat: int) -> list[Studio]:
    return await _where(db, studios.c.staff_chat == chat)


async def with_token(db: Source, token: str) -> list[Studio]:
    return await _where(db, studios.c.payment_token == token)


async def employing(db: Source, person: int) -> list[Studio]:
    return await _where(db, studios.c.number.in_(select(staff.c.studio).where(staff.c.person == person)))


async def with_key(db: Source, key: str) -> list[int]:
    """The numbers of the studios whose stored catalogs have this key, at any depth."""
    has_it = type_coerce(studios.c.catalog, Text).contains(f'"{key}":')
    return list((await db.execute(select(studios.c.number).where(has_it))).scalars())


async def the_only(db: Source) -> Studio | None:
    rows = (await db.execute(select(studios.c.number, studios.c.revision).limit(2))).all()
    return await load(db, rows[0].number, rows[0].revision) if len(rows) == 1 else None


async def ids(db: Source) -> list[str]:
    return list((await db.execute(select(studios.c.id).order_by(studios.c.id))).scalars())


async def ids_without(db: Source, *roles: str) -> list[str]:
    """The studios in which nobody has any of these roles."""
    staffed = select(staff.c.studio).where(staff.c.role.in_(roles))
    return list((await db.execute(select(studios.c.id).where(studios.c.number.not_in(staffed)))).scalars())


def stored_form(
    catalog: Catalog,
    old: Studio | None = None,
    shortfalls: Sequence[Shortfall] = (),
    past_shares: Sequence[PastShare] = (),
) -> dict[str, Any]:
    """A catalog as its row keeps it: with the ids and dropped resources of all its earlier versions.

    `shortfalls` are what it asks of bookings that they could not take.
    """
    document = catalog.model_dump(mode="json", include=set(Catalog.model_fields), exclude_unset=True)
    earlier = old.archive | old.resources if old else {}
    used = [*(old.ids if old else ()), *catalog.services, *catalog.resources, *catalog.programs, *catalog.passes]
    if shortfalls:
        document["shortfalls"] = [
            {"slot": lack.slot, "resource": lack.resource, "span": [edge.isoformat() for edge in lack.span]}
            for lack in shortfalls
        ]
    if past_shares:
        document["past_shares"] = TypeAdapter(list[PastShare]).dump_python(list(past_shares), mode="json")
    return document | {
        "ids": list(dict.fromkeys(used)),
        "archive": {
            key: {"id": key, "name": resource.name, "kind": resource.kind}
            for key, resource in earlier.items()
            if key not in catalog.resources
        },
    }


async def _where(db: Source, condition: ColumnElement[bool]) -> list[Studio]:
    rows = await db.execute(select(studios.c.number, studios.c.revision).where(condition).order_by(studios.c.number))
    return [await load(db, row.number, row.revision) for row in rows]


async def _read(db: Source, number: int, known: Sequence[TimeOff] = (), *unknown: ColumnElement[bool]) -> Studio:
    """Read a studio. Of its time off, some may be `known`, with conditions for the rest."""
    row = (await db.execute(select(studios).where(studios.c.number == number))).one()
    members = await db.execute(select(staff).where(staff.c.studio == number).order_by(staff.c.id))
    rows = await db.execute(select(time_off).where(time_off.c.studio == number, *unknown))
    blocked = [
        TimeOff(r.id, Span(r.starts_at, r.ends_at), r.resource, r.service, r.weekly, r.label)
        async for r in paced(rows, db)
    ]
    instead = await db.execute(select(stand_ins).where(stand_ins.c.studio == number))
    hooks = await db.execute(select(webhooks).where(webhooks.c.studio == number).order_by(webhooks.c.place))
    return Studio(
        **row.catalog,
        number=number,
        revision=row.revision,
        staff=tuple(Member(id=member.person, role=member.role, resource=member.resource) for member in members),
        time_off=tuple(sorted([*known, *blocked], key=lambda off: off.span.start)),
        stand_ins={(each.service, each.day, each.minute): each.team for each in instead},
        webhooks=tuple(Webhook(url=hook.url, secret=hook.secret) for hook in hooks),
        calendars=await outside_calendars.of(db, number),
        payment_token=row.payment_token,
        link_key=row.link_key,
        staff_chat=row.staff_chat,
        staff_thread=row.staff_thread,
        staff_chat_lost=row.staff_chat_lost,
    )


async def add(db: Database, tx: Source, catalog: Catalog) -> int | None:
    """The new studio's number, or None if its id is taken."""
    row = {"id": catalog.id, "revision": secrets.token_hex(8), "writes": 0, "staff_chat_lost": False}
    new = db.upsert(studios).values(catalog=stored_form(catalog), link_key=secrets.token_hex(16), **row)
    return (await tx.execute(new.on_conflict_do_nothing().returning(studios.c.number))).scalar()


async def imported(db: Source, studio: Studio) -> Document:
    """The file last imported. Empty for a studio that was set up in chat, all of which is therefore an edit."""
    query = select(studios.c.imported).where(studios.c.number == studio.number)
    return (await db.execute(query)).scalar() or {}
