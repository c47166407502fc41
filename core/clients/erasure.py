"""What is at stake when a person asks to be forgotten."""

from dataclasses import dataclass

from core.bookings.model import Booking, Client
from core.exchange.spreadsheets.columns import BLANK
from core.studio.model import Studio


@dataclass(frozen=True)
class ErasurePreview:
    """What erasing someone would cancel, and what it would leave."""

    upcoming: list[tuple[Studio, Booking]]
    banned_in: list[Studio]
    staff_in: list[Studio]
    money_in: list[Studio]
    """Where a refund or a sale is open, or will be once a paid booking is cancelled."""
    newest: int
    """The id of their latest booking, by which to tell that an answer was given before it was made."""


def is_erased(client: Client) -> bool:
    return (client.name, client.phone, client.note) == (BLANK, None, "")
