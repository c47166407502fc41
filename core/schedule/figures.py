"""Sums up a period's bookings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from core.bookings import bills
from core.bookings.model import Booking, Origin, Status, counts
from core.money.passes import Pass
from core.money.payments import Payment, Refund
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
    """What her visits were charged, those on a pass at the pass's price."""
    by_percent: dict[Decimal, Money]
    """The takings of which she has a share, by the per cent that she had on their day."""

    @property
    def share(self) -> Money:
        total: Money = {}
        for percent, takings in self.by_percent.items():
            for currency, amount in takings.items():
                share = bills.share_of(amount, percent)
                total[currency] = total[currency] + share if currency in total else share
        return total


@dataclass(frozen=True)
class Summary:
    statuses: Counter[Status]
    visits: Money
    """Without what passes have paid for, whose money counts when they are sold."""
    passes: Money
    deposits: Money
    """Kept for visits that did not take place."""
    expected: Money
    """From bookings that are confirmed and not marked yet."""
    refilled: int
    loads: list[Load]

    @property
    def takings(self) -> Money:
        total: Money = {}
        for currency, amount in (*self.visits.items(), *self.passes.items(), *self.deposits.items()):
            _add(total, currency, amount)
        return total

    @property
    def booked(self) -> int:
        return sum(self.statuses[status] for status in BOOKED)


class Totals:
    """What the bookings that start within a span add up to. It takes them one at a time, and keeps none."""

    def __init__(self, studio: Studio, span: Span) -> None:
        self._studio, self._span = studio, span
        self._statuses, self._refilled = Counter[Status](), 0
        self._money = defaultdict[Status, Money](dict)
        self._passes: Money = {}
        self._deposits: Money = {}
        self._visits = Counter[str]()
        self._at_work = defaultdict[str, list[Span]](list)
        self._takings = defaultdict[str, Money](dict)
        self._by_percent = defaultdict[str, dict[Decimal, Money]](dict)

    def add(self, booking: Booking) -> None:
        if not counts(booking):
            return
        self._statuses[booking.status] += 1
        bill, currency = bills.bill_of(booking), booking.terms.currency
        self.add_deposit(booking)
        if booking.status not in BOOKED:
            return
        self._refilled += booking.origin is Origin.WAITLIST
        _add(self._money[booking.status], currency, bill.price)
        for key, span in self._studio.occupied(booking.resources, booking.visit, booking.pauses):
            self._at_work[key].append(span)
        for key in booking.resources:
            self._visits[key] += 1
            if booking.status is Status.COMPLETED:
                charged = bill.charged or Quote.of(bill.on_pass)
                _add(self._takings[key], currency, charged)
                if (percent := self._studio.share_at(key, booking.starts_at)) is not None:
                    _add(self._by_percent[key].setdefault(percent, {}), currency, charged)

    def add_deposit(self, booking: Booking) -> None:
        """Count a booking's deposit, if the studio has kept it without giving anything for it."""
        is_forfeited = booking.status is Status.NO_SHOW and bills.bill_of(booking).deposit
        if booking.payment and (booking.refund is Refund.KEPT or is_forfeited):
            self.add_kept(booking.payment)

    def add_kept(self, payment: Payment) -> None:
        _add(self._deposits, payment.currency, Quote.of(payment.amount))

    def add_pass(self, sold: Pass) -> None:
        """Of one that is refunded, only the visits that it has paid for count."""
        is_refunded = sold.payment and sold.payment.refund not in (None, Refund.KEPT)
        _add(self._passes, sold.currency, Quote.of(sold.spent if is_refunded else sold.spent + sold.unspent))

    def loads(self) -> Iterator[Load]:
        for who in workload.in_use(self._studio, self._span, set(self._visits)):
            if who.kind is Kind.SPECIALIST:
                fullness = workload.fullness(self._studio, who.id, self._span, self._at_work[who.id])
                yield Load(who, self._visits[who.id], fullness, self._takings[who.id], self._by_percent[who.id])

    def summary(self, loads: list[Load]) -> Summary:
        visits, expected = self._money[Status.COMPLETED], self._money[Status.CONFIRMED]
        return Summary(self._statuses, visits, self._passes, self._deposits, expected, self._refilled, loads)


def _add(money: Money, currency: str | None, amount: Quote | None) -> None:
    if amount and (amount.least or not amount.is_exact):
        so_far = money.get(currency)
        money[currency] = so_far + amount if so_far else amount
