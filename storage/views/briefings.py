"""A specialist's own visits, each with what the studio knows of its client."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from core.access import Right, person_behind
from core.bookings.model import Booking, Status, counts
from core.bookings.series import in_own_series
from core.clients.briefing import Briefing
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.times.spans import whole_day
from storage.bookings import queries
from storage.clients import directory
from storage.schedule import agenda
from storage.views.viewer import Viewer


async def of_visit(viewer: Viewer, booking_id: int) -> Briefing:
    db, studio, now, booking = viewer.db, viewer.studio, viewer.now, await viewer.booking(Right.SEE, booking_id)
    if not booking.requested_at:
        raise Refusal(RefusalCode.NOT_FOUND)
    successor, own = await queries.successor(db, studio, booking, now), _own(viewer)
    series = in_own_series(booking, await queries.with_series(db, studio, booking, now), own)
    return replace(await _brief(viewer, booking), series=series, is_still_hers=own in (None, *successor.resources))


async def of_day(viewer: Viewer, day: date) -> Sequence[Briefing]:
    """The confirmed visits of whichever specialist the viewer is."""
    viewer.require(Right.SEE)
    check_bounds(day)
    if not (own := _own(viewer)):
        return []
    visits = await agenda.visits(viewer.db, viewer.studio, whole_day(day, viewer.studio.zone), viewer.now, own)
    return [await _brief(viewer, b) for b in visits if counts(b) and b.status is Status.CONFIRMED]


def _own(viewer: Viewer) -> str | None:
    member = viewer.studio.member(person_behind(viewer.actor))
    return member.resource if member else None


async def _brief(viewer: Viewer, booking: Booking) -> Briefing:
    client = await directory.client(viewer.db, viewer.studio, booking.client)
    last = await directory.last_visit(viewer.db, viewer.studio, booking, viewer.now)
    return Briefing(booking, client.note, last, client.name if booking.for_other else None)
