"""The studio's time as staff see it: days, classes, time off and figures. A specialist sees only her own."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from core.access import Right, may_block, own_resource, serves
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule.agenda import Agenda
from core.schedule.figures import Summary, Totals
from core.schedule.rescue import Rescued
from core.schedule.timetable import sessions_within
from core.studio.model import TimeOff
from core.times.spans import Span
from storage.bookings import queries
from storage.money import passes, payments
from storage.pacing import paced
from storage.schedule import agenda, rescues, stand_ins
from storage.views.viewer import Viewer

CLASSES_AHEAD = timedelta(days=60)


async def day(viewer: Viewer, which: date) -> Agenda:
    viewer.require(Right.SEE)
    check_bounds(which)
    return await agenda.of_day(viewer.db, viewer.studio, which, viewer.now, own_resource(viewer.studio, viewer.actor))


async def visits(viewer: Viewer, span: Span) -> Sequence[Booking]:
    viewer.require(Right.SEE)
    check_bounds(span)
    found = await agenda.visits(viewer.db, viewer.studio, span, viewer.now)
    return [booking async for booking in paced(found) if viewer.may(Right.SEE, booking)]


async def figures(viewer: Viewer, span: Span) -> Summary:
    """A specialist gets only what her own visits add up to."""
    viewer.require(Right.FIGURES)
    check_bounds(span)
    totals, own = Totals(viewer.studio, span), own_resource(viewer.studio, viewer.actor)
    async for booking in agenda.starting(viewer.db, viewer.studio, span, viewer.now):
        if own in (None, *booking.resources):
            totals.add(booking)
    if not own:
        for sold in await passes.paid_within(viewer.db, viewer.studio, span):
            totals.add_pass(sold)
        for payment in await payments.kept_spares(viewer.db, viewer.studio, span):
            totals.add_kept(payment)
        for unit in await agenda.forfeited_units(viewer.db, viewer.studio, span, viewer.now):
            totals.add_deposit(unit)
    return totals.summary([load async for load in paced(totals.loads()) if own in (None, load.specialist.id)])


async def sessions(viewer: Viewer) -> Mapping[tuple[datetime, str], Sequence[Booking]]:
    """The seats taken in each class session to come, by its start and service."""
    viewer.require(Right.SEE)
    studio, now = viewer.studio, viewer.now
    planned = sessions_within(studio, Span(now, now + CLASSES_AHEAD))
    taken: dict[tuple[datetime, str], list[Booking]] = {
        (s.visit.start, s.service): [] for s in planned if serves(studio, viewer.actor, s.team)
    }
    seated = [*await queries.upcoming(viewer.db, studio, now), *await queries.marked_early(viewer.db, studio, now)]
    for booking in viewer.among(Right.SEE, seated):
        service = studio.find_service(booking.service)
        if service and service.is_class:
            taken.setdefault((booking.starts_at, service.id), []).append(booking)
    return taken


async def roster(viewer: Viewer, service: str, start: datetime) -> Sequence[Booking]:
    viewer.require(Right.SEE)
    check_bounds(start)
    seated = await queries.roster(viewer.db, viewer.studio, service, start, viewer.now)
    if not all(viewer.may(Right.SEE, booking) for booking in seated):  # an empty list would be untrue
        raise Refusal(RefusalCode.NOT_YOUR_CLASS)
    return [booking for booking in seated if booking.requested_at]


async def stand_ins_for(viewer: Viewer, service: str, start: datetime) -> Sequence[str]:
    """The specialists who could take a session."""
    viewer.require(Right.DECIDE)
    check_bounds(start)
    lesson = await stand_ins.lesson(viewer.db, viewer.studio, viewer.studio.service(service), start, viewer.now)
    stand_ins.check_can_be_held(viewer.studio, lesson)
    return await stand_ins.free_teachers(viewer.db, viewer.studio, lesson, viewer.now)


async def time_off(viewer: Viewer) -> Sequence[TimeOff]:
    """The blocked time to come that the viewer may open again."""
    viewer.require(Right.BLOCK)
    ahead = (off for off in viewer.studio.time_off if off.span.end > viewer.now)
    return [off for off in ahead if may_block(viewer.studio, viewer.actor, off.resource)]


async def in_the_way(viewer: Viewer, off: TimeOff) -> Sequence[Booking]:
    """The bookings, holds and offers that this time off would fall on."""
    if not may_block(viewer.studio, viewer.actor, off.resource):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return await rescues.in_the_way(viewer.db, viewer.studio, off, viewer.now)


async def stranded(viewer: Viewer) -> Sequence[Booking]:
    """The bookings, holds and offers that the studio's hours and time off leave no room for."""
    viewer.require(Right.BLOCK)
    return viewer.among(Right.BLOCK, await rescues.stranded(viewer.db, viewer.studio, viewer.now))


async def unrescued(viewer: Viewer) -> Sequence[Booking]:
    """Those of the stranded whose clients have not been told."""
    return [booking for booking in await stranded(viewer) if not booking.rescue]


async def tally(viewer: Viewer, rescue: int) -> Sequence[Rescued]:
    viewer.require(Right.BLOCK)
    check_bounds(rescue)
    outcomes = await rescues.tally(viewer.db, viewer.studio, rescue, viewer.now)
    return [each for each in outcomes if viewer.may(Right.SEE, each.booking)]
