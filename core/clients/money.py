"""A pass or a refund as staff see it: with whose it is, and who has dealt with it."""

from dataclasses import dataclass
from decimal import Decimal

from core.bookings.model import Client, StaffNames
from core.money.passes import Pass
from core.money.payments import Payment


@dataclass(frozen=True)
class PassFile:
    """A pass, with what staff need to know around it."""

    held: Pass
    client: Client
    staff: StaffNames


@dataclass(frozen=True)
class Owed:
    """A payment that no booking has, with whose it is."""

    payment: Payment
    amount: Decimal
    """All of the payment or, for a cancelled pass, what is left of it."""
    client: Client | None
    purpose: str
    """The name of the service or the pass that it was meant for."""
    staff: StaffNames
