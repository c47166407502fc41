"""What staff change about the price of a visit that has taken place."""

from decimal import Decimal

from core.access import Right
from core.bookings import bills, stamps
from core.bookings.model import Booking
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.money.closing import Closing
from core.studio.pricing import price_at
from storage.actions.action import action
from storage.transaction import Transaction

DEAREST = Decimal(10**12 - 1)


@action(Right.MARK, key="closing.set_sum")
async def set_sum(tx: Transaction, booking_id: int, amount: Decimal) -> Booking:
    """Say what a visit has cost, with its deposit and without whatever a pass has paid for."""
    booking = await tx.allowed(Option.CHARGE, booking_id)
    _check_amount(amount, DEAREST)
    return await tx.take(Step.CHARGE, booking, closing=(booking.closing or Closing()).with_sum(amount))


@action(Right.MARK, key="closing.charge_for")
async def charge_for(
    tx: Transaction, booking_id: int, service_id: str, *, instead: bool = False, seen: int | None = None
) -> Booking:
    """Charge for another service, at its specialist's price: as well, or in place of all the rest."""
    booking, service = await tx.allowed(Option.CHARGE, booking_id), tx.studio.service(service_id)
    if service.is_unit or (instead and booking.credits):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    closing = booking.closing or Closing()
    if seen not in (None, stamps.stamp(closing)):  # a double tap, which must not add it twice
        return booking
    price = price_at(service, booking.resources, booking.starts_at, tx.studio.zone)
    if booking.terms.currency != tx.studio.currency:
        price = None
    if instead:
        closing = closing.with_other(service.name, price and price.times(booking.seats))
    else:
        closing = closing.with_extra(service.name, price)
    return await tx.take(Step.CHARGE, booking, closing=closing)


@action(Right.MARK, key="closing.set_discount")
async def set_discount(tx: Transaction, booking_id: int, amount: Decimal, *, is_percent: bool) -> Booking:
    """In place of any earlier one."""
    booking = await tx.allowed(Option.CHARGE, booking_id)
    bill = bills.bill_of(booking)
    _check_amount(amount, Decimal(100) if is_percent else bill.discount + (bill.price.least if bill.price else 0))
    closing = (booking.closing or Closing()).with_discount(amount, is_percent=is_percent)
    return booking if closing == booking.closing else await tx.take(Step.CHARGE, booking, closing=closing)


@action(Right.MARK, key="closing.reset")
async def reset(tx: Transaction, booking_id: int) -> Booking:
    """Go back to the agreed price."""
    booking = await tx.allowed(Option.CHARGE, booking_id)
    return await tx.take(Step.CHARGE, booking, closing=None) if booking.closing else booking


def _check_amount(amount: Decimal, most: Decimal) -> None:
    if not amount.is_finite() or not 0 <= amount <= most:
        raise Refusal(RefusalCode.OUT_OF_RANGE, least=0, most=most)
