"""The waitlist as the desk sees it."""

from collections.abc import Sequence

from core.access import Right
from core.bookings.model import Booking
from core.schedule.waitlist import Queued
from storage.schedule import fits, waitlist
from storage.views.viewer import Viewer


async def queue(viewer: Viewer) -> Sequence[Queued]:
    """Everyone who waits, longest first."""
    viewer.require(Right.DECIDE)
    db, studio, now = viewer.db, viewer.studio, viewer.now
    entries, names = await waitlist.waiting(db, studio, now), await waitlist.names(db, studio, now)
    matcher = await fits.anywhere(db, studio, now)
    starts = {fit.entry.id: fit.start async for fit in matcher.fits()}
    return [Queued(entry, names[entry.client], starts.get(entry.id)) for entry in entries if entry.client in names]


async def offers(viewer: Viewer) -> Sequence[Booking]:
    """Every offer ever made, newest first."""
    viewer.require(Right.DECIDE)
    return await waitlist.offers(viewer.db, viewer.studio, viewer.now)
