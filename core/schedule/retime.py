"""Shifts whole slots, with their claims and all their seats, as when a class is moved by half an hour."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from core.bookings.model import Booking, Status
from core.schedule.refit import Steps, TrialClaims
from core.schedule.rescue import is_stranded
from core.schedule.session_moves import SessionMoves
from core.schedule.timetable import session_at, sessions_within
from core.studio.model import Studio
from core.times.spans import FOREVER, Span


def to_follow(
    old: Studio, new: Studio, moves: SessionMoves, visits: Sequence[Booking], now: datetime
) -> Steps[dict[int, timedelta]]:
    """By how much to shift each slot whose session has moved.

    One with no session to follow joins a new one of its class that it overlaps, or it would keep its own people out.
    """
    timetabled = {key for key, service in new.services.items() if service.starts and old.timezone == new.timezone}
    seats = [visit for visit in visits if visit.service in timetabled]
    booked, shifts = {(seat.service, seat.starts_at) for seat in seats}, {}
    slots = {seat.slot: seat for seat in seats if not seat.off_hours}
    moved = {slot: moves.start(seat.service, seat.starts_at) - seat.starts_at for slot, seat in slots.items()}
    for slot, seat in sorted(slots.items(), key=lambda each: (not moved[each[0]], each[0])):
        yield
        if seat.starts_at <= now or session_at(new, seat.service, seat.starts_at):
            continue
        was = session_at(old, seat.service, seat.starts_at)
        near = sessions_within(new, new.services[seat.service].padded(seat.visit))
        alike = (s for s in near if s.service == seat.service and (s.has_stand_in or not (was and was.has_stand_in)))
        options = [
            start - seat.starts_at
            for start in (session.visit.start for session in alike)
            if start > now and (seat.service, start) not in booked and not session_at(old, seat.service, start)
        ]
        options = [by for by in options if not moved[slot] or by == moved[slot]]
        if by := min((by for by in options if not is_stranded(new, shifted(seat, by))), key=abs, default=None):
            shifts[slot] = by
            booked.add((seat.service, seat.starts_at + by))
    return shifts


def follow_timetable(
    old: Studio, new: Studio, moves: SessionMoves, visits: Sequence[Booking], trial: TrialClaims, now: datetime
) -> Steps[list[Booking]]:
    """The visits, with those of a moved session at its new time. Their claims are left in `trial`."""
    shifts = yield from shift_claims((yield from to_follow(old, new, moves, visits, now)), trial)
    starts = {visit.id: visit.starts_at + shifts[visit.slot] for visit in visits if visit.slot in shifts}
    followed = []
    for was in visits:
        visit = shifted(was, shifts[was.slot]) if was.slot in shifts else was
        if start := starts.get(visit.replaces or 0):  # a move away from it, which is still open
            visit = replace(visit, moved_from=start, deadline=visit.deadline and min(visit.deadline, start))
        followed.append(visit)
        yield
    return followed


def shift_claims(wanted: Mapping[int, timedelta], trial: TrialClaims) -> Steps[dict[int, timedelta]]:
    """Shift these slots' claims, except where another is in the way. Returns the shifts that were made."""
    shifts = dict(wanted)
    for slot, by in shifts.items():
        trial.put(slot, [replace(c, span=Span(c.span.start + by, c.span.end + by)) for c in trial.of(slot)])
        yield
    while stuck := (yield from _stuck(shifts, trial)):
        for slot in stuck:
            trial.put(slot, trial.stored(slot))
            del shifts[slot]
            yield
    return shifts


def shifted(booking: Booking, by: timedelta) -> Booking:
    deadline = booking.deadline
    if deadline and (booking.status is Status.CONFIRMED or deadline in (booking.starts_at, booking.moved_from)):
        deadline += by
    elif deadline and deadline != FOREVER:
        deadline = min(deadline, booking.starts_at + by)
    return replace(booking, starts_at=booking.starts_at + by, ends_at=booking.ends_at + by, deadline=deadline)


def _stuck(slots: Iterable[int], trial: TrialClaims) -> Steps[list[int]]:
    stuck = []
    for slot in slots:
        if any(map(trial.against, trial.of(slot))):
            stuck.append(slot)
        yield
    return stuck
