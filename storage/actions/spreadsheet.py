"""Brings in a sheet of bookings, all or none. It is planned and staged under no lock, and published by one commit."""

from collections.abc import Sequence
from typing import NamedTuple

from core.access import Right, require
from core.exchange.spreadsheets.planning import Plan
from core.exchange.spreadsheets.problems import BadRows, Problem
from core.exchange.spreadsheets.scope import Scope
from core.exchange.spreadsheets.visits import Visit
from core.parsing.bounds import check_bounds
from storage.actions.action import Call, transaction
from storage.db.database import Unavailable
from storage.exchange.imports import diary, publishing
from storage.exchange.imports.draft import Draft
from storage.exchange.imports.publishing import Outdated

ATTEMPTS = 5
"""How many plans are made, while people keep booking the very times that the sheet wants."""


class Imported(NamedTuple):
    added: int
    present: int


async def bring_in(call: Call, visits: list[Visit], unreadable: Sequence[Problem] = ()) -> Imported:
    """Add the visits that are new, notifying nobody. With `unreadable` rows it only finds what else is wrong."""
    check_bounds(call.studio)
    for _ in range(ATTEMPTS):
        try:
            return await _attempt(call, visits, unreadable)
        except Outdated:
            continue
        except Unavailable as error:
            if not error.is_deadlock:  # with someone who held the studio's lock while waiting for one of our times
                raise
    raise Problem("import-overtaken")


async def _attempt(call: Call, visits: list[Visit], unreadable: Sequence[Problem]) -> Imported:
    async with transaction(call) as tx:  # which also frees the times of holds that have lapsed
        require(tx.studio, call.by, Right.CONFIGURE)
    studio = tx.studio
    scope = Scope(studio, visits)
    async with call.db.snapshot() as snapshot:
        known = await diary.read(snapshot, studio, scope, call.now)
    plan = Plan(studio, call.now, known.bookings, known.claims)
    plan.add(visits)
    if unreadable or plan.problems:
        raise BadRows([*unreadable, *plan.problems])
    draft = Draft(known, plan)
    if draft.added:
        await _publish(call, draft)
    return Imported(draft.added, plan.present)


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
