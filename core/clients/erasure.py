"""What erasing a person would cancel, and what it would leave."""

from dataclasses import dataclass
from datetime import datetime

from core.bookings.model import BLANK, REQUESTED, Booking, Client, Status
from core.errors import Refusal, RefusalCode
from core.studio.model import Studio


@dataclass(frozen=True)
class ErasurePreview:
    """What someone is shown before they agree to an erasure."""

    upcoming: list[tuple[Studio, Booking]]
    banned_in: list[Studio]
    staff_in: list[Studio]
    money_in: list[Studio]
    """Where a refund or a sale is open, or will be once a paid booking is cancelled."""
    passes_in: list[Studio]
    """Where they have a pass with visits left, or money that is owed back for no booking."""
    newest: int
    """The id of their latest booking, by which to tell that an answer was given before it was made."""


def is_erased(client: Client) -> bool:
    """Whether a client has been erased, and nothing has been learnt of them since. A ban keeps their account."""
    is_back = client.person is not None and not client.banned
    return client.erased and not is_back and (client.name, client.phone, client.note) == (BLANK, None, "")


def has_left(client: Client) -> bool:
    """Whether a client has been erased, perhaps but for the name and phone that a pass needs."""
    return is_erased(client) or (client.kept_for_money and client.person is None)


def unerased(client: Client) -> Client:
    """A client of whom there is still something to go by."""
    if is_erased(client):
        raise Refusal(RefusalCode.ERASED)
    return client


def is_called_off(booking: Booking, now: datetime) -> bool:
    """Whether erasing its client cancels a booking. A visit that is under way or over stands."""
    under_way = booking.has_begun(now) and booking.status is Status.CONFIRMED and not booking.rescue
    return booking.status in REQUESTED and not under_way
