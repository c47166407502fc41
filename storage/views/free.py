"""What is free: times and units, for visitors and for staff who pick for a client."""

from collections.abc import Mapping
from datetime import date

from core.access import Right, own_resource, person_behind
from core.bookings import lifecycle, moves
from core.bookings.deals import UnitHolder, may_handle
from core.bookings.options import Option
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.availability import Availability, Search
from core.schedule.day_page import DayPage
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
    if service is None:
        return None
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
