"""A pass that a client has ordered or holds, and the credits with which it pays for visits."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from fractions import Fraction

from core.money.payments import Payment
from core.parsing.quotes import Quote
from core.studio.catalog import Catalog, PassOffer
from core.studio.model import Studio
from core.times.spans import whole_day

WARNING = timedelta(days=7)
"""So long before a pass ends, its client hears of it. For a short one it is a quarter of its time."""
ORDER_WAITS = timedelta(days=14)
"""For so long after an order, a file from its client may be the receipt."""


class PassState(StrEnum):
    ORDERED = auto()
    ACTIVE = auto()
    """Sold. It may since have been used up, or have ended."""
    CANCELLED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Pass:
    id: int = 0
    studio: int
    client: int
    offer: str
    """Its id in the catalog."""
    terms: PassOffer
    """As they were when it was ordered."""
    currency: str | None
    state: PassState
    remaining: int = 0
    """The credits that no booking has."""
    ordered_at: datetime
    until: date | None = None
    """The last day of a visit that it pays for."""
    warn_at: datetime | None = None
    payment: Payment | None = None

    @property
    def worth(self) -> Decimal:
        """What its client has paid for one credit."""
        return Quote.of(self.terms.price / self.terms.visits).rounded().least

    @property
    def spent(self) -> Decimal:
        """The part of its payment that has gone on visits."""
        if not (self.payment and self.payment.paid_at):
            return Decimal()
        return Quote.of(self.payment.amount * (self.terms.visits - self.remaining) / self.terms.visits).rounded().least

    @property
    def unspent(self) -> Decimal:
        """What is owed back if it is cancelled."""
        return self.payment.amount - self.spent if self.payment else Decimal()

    @property
    def waits_for_staff(self) -> bool:
        return self.state is PassState.ORDERED and bool(self.payment and self.payment.receipt_at)

    @property
    def takes_receipt(self) -> bool:
        return self.state is PassState.ORDERED and bool(self.terms.pay_to)

    def is_for(self, studio: Catalog, service: str) -> bool:
        """It keeps the services that it was sold for, and gains those that the studio adds."""
        today = studio.passes.get(self.offer)
        return service in self.terms.services or bool(today and service in today.services)

    def follows_on(self, studio: Catalog, other: "Pass") -> bool:
        """Whether it can pay for the other's services once that has ended."""
        outlasts = other.until is not None and self.is_open(other.until + timedelta(days=1))
        return outlasts and all(self.is_for(studio, service) for service in other.terms.services)

    def is_open(self, day: date) -> bool:
        """Whether it has a credit for a visit on this day."""
        return self.state is PassState.ACTIVE and self.remaining > 0 and day <= (self.until or day)


@dataclass(frozen=True, slots=True)
class Credit:
    """One visit of a pass, as a booking has it: for one seat and one service."""

    pass_id: int
    service: str
    worth: Decimal
    covers: Fraction
    """The part of the booking's price that it pays."""


def allot(studio: Catalog, passes: Iterable[Pass], wanted: Iterable[tuple[str, date]]) -> list[Pass | None]:
    """For each service on its day, in turn: the pass that would give a credit, which is the one that ends soonest."""
    in_order = sorted(passes, key=lambda each: (each.until or date.max, each.id))
    taken, givers = Counter[int](), list[Pass | None]()
    for service, day in wanted:
        able = (p for p in in_order if p.is_open(day) and p.is_for(studio, service) and taken[p.id] < p.remaining)
        givers.append(giver := next(able, None))
        taken[giver.id if giver else 0] += 1
    return givers


def last_day(studio: Catalog, terms: PassOffer, now: datetime) -> date | None:
    """Of a pass that is sold now."""
    return studio.day_of(now) + timedelta(days=terms.valid.days) if terms.valid else None


def warning_time(studio: Catalog, terms: PassOffer, until: date | None) -> datetime | None:
    if until is None:
        return None
    return whole_day(until, studio.zone).end - min(WARNING, (terms.valid or WARNING) / 4)


def on_sale(studio: Studio) -> dict[str, PassOffer]:
    """The passes that clients can buy themselves."""
    return {key: each for key, each in studio.passes.items() if each.price and (each.pay_to or studio.takes_cards)}
