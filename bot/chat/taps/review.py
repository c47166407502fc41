"""The buttons with which staff decide on a booking, or make one."""

from typing import Literal, Self

from bot.chat.taps import Number, Ordinal, Seconds, Small, Stamp, Tap
from bot.chat.taps.booking import Choice
from core.bookings.model import Reason


class Card(Tap, prefix="C"):
    booking: Number
    fresh: bool = False
    """From a message that has to stay."""


class Approve(Tap, prefix="A"):
    booking: Number
    anyway: bool = False
    """They know that its time is closed."""


class End(Tap, prefix="E"):
    """Reject or cancel. Without a reason, ask for one."""

    booking: Number
    how: Literal["reject", "cancel"]
    reason: Reason | None = None
    seen: Stamp = 0
    following: bool | None = None
    """Whether the later visits of its series go too. Unset until staff have been asked."""

    def unconfirmed(self) -> Self | None:
        return self.but(reason=None) if self.reason else None


class Keep(Tap, prefix="K"):
    booking: Number


class Requests(Tap, prefix="R"):
    page: Small = 0


class Reschedule(Tap, prefix="M"):
    booking: Number


class Mark(Tap, prefix="MK"):
    booking: Number
    came: bool


class More(Tap, prefix="D"):
    """On every card: the timeline, and what is rarely needed."""

    booking: Number
    page: Small = 0


class ClientLink(Tap, prefix="DI"):
    """Make the link that attaches a booking to its client's Telegram."""

    booking: Number


class Hide(Tap, prefix="DH"):
    booking: Number
    hidden: bool
    sure: bool = False


class New(Tap, prefix="N"):
    page: Small = 0
    fresh: bool = False
    client: Number = 0
    category: Small = 0


class Enter(Choice, prefix="NE"):
    start: Seconds | None = None
    """Unset means now."""
    client: Number = 0
    alone: bool = False
    """They have said that the later visits of its series stay."""
    anyway: bool = False
    """They have been warned that an outside calendar is busy then."""


class TypeTime(Choice, prefix="NT"):
    day: Ordinal
    client: Number = 0


class NameClient(Tap, prefix="NN"):
    booking: Number


class PickClient(Tap, prefix="NP"):
    booking: Number
    client: Number


class BookFor(Tap, prefix="NB"):
    """On a client's card."""

    client: Number


class OtherSum(Tap, prefix="CS"):
    booking: Number


class AgreedSum(Tap, prefix="CA"):
    booking: Number


class OtherService(Tap, prefix="CV"):
    """With no service, ask which. With one, ask whether it was done as well or instead."""

    booking: Number
    page: Small = 0
    service: Small = 0
    instead: bool | None = None
    seen: Stamp = 0


class Discount(Tap, prefix="CD"):
    booking: Number
    percent: Small | None = None
    typed: bool = False


class Resize(Tap, prefix="CL"):
    booking: Number
    minutes: Small = 0
    """The whole new length, so that a second tap changes nothing."""
