"""What a client has in one studio."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.access import Right
from core.bookings.documents import DocumentKind, Pages
from core.bookings.model import REQUESTED, Booking
from core.clients.habits import usual_of
from core.exchange.calendars import Appointment
from core.schedule.waitlist import WaitlistEntry
from storage.bookings import documents, queries
from storage.clients import directory
from storage.exchange import calendars
from storage.schedule import waitlist
from storage.views.viewer import Viewer


@dataclass(frozen=True)
class OwnDetails:
    name: str
    phone: str | None = None
    banned: bool = False
    is_proven: bool = False
    opted_out: bool = False


async def booking(viewer: Viewer, booking_id: int) -> Booking:
    return await viewer.booking(Right.OWN, booking_id)


async def successor(viewer: Viewer, booking_id: int) -> Booking:
    """The booking that this one has become, through any moves."""
    latest = await queries.successor(viewer.db, viewer.studio, await booking(viewer, booking_id), viewer.now)
    return await booking(viewer, latest.id)


async def open_move(viewer: Viewer, booking_id: int) -> Booking | None:
    """The other time for a booking that has been asked for or offered, and is not answered yet."""
    return await queries.open_move(viewer.db, viewer.studio, (await booking(viewer, booking_id)).id, viewer.now)


async def at_the_same_time(viewer: Viewer, booking_id: int) -> Booking | None:
    """A visit of their own that this one would run into."""
    new = await booking(viewer, booking_id)
    alive = await queries.alive_for(viewer.db, viewer.studio, new.person or 0, viewer.now)
    visits = (b for b in alive if b.requested_at and not (b.is_unit or b.for_other or b.rescue or new.is_unit))
    return next((b for b in visits if b.id not in (new.id, new.replaces) and b.visit.overlaps(new.visit)), None)


async def last_booked(viewer: Viewer) -> Booking | None:
    return await queries.last_booked(viewer.db, viewer.studio, viewer.account.id)


async def usual(viewer: Viewer) -> Booking | None:
    """The latest visit of the kind that they mostly book."""
    client = await directory.client_of(viewer.db, viewer.studio, viewer.account.id)
    theirs = await directory.bookings_of(viewer.db, viewer.studio, client, viewer.now) if client else []
    return usual_of(viewer.studio, theirs)


async def profile(viewer: Viewer) -> OwnDetails:
    """What the studio calls the viewer, without what its staff have noted."""
    client = await directory.client_of(viewer.db, viewer.studio, viewer.account.id)
    if client is None:
        return OwnDetails(viewer.account.name)
    return OwnDetails(client.name, client.phone, client.banned, client.proven, client.opted_out)


async def entry(viewer: Viewer, entry_id: int) -> WaitlistEntry:
    return await waitlist.entry(viewer.db, viewer.studio, entry_id, viewer.now, viewer.account.id)


async def entries(viewer: Viewer) -> Sequence[WaitlistEntry]:
    return await waitlist.waiting(viewer.db, viewer.studio, viewer.now, viewer.account.id)


async def contract(viewer: Viewer, booking_id: int) -> Pages | None:
    """The latest contract that staff have attached."""
    kept = await documents.of(viewer.db, await booking(viewer, booking_id))
    return next((pages for kind, pages in reversed(kept) if kind is DocumentKind.CONTRACT), None)


async def has_to_sign(viewer: Viewer, booking_id: int) -> bool:
    """Whether they have been sent a contract, and have not returned it."""
    found = await booking(viewer, booking_id)
    kinds = {kind for kind, _ in await documents.of(viewer.db, found)}
    return found.status in REQUESTED and DocumentKind.CONTRACT in kinds and DocumentKind.SIGNED not in kinds


async def appointment(viewer: Viewer, booking_id: int) -> Appointment:
    """A booking as a calendar knows it, or the one that it has since been moved to."""
    return await calendars.latest(viewer.db, viewer.studio, await booking(viewer, booking_id), viewer.now)
