"""The buttons of documents, payments and refunds."""

from typing import Literal

from bot.chat.taps import Number, Small, Tap
from core.money.payments import Refund


class FileFor(Tap, prefix="f"):
    """Says what the file that was just sent is, or asks for one."""

    booking: Number
    kind: Literal["receipt", "contract", "signed"]


class Paid(Tap, prefix="$"):
    booking: Number


class Doubt(Tap, prefix="$D"):
    booking: Number
    why: Literal["unreadable", "amount", "missing", "other"] | None = None


class Documents(Tap, prefix="$F"):
    booking: Number


class Refunds(Tap, prefix="$L"):
    page: Small = 0


class Settle(Tap, prefix="$S"):
    booking: Number
    how: Refund = Refund.SETTLED


class Rebook(Tap, prefix="$R"):
    booking: Number


class PayByCard(Tap, prefix="$C"):
    booking: Number


class OpenOwed(Tap, prefix="$O"):
    """A refund that is on no booking's card."""

    payment: Number


class SettleOwed(Tap, prefix="$OS"):
    payment: Number
    how: Refund


class PaymentToken(Tap, prefix="$K"):
    remove: bool = False
