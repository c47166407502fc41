"""The buttons of erasure."""

from bot.chat.taps import Number, Tap


class Forget(Tap, prefix="Xf"):
    newest: Number
    """The person's latest booking when they were asked."""


class Stay(Tap, prefix="Xs"):
    pass
