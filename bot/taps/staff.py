"""The staff's buttons."""

from typing import Literal

from bot.taps import Number, Small, Tap
from core.booking import Reason


class Card(Tap, prefix="C"):
    booking: Number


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
