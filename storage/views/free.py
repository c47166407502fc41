"""What is free: times and units, for visitors and for staff who pick for a client."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from core.access import Right, own_resource, person_behind
from core.bookings import lifecycle, moves
from core.bookings.deals import UnitHolder, may_handle
from core.bookings.options import Option
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.availability import Availability, Search
from core.schedule.day_page import DayPage
from core.schedule.timetable import Listed, sessions_on
from core.times.periods import Period
from core.times.spans import DAY, days_in
from storage.bookings import deals
from storage.schedule import busy_times, page_cache
from storage.views.viewer import Viewer


async def search(
    viewer: Viewer,
    service_id: str,
    resource: str | None = None,
    program: str | None = None,
    *,
    move: int = 0,
    length: timedelta | None = None,
    by_staff: bool = False,
) -> Search | None:
    """What the viewer is looking for. None if the service is gone. A specialist who no longer does it counts as any."""
    studio, old = viewer.studio, None
    service = studio.find_service(service_id)
    if move:
        old = await viewer.booking(Right.DECIDE if by_staff else Right.OWN, move)
        if not by_staff:
            lifecycle.allow(Option.MOVE, studio, old, viewer.actor, viewer.now)
        service = moves.service_for(studio, old, by_staff=by_staff or bool(old.rescue))
    elif by_staff:
        viewer.require(Right.DEAL if service and service.is_unit else Right.ENTER)
    if service is None or not (old or by_staff or service.is_bookable()):
        return None
    if not old:
        if length not in (None, service.duration, *service.lengths):
            return None
        service = service.lasting(length)
    if by_staff:
        resource = own_resource(studio, viewer.actor) or resource
    if not any(resource in options for options in studio.needs_of(service)):
        resource = None
    return Search(
        studio, service, viewer.now, resource, old, by_staff, program if program in service.programs else None
    )


async def page(viewer: Viewer, search: Search, day: date | None) -> DayPage | None:
    """The free starts of a day, or of the nearest that has any."""
    _check(viewer, search)
    check_bounds(day)
    return await page_cache.browse(viewer.db, search, day, person_behind(viewer.actor))


async def between(viewer: Viewer, search: Search, first: date, last: date) -> Availability:
    _check(viewer, search)
    check_bounds(first, last)
    return await busy_times.survey(viewer.db, search, first, last, person_behind(viewer.actor))


async def timetable(viewer: Viewer, first: date, last: date, zone: ZoneInfo | None = None) -> Sequence[Listed]:
    """The classes that can still be booked, or could be but for being full, on some days of `zone` or the studio's."""
    check_bounds(first, last)
    studio, listed, last = viewer.studio, [], min(last, first + 31 * DAY)
    span = Period(first, last).span(zone or studio.zone)
    planned = [session for day in days_in(span, studio.zone) for session in sessions_on(studio, day)]
    for key in {session.service for session in planned} & {service.id for service in studio.on_offer()}:
        search = Search(studio, studio.service(key), viewer.now, client_zone=zone)
        free = await between(viewer, search, first, last)
        for session in (each for each in planned if each.service == key):
            start = session.visit.start
            if search.earliest <= start <= search.latest and span.start <= start < span.end:
                listed.append(Listed(session, free.seats_left(start) if start in free.on(search.day_of(start)) else 0))
    return sorted(listed, key=lambda each: each.session.visit)


async def units(viewer: Viewer, search: Search) -> Mapping[str, UnitHolder]:
    """The service's units that are not free. Only staff who handle a unit's deal learn who has it."""
    _check(viewer, search)
    ids = [unit.id for unit in viewer.studio.units_of(search.service)]
    picker = None if search.by_staff else person_behind(viewer.actor)
    taken = await deals.holders(viewer.db, viewer.studio, ids, viewer.now, picker)
    for unit, holder in taken.items():
        if not (search.by_staff and may_handle(viewer.studio, viewer.actor, holder.agent)):
            taken[unit] = UnitHolder(holder.state)
    return taken


def _check(viewer: Viewer, search: Search) -> None:
    """Anyone can build a search, so it grants nothing."""
    if search.studio.number != viewer.studio.number:
        raise Refusal(RefusalCode.NOT_FOUND)
    if search.moving:
        viewer.require(Right.DECIDE if search.by_staff else Right.OWN, search.moving)
    elif search.by_staff:
        viewer.require(Right.DEAL if search.service.is_unit else Right.ENTER)
