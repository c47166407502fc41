"""A studio's clients, for the desk."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from core.access import Right, own_resource
from core.bookings.model import Booking, Client, Origin, Status, counts
from core.clients.erasure import ErasurePreview, is_called_off, is_erased
from core.clients.search import Lookup
from core.parsing.bounds import check_bounds
from storage.bookings import queries
from storage.chat import people
from storage.clients import acts, directory, erasure
from storage.db.tables import bookings
from storage.views.viewer import Viewer


async def find(viewer: Viewer, lookup: Lookup, limit: int) -> Sequence[Client]:
    """The clients who match, and then those whose guests do."""
    viewer.require(Right.DECIDE)
    check_bounds(limit)
    limit = max(limit, 0)
    found = await directory.find(viewer.db, viewer.studio, lookup, limit)
    hosts = await directory.with_guest(viewer.db, viewer.studio, lookup, limit, viewer.now)
    return [*found, *(each for each in hosts if each not in found and not is_erased(each))][:limit]


async def matching(viewer: Viewer, booking_id: int, lookup: Lookup, limit: int) -> Sequence[Client]:
    """The other clients whom an entered booking could be for. A specialist is offered only her own."""
    booking, own = await viewer.booking(Right.ENTER, booking_id), own_resource(viewer.studio, viewer.actor)
    check_bounds(limit)
    found = await directory.find(viewer.db, viewer.studio, lookup, max(limit, 0) + 1, own)
    return [replace(each, note="") for each in found if each.id != booking.client and not is_erased(each)][:limit]


async def everyone(viewer: Viewer) -> AsyncIterator[tuple[Client, int]]:
    """Each client, with the number of their visits."""
    viewer.require(Right.DECIDE)
    return directory.everyone(viewer.db, viewer.studio)


async def sharing_a_phone(viewer: Viewer, client_id: int) -> Sequence[Client]:
    """The other records with a client's phone."""
    found = await client(viewer, client_id)
    same = await directory.with_phone(viewer.db, viewer.studio, found.phone) if found.phone else []
    return [each for each in same if each.id != found.id]


async def client(viewer: Viewer, client_id: int) -> Client:
    viewer.require(Right.DECIDE)
    check_bounds(client_id)
    return await directory.client(viewer.db, viewer.studio, client_id)


async def history(viewer: Viewer, client_id: int) -> Sequence[Booking]:
    """A client's bookings, latest first."""
    return await directory.bookings_of(viewer.db, viewer.studio, await client(viewer, client_id), viewer.now)


async def next_visit(viewer: Viewer, client_id: int) -> Booking | None:
    """A client's earliest booking or request that is not over."""
    found = await client(viewer, client_id)
    alive = await queries.alive_for(viewer.db, viewer.studio, found.person, viewer.now) if found.person else []
    return next((booking for booking in alive if counts(booking)), None)


async def open_offer(viewer: Viewer, client_id: int) -> Booking | None:
    """The earliest time that the studio holds for a client, and that they have yet to accept."""
    found = await client(viewer, client_id)
    alive = await queries.alive_for(viewer.db, viewer.studio, found.person, viewer.now) if found.person else []
    return next((each for each in alive if each.status is Status.HELD and each.origin is not Origin.CLIENT), None)


async def is_reachable(viewer: Viewer, client_id: int) -> bool:
    """Whether the bot can write to a client."""
    found = await client(viewer, client_id)
    person = await people.find(viewer.db, found.person) if found.person else None
    return person is not None and not person.blocked


async def erasure_preview(viewer: Viewer, client_id: int) -> ErasurePreview:
    db, studio, now, found = viewer.db, viewer.studio, viewer.now, await client(viewer, client_id)
    theirs = bookings.c.client == found.id
    ahead = [
        booking for booking in await queries.bookings_where(db, studio, now, theirs) if is_called_off(booking, now)
    ]
    return ErasurePreview(
        upcoming=[(studio, booking) for booking in ahead],
        banned_in=[studio] if found.banned else [],
        staff_in=[],
        money_in=[studio] if await erasure.leaves_money(db, studio, now, theirs, ahead) else [],
        passes_in=[studio] if await erasure.leaves_pass(db, studio, found.id, now, ahead) else [],
        newest=await erasure.newest_booking(db, theirs),
    )


async def can_be_blocked(viewer: Viewer, client_id: int) -> bool:
    """Whether the bot knows a client's account. For some days after an erasure it still does, by a hash."""
    found = await client(viewer, client_id)
    return bool(found.person or await acts.same_account(viewer.db, found))
