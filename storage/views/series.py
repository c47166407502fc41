"""A series, for its client and for staff."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from core.access import may_know
from core.bookings.model import Booking, InSeries, Status
from core.bookings.series import in_series, standing
from core.errors import Refusal, RefusalCode
from core.money.passes import allot
from core.parsing.bounds import check_bounds
from core.schedule.series import SeriesPlan, SeriesWish
from core.studio.combos import JOIN
from storage.bookings import queries
from storage.clients import directory
from storage.db import tables
from storage.money import passes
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


async def on_pass(viewer: Viewer, planned: SeriesPlan) -> int:
    """How many of a plan's new visits its client's passes would pay for."""
    studio, model = viewer.studio, await _known(viewer, planned.model.id)
    services = model.service.split(JOIN) * model.seats
    wanted = [(service, studio.day_of(visit.start)) for visit in planned.possible for service in services]
    givers = allot(studio, await passes.sold_to(viewer.db, model.client), wanted)
    return len({place // len(services) for place, giver in enumerate(givers) if giver})


async def pattern(viewer: Viewer, booking_id: int) -> tuple[Booking, int]:
    """What more visits would be like: one with its series' usual time and specialist, and the weeks between them."""
    booking, zone = await _known(viewer, booking_id), viewer.studio.zone
    visits = standing(await queries.with_series(viewer.db, viewer.studio, booking, viewer.now))
    latest = [visit for visit in visits if may_know(viewer.studio, viewer.actor, visit)][-3:]
    times = {v.id: (f"{v.starts_at.astimezone(zone):%w %H:%M}", viewer.studio.picked_code(v.resources)) for v in latest}
    counts = Counter(times.values())
    kept = [visit for visit in reversed(latest) if visit.status is not Status.PENDING and not visit.rescue]
    weeks = (
        await viewer.db.execute(select(tables.series.c.weeks).where(tables.series.c.id == booking.series))
    ).scalar()
    return max(kept, key=lambda visit: counts[times[visit.id]], default=booking), weeks or 1


async def is_ending(viewer: Viewer, booking_id: int) -> bool:
    """Whether this is the last visit of a series that nobody has called off, for a client who may book more."""
    db, booking = viewer.db, await _known(viewer, booking_id)
    visits = standing(await queries.with_series(db, viewer.studio, booking, viewer.now))
    if len(visits) < 2 or visits[-1].id != booking.id or booking.status is not Status.CONFIRMED or booking.rescue:
        return False
    called_off = await db.execute(select(tables.series.c.called_off).where(tables.series.c.id == booking.series))
    return not called_off.scalar() and not (await directory.client(db, viewer.studio, booking.client)).banned


async def _known(viewer: Viewer, booking_id: int) -> Booking:
    check_bounds(booking_id)
    booking = await queries.booking(viewer.db, viewer.studio, booking_id, viewer.now)
    if not may_know(viewer.studio, viewer.actor, booking):
        raise Refusal(RefusalCode.NOT_FOUND)
    return booking
