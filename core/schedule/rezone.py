"""Carries bookings and blocked time into another time zone, at the same hour on the wall clock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from core.bookings.model import Booking
from core.schedule.refit import Steps, TrialClaims
from core.schedule.retime import shift_claims, shifted
from core.schedule.session_moves import same_hour
from core.studio.catalog import Catalog
from core.studio.model import Studio, TimeOff
from core.times.spans import Span


def time_off(old: Studio, new: Catalog, now: datetime, *, keep_hour: bool) -> tuple[TimeOff, ...]:
    """The blocked time. A cancelled session is left to `SessionMoves`."""

    def carried(off: TimeOff) -> TimeOff:
        span = Span(same_hour(off.span.start, old, new), same_hour(off.span.end, old, new))
        follows = keep_hour and not off.service and off.span.end > now and span.start < span.end
        return replace(off, span=span) if follows else off

    if old.timezone == new.timezone:
        return old.time_off
    return tuple(map(carried, old.time_off))


def keep_hours(
    old: Studio, new: Catalog, bookings: Sequence[Booking], trial: TrialClaims, now: datetime
) -> Steps[list[Booking]]:
    """The bookings at their old hours, whose claims are left in `trial`.

    One stays at its instant if it has begun, if its hour has passed in the new zone, or if another is in its way.
    """
    shifts: dict[int, timedelta] = {}
    for slot, was in {booking.slot: booking.starts_at for booking in bookings}.items():
        then = same_hour(was, old, new)
        if then != was and min(was, then) > now:
            shifts[slot] = then - was
        yield
    shifts = yield from shift_claims(shifts, trial)
    kept = []
    for booking in bookings:
        if by := shifts.get(booking.slot):
            moved_from = booking.moved_from and same_hour(booking.moved_from, old, new)
            kept.append(replace(shifted(booking, by), moved_from=moved_from))
        else:
            kept.append(booking)
        yield
    return kept
