"""What a notice is written from."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from bot.chat.screen import Screen
from bot.chat.turn import Turn
from core.bookings.model import Booking


@dataclass(frozen=True)
class Draft:
    turn: Turn
    """As if the reader had asked for it."""
    about: Booking | None
    data: dict[str, Any]
    for_staff: bool

    @property
    def booking(self) -> Booking:
        assert self.about
        return self.about


Writer = Callable[[Draft], Awaitable[Screen | None]]
