"""Takes a time off sale: the slot, its claims and the conditional update that holds its seats."""

from dataclasses import replace
from datetime import datetime
from typing import TypedDict, Unpack

from sqlalchemy import bindparam, insert, select, update

from core.bookings import moves
from core.bookings.deadlines import deadline_for
from core.bookings.model import Booking, Client, Details, Origin
from core.bookings.terms import terms_of
from core.clients.erasure import has_left
from core.errors import Refusal, RefusalCode
from core.money.payments import Refund
from core.schedule.availability import Availability, Search
from core.schedule.busy_times import OpenSession
from core.schedule.rescue import is_stranded
from core.studio.catalog import Service, Team
from core.times.spans import FOREVER, Span
from storage.bookings import queries
from storage.db.tables import bookings, claims, slots
from storage.schedule import busy_times
from storage.transaction import Transaction

_ADD_SLOT = insert(slots).returning(slots.c.id)
_ADD_CLAIMS = insert(claims)
_TAKE_SEATS = (
    update(slots)
    .where(slots.c.id == bindparam("slot"), slots.c.taken + bindparam("count") <= slots.c.seats)
    .values(taken=slots.c.taken + bindparam("count"))
)


class Circumstances(TypedDict, total=False):
    """How a hold came about."""

    origin: Origin
    by_choice: bool
    shown_in: int | None
    decided_by: int | None
    entry: int
    deal: int
    agent: int | None
    series: int
    link_seed: int | None


def check_resource(search: Search) -> None:
    """Refuse a specialist or a room that the service does not have."""
    studio, service = search.studio, search.service
    if not studio.teams_of(service, search.resource):
        if search.resource not in studio.resources | studio.archive:
            raise Refusal(RefusalCode.NOT_FOUND)
        name = studio.resource(search.resource or "").name
        raise Refusal(RefusalCode.WRONG_RESOURCE, resource=name, service=service.name)


async def look(tx: Transaction, search: Search, start: datetime) -> Availability:
    day = tx.studio.day_of(start)
    return await busy_times.availability(tx, search, day, day)


async def hold(
    tx: Transaction,
    search: Search,
    start: datetime,
    client: Client,
    details: Details | None = None,
    **how: Unpack[Circumstances],
) -> Booking:
    """Hold a start if a listing would offer it."""
    if search.service.is_unit:
        return await hold_unit(tx, search, client, details, **how)
    free = await look(tx, search, start)
    return await hold_team(tx, free, free.team_for(start), start, client, details, **how)


async def hold_unit(
    tx: Transaction, search: Search, client: Client, details: Details | None = None, **how: Unpack[Circumstances]
) -> Booking:
    """Hold the unit that the search names, from now on."""
    unit, service = search.resource or "", search.service
    if not service.is_unit or unit not in tx.studio.needs_of(service)[0]:
        raise Refusal(RefusalCode.UNIT_TAKEN)
    whole = Span(tx.now, FOREVER)
    if await queries.in_the_way(tx, tx.studio, (unit,), whole, tx.now):
        raise Refusal(RefusalCode.UNIT_TAKEN)
    return await _add(tx, service, replace(_draft(tx, search, (unit,), whole, client, details), **how))


async def hold_team(
    tx: Transaction,
    free: Availability,
    team: Team,
    start: datetime,
    client: Client,
    details: Details | None = None,
    **how: Unpack[Circumstances],
) -> Booking:
    """Hold a start for a team that was found free in this transaction."""
    service, old, session = free.search.service.with_team(team), free.search.moving, free.sessions.get(start)
    visit = Span(start, session.end if session else start + service.duration)
    new = replace(_draft(tx, free.search, team, visit, client, details), **how)
    if new.origin in (Origin.STAFF, Origin.PROPOSAL):
        new = replace(new, off_hours=is_stranded(tx.studio, new))
    return await _add(tx, service, new, session, old)


async def take_seats(tx: Transaction, slot: int, count: int, resized_to: Service | None = None) -> None:
    """A session that is already open first takes on its class's present size, though never below what is taken."""
    if resized_to:
        fits = slots.c.id == slot, slots.c.taken <= resized_to.seats
        if (await tx.execute(update(slots).where(*fits).values(seats=resized_to.seats))).rowcount != 1 and count > 0:
            raise Refusal(RefusalCode.FULL)
    if (await tx.execute(_TAKE_SEATS, {"slot": slot, "count": count})).rowcount != 1:
        raise Refusal(RefusalCode.FULL)


def _draft(
    tx: Transaction, search: Search, team: Team, visit: Span, client: Client, details: Details | None
) -> Booking:
    if search.moving and search.moving.refund is Refund.DUE and has_left(client):
        raise Refusal(RefusalCode.ERASED)  # or the name that is kept for the refund would stay for good
    # What staff enter is confirmed at once, so it asks for no deposit. A move brings its own terms.
    program = None if search.by_staff and not search.service.is_unit else search.service.program(search.program)
    draft = Booking(
        studio=tx.studio.number,
        service=search.service.id,
        resources=team,
        starts_at=visit.start,
        ends_at=visit.end,
        terms=terms_of(tx.studio, search.service, team, visit.start, program),
        client=client.id,
        person=client.person,
        name=client.name,
        phone=client.phone,
        created_at=tx.now,
    )
    if search.moving:
        return moves.replacing(tx.studio, draft, search.moving, search.service.with_team(team))
    return draft.with_details(replace(details, phone=details.phone or client.phone)) if details else draft


async def _add(
    tx: Transaction, service: Service, new: Booking, session: OpenSession | None = None, old: Booking | None = None
) -> Booking:
    slot = session.slot if session else await _open_slot(tx, service, new, old)
    await take_seats(tx, slot, new.seats, service if session else None)
    if service.seats > 1:  # all in a session have its link
        theirs = select(bookings.c.link_seed).where(bookings.c.slot == slot).limit(1)
        new = replace(new, link_seed=(await tx.execute(theirs)).scalar() if session else None)
    [new] = await queries.with_zones(tx, [new])
    deadline = deadline_for(tx.studio, new, tx.now)
    return await tx.add(replace(new, slot=slot, payable=bool(new.amount), deadline=deadline))


async def _open_slot(tx: Transaction, service: Service, new: Booking, old: Booking | None) -> int:
    row = {"studio": new.studio, "service": service.id, "starts_at": new.starts_at, "seats": service.seats, "taken": 0}
    slot: int = (await tx.execute(_ADD_SLOT, row)).scalar_one()
    family = slot
    if old and service.seats == 1:  # a move may overlap the time that it replaces, and one on offer instead
        kin = select(bookings.c.slot).where((bookings.c.id == old.id) | (bookings.c.replaces == old.id))
        family = (await tx.execute(select(claims.c.family).where(claims.c.slot.in_(kin)))).scalar() or slot
    whose = {"studio": new.studio, "slot": slot, "family": family}
    taken = tx.studio.claims(service, new.resources, new.visit)
    rows = [whose | {"resource": key, "starts_at": start, "ends_at": end} for key, (start, end) in taken]
    await tx.connection.execute(_ADD_CLAIMS, rows)
    return slot
