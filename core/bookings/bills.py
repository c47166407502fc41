"""What a visit costs in the end, and how much of that passes and a deposit have paid."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from core.bookings.model import Booking, Status
from core.money.closing import Closing
from core.money.passes import Credit, Pass, allot
from core.parsing.quotes import Quote
from core.studio.combos import JOIN
from core.studio.model import Studio
from core.times.spans import SECOND


@dataclass(frozen=True)
class Bill:
    price: Quote | None
    """For all that no pass pays, after any discount."""
    discount: Decimal
    on_pass: Decimal
    """What the client once paid for its credits."""
    deposit: Decimal

    @property
    def charged(self) -> Quote | None:
        return self.price and self.price + Quote.of(self.on_pass)

    @property
    def left_to_pay(self) -> Quote | None:
        return self.price and self.price.less(self.deposit)

    @property
    def overpaid(self) -> Decimal:
        return max(self.deposit - self.price.least, Decimal()) if self.price and self.price.is_exact else Decimal()


def bill_of(booking: Booking) -> Bill:
    closing, agreed, payment = booking.closing or _AS_AGREED, _uncovered(booking), booking.payment
    full, price = closing.before_discount(agreed), closing.price(agreed)
    return Bill(
        price=price,
        discount=full.least - price.least if full and price else Decimal(),
        on_pass=sum((credit.worth for credit in booking.credits), Decimal()),
        deposit=payment.amount if payment and payment.paid_at and not payment.refund else Decimal(),
    )


def surplus(booking: Booking, deposit: Decimal) -> Decimal:
    """How much of such a deposit is owed back. Until the visit has taken place, that is all of it or none."""
    over = replace(bill_of(booking), deposit=deposit).overpaid
    return over if booking.status is Status.COMPLETED or (booking.credits and over == deposit) else Decimal()


def charged(booking: Booking) -> Decimal | None:
    """The sum in the end: of a visit that has taken place, once it is exact."""
    if booking.status is not Status.COMPLETED or booking.is_unit:
        return None
    total = bill_of(booking).charged
    return total.least if total and total.is_exact else None


def share_of(takings: Quote, percent: Decimal) -> Quote:
    return takings.times(percent / 100).rounded()


def credits_for(studio: Studio, booking: Booking, passes: Iterable[Pass]) -> tuple[Credit, ...]:
    """Those that these passes would add to a booking: one for each seat and service, as far as they go."""
    if booking.is_unit:
        return ()
    services, day = booking.service.split(JOIN) * booking.seats, studio.day_of(booking.starts_at)
    for credit in booking.credits:
        services.remove(credit.service if credit.service in services else services[0])  # it may have a new id
    givers = allot(studio, passes, ((service, day) for service in services))
    return tuple(
        Credit(giver.id, service, giver.worth, _part(studio, booking, service))
        for service, giver in zip(services, givers, strict=True)
        if giver
    )


def with_credits(booking: Booking, credits: tuple[Credit, ...]) -> Booking:
    """A booking that has not been paid for, with the deposit that is still asked beside these credits."""
    covered = replace(booking, credits=credits, terms=booking.terms.model_copy(update={"on_pass": len(credits)}))
    return replace(covered, payable=bool(covered.amount))


def closing_with(booking: Booking, credits: tuple[Credit, ...]) -> Closing | None:
    """What staff have changed about a price, once the visit has these credits instead.

    Other services and a discount stay. A typed sum changes by the agreed price of what the pass pays for.
    """
    closing, before, after = booking.closing, _uncovered(booking), _uncovered(replace(booking, credits=credits))
    if not (closing and closing.base):
        return closing
    gained, lost = (each.least if each else Decimal() for each in (after, before))
    return closing.model_copy(update={"base": (closing.base + Quote.of(gained)).less(lost)})


def refitted(studio: Studio, booking: Booking) -> tuple[Credit, ...]:
    """A booking's credits, once its length has changed."""
    return tuple(replace(credit, covers=_part(studio, booking, credit.service)) for credit in booking.credits)


def _part(studio: Studio, booking: Booking, key: str) -> Fraction:
    """How much of a booking's price one seat of one of its services is. A credit pays for the usual length."""
    keys, service = booking.service.split(JOIN), studio.find_service(booking.service)
    part = Fraction(1, len(keys))
    if service and service.lengths:
        part = min(Fraction(service.duration // SECOND, booking.terms.duration // SECOND), part)
    elif service and len(keys) > 1:
        prices = [
            Fraction(each.price.least if each.price else 0) for each in service.with_team(booking.resources).parts
        ]
        part = prices[keys.index(key)] / sum(prices) if all(prices) else part
    return part / booking.seats


def _uncovered(booking: Booking) -> Quote | None:
    if not booking.credits:
        return booking.total
    rest = 1 - sum((credit.covers for credit in booking.credits), Fraction())
    if rest <= 0:
        return Quote.of(Decimal())
    return booking.total and booking.total.times(Decimal(rest.numerator) / rest.denominator).rounded()


_AS_AGREED = Closing()
