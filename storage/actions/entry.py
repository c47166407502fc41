"""Bookings that staff enter themselves."""

from datetime import datetime
from typing import NoReturn

from core.access import Actor, Right, require
from core.availability import is_open_for, least_busy
from core.booking import Booking, Origin
from core.catalog import Service, Team
from core.errors import Code, Refusal
from core.lifecycle import Step
from core.spans import Span, whole_day
from storage import clients, diary, holds, queries
from storage.actions.action import action
from storage.transaction import Transaction


@action
async def enter(
    tx: Transaction, service_id: str, start: datetime, name: str, phone: str | None = None, resource: str | None = None
) -> Booking:
    """Book at once. Hours, grid, notice and horizon do not bind staff, but a clash does."""
    require(tx.studio, tx.by, Right.ENTER)
    service = tx.studio.service(service_id)
    team = await _free_team(tx, service, Span(start, start + service.duration), resource)
    hold = await holds.place(tx, service, team, start, await clients.walk_in(tx, name, phone), origin=Origin.STAFF)
    # Entering is deciding, also for a specialist, who may not approve what clients ask for.
    return await tx.take(Step.APPROVE, await tx.take(Step.ENTER, hold), Actor(name=tx.by.name))


async def _free_team(tx: Transaction, service: Service, visit: Span, resource: str | None) -> Team:
    """The least busy of the free teams, preferring those who are at work then."""
    teams = tx.studio.teams_of(service, resource)
    if not teams:
        raise Refusal(Code.WRONG_RESOURCE, resource=resource, service=service.name)
    day, claim = tx.studio.day_of(visit.start), service.padded(visit)
    bounds = whole_day(day, tx.studio.zone)
    around = Span(min(bounds.start, claim.start), max(bounds.end, claim.end))
    taken = await diary.load(tx, tx.studio, {key for team in teams for key in team}, around, tx.now)
    free = [team for team in teams if all(taken.is_free(key, *claim) for key in team)]
    if not free:
        await _refuse_clash(tx, teams[0], claim)
    return least_busy(tx.studio, taken, [team for team in free if is_open_for(tx.studio, team, visit)] or free, day)


async def _refuse_clash(tx: Transaction, team: Team, claim: Span) -> NoReturn:
    other = (await queries.in_the_way(tx, tx.studio, team, claim, tx.now))[0]
    shared = next(key for key in team if key in other.resources)
    raise Refusal(
        Code.CLASH,
        resource=tx.studio.resource(shared).name,
        service=other.terms.name,
        name=other.name,
        when=other.visit,
        id=str(other.id),
    )
