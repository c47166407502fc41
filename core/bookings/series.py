"""A series is a real booking for each visit. Those that are asked for together have a leader, and share its fate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.bookings.deadlines import rules_of
from core.bookings.model import REQUESTED, UNSERVED, Booking, InSeries, Reason, Status, counts
from core.studio.model import Studio

MOST_VISITS = 52
MOST_WEEKS = 8


def most_to_add(studio: Studio, booking: Booking, *, by_staff: bool) -> int:
    """How many visits can be added at once. In a new series, the booking itself is the first."""
    most = MOST_VISITS if by_staff else rules_of(studio, booking).repeat
    service = studio.find_service(booking.service)
    if most < 2 or not service or not (by_staff or service.is_bookable()):
        return 0
    return most if booking.series else most - 1


def standing(visits: Sequence[Booking]) -> list[Booking]:
    return [visit for visit in visits if counts(visit) and visit.status not in UNSERVED]


def fate(visit: Booking) -> tuple[Status, int | None]:
    """What a visit has to share with its leader, for one message to speak of both."""
    return visit.status, visit.rescue if visit.status in REQUESTED else None


def in_series(booking: Booking, visits: Sequence[Booking]) -> InSeries | None:
    """`visits` are all that its series has had, by start."""
    if not booking.series:
        return None
    kept = standing(visits)
    return InSeries(
        place=next((n for n, visit in enumerate(kept, 1) if visit.id == booking.id), 0),
        total=len(kept),
        along=[visit for visit in visits if visit.leader == booking.id and fate(visit) == fate(booking)],
        later=[visit for visit in kept if visit.starts_at > booking.starts_at and visit.status in REQUESTED],
    )


def in_own_series(booking: Booking, visits: Sequence[Booking], specialist: str | None) -> InSeries | None:
    """As a specialist hears of it: a colleague's visits are counted, though not shown.

    Where the leader is a colleague's, the first of her own speaks for the rest.
    """
    where = in_series(booking, visits)
    if not where or not specialist:
        return where
    party = booking.leader or booking.id, fate(booking)
    hers = [v for v in visits if specialist in v.resources and (v.leader or v.id, fate(v)) == party]
    speaks = not booking.leader or (hers and hers[0].id == booking.id)
    along = [visit for visit in hers if speaks and visit.id != booking.id]
    return replace(where, along=along, later=[visit for visit in where.later if specialist in visit.resources])


def ends_for_all(leader: Booking) -> bool:
    """Whether a request has ended as a whole, and not for something that befell its first date alone."""
    of_that_date = (Reason.MOVED, Reason.SUPERSEDED, Reason.SESSION_CANCELLED)
    by_time_off = leader.status is Status.REJECTED and leader.decided_by is None and leader.moved_from
    return leader.status in UNSERVED and not (
        leader.rescue or leader.awaits_client or leader.reason in of_that_date or by_time_off
    )


def with_leaders(bookings: Iterable[Booking]) -> Iterator[tuple[Booking, int | None]]:
    """Bookings that one thing befalls, by start: each with the confirmed visit of its series whose news covers it."""
    leaders: dict[int, int] = {}
    for booking in bookings:
        is_led = booking.series and booking.status is Status.CONFIRMED
        first = leaders.setdefault(booking.series or 0, booking.id) if is_led else booking.id
        yield booking, None if first == booking.id else first
