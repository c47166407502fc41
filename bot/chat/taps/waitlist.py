"""The buttons of the waitlist, for visitors and for staff."""

from bot.chat.taps import Number, Ordinal, Seconds, Small, Tap
from bot.chat.taps.booking import Choice
from core.schedule.waitlist import Part


class Join(Choice, prefix="j"):
    day: Ordinal | None = None
    session: Seconds | None = None


class Waiting(Tap, prefix="q"):
    entry: Number
    choosing: bool = False
    page: Small = 0


class Narrow(Tap, prefix="qn"):
    entry: Number
    part: Part
    who: Small


class Leave(Tap, prefix="ql"):
    entry: Number


class Queue(Tap, prefix="Q"):
    page: Small = 0


class MakeOffer(Tap, prefix="QO"):
    entry: Number


class Offers(Tap, prefix="QH"):
    page: Small = 0
