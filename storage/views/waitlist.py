"""The waitlist as the desk sees it."""

from collections.abc import Sequence

from core.access import Right
from core.bookings.model import Booking
from core.schedule.waitlist import Queued
from storage.schedule import waitlist
from storage.views.viewer import Viewer


async def queue(viewer: Viewer) -> Sequence[Queued]:
    """Everyone who waits, longest first."""
    viewer.require(Right.DECIDE)
    db, studio, now = viewer.db, viewer.studio, viewer.now
    entries = await waitlist.waiting(db, studio, now)
    names = await waitlist.names(db, entries)
    fits = {fit.entry.id: fit.start async for fit in waitlist.fits(db, studio, entries, now)}
    return [Queued(entry, names[entry.client], fits.get(entry.id)) for entry in entries]


async def offers(viewer: Viewer) -> Sequence[Booking]:
    """Every offer ever made, newest first."""
    viewer.require(Right.DECIDE)
    return await waitlist.offers(viewer.db, viewer.studio, viewer.now)
