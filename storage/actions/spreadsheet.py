"""Brings in bookings or clients, all or none. They are planned under no lock, and published by one commit."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from core.access import Right, require
from core.exchange.spreadsheets.additions import Additions, catalog_with
from core.exchange.spreadsheets.client_list import ClientPlan, ListedClient
from core.exchange.spreadsheets.planning import Plan
from core.exchange.spreadsheets.problems import BadRows, Problem
from core.exchange.spreadsheets.scope import Scope
from core.exchange.spreadsheets.visits import Visit
from core.parsing.bounds import check_bounds
from core.studio.model import Studio
from storage.actions.action import Call, transaction
from storage.db.database import Unavailable
from storage.exchange.imports import client_records, diary, publishing
from storage.exchange.imports.draft import Draft
from storage.exchange.imports.publishing import Outdated
from storage.pacing import worked_out

ATTEMPTS = 5
"""How many plans are made, while people keep booking the very times that the sheet wants."""


class Imported(NamedTuple):
    added: int
    present: int


async def plan_visits(call: Call, visits: list[Visit], additions: Additions) -> Plan:
    """What bringing the visits in would do, once the catalog has the additions. Nothing is written."""
    studio = await _begin(call)
    if additions:
        catalog = catalog_with(studio, additions)
        studio = studio.but(services=catalog.services, resources=catalog.resources)
    return (await _plan(call, studio, visits))[1]


async def bring_in(call: Call, visits: list[Visit]) -> Imported:
    """Add the visits that are new, notifying nobody."""

    async def attempt(studio: Studio) -> Imported:
        known, plan = await _plan(call, studio, visits)
        if plan.problems:
            raise BadRows(plan.problems)
        draft = Draft(known, plan)
        if draft.added:
            await worked_out(draft.counting())
            await _publish(call, draft)
        return Imported(draft.added, plan.present)

    return await _until_it_holds(call, attempt)


async def plan_clients(call: Call, listed: Sequence[ListedClient]) -> ClientPlan:
    """What bringing the clients in would do. Nothing is written."""
    return (await client_records.plan(call.db, await _begin(call), listed))[0]


async def bring_clients(call: Call, listed: Sequence[ListedClient]) -> Imported:
    """Add the clients who are new, and the notes that the others lack."""

    async def attempt(studio: Studio) -> Imported:
        plan, mark = await client_records.plan(call.db, studio, listed)
        if plan.problems:
            raise BadRows(plan.problems)
        if plan.new or plan.noted:
            async with transaction(call) as tx:
                require(tx.studio, call.by, Right.DECIDE)
                await client_records.write(tx, plan, mark)
        return Imported(len(plan.new), plan.present)

    return await _until_it_holds(call, attempt)


async def _until_it_holds(call: Call, attempt: Callable[[Studio], Awaitable[Imported]]) -> Imported:
    for _ in range(ATTEMPTS):
        try:
            return await attempt(await _begin(call))
        except Outdated:
            continue
        except Unavailable as error:
            if not error.is_deadlock:  # with someone who held the studio's lock while waiting for one of our times
                raise
    raise Problem("import-overtaken")


async def _begin(call: Call) -> Studio:
    check_bounds(call.studio)
    async with transaction(call) as tx:  # which also frees the times of holds that have lapsed
        require(tx.studio, call.by, Right.DECIDE)
    return tx.studio


async def _plan(call: Call, studio: Studio, visits: list[Visit]) -> tuple[diary.Diary, Plan]:
    scope, plan = Scope(), Plan(studio, call.now)
    await worked_out(scope.covering(studio, visits))
    async with call.db.snapshot() as snapshot:
        known = await diary.read(snapshot, studio, scope, call.now)
    await worked_out(plan.knowing(known.bookings, known.claims, known.clients))
    await worked_out(plan.adding(visits))
    return known, plan


async def _publish(call: Call, draft: Draft) -> None:
    async with call.db.writing(call.studio) as connection:
        ids = await draft.reserve_ids(connection)
    async with call.db.connection() as own:
        async with own.begin():
            staged = await draft.stage(own, ids)
        if not call.db.is_sqlite:  # uncommitted rows hold up only someone who wants one of their times
            await publishing.add_rows(own, staged)
        async with transaction(call, on=own) as tx:  # a right that has gone shows as a new revision
            if call.db.is_sqlite:
                await publishing.add_rows(own, staged)
            await publishing.finish(tx, draft, staged)
