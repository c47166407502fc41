"""The buttons with which passes are bought, sold and looked after."""

from typing import Self

from bot.chat.taps import Number, Ordinal, Small, Stamp, Tap
from core.money.payments import ReceiptDoubt


class Passes(Tap, prefix="P"):
    """A visitor's: the passes that they have, and those on sale."""

    fresh: bool = False
    page: Small = 0


class BuyPass(Tap, prefix="PB"):
    offer: Small


class PassReceipt(Tap, prefix="PF"):
    """Says that the file which was just sent is an order's receipt."""

    pass_id: Number


class SellPass(Tap, prefix="PS"):
    """With no offer, ask which. With one, first show what is to be paid."""

    client: Number
    offer: Small = 0
    seen: Stamp = 0
    page: Small = 0

    def unconfirmed(self) -> Self | None:
        return self.but(seen=0) if self.seen else None


class OpenPass(Tap, prefix="PO"):
    pass_id: Number
    fresh: bool = False


class PassPaid(Tap, prefix="P$"):
    pass_id: Number


class PassDoubt(Tap, prefix="PD"):
    pass_id: Number
    why: ReceiptDoubt | None = None


class PassFiles(Tap, prefix="PR"):
    pass_id: Number


class ExtendPass(Tap, prefix="PE"):
    pass_id: Number
    until: Ordinal | None = None


class CancelPass(Tap, prefix="PX"):
    pass_id: Number
    sure: bool = False


class UsePass(Tap, prefix="PU"):
    """On a card: put the visit on a pass, or give its credits back."""

    booking: Number
    use: bool
