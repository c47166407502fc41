"""A payment for a booking or a pass, from its first receipt or its charge to its refund."""

from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple


class Method(StrEnum):
    RECEIPT = auto()
    CARD = auto()
    CASH = auto()
    """However the desk took it."""


class ReceiptDoubt(StrEnum):
    """A ready-made reason for wanting another receipt."""

    UNREADABLE = auto()
    AMOUNT = auto()
    MISSING = auto()


class Refund(StrEnum):
    DUE = auto()
    SETTLED = auto()
    REBOOKED = auto()
    """The money went to another booking instead."""
    KEPT = auto()
    """The deposit is forfeited."""
    UNPAID = auto()
    """No money stood behind its receipts."""


class Needless(StrEnum):
    """Why money pays for nothing."""

    TWICE = auto()
    LATE = auto()
    """It came when that sum was no longer asked for."""
    TOO_MUCH = auto()
    ON_PASS = auto()
    PASS_CANCELLED = auto()


class EarlierUse(NamedTuple):
    """What a file has been sent as a receipt for: a booking, or else a pass."""

    booking: int | None
    pass_id: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Payment:
    id: int = 0
    studio: int | None
    """Unset for a charge whose invoice came from no studio in this database."""
    booking: int | None = None
    pass_id: int | None = None
    spare: bool = False
    """It pays for nothing: it came twice or too late, or a card has paid in its place."""
    client: int | None = None
    """Whose it is, unless its booking says so."""
    method: Method
    amount: Decimal
    currency: str | None

    receipts: int = 0
    """How many were ever sent for it."""
    void_receipts: int = 0
    """How many of those staff refused because no money had arrived."""
    receipt_at: datetime | None = None
    """Of the one that staff have not turned down."""
    doubt: str = ""
    """Why staff last asked for another. A ready-made reason is kept as `#code`, to be read in any language."""
    reused: EarlierUse | None = None
    """What its latest receipt was sent for before."""

    charge: str | None = None
    """Telegram's id of a card payment."""
    provider_charge: str | None = None
    """The provider's, by which it is refunded."""
    payload: str | None = None
    """Its invoice's."""
    payer: int | None = None
    """The account that was charged, until the charge has been applied or found spare."""

    paid_at: datetime | None = None
    paid_by: int | None = None
    """The member of staff who saw the money."""
    refund: Refund | None = None
    refund_by: int | None = None

    @property
    def may_be_real(self) -> bool:
        """Whether money has come, or may have."""
        return bool(self.paid_at) or self.receipts > self.void_receipts

    def with_receipt(self, now: datetime, reused: EarlierUse | None) -> "Payment":
        return replace(self, receipts=self.receipts + 1, receipt_at=now, reused=reused)

    def doubted(self, why: ReceiptDoubt | str) -> "Payment":
        doubt = f"#{why}" if isinstance(why, ReceiptDoubt) else why
        void = self.void_receipts + (why is ReceiptDoubt.MISSING)
        return replace(self, receipt_at=None, doubt=doubt, void_receipts=void)

    def accepted(self, now: datetime, by: int | None) -> "Payment":
        return replace(self, paid_at=now, paid_by=by)

    def owed_back(self) -> "Payment":
        """What it was for is off, so whatever may have been paid has to be settled."""
        return replace(self, refund=Refund.DUE if self.may_be_real else None)

    def settled(self, how: Refund | None, by: int | None) -> "Payment":
        return replace(self, refund=how, refund_by=by)
