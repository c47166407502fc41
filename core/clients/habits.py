"""What a client usually books."""

from collections import Counter
from collections.abc import Iterable

from core.bookings.model import UNSERVED, Booking
from core.studio.catalog import Kind
from core.studio.model import Studio

RECENT = 5


def usual_of(studio: Studio, latest_first: Iterable[Booking]) -> Booking | None:
    """The latest of the recent visits with the most frequent service and specialist, among those still on offer."""

    def habit(visit: Booking) -> tuple[str, ...]:
        return visit.service, *(each.id for each in studio.among(visit.resources, Kind.SPECIALIST))

    visits = [b for b in latest_first if b.status not in UNSERVED and not b.is_unit and studio.find_service(b.service)]
    counts = Counter(map(habit, visits[:RECENT]))
    return max(visits[:RECENT], key=lambda visit: counts[habit(visit)], default=None)
