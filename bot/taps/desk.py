"""The buttons of the front desk: the day, clients and figures."""

from bot.taps import Number, Tap


class More(Tap, prefix="D"):
    """On every card: the timeline, and what is rarely needed."""

    booking: Number
