"""Creates studios and changes their catalogs."""

from collections.abc import Callable, Sequence
from datetime import datetime

from sqlalchemy import update

from core.access import Right, System, require_system
from core.parsing.bounds import check_bounds
from core.schedule.impact import Effect
from core.schedule.rescue import is_stranded
from core.studio.catalog import Catalog
from core.studio.diff import Difference, undone, with_people
from core.studio.edits import check_staff, with_item
from core.studio.invites import Purpose
from core.studio.model import Role, Studio
from core.studio.slips import new_slips
from core.studio.studio_file import BadStudioFile, Document, StudioFile, document_of, read_document
from storage.actions.action import Call, action, transaction
from storage.db import tables
from storage.db.database import Database
from storage.exchange import webhooks
from storage.schedule import impacts
from storage.studio import invites, staff_chats, studios
from storage.transaction import Transaction


class WouldUndo(Exception):
    """A file would take back these edits, which were made in chat."""

    def __init__(self, studio: str, edits: Sequence[Difference]) -> None:
        self.studio, self.edits = studio, edits


class TouchesBookings(Exception):
    """This catalog would do something to bookings that its owner has not seen."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog


async def import_studio(db: Database, by: System, now: datetime, file: StudioFile, *, force: bool = False) -> Studio:
    """Create or update a studio from its file. No booking is ever dropped, and no edit unless `force`.

    In a new zone, bookings keep their instants.
    """
    require_system(by)
    async with transaction(Call(db, await _number_for(db, file), now, by)) as tx:
        earlier = await studios.imported(tx, tx.studio)
        if not force and (edits := undone(earlier, tx.studio, file)):
            raise WouldUndo(tx.studio.id, edits)
        imported = {key: earlier[key] for key in earlier.keys() - Catalog.model_fields.keys()} | with_people(file)
        row = update(tables.studios).where(tables.studios.c.number == tx.studio.number)
        await tx.execute(row.values(imported=imported))
        if file.webhooks is not None and file.webhooks != tx.studio.webhooks:
            await webhooks.replace_all(tx, tx.studio.number, file.webhooks, now)
            await tx.revise()
        await _save_catalog(tx, file, keep_hour=False)
        if file.staff is not None:
            await staff_chats.set_staff(tx, file.staff)
        if file.staff_chat is not None:
            same = file.staff_chat == tx.studio.staff_chat
            await staff_chats.set_chat(tx, file.staff_chat, tx.studio.staff_thread if same else None)
    return tx.studio


async def invite_owner(
    db: Database, by: System, now: datetime, studio: int | None = None, *, only_first: bool = False
) -> str:
    """A code that makes its opener an owner of this studio, or of a new one.

    With `only_first` it is void as soon as there is such an owner or studio, so it can safely lie about in a log.
    """
    require_system(by)
    check_bounds(studio)
    purpose, data = (Purpose.STAFF, {"role": Role.OWNER}) if studio else (Purpose.NEW_STUDIO, {})
    async with db.writing() as connection:
        return await invites.add(connection, now, studio, purpose, data | {"only_first": only_first})


@action(Right.CONFIGURE, key="setup.edit")
async def edit(
    tx: Transaction,
    change: Callable[[Studio], Document | StudioFile],
    *,
    seen: int | None = None,
    keep_hour: bool = True,
    is_file: bool = False,
) -> bool:
    """Make an owner's change to the catalog as it now stands. Raises `BadStudioFile` if the result would not work.

    `seen` is the stamp of the impact that they agreed to: 0 if they have yet to see one, None where nobody is asked.
    Returns whether it has stranded anyone.
    """
    return await _save_catalog(tx, _checked(tx, change(tx.studio), is_file=is_file), seen, keep_hour=keep_hour)


@action(Right.CONFIGURE, key="setup.add_item")
async def add_item(tx: Transaction, table: str, item: Document) -> str:
    """Add a service, a resource or a program. Returns its id."""
    key, document = with_item(tx.studio, table, item)
    await _save_catalog(tx, _checked(tx, document))
    return key


def _checked(tx: Transaction, new: Document | StudioFile, *, is_file: bool = False) -> Catalog:
    same_id = {"id": tx.studio.id}  # which links and events know it by
    catalog = new.model_copy(update=same_id) if isinstance(new, StudioFile) else read_document(new | same_id)
    check_staff(tx.studio, catalog)
    if not is_file and (slips := new_slips(tx.studio, catalog)):
        raise BadStudioFile(*slips)
    return catalog


async def _save_catalog(tx: Transaction, catalog: Catalog, seen: int | None = None, *, keep_hour: bool = True) -> bool:
    if repr(document_of(catalog)) == repr(document_of(tx.studio)):  # as text, since the order of services counts
        return False
    impact = await impacts.of(tx, tx.studio, catalog, tx.now, keep_hour=keep_hour)
    if impact.is_felt and seen not in (None, impact.stamp):
        raise TouchesBookings(catalog)
    old = tx.studio
    await impacts.apply(tx, catalog, impact, keep_hour=keep_hour)
    kept = (each for each in impact.touched if Effect.WITHDRAWN not in each.effects and not each.after.rescue)
    return any(is_stranded(tx.studio, each.after) and not is_stranded(old, each.before) for each in kept)


async def _number_for(db: Database, catalog: Catalog) -> int:
    """The number of the studio with this id, made if need be. Without staff, a new one takes no requests yet."""
    while not (studio := await studios.named(db, catalog.id)):
        async with db.writing() as connection:
            await studios.add(db, connection, catalog)
    return studio.number
