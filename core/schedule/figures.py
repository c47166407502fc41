"""Sums up a period's bookings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from core.bookings.model import Booking, Origin, Status, counts
from core.schedule import workload
from core.studio.catalog import Kind, Resource
from core.studio.model import Studio
from core.times.spans import Span

BOOKED = (Status.CONFIRMED, Status.COMPLETED, Status.NO_SHOW)

Money = dict[str | None, Decimal]
"""By currency: a studio may have changed its own, and agreed prices keep theirs."""


@dataclass(frozen=True)
class Load:
    specialist: Resource
    bookings: int
    fullness: float | None
    takings: Money


@dataclass(frozen=True)
class Summary:
    statuses: Counter[Status]
    takings: Money
    expected: Money
    """From bookings that are confirmed and not marked yet."""
    refilled: int
    loads: list[Load]

    @property
    def booked(self) -> int:
        return sum(self.statuses[status] for status in BOOKED)


def summarise(studio: Studio, span: Span, starting: Iterable[Booking]) -> Summary:
    """`starting` are the bookings that start within `span`."""
    counted = [booking for booking in starting if counts(booking)]
    booked = [booking for booking in counted if booking.status in BOOKED]
    specialists = (resource for resource in workload.in_use(studio, span, booked) if resource.kind is Kind.SPECIALIST)
    return Summary(
        statuses=Counter(booking.status for booking in counted),
        takings=_total(booked, Status.COMPLETED),
        expected=_total(booked, Status.CONFIRMED),
        refilled=sum(booking.origin is Origin.WAITLIST for booking in booked),
        loads=[_load(studio, span, who, [b for b in booked if who.id in b.resources]) for who in specialists],
    )


def _load(studio: Studio, span: Span, specialist: Resource, theirs: Sequence[Booking]) -> Load:
    fullness = workload.fullness(studio, specialist.id, span, (booking.visit for booking in theirs))
    return Load(specialist, len(theirs), fullness, _total(theirs, Status.COMPLETED))


def _total(bookings: Iterable[Booking], status: Status) -> Money:
    total: Money = defaultdict(Decimal)
    for booking in bookings:
        if booking.status is status and booking.total:
            total[booking.terms.currency] += booking.total
    return dict(total)
