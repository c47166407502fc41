"""Times that staff choose for a client: a new booking, a move, or an offer of another time."""

from dataclasses import replace
from datetime import datetime, timedelta

from core.access import Right, System, own_resource
from core.bookings import moves
from core.bookings.model import Booking, Client, Origin, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.clients.erasure import unerased
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic, specialist_chats, to_client, to_staff
from core.parsing.phones import Phone
from core.parsing.texts import Name
from core.schedule.availability import Availability, Search, least_busy
from core.schedule.open_hours import is_open_for
from core.studio.catalog import Team
from storage.actions.action import action
from storage.bookings import approval, clashes, holds, queries
from storage.bookings.moves import announce, drop_open_move
from storage.clients import client_rows, directory
from storage.money import credits
from storage.transaction import Transaction


@action(Right.ENTER, key="staff_booking.enter")
async def enter(
    tx: Transaction,
    service_id: str,
    start: datetime,
    name: Name,
    phone: Phone | None = None,
    resource: str | None = None,
    length: timedelta | None = None,
    *,
    anyway: bool = False,
) -> Booking:
    """Book at once. Hours, grid, notice and horizon do not bind staff, but a clash does.

    So does an outside calendar's busy time, until they say `anyway`.
    """
    resource = own_resource(tx.studio, tx.by) or resource
    search = Search(tx.studio, tx.studio.service(service_id).lasting(length), tx.now, resource, by_staff=True)
    client = replace(await client_rows.walk_in(tx, name, phone), name=name)
    if tx.signer:  # a program may mean to take a second seat
        await _check_no_seat(tx, client, service_id, start)
    return await _confirm_at_once(tx, await _hold_for(tx, search, start, client, anyway=anyway))


@action(Right.DECIDE, key="staff_booking.move")
async def move(
    tx: Transaction, booking_id: int, start: datetime, resource: str | None = None, *, anyway: bool = False
) -> Booking:
    """Move a confirmed booking at once. A request is answered with an offer instead, for the client to accept.

    One that ended with money on it is booked anew, in place of a refund.
    """
    old = await tx.allowed(Option.RESCHEDULE, booking_id)
    offered = await queries.open_move(tx, tx.studio, old.id, tx.now)
    same_again = offered and offered.origin is Origin.PROPOSAL and offered.starts_at == start
    if offered and same_again and resource in (None, *offered.resources):
        return offered  # a double tap
    await drop_open_move(tx, old)
    search = Search(tx.studio, moves.service_for(tx.studio, old, by_staff=True), tx.now, resource, old, by_staff=True)
    client = await directory.client(tx, tx.studio, old.client)
    if old.status is not Status.PENDING or not old.person:
        return await _confirm_at_once(tx, await _hold_for(tx, search, start, client, anyway=anyway))
    if start <= tx.now:
        raise Refusal(RefusalCode.NOT_OFFERED)
    offer = await _hold_for(tx, search, start, client, Origin.PROPOSAL, anyway=anyway)
    await announce(tx, old, offer)
    return offer


@action(Right.DECIDE, key="staff_booking.enter_for")
async def enter_for(
    tx: Transaction,
    client_id: int,
    service_id: str,
    start: datetime,
    resource: str | None = None,
    length: timedelta | None = None,
    *,
    anyway: bool = False,
) -> Booking:
    """Book at once for a client whom staff have picked."""
    search = Search(tx.studio, tx.studio.service(service_id).lasting(length), tx.now, resource, by_staff=True)
    client = await _picked(tx, client_id)
    await _check_no_seat(tx, client, service_id, start)
    return await _confirm_at_once(tx, await _hold_for(tx, search, start, client, anyway=anyway))


@action(Right.ENTER, key="staff_booking.name_client")
async def name_client(tx: Transaction, booking_id: int, name: Name | None, phone: Phone | None) -> Booking:
    """Say whom an entered booking is for, once the time is safe."""
    booking = await tx.allowed(Option.NAME_CLIENT, booking_id)
    if booking.person and not (name and phone):  # half of one client's details would be taken for another's
        raise Refusal(RefusalCode.NEEDS_BOTH)
    called, number = name or booking.name, phone or booking.phone
    return await _hand_to(tx, booking, await client_rows.walk_in(tx, called, number), called)


@action(Right.ENTER, key="staff_booking.pick_client")
async def pick_client(tx: Transaction, booking_id: int, client_id: int) -> Booking:
    """Say that an entered booking is for a client whom the studio knows. A specialist picks among her own."""
    booking, own = await tx.allowed(Option.NAME_CLIENT, booking_id), own_resource(tx.studio, tx.by)
    if own and not await directory.has_been_with(tx, client_id, own):
        raise Refusal(RefusalCode.NOT_FOUND)
    client = await _picked(tx, client_id)
    return await _hand_to(tx, booking, client, client.name)


async def _picked(tx: Transaction, client_id: int) -> Client:
    client = unerased(await directory.client(tx, tx.studio, client_id))
    return await client_rows.vouch_for(tx, client)


async def _hand_to(tx: Transaction, booking: Booking, client: Client, name: str) -> Booking:
    """A client on Telegram hears of a visit that has become theirs, or that was theirs by mistake."""
    former, visits = booking, await queries.with_series(tx, tx.studio, booking, tx.now)
    if former.person and not all(visit.origin is Origin.STAFF and not visit.replaces for visit in visits):
        raise Refusal(RefusalCode.THEIR_OWN)
    if client.id != former.client:
        await _check_no_seat(tx, client, booking.service, booking.starts_at)
    booking = await client_rows.reassign(tx, booking, client, name, client.phone)
    await tx.notify(to_staff(Topic.CARD, tx.studio, booking))
    visits = await queries.with_series(tx, tx.studio, booking, tx.now)
    ahead = [visit for visit in visits if visit.status is Status.CONFIRMED and not visit.has_begun(tx.now)]
    if ahead and (former.client, former.name) != (booking.client, booking.name):
        theirs, data = specialist_chats(tx.studio, booking.resources, but=tx.signer), {"renamed": True}
        await tx.notify(Notice(Topic.OWN_VISIT, chat, ahead[0].id, data=data) for chat in theirs)
    if former.person == booking.person:
        return booking
    await tx.plan_reminders(visits)
    for visit in ahead:
        if visit.leader not in [each.id for each in ahead]:
            await tx.notify(to_client(Topic.STATUS, visit, status=visit.status))
    if ahead and former.person:
        about = {"service": booking.terms.name, "start": ahead[0].starts_at.isoformat()}
        await tx.notify([Notice(Topic.NOT_YOURS, former.person, data=about | {"online": booking.terms.online})])
    return booking


async def _check_no_seat(tx: Transaction, client: Client, service_id: str, start: datetime) -> None:
    if (service := tx.studio.find_service(service_id)) and service.seats > 1:
        for seat in await queries.roster(tx, tx.studio, service_id, start, tx.now):
            if seat.client == client.id and seat.requested_at and not seat.for_other:
                raise Refusal(RefusalCode.HAS_SEAT, name=client.name)


async def _hold_for(
    tx: Transaction, search: Search, start: datetime, client: Client, origin: Origin = Origin.STAFF, *, anyway: bool
) -> Booking:
    free = await holds.look(tx, search, start)
    if tx.studio.calendars and not _has_room(free, start):
        free = await holds.look(tx, replace(search, over_outside=True), start)
    team = await _free_team(tx, free, start)
    if free.search.over_outside and not anyway:
        await clashes.warn_of_outside(tx, tx.studio.claims(search.service, team, search.service.visit(team, start)))
    return await holds.hold_team(tx, free, team, start, client, origin=origin, decided_by=tx.signer)


def _has_room(free: Availability, start: datetime) -> bool:
    search = free.search
    if start in free.sessions or start in free.on(search.studio.day_of(start)):
        return True
    return bool(free.idle(search.studio.teams_of(search.service, search.resource), start))


async def _confirm_at_once(tx: Transaction, hold: Booking) -> Booking:
    """Entering is deciding, also for a specialist, who may not approve what clients ask for."""
    if not hold.replaces:
        hold = await credits.take(tx, hold)
    return await approval.approve(tx, await tx.take(Step.ENTER, hold), System(tx.signer))


async def _free_team(tx: Transaction, free: Availability, start: datetime) -> Team:
    """The team that a visitor would get or, off the grid, the least busy, preferring those who are at work then."""
    studio, search, service = tx.studio, free.search, free.search.service
    holds.check_resource(search)
    teams, day = studio.teams_of(service, search.resource), studio.day_of(start)
    if start in free.on(day):
        return free.team_for(start)
    old = search.moving
    if old and old.deadline and old.starts_at == start and search.resource in (None, *old.resources):
        raise Refusal(RefusalCode.CANNOT_MOVE)
    if start in free.sessions:
        return free.sessions[start].team
    if not (idle := free.idle(teams, start)):
        claims = studio.claims(service, teams[0], service.visit(teams[0], start))
        key, claim = next((key, span) for key, span in claims if not free.busy.is_free(key, *span))
        await clashes.refuse(tx, (key,), claim, service.id, old)
    at_work = [team for team in idle if is_open_for(studio, team, service.visit(team, start))]
    return least_busy(studio, free.busy, at_work or idle, day)
