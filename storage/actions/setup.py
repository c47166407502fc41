"""Creates studios and changes their catalogs."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TypeVar

from sqlalchemy import func, select, update

from core.access import Right, System, require, require_system
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.impact import Effect, Impact
from core.studio.catalog import Catalog
from core.studio.diff import Difference, undone, with_people
from core.studio.document import Document
from core.studio.edits import check_staff, with_item
from core.studio.invites import Purpose
from core.studio.mistakes import BadStudioFile
from core.studio.model import Role, Studio
from core.studio.providers import read_token
from core.studio.slips import new_slips
from core.studio.studio_file import StudioFile, document_of, read_document
from storage.actions.action import Call, action, transaction
from storage.db import tables
from storage.db.database import Database, Source
from storage.exchange import outside_addresses, webhooks
from storage.pacing import Pace, paced
from storage.schedule import impacts
from storage.studio import invites, staff_chats, studios
from storage.transaction import Transaction

R = TypeVar("R")

ATTEMPTS = 3
"""How often a change is worked out under no lock, while others keep writing to its studio. Then they have to wait."""


class WouldUndo(Exception):
    """A file would take back these edits, which were made in chat."""

    def __init__(self, studio: str, edits: Sequence[Difference]) -> None:
        self.studio, self.edits = studio, edits


class TouchesBookings(Exception):
    """This catalog would do something to bookings that its owner has not seen."""

    def __init__(self, catalog: Catalog, impact: Impact) -> None:
        self.catalog, self.impact = catalog, impact


class _Outdated(Exception):
    """The studio has been written to since a plan was made."""


@dataclass(frozen=True)
class _Plan:
    catalog: StudioFile
    impact: Impact | None
    """None if the catalog is as it was."""


_Planner = Callable[[Transaction], Awaitable[_Plan]]
"""Gives a transaction its plan, before it has changed anything."""


async def import_studio(db: Database, by: System, now: datetime, file: StudioFile, *, force: bool = False) -> Studio:
    """Create or update a studio from its file. No booking is ever dropped, and no edit unless `force`.

    In a new zone, bookings keep their instants.
    """
    require_system(by)
    call = Call(db, await _number_for(db, file), now, by)
    return await _planned(call, lambda _: file, partial(_import, call, file, force=force), keep_hour=False)


async def _import(call: Call, file: StudioFile, planner: _Planner, *, force: bool) -> Studio:
    async with transaction(call) as tx:
        earlier = await studios.imported(tx, tx.studio)
        if not force and (edits := undone(earlier, tx.studio, file)):
            raise WouldUndo(tx.studio.id, edits)
        plan = await planner(tx)
        imported = {key: earlier[key] for key in earlier.keys() - Catalog.model_fields.keys()} | with_people(file)
        row = update(tables.studios).where(tables.studios.c.number == tx.studio.number)
        await tx.execute(row.values(imported=imported))
        if file.webhooks is not None and file.webhooks != tx.studio.webhooks:
            await webhooks.replace_all(tx, tx.studio.number, file.webhooks, tx.now)
            await tx.revise()
        if file.payment_token not in (None, tx.studio.payment_token):
            await tx.revise(payment_token=file.payment_token)
        await _save(tx, plan)
        await outside_addresses.set_all(tx, file.calendars, from_chat=False)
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


async def edit(
    call: Call,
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
    check_bounds(seen)

    def make(studio: Studio) -> StudioFile:
        return _checked(studio, change(studio), is_file=is_file)

    return await _planned(call, make, partial(_edit, call, seen), keep_hour=keep_hour)


@action(Right.CONFIGURE, key="setup.edit")
async def _edit(tx: Transaction, seen: int | None, planner: _Planner) -> bool:
    plan = await planner(tx)
    if (impact := plan.impact) and impact.is_felt and seen not in (None, impact.stamp):
        raise TouchesBookings(plan.catalog, impact)
    await _save(tx, plan)
    await outside_addresses.set_all(tx, plan.catalog.calendars, from_chat=True)
    if not impact:
        return False
    newly = (each for each in impact.touched if each.is_stranded and not each.was_stranded)
    return any(Effect.WITHDRAWN not in each.effects and not each.after.rescue for each in newly)


@action(Right.CONFIGURE, key=None)
async def set_payment_token(tx: Transaction, token: str) -> None:
    """Begin to take cards or, with an empty token, stop."""
    if token and not tx.studio.currency:
        raise Refusal(RefusalCode.NO_CURRENCY)
    await tx.revise(payment_token=read_token(token))


async def add_item(call: Call, table: str, item: Document) -> str:
    """Add a service, a resource, a program or a pass. Returns its id."""

    def make(studio: Studio) -> StudioFile:
        return _checked(studio, with_item(studio, table, item)[1])

    return await _planned(call, make, partial(_add_item, call, table, item), keep_hour=True)


@action(Right.CONFIGURE, key="setup.add_item")
async def _add_item(tx: Transaction, table: str, item: Document, planner: _Planner) -> str:
    plan = await planner(tx)
    key, _ = with_item(tx.studio, table, item)
    await _save(tx, plan)
    return key


def _checked(studio: Studio, new: Document | StudioFile, *, is_file: bool = False) -> StudioFile:
    same_id = {"id": studio.id}  # which links and events know it by
    catalog = new.model_copy(update=same_id) if isinstance(new, StudioFile) else read_document(new | same_id)
    check_staff(studio, catalog)
    if not is_file and (slips := new_slips(studio, catalog)):
        raise BadStudioFile(*slips)
    return catalog


async def _planned(
    call: Call, make: Callable[[Studio], StudioFile], commit: Callable[[_Planner], Awaitable[R]], *, keep_hour: bool
) -> R:
    """Work a change out under no lock, so that its commit only checks that the plan still holds, and writes."""
    check_bounds(call.studio)

    async def plan_for(db: Source, studio: Studio) -> _Plan:
        pace = Pace(db)
        catalog = make(studio)
        await pace.rest()
        written = [repr(document_of(each)) async for each in paced((catalog, studio), db)]
        if written[0] == written[1]:  # as text, since the order of services counts
            return _Plan(catalog, None)
        return _Plan(catalog, await impacts.of(db, studio, catalog, call.now, keep_hour=keep_hour))

    async def attempt() -> R:
        state = await _state(call.db, call, 1)  # the commit counts itself
        studio = await studios.load(call.db, call.studio)
        require(studio, call.by, Right.CONFIGURE)
        try:
            plan = await plan_for(call.db, studio)
        except (Refusal, BadStudioFile):  # the commit has the last word, as this may be the repeat of one that is done
            return await commit(lambda tx: plan_for(tx, tx.studio))

        async def checked(tx: Transaction) -> _Plan:
            if await _state(tx, call) != state:
                raise _Outdated
            return plan

        return await commit(checked)

    for _ in range(ATTEMPTS):
        with suppress(_Outdated):
            return await attempt()
        async with transaction(call):  # settles the deadlines that the refused commit has rolled back
            pass
    return await commit(lambda tx: plan_for(tx, tx.studio))


async def _state(db: Source, call: Call, later_writes: int = 0) -> object:
    """What differs after any write to a studio, and after whatever a transaction does before its action."""
    row, bookings = tables.studios.c, tables.bookings.c
    overdue = select(func.count()).where(bookings.studio == call.studio, bookings.deadline <= call.now)
    query = select(row.writes + later_writes, row.revision, row.excused_until, overdue.scalar_subquery())
    return (await db.execute(query.where(row.number == call.studio))).first()


async def _save(tx: Transaction, plan: _Plan) -> None:
    if plan.impact:
        await impacts.apply(tx, plan.catalog, plan.impact)


async def _number_for(db: Database, catalog: Catalog) -> int:
    """The number of the studio with this id, made if need be. Without staff, a new one takes no requests yet."""
    while not (studio := await studios.named(db, catalog.id)):
        async with db.writing() as connection:
            await studios.add(db, connection, catalog)
    return studio.number
