"""Bookings as staff see them. A specialist sees only her own."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from core.access import Right
from core.bookings import lifecycle
from core.bookings.documents import DocumentKind, Pages
from core.bookings.model import Booking, Dossier
from core.bookings.options import Option
from core.errors import Refusal, RefusalCode
from core.exchange.events import Event
from core.exchange.histories import Timeline
from storage.bookings import documents, queries
from storage.clients import directory
from storage.exchange import event_log
from storage.studio import staff_names
from storage.views.viewer import Viewer


async def booking(viewer: Viewer, booking_id: int) -> Booking:
    found = await viewer.booking(Right.SEE, booking_id)
    if not found.requested_at:  # a hold is nobody's business yet
        raise Refusal(RefusalCode.NOT_FOUND)
    return found


async def dossier(viewer: Viewer, booking_id: int) -> Dossier:
    """All that a booking's card shows."""
    found = await directory.dossier(viewer.db, viewer.studio, await booking(viewer, booking_id), viewer.now)
    return found if viewer.may(Right.DECIDE) else replace(found, client=replace(found.client, note=""))


async def timeline(viewer: Viewer, booking_id: int) -> Timeline:
    db, studio, found = viewer.db, viewer.studio, await booking(viewer, booking_id)
    return Timeline(found, await event_log.of_booking(db, studio, found, viewer.now), await staff_names.of(db, studio))


async def files(viewer: Viewer, booking_id: int) -> Sequence[tuple[DocumentKind, Pages]]:
    """A booking's receipts and contracts, oldest first."""
    found = await booking(viewer, booking_id)
    lifecycle.allow(Option.SEE_DOCUMENTS, viewer.studio, found, viewer.actor, viewer.now)
    return await documents.of(viewer.db, found)


async def requests(viewer: Viewer) -> Sequence[Booking]:
    """The bookings that wait for staff."""
    viewer.require(Right.SEE)
    return viewer.among(Right.SEE, await queries.waiting_for_staff(viewer.db, viewer.studio, viewer.now))


async def refunds(viewer: Viewer) -> Sequence[Booking]:
    viewer.require(Right.DECIDE)
    return await queries.refunds_due(viewer.db, viewer.studio, viewer.now)


async def everything(viewer: Viewer) -> AsyncIterator[Booking]:
    """Every booking and hold that the studio has ever had, by start."""
    viewer.require(Right.DECIDE)
    return queries.each_where(viewer.db, viewer.studio, viewer.now)


async def events(viewer: Viewer) -> AsyncIterator[Event]:
    viewer.require(Right.DECIDE)
    return event_log.of_studio(viewer.db, viewer.studio)
