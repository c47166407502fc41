"""The buttons of the day, figures, classes and time off."""

from typing import Literal

from bot.chat.taps import Number, Ordinal, Seconds, Small, Stamp, Tap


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
    seen: Stamp = 0
    weekly: bool = False
    """It repeats from `start` on, by the hours that its message keeps."""
    preset: Literal["hour", "today", "tomorrow"] | None = None
    """Counted from when it is tapped, in place of `start` and `end`."""


class Unblock(Tap, prefix="FU"):
    off: Number


class Stranded(Tap, prefix="FS"):
    page: Small = 0
    sure: bool = False
    seen: Stamp = 0


class Tally(Tap, prefix="FY"):
    rescue: Number
    page: Small = 0


class Sessions(Tap, prefix="L"):
    page: Small = 0


class Roster(Tap, prefix="LR"):
    service: Small
    start: Seconds
    page: Small = 0
    fresh: bool = False
    """On a card, which has to stay."""


class CheckIn(Tap, prefix="LI"):
    """Say that one person has come, or has not after all. With no booking, that all have."""

    service: Small
    start: Seconds
    booking: Number = 0
    came: bool = True
    page: Small = 0


class AddToClass(Tap, prefix="LA"):
    service: Small
    start: Seconds


class WriteToClass(Tap, prefix="LW"):
    service: Small
    start: Seconds


class HandOver(Tap, prefix="LT"):
    """Without a teacher, ask whom."""

    service: Small
    start: Seconds
    who: Small = 0
    page: Small = 0


class CancelSession(Tap, prefix="LC"):
    service: Small
    start: Seconds
    sure: bool = False
    seen: Stamp = 0


class Day(Tap, prefix="DD"):
    day: Ordinal | None = None
    """Unset means today, whenever it is tapped."""
    page: Small = 0
    fresh: bool = False


class Picture(Tap, prefix="DP"):
    day: Ordinal
    week: bool = False
    page: Small = 0


class Figures(Tap, prefix="DF"):
    period: Literal["week", "month"]
    day: Ordinal
    page: Small = 0
