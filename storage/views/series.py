"""A series, for its client and for staff."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from core.access import may_know
from core.bookings.model import Booking, InSeries, Status
from core.bookings.series import in_series, standing
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.series import SeriesPlan, SeriesWish
from storage.bookings import queries
from storage.db import tables
from storage.schedule import series_plans
from storage.views.viewer import Viewer


async def of(viewer: Viewer, booking_id: int) -> InSeries | None:
    booking = await _known(viewer, booking_id)
    visits = await queries.with_series(viewer.db, viewer.studio, booking, viewer.now)
    return in_series(booking, [visit for visit in visits if may_know(viewer.studio, viewer.actor, visit)])


async def plan(viewer: Viewer, wish: SeriesWish) -> SeriesPlan:
    return await series_plans.plan(viewer.db, viewer.studio, viewer.actor, viewer.now, wish)


async def near_times(viewer: Viewer, wish: SeriesWish, place: int) -> Sequence[datetime]:
    """What could be had instead of one of a plan's dates."""
    planned = await plan(viewer, wish)
    if not 0 <= place < len(planned.visits):
        raise Refusal(RefusalCode.NOT_FOUND)
    return await series_plans.near_times(viewer.db, planned, planned.visits[place])


async def renewal(viewer: Viewer, booking_id: int) -> tuple[Booking, int] | None:
    """If this is the last visit of a series that nobody has called off: one at its usual time, and its weeks apart."""
    booking, zone = await _known(viewer, booking_id), viewer.studio.zone
    visits = standing(await queries.with_series(viewer.db, viewer.studio, booking, viewer.now))
    row = (await viewer.db.execute(select(tables.series).where(tables.series.c.id == booking.series))).first()
    if not row or row.called_off or booking.status is not Status.CONFIRMED or booking.rescue:
        return None
    if len(visits) < 2 or visits[-1].id != booking.id:
        return None
    times = {visit.id: f"{visit.starts_at.astimezone(zone):%w %H:%M}" for visit in visits[-3:]}
    counts = Counter(times.values())
    return max(reversed(visits[-3:]), key=lambda visit: counts[times[visit.id]]), row.weeks


async def _known(viewer: Viewer, booking_id: int) -> Booking:
    check_bounds(booking_id)
    booking = await queries.booking(viewer.db, viewer.studio, booking_id, viewer.now)
    if not may_know(viewer.studio, viewer.actor, booking):
        raise Refusal(RefusalCode.NOT_FOUND)
    return booking
