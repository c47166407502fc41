"""Works out what a series would be. The preview and the action both ask here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from core.access import Actor, Right, may, own_resource
from core.bookings import lifecycle, moves
from core.bookings.model import REQUESTED, Booking, Status
from core.bookings.options import Option
from core.bookings.series import in_series, most_to_add, standing
from core.errors import Refusal, RefusalCode
from core.parsing.bounds import check_bounds
from core.schedule import series
from core.schedule.availability import Search
from core.schedule.series import NEAR, PlannedVisit, SeriesPlan, SeriesWish, Trouble
from core.studio.catalog import Service
from core.studio.model import Studio
from core.times.spans import FOREVER, Span, days, hours_apart
from storage.bookings import holds, queries
from storage.db.database import Source
from storage.db.tables import bookings
from storage.pacing import paced
from storage.schedule import busy_times

NEAR_TIMES = 8


async def plan(db: Source, studio: Studio, by: Actor, now: datetime, wish: SeriesWish) -> SeriesPlan:
    """Refuses whoever may not repeat or move the booking."""
    check_bounds(wish.booking, wish.start, *(value for pair in wish.instead for value in pair))
    model = await queries.booking(db, studio, wish.booking, now)
    visits = await queries.with_series(db, studio, model, now)
    by_staff = may(studio, by, Right.DECIDE if wish.start else Right.ENTER, model)
    if wish.start:
        lifecycle.allow(Option.RESCHEDULE if by_staff else Option.MOVE, studio, model, by, now)
        search, wanted = _moving(studio, model, visits, wish, now, by_staff=by_staff)
    else:
        lifecycle.allow(Option.REPEAT if by_staff else Option.ASK_TO_REPEAT, studio, model, by, now)
        search, wanted = _repeating(studio, model, visits, wish, now, by_staff=by_staff)
        search = replace(search, resource=own_resource(studio, by) or search.resource) if by_staff else search
    placed = await place(
        db,
        search,
        wanted,
        await _own_times(db, studio, model, {visit.old.id for visit in wanted if visit.old}, now),
        dict(wish.instead),
        seats=model.seats,
        off_hours=by_staff and model.off_hours and not wish.start,
        person=None if by_staff else model.person,
        best=None if wish.start or search.resource else _picked_in(studio, search.service, model),
    )
    return SeriesPlan(model, search, placed)


async def place(
    db: Source,
    search: Search,
    wanted: Sequence[PlannedVisit],
    own_times: Sequence[Span] = (),
    instead: Mapping[int, datetime] | None = None,
    *,
    seats: int = 1,
    off_hours: bool = False,
    person: int | None = None,
    best: str | None = None,
) -> list[PlannedVisit]:
    """Find a team for each visit, or why there is none. A time that was picked `instead` has to be on offer.

    `best` is a court that they get whenever it is free, though any will do.
    """
    placed, taken = [], list(own_times)
    async for n, visit in paced(enumerate(wanted), db):
        start = (instead or {}).get(n, visit.usual)
        day = search.studio.day_of(start)
        own = visit.search or search
        for resource in dict.fromkeys([best or own.resource, None if visit.or_anyone else own.resource]):
            tried = replace(own, resource=resource)
            free = await busy_times.availability(db, tried, day, day, person)
            found = series.team_at(free, start, seats, off_hours=off_hours)
            if not isinstance(found, Trouble):
                break
        if start != visit.usual and not (series.is_near(visit.usual, start) and start in free.on(day)):
            found = Trouble.TAKEN
        span = own.service.visit(() if isinstance(found, Trouble) else found, start)
        if series.runs_into(span, taken):
            found = Trouble.OWN
        if isinstance(found, Trouble):
            placed.append(replace(visit, trouble=found))
        else:
            placed.append(replace(visit, start=start, team=found, search=visit.search and tried))
            taken.append(own.service.padded(span))
    return placed


async def near_times(db: Source, planned: SeriesPlan, visit: PlannedVisit) -> list[datetime]:
    """The free starts that are closest to a visit's usual one, those of its own day first."""
    search, model = visit.search or planned.search, planned.model
    day = search.studio.day_of(visit.usual)
    free = await busy_times.availability(db, search, day - NEAR, day + NEAR, None if search.by_staff else model.person)
    taken = await _own_times(db, search.studio, model, {visit.old.id} if visit.old else set(), search.now)
    starts = [
        start
        for each in days(day - NEAR, day + NEAR)
        for start in sorted(free.on(each), key=lambda start: hours_apart(start, visit.usual))[: 4 if each == day else 2]
        if free.seats_left(start) >= model.seats
        and series.is_near(visit.usual, start)
        and not series.runs_into(search.service.visit((), start), taken)
    ]
    return sorted(sorted(starts, key=lambda start: abs(start - visit.usual))[:NEAR_TIMES])


def _repeating(
    studio: Studio, model: Booking, visits: Sequence[Booking], wish: SeriesWish, now: datetime, *, by_staff: bool
) -> tuple[Search, list[PlannedVisit]]:
    """The new visits follow the last that the series has. They are at today's price, and ask for no deposit."""
    service = moves.service_as_booked(studio, model).model_copy(update={"programs": ()})
    if not (most := most_to_add(studio, model, by_staff=by_staff)):
        raise Refusal(RefusalCode.NO_REPEAT)
    chosen = _picked_in(studio, service, model) if model.by_choice else None
    specialist = series.specialist_in(studio, service, model.resources) or chosen
    after = max(now, model.starts_at, *(visit.starts_at + NEAR for visit in standing(visits)))
    starts = series.repeated(studio, model.starts_at, wish.weeks, wish.count, after, most)
    search = Search(studio, service, now, specialist, by_staff=by_staff, until=FOREVER)
    return search, [PlannedVisit(start, start) for start in starts]


def _picked_in(studio: Studio, service: Service, model: Booking) -> str | None:
    """The one of a booking's resources that a client can ask for by name."""
    theirs = (each.id for each in studio.pickable_for(service) if each.id in model.resources)
    return None if service.is_class else next(theirs, None)


def _moving(
    studio: Studio, model: Booking, visits: Sequence[Booking], wish: SeriesWish, now: datetime, *, by_staff: bool
) -> tuple[Search, list[PlannedVisit]]:
    """Each visit stays with its own specialist, unless the wish names another than the first one's."""
    assert wish.start
    where = in_series(model, visits)
    if model.status is not Status.CONFIRMED or not where:
        raise Refusal(RefusalCode.CANNOT_MOVE)
    olds = [model, *where.later_confirmed]
    picked = None if wish.resource in model.resources else wish.resource

    def search_for(old: Booking) -> Search:
        service = moves.service_for(studio, old, by_staff=by_staff)
        who = picked or series.specialist_in(studio, service, old.resources) or wish.resource
        return Search(studio, service, now, None if service.is_class else who, old, by_staff=by_staff, until=FOREVER)

    if picked:  # who may have gone since
        holds.check_resource(search_for(model))
    changed = []
    for start, old in zip(series.shifted(studio, olds, wish.start), olds, strict=True):
        search, or_anyone = search_for(old), not wish.resource and (old is model or bool(old.rescue))
        if start != old.starts_at or search.resource not in (None, *old.resources) or (or_anyone and old.rescue):
            changed.append(PlannedVisit(start, start, old=old, search=search, or_anyone=or_anyone))
    return search_for(model), changed


async def _own_times(db: Source, studio: Studio, model: Booking, moving: set[int], now: datetime) -> list[Span]:
    """When the same person is booked already."""
    theirs = bookings.c.client == model.client, bookings.c.status.in_(REQUESTED)
    booked = standing(await queries.bookings_where(db, studio, now, *theirs))
    same_person = (b for b in booked if b.for_other == model.for_other and (not b.for_other or b.name == model.name))
    return [b.visit for b in same_person if not b.is_unit and b.id not in moving]
