"""The buttons under the answer to a sentence. A wish fits on no button, so it is kept with their message."""

from bot.chat.taps import Small, Tap
from bot.chat.taps.booking import Choice, Times


class Meant(Tap, prefix="wm"):
    """One of a sentence's readings, by its place."""

    place: Small


class WhichService(Tap, prefix="ws"):
    staff: bool = False
    page: Small = 0


class Suiting(Times, prefix="wt"):
    """The times that suit the wish."""


class WaitFor(Choice, prefix="wj"):
    pass
