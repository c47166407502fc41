"""Sums up a period's bookings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from core.bookings.model import Booking, Origin, Status, counts
from core.parsing.quotes import Quote
from core.schedule import workload
from core.studio.catalog import Kind, Resource
from core.studio.model import Studio
from core.times.spans import Span

BOOKED = (Status.CONFIRMED, Status.COMPLETED, Status.NO_SHOW)

Money = dict[str | None, Quote]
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


class Totals:
    """What the bookings that start within a span add up to. It takes them one at a time, and keeps none."""

    def __init__(self, studio: Studio, span: Span) -> None:
        self._studio, self._span = studio, span
        self._statuses, self._refilled = Counter[Status](), 0
        self._money = defaultdict[Status, Money](dict)
        self._visits = Counter[str]()
        self._at_work = defaultdict[str, list[Span]](list)
        self._takings = defaultdict[str, Money](dict)

    def add(self, booking: Booking) -> None:
        if not counts(booking):
            return
        self._statuses[booking.status] += 1
        if booking.status not in BOOKED:
            return
        self._refilled += booking.origin is Origin.WAITLIST
        _add_total(self._money[booking.status], booking)
        for key, span in self._studio.occupied(booking.resources, booking.visit, booking.pauses):
            self._at_work[key].append(span)
        for key in booking.resources:
            self._visits[key] += 1
            if booking.status is Status.COMPLETED:
                _add_total(self._takings[key], booking)

    def loads(self) -> Iterator[Load]:
        for who in workload.in_use(self._studio, self._span, set(self._visits)):
            if who.kind is Kind.SPECIALIST:
                fullness = workload.fullness(self._studio, who.id, self._span, self._at_work[who.id])
                yield Load(who, self._visits[who.id], fullness, self._takings[who.id])

    def summary(self, loads: list[Load]) -> Summary:
        takings, expected = self._money[Status.COMPLETED], self._money[Status.CONFIRMED]
        return Summary(self._statuses, takings, expected, self._refilled, loads)


def _add_total(money: Money, booking: Booking) -> None:
    if (total := booking.total) and (total.least or not total.is_exact):
        so_far = money.get(booking.terms.currency)
        money[booking.terms.currency] = so_far + total if so_far else total
