"""The staff's buttons."""

from typing import Literal

from bot.chat.taps import Number, Seconds, Small, Tap
from core.bookings.model import Reason


class Card(Tap, prefix="C"):
    booking: Number
    fresh: bool = False
    """From a message that has to stay."""


class Approve(Tap, prefix="A"):
    booking: Number


class End(Tap, prefix="E"):
    """Reject or cancel. Without a reason, ask for one."""

    booking: Number
    how: Literal["reject", "cancel"]
    reason: Reason | None = None


class Keep(Tap, prefix="K"):
    booking: Number


class Requests(Tap, prefix="R"):
    page: Small = 0


class Reschedule(Tap, prefix="M"):
    booking: Number


class Mark(Tap, prefix="MK"):
    booking: Number
    came: bool


class Queue(Tap, prefix="Q"):
    page: Small = 0


class MakeOffer(Tap, prefix="QO"):
    entry: Number


class Offers(Tap, prefix="QH"):
    page: Small = 0


class Sessions(Tap, prefix="L"):
    page: Small = 0


class Roster(Tap, prefix="LR"):
    service: Small
    start: Seconds
    page: Small = 0
    fresh: bool = False
    """On a card, which has to stay."""


class CancelSession(Tap, prefix="LC"):
    service: Small
    start: Seconds
    sure: bool = False
