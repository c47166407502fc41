"""Outside calendars as staff see them: how each is doing, and its busy times. No screen may show an address."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.access import Right, serves
from core.bookings.model import Booking
from core.parsing.bounds import check_bounds
from core.schedule.outside import CalendarState, horizon_of, require_looking_after
from core.times.spans import Span
from storage.bookings import queries
from storage.db.tables import bookings
from storage.exchange import outside_calendars
from storage.schedule import outside_times
from storage.views.viewer import Viewer


async def calendars(viewer: Viewer, resource: str) -> Sequence[CalendarState]:
    require_looking_after(viewer.studio, viewer.actor, resource)
    ahead = Span(viewer.now, viewer.now + horizon_of(viewer.studio))
    return [
        replace(state, ahead=sorted(filter(ahead.overlaps, await outside_times.of(viewer.db, state.calendar.id))))
        for state in await outside_calendars.states(viewer.db, viewer.studio, resource)
    ]


async def busy(viewer: Viewer, span: Span) -> Mapping[str, Sequence[Span]]:
    """By resource. A specialist gets only her own."""
    viewer.require(Right.SEE)
    check_bounds(span)
    connected = {each.resource for each in viewer.studio.calendars}
    theirs = [key for key in connected if serves(viewer.studio, viewer.actor, (key,))]
    return await outside_times.within(viewer.db, viewer.studio, theirs, span)


async def still_booked(viewer: Viewer, ids: tuple[int, ...]) -> Sequence[Booking]:
    """Those of the bookings and holds that have not ended, and that the viewer may see."""
    viewer.require(Right.SEE)
    check_bounds(ids)
    return viewer.among(Right.SEE, await queries.alive(viewer.db, viewer.studio, viewer.now, bookings.c.id.in_(ids)))
