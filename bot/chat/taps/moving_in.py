"""The buttons under a file of bookings, clients or prices."""

from typing import Literal

from bot.chat.taps import Small, Stamp, Tap


class MoveIn(Tap, prefix="OM"):
    do: Literal["pick", "page", "add_all", "skip_all", "columns", "column", "again", "show", "rows", "apply", "drop"]
    on: Stamp = 0
    """The question that it was drawn for, so that a double tap does not answer the next one too."""
    place: Small = 0
