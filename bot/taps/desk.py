"""The buttons of the front desk: the day, clients, questions and figures."""

from typing import Literal

from bot.taps import Number, Ordinal, Small, Tap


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


class Day(Tap, prefix="DD"):
    day: Ordinal | None = None
    """Unset means today, whenever it is tapped."""
    page: Small = 0
    fresh: bool = False


class Picture(Tap, prefix="DP"):
    day: Ordinal
    week: bool = False
    page: Small = 0


class FindClient(Tap, prefix="DS"):
    pass


class ClientCard(Tap, prefix="DC"):
    client: Number
    page: Small = 0
    fresh: bool = False


class Note(Tap, prefix="DN"):
    client: Number
    erase: bool = False


class Ban(Tap, prefix="DB"):
    client: Number
    banned: bool


class PassOn(Tap, prefix="DQ"):
    """A visitor's: send what they typed to the studio."""

    message: Number


class WriteBack(Tap, prefix="DW"):
    """A visitor's, under the studio's answer."""


class Answer(Tap, prefix="DA"):
    client: Number


class Figures(Tap, prefix="DF"):
    period: Literal["week", "month"]
    day: Ordinal
    page: Small = 0
