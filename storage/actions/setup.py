"""Creates studios and changes their catalogs."""

import secrets
from datetime import datetime

from core.availability import is_open_for
from core.booking import Booking
from core.catalog import Catalog
from core.studio import Studio
from core.studio_file import StudioFile, document_of
from storage import desks, queries, studios, tables
from storage.actions.action import Call, transaction
from storage.database import Database, Source
from storage.transaction import Transaction


async def import_studio(db: Database, file: StudioFile, now: datetime) -> Studio:
    """Create or update a studio from its file. No booking is ever dropped."""
    async with transaction(Call(db, await _number_for(db, file), now)) as tx:
        await save_catalog(tx, file)
        if file.staff is not None:
            await desks.set_staff(tx, file.staff)
        if file.staff_chat is not None:
            same = file.staff_chat == tx.studio.staff_chat
            await desks.set_chat(tx, file.staff_chat, tx.studio.staff_thread if same else None)
    return tx.studio


async def save_catalog(tx: Transaction, catalog: Catalog) -> None:
    if repr(document_of(catalog)) != repr(document_of(tx.studio)):  # as text, since the order of services counts
        await tx.revise(catalog=studios.stored_form(catalog, tx.studio))


async def stranded(db: Source, studio: Studio, now: datetime) -> list[Booking]:
    """The upcoming bookings that lie outside the hours, or need a resource that is gone."""
    return [b for b in await queries.upcoming(db, studio, now) if not is_open_for(studio, b.resources, b.visit)]


async def add_studio(db: Database, tx: Source, catalog: Catalog) -> int | None:
    """The new studio's number, or None if its id is taken."""
    row = {"id": catalog.id, "revision": secrets.token_hex(8), "writes": 0, "staff_chat_lost": False}
    new = db.upsert(tables.studios).values(catalog=studios.stored_form(catalog), **row)
    return (await tx.execute(new.on_conflict_do_nothing().returning(tables.studios.c.number))).scalar()


async def _number_for(db: Database, catalog: Catalog) -> int:
    """The number of the studio with this id, made if need be. Without staff, a new one takes no requests yet."""
    while not (studio := await studios.named(db, catalog.id)):
        async with db.writing() as connection:
            await add_studio(db, connection, catalog)
    return studio.number
