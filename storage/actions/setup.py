"""Creates studios and changes their catalogs."""

import secrets
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import select, update

from core.access import Right, require
from core.chat.links import make_id
from core.studio.catalog import Catalog
from core.studio.diff import Difference, undone, with_people
from core.studio.edits import check_staff, with_value
from core.studio.model import Studio
from core.studio.studio_file import Document, StudioFile, document_of, read_document
from storage.actions.action import Call, action, transaction
from storage.db import tables
from storage.db.database import Database, Source
from storage.exchange import webhooks
from storage.schedule import rescues
from storage.studio import staff_chats, studios
from storage.transaction import Transaction


class WouldUndo(Exception):
    """A file would take back these edits, which were made in chat."""

    def __init__(self, studio: str, edits: list[Difference]) -> None:
        self.studio, self.edits = studio, edits


async def import_studio(db: Database, file: StudioFile, now: datetime, *, force: bool = False) -> Studio:
    """Create or update a studio from its file. No booking is ever dropped, and no edit unless `force`."""
    async with transaction(Call(db, await _number_for(db, file), now)) as tx:
        if not force:
            await check_import(tx, file)
        earlier = await _imported(tx, tx.studio)
        imported = {key: earlier[key] for key in earlier.keys() - Catalog.model_fields.keys()} | with_people(file)
        row = update(tables.studios).where(tables.studios.c.number == tx.studio.number)
        await tx.execute(row.values(imported=imported))
        if file.webhooks is not None and file.webhooks != tx.studio.webhooks:
            await webhooks.replace_all(tx, tx.studio.number, file.webhooks, now)
            await tx.revise()
        await save_catalog(tx, file)
        if file.staff is not None:
            await staff_chats.set_staff(tx, file.staff)
        if file.staff_chat is not None:
            same = file.staff_chat == tx.studio.staff_chat
            await staff_chats.set_chat(tx, file.staff_chat, tx.studio.staff_thread if same else None)
    return tx.studio


async def check_import(db: Source, file: StudioFile) -> None:
    studio = await studios.named(db, file.id)
    if studio and (edits := undone(await _imported(db, studio), studio, file)):
        raise WouldUndo(studio.id, edits)


@action
async def edit(tx: Transaction, change: Callable[[Studio], Document]) -> None:
    """Make an owner's change to the catalog as it now stands. Raises `BadStudioFile` if the result would not work."""
    await _edit(tx, change(tx.studio))


@action
async def add_item(tx: Transaction, table: str, item: Document) -> str:
    """A new service or resource. Returns its id, which no dropped one has had."""
    key = make_id(item["name"], table.removesuffix("s"), tx.studio.ids)
    await _edit(tx, with_value(document_of(tx.studio), (table, key), item))
    return key


async def _edit(tx: Transaction, document: Document) -> None:
    require(tx.studio, tx.by, Right.CONFIGURE)
    catalog = read_document(document)
    check_staff(tx.studio, catalog)
    await save_catalog(tx, catalog)


async def save_catalog(tx: Transaction, catalog: Catalog) -> None:
    if repr(document_of(catalog)) != repr(document_of(tx.studio)):  # as text, since the order of services counts
        await staff_chats.revise(tx, catalog=studios.stored_form(catalog, tx.studio))
        await rescues.reinstate(tx)


async def add_studio(db: Database, tx: Source, catalog: Catalog) -> int | None:
    """The new studio's number, or None if its id is taken."""
    row = {"id": catalog.id, "revision": secrets.token_hex(8), "writes": 0, "staff_chat_lost": False}
    new = db.upsert(tables.studios).values(catalog=studios.stored_form(catalog), **row)
    return (await tx.execute(new.on_conflict_do_nothing().returning(tables.studios.c.number))).scalar()


async def _imported(db: Source, studio: Studio) -> Document:
    """Empty for a studio that was set up in chat, all of which is therefore an edit."""
    query = select(tables.studios.c.imported).where(tables.studios.c.number == studio.number)
    return (await db.execute(query)).scalar() or {}


async def _number_for(db: Database, catalog: Catalog) -> int:
    """The number of the studio with this id, made if need be. Without staff, a new one takes no requests yet."""
    while not (studio := await studios.named(db, catalog.id)):
        async with db.writing() as connection:
            await add_studio(db, connection, catalog)
    return studio.number
