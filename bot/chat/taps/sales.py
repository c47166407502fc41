"""The buttons of units and deals."""

from typing import Literal, Self

from bot.chat.taps import Number, Small, Stamp, Tap
from bot.chat.taps.booking import Choice
from core.bookings.model import Reason


class Board(Choice, prefix="b"):
    page: Small = 0
    only_free: bool = False
    deal: Number = 0
    """The one that staff are picking a unit for."""


class FindUnit(Choice, prefix="bf"):
    deal: Number = 0


class TakeUnit(Choice, prefix="bu"):
    """The unit is in `who`."""

    deal: Number = 0
    page: Small = 0


class Units(Tap, prefix="U"):
    deal: Number = 0


class NewDeal(Choice, prefix="UN"):
    """With the unit to reserve for it, if one has been picked."""


class Extend(Tap, prefix="UE"):
    booking: Number
    seen: Small


class Complete(Tap, prefix="UC"):
    booking: Number
    sure: bool = False


class Deals(Tap, prefix="UL"):
    page: Small = 0


class OpenDeal(Tap, prefix="UD"):
    deal: Number
    page: Small = 0
    fresh: bool = False


class CloseDeal(Tap, prefix="UX"):
    deal: Number
    how: Literal["complete", "cancel"]
    sure: bool = False
    seen: Stamp = 0


class DropReservation(Tap, prefix="UR"):
    deal: Number
    booking: Number
    reason: Reason | None = None
    seen: Stamp = 0

    def unconfirmed(self) -> Self | None:
        return self.but(reason=None) if self.reason else None
