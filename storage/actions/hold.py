"""What a visitor does on the way to a request: hold a time, fill in the details, and send it."""

from dataclasses import replace
from datetime import datetime, timedelta

from core.access import Right
from core.bookings import lifecycle, moves
from core.bookings.deals import Deal
from core.bookings.limits import check_room
from core.bookings.model import Booking, Client, Details, Origin, Reason, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.bookings.terms import terms_of
from core.clients.identity import Brought
from core.errors import Refusal, RefusalCode
from core.notices import Topic, to_client
from core.parsing.phones import Phone
from core.parsing.texts import Name, Text
from core.schedule.availability import Search
from core.schedule.freed import Opening
from core.schedule.rescue import is_stranded
from core.studio.catalog import Service
from storage.actions.action import action
from storage.bookings import approval, deals, holds, queries
from storage.bookings.limits import count_request
from storage.bookings.moves import clear_the_way
from storage.clients import client_rows, merging
from storage.db import tables
from storage.money import credits
from storage.schedule import busy_times
from storage.transaction import Transaction

MOST_SEATS = 10
"""The most that one booking takes."""


@action(Right.VISIT, key="hold.hold")
async def hold(
    tx: Transaction,
    service: str,
    start: datetime,
    specialist: str | None = None,
    *,
    program: str | None = None,
    length: timedelta | None = None,
    another_seat: bool = False,
    shown_in: int | None = None,
) -> Booking:
    """Hold a free time, or the unit named as `specialist`, in place of any other that the visitor holds."""
    search = Search(tx.studio, tx.studio.service(service).lasting(length), tx.now, specialist, program=program)
    return await _hold(tx, search, start, by_choice=bool(specialist), another_seat=another_seat, shown_in=shown_in)


@action(Right.VISIT, key="hold.hold_move")
async def hold_move(tx: Transaction, booking_id: int, start: datetime, specialist: str | None = None) -> Booking:
    """Hold a new time for a booking. The old one stays until the new one is approved."""
    return await _hold(tx, await _move_search(tx, booking_id, specialist), start, by_choice=bool(specialist))


@action(Right.VISIT, key="hold.release")
async def release(tx: Transaction, hold_id: int) -> Booking:
    """Let go of a hold, or decline an offer. One that has already ended, or become a request, stays as it is."""
    booking = await tx.own(hold_id)
    return await _release(tx, booking) if booking.status is Status.HELD else booking


@action(Right.VISIT, key="hold.set_comment")
async def set_comment(tx: Transaction, hold_id: int, comment: Text) -> Booking:
    held = await _unsent(tx, hold_id)
    return await tx.amend(held, replace(held, comment=comment))


@action(Right.VISIT, key="hold.book_for_other")
async def book_for_other(tx: Transaction, hold_id: int, name: Name, phone: Phone | None) -> Booking:
    """Put someone else's name on a hold, and their phone if it is known."""
    held = await _unsent(tx, hold_id)
    return await tx.amend(held, replace(held, name=name, phone=phone or held.phone, for_other=True))


@action(Right.VISIT, key="hold.book_for_self")
async def book_for_self(tx: Transaction, hold_id: int) -> Booking:
    held, client = await _unsent(tx, hold_id), await client_rows.acting(tx)
    return await tx.amend(held, replace(held, name=client.name, phone=client.phone, for_other=False))


@action(Right.VISIT, key="hold.set_seats")
async def set_seats(tx: Transaction, hold_id: int, seats: int) -> Booking:
    """Bring companions to a class, or fewer of them."""
    booking = await tx.own(hold_id)
    if booking.status is not Status.HELD or booking.replaces or booking.entry or seats == booking.seats:
        return booking
    if not 1 <= seats <= MOST_SEATS:
        raise Refusal(RefusalCode.OUT_OF_RANGE, least=1, most=MOST_SEATS)
    await holds.take_seats(tx, booking.slot, seats - booking.seats, tx.studio.service(booking.service))
    if seats < booking.seats:
        tx.freed.openings.add(Opening(frozenset(booking.resources), booking.visit))
    return await tx.amend(booking, replace(booking, seats=seats))


@action(Right.VISIT, key="hold.introduce")
async def introduce(
    tx: Transaction, hold_id: int = 0, *, name: Name | None = None, phone: Phone | None = None, is_shared: bool = False
) -> Brought | None:
    """Remember a client's own name or phone, also on their bookings, and on `hold_id` even if it has lapsed.

    `is_shared` says that Telegram has vouched for the phone, which then joins the client's records.
    """
    client, mine = await client_rows.acting(tx), set(await _alive(tx))
    proven = client.proven and phone in (None, client.phone)
    client = await client_rows.save(
        tx, replace(client, name=name or client.name, phone=phone or client.phone, proven=proven)
    )
    if hold_id:
        mine.add(await tx.own(hold_id))
    for booking in sorted(mine, key=lambda each: each.id):
        changed = replace(booking, name=name or booking.name, phone=phone or booking.phone)
        if changed != booking and not booking.for_other:
            await tx.amend(booking, changed)
            await tx.redraw_card(booking)
    await tx.redraw_passes(tables.passes.c.client == client.id)
    return await merging.claim(tx, client) if phone and is_shared else None


@action(Right.VISIT, key="hold.renew")
async def renew(tx: Transaction, hold_id: int) -> Booking:
    """Hold a lapsed hold's time again, with its details, if nobody has taken it."""
    booking = await tx.own(hold_id)
    return await _renew(tx, booking) if booking.status is Status.EXPIRED and not booking.requested_at else booking


@action(Right.VISIT, key="hold.request")
async def request(tx: Transaction, hold_id: int) -> Booking:
    """Send a hold to staff, or accept an offer. If the terms have changed, it comes back held on the new ones."""
    booking = await tx.own(hold_id)
    if booking.requested_at:
        return booking
    if booking.status is Status.CANCELLED and booking.origin is not Origin.CLIENT:
        return booking  # an offer that was withdrawn
    if booking.status is Status.CANCELLED:  # perhaps by a first tap, which found the terms changed
        same_time = (b for b in await _alive(tx) if _is_at(b, booking.service, booking.starts_at))
        return next((b for b in same_time if (b.terms, b.resources) != (booking.terms, booking.resources)), booking)
    if booking.origin is Origin.CLIENT and (booking.status is Status.EXPIRED or not _still_stands(tx, booking)):
        renewed = await _renew(tx, booking)
        if (renewed.terms, renewed.resources) != (booking.terms, booking.resources) or renewed.requested_at:
            return renewed
        booking = renewed
    lifecycle.check(Step.REQUEST, tx.studio, booking, tx.by)
    client = await client_rows.welcome(tx)
    if not (phone := booking.phone or client.phone) and not booking.replaces:
        raise Refusal(RefusalCode.NEEDS_PHONE)
    if not booking.replaces:
        check_room(tx.studio, booking.service, await _alive(tx))
    if booking.origin is Origin.CLIENT:
        await count_request(tx, client, booking)
    deal = (await _deal_for(tx, client) or await deals.start(tx, client)) if booking.is_unit else None
    booking, approver = await clear_the_way(tx, booking)
    if not booking.replaces:
        booking = await credits.take(tx, booking)
    booking = await tx.take(
        Step.REQUEST, booking, phone=phone, deal=deal.id if deal else None, agent=deal.agent if deal else None
    )
    return await (approval.approve(tx, booking, approver) if approver else approval.approve_by_rule(tx, booking))


async def _deal_for(tx: Transaction, client: Client) -> Deal | None:
    """The client's open deal, which has to be ready for another reservation."""
    if deal := await deals.open_for(tx, client.id):
        await deals.check_may_reserve(tx, deal)
    return deal


async def _unsent(tx: Transaction, hold_id: int) -> Booking:
    """The actor's hold. One that has just lapsed counts, and keeps its details for a second try."""
    booking = await tx.own(hold_id)
    if booking.requested_at:
        raise Refusal(RefusalCode.WRONG_STATUS, status=booking.standing)
    return booking


async def _alive(tx: Transaction) -> list[Booking]:
    return await queries.alive_for(tx, tx.studio, tx.account.id, tx.now)


async def _release(tx: Transaction, held: Booking) -> Booking:
    return await tx.take(Step.RELEASE, held, reason=Reason.CLIENT_ASKED)


async def _move_search(tx: Transaction, booking_id: int, specialist: str | None) -> Search:
    old = await tx.allowed(Option.MOVE, booking_id)
    return Search(tx.studio, moves.service_for(tx.studio, old, by_staff=bool(old.rescue)), tx.now, specialist, old)


async def _hold(
    tx: Transaction,
    search: Search,
    start: datetime,
    details: Details | None = None,
    *,
    by_choice: bool = False,
    another_seat: bool = False,
    shown_in: int | None = None,
) -> Booking:
    service, old = search.service, search.moving
    if not old and not service.is_bookable():
        raise Refusal(RefusalCode.SERVICE_GONE)
    client = await client_rows.welcome(tx)
    alive, left = await queries.alive_and_unsent(tx, tx.studio, tx.account.id, tx.now)
    for mine in alive:
        same = _is_at(mine, service.id, start) and search.resource in (None, *mine.resources)
        same_program = mine.terms.program_id == service.program(search.program)
        same_length = mine.terms.duration == service.duration_with(mine.resources)
        as_wished = mine.replaces == old.id if old else same_program and same_length and not mine.replaces
        if mine.status is Status.HELD and same and as_wished and _still_stands(tx, mine):
            return mine
        if mine.status is Status.HELD and mine.origin is Origin.CLIENT:
            await tx.notify(to_client(Topic.HOLD_OVER, await _release(tx, mine)))
        elif old and same and mine.replaces == old.id:
            return mine  # they have asked for this very move already
        elif same and service.seats > 1 and not another_seat:
            raise Refusal(RefusalCode.HAVE_SEAT)
    if not old:
        check_room(tx.studio, service.id, alive)
        details = details or _typed_before(left, client, service)
    if service.is_unit:
        await _deal_for(tx, client)
    return await holds.hold(tx, search, start, client, details, shown_in=shown_in, by_choice=by_choice)


def _typed_before(left: Booking | None, client: Client, service: Service) -> Details | None:
    """What they had filled in on the hold that they have just left, as far as it fits this service."""
    if not left or left.replaces:
        return None
    whose = left if left.for_other else client
    answers = tuple(pair for pair in left.answers if pair[0] in service.questions)
    return replace(left.details, name=whose.name, phone=whose.phone, seats=1, answers=answers)


async def _renew(tx: Transaction, lapsed: Booking) -> Booking:
    """Hold a lapsed or outdated hold's time afresh, by today's rules and only if it is free."""
    if lapsed.origin is not Origin.CLIENT:
        raise Refusal(RefusalCode.EXPIRED)
    for mine in await _alive(tx):
        if mine.id > lapsed.id and mine.requested_at and _is_at(mine, lapsed.service, lapsed.starts_at):
            return mine  # an earlier tap has renewed and sent it
    if lapsed.replaces:
        search = await _move_search(tx, lapsed.replaces, None)
    else:
        search = Search(tx.studio, moves.service_as_booked(tx.studio, lapsed), tx.now, program=lapsed.terms.program_id)
    if search.service.is_unit:
        return await _hold(tx, replace(search, resource=lapsed.resources[0]), tx.now, lapsed.details)
    choices = [resource.id for resource in tx.studio.pickable_for(search.service)]
    same = replace(search, resource=next((key for key in lapsed.resources if key in choices), None))
    day = tx.studio.day_of(lapsed.starts_at)
    if lapsed.starts_at in (await busy_times.availability(tx, same, day, day, tx.account.id)).on(day):
        search = same  # or else a colleague may be free, which the visitor sees before anything is sent
    by_choice = lapsed.by_choice and search is same
    return await _hold(tx, search, lapsed.starts_at, lapsed.details, by_choice=by_choice, another_seat=True)


def _is_at(booking: Booking, service: str, start: datetime) -> bool:
    return booking.service == service and (booking.is_unit or booking.starts_at == start)


def _still_stands(tx: Transaction, held: Booking) -> bool:
    """Whether the catalog would still give this hold, on the same terms."""
    if is_stranded(tx.studio, held):
        return False
    if held.replaces:  # which keeps the terms of the booking that it moves
        return True
    service = moves.service_as_booked(tx.studio, held)
    if not service.is_bookable():
        return False
    if service.seats == 1 and held.resources not in tx.studio.teams_of(service):
        return False
    program = service.program(held.terms.program_id)
    return held.terms == terms_of(tx.studio, service, held.resources, held.starts_at, program)
