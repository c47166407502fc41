"""The buttons with which staff enter a booking."""

from bot.chat.taps import Number, Ordinal, Seconds, Small, Tap
from bot.chat.taps.visitor import Choice


class New(Tap, prefix="N"):
    page: Small = 0
    fresh: bool = False


class Enter(Choice, prefix="NE"):
    start: Seconds | None = None
    """Unset means now."""


class TypeTime(Choice, prefix="NT"):
    day: Ordinal


class NameClient(Tap, prefix="NN"):
    booking: Number
