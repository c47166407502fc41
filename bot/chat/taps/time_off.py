"""The buttons of time off and of its rescue."""

from bot.chat.taps import Number, Seconds, Small, Tap


class TimeOff(Tap, prefix="F"):
    page: Small = 0


class Whose(Tap, prefix="FW"):
    page: Small = 0


class When(Tap, prefix="FT"):
    who: Small
    """0 for the whole studio."""
    typing: bool = False


class Block(Tap, prefix="FB"):
    """First shows what is in the way."""

    who: Small
    start: Seconds
    end: Seconds
    page: Small = 0
    sure: bool = False
    rescue: bool = False


class Unblock(Tap, prefix="FU"):
    off: Number


class Stranded(Tap, prefix="FS"):
    page: Small = 0
    sure: bool = False


class Tally(Tap, prefix="FY"):
    rescue: Number
    page: Small = 0
