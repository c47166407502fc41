"""Makes a series, or moves what is left of one. Staff book at once, and a client's goes to them as one request."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import insert, update

from core.access import Right, System, own_resource
from core.bookings import stamps
from core.bookings.limits import check_room
from core.bookings.meetings import seed_of_link
from core.bookings.model import Booking, Client, Details, Origin, Reason, Status
from core.bookings.series import MOST_VISITS
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_client
from core.parsing.phones import Phone
from core.parsing.texts import Name
from core.schedule import series
from core.schedule.availability import Search
from core.schedule.open_hours import is_open_for
from core.schedule.series import PlannedVisit, SeriesPlan, SeriesWish
from core.times.spans import FOREVER, MINUTE
from storage.actions.action import action
from storage.bookings import approval, holds, queries
from storage.bookings.limits import count_act
from storage.bookings.moves import drop_open_move
from storage.clients import client_rows, directory
from storage.db import tables
from storage.money import credits
from storage.schedule import series_plans
from storage.transaction import Transaction


@action(Right.VISIT, key="series.carry_out")
async def carry_out(tx: Transaction, wish: SeriesWish, *, seen: int | None = None) -> Booking:
    """Book, or ask for, every date that works. Returns the first, whose card speaks for all."""
    plan = await series_plans.plan(tx, tx.studio, tx.by, tx.now, wish)
    stamps.check(seen, plan.stamp)
    if not plan.possible:
        raise Refusal(RefusalCode.ASK_AGAIN)
    model = plan.model
    if not plan.search.by_staff:
        await _check_client(tx, plan)
    if wish.start:
        number = model.series or 0
    elif number := model.series or 0:
        row = update(tables.series).where(tables.series.c.id == number)
        await tx.execute(row.values(weeks=wish.weeks, called_off=False))
    else:
        number = await _open(tx, wish.weeks)
        await tx.redraw_card(await tx.amend(model, replace(model, series=number)))
    client = await directory.client(tx, tx.studio, model.client)
    details = replace(model.details, comment="")
    return await _book(tx, plan.search, plan.possible, client, details, number, model, wish.resource)


@action(Right.ENTER, key="series.enter")
async def enter(
    tx: Transaction,
    service_id: str,
    start: datetime,
    name: Name,
    phone: Phone | None = None,
    resource: str | None = None,
    length: timedelta | None = None,
    *,
    count: int,
    weeks: int = 1,
    skip_taken: bool = False,
    anyway: bool = False,
) -> Booking:
    """Book a whole series at once, with one specialist. Unless told to skip them, dates that do not work stop it.

    With `anyway`, an outside calendar's busy time stops nothing.
    """
    studio, service = tx.studio, tx.studio.service(service_id).lasting(length)
    search = Search(studio, service, tx.now, own_resource(studio, tx.by) or resource, by_staff=True, until=FOREVER)
    search = replace(search, over_outside=anyway)
    holds.check_resource(search)
    wanted = [PlannedVisit(at, at) for at in series.repeated(studio, start, weeks, count, start - MINUTE, MOST_VISITS)]
    teams = studio.teams_of(service, search.resource)
    off_hours = not any(is_open_for(studio, team, service.visit(team, start)) for team in teams)
    specialists = dict.fromkeys(search.resource or series.specialist_in(studio, service, team) for team in teams)
    best: list[PlannedVisit] = []
    for specialist in specialists:
        placed = await series_plans.place(tx, replace(search, resource=specialist), wanted, off_hours=off_hours)
        if not best or _count_troubles(placed) < _count_troubles(best):
            best = placed
        if not _count_troubles(best):
            break
    possible = [visit for visit in best if not visit.trouble]
    if not possible or (len(possible) < len(best) and not skip_taken):
        dates = ", ".join(f"{v.usual.astimezone(studio.zone):%Y-%m-%d %H:%M}" for v in best if v.trouble)
        raise Refusal(RefusalCode.DATES_TAKEN, dates=dates)
    client = await client_rows.walk_in(tx, name, phone)
    return await _book(tx, search, possible, client, Details(name=name), await _open(tx, weeks))


def _count_troubles(visits: Sequence[PlannedVisit]) -> int:
    return sum(bool(visit.trouble) for visit in visits)


async def _check_client(tx: Transaction, plan: SeriesPlan) -> None:
    """A client asks for one series at a time, which counts as one request and one booking."""
    client, alive = await client_rows.welcome(tx), await queries.alive_for(tx, tx.studio, tx.account.id, tx.now)
    moving = {visit.old.id for visit in plan.possible if visit.old}
    if any(b.series and b.status is Status.PENDING and b.replaces not in moving for b in alive):
        raise Refusal(RefusalCode.ONE_SERIES)
    if not any(b.id == plan.model.id or (b.series and b.series == plan.model.series) for b in alive):
        check_room(tx.studio, plan.model.service, alive)
    await count_act(tx, client)
    for held in alive:
        if held.status is Status.HELD and held.origin is Origin.CLIENT:
            released = await tx.take(Step.RELEASE, held, reason=Reason.CLIENT_ASKED)
            await tx.notify([] if held.replaces in moving else to_client(Topic.HOLD_OVER, released))


async def _open(tx: Transaction, weeks: int) -> int:
    row = {"studio": tx.studio.number, "weeks": weeks, "called_off": False}
    number: int = (await tx.execute(insert(tables.series).returning(tables.series.c.id), row)).scalar_one()
    return number


async def _book(
    tx: Transaction,
    search: Search,
    visits: Sequence[PlannedVisit],
    client: Client,
    details: Details,
    number: int,
    model: Booking | None = None,
    picked: str | None = None,
) -> Booking:
    origin, step = (Origin.STAFF, Step.ENTER) if search.by_staff else (Origin.CLIENT, Step.REQUEST)
    leader: Booking | None = None
    for visit in visits:
        if visit.old:
            await drop_open_move(tx, visit.old)
        free = await holds.look(tx, visit.search or search, visit.start)
        how: holds.Circumstances = {"origin": origin, "series": number}
        if earlier := visit.old or model or leader:
            how["link_seed"] = seed_of_link(earlier)
            is_same = tx.studio.picked_code(earlier.resources) == tx.studio.picked_code(visit.team)
            how["by_choice"] = (earlier.by_choice and is_same) or (picked in visit.team and not search.by_staff)
        held = await holds.hold_team(tx, free, visit.team, visit.start, client, details, **how)
        if not visit.old:
            held = await credits.take(tx, held)
        asked = await tx.take(step, held, leader=leader.id if leader else None)
        leader = leader or asked
    assert leader
    return await approval.approve(tx, leader, System(tx.signer)) if search.by_staff else leader
