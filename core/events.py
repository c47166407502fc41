"""The event log's entries, and how a booking is spelt for other programs."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from core.booking import Booking
from core.studio import Studio

VERSION = 1
"""Of the payloads. Fields may be added without raising it."""


@dataclass(frozen=True)
class Event:
    id: int
    studio: int
    booking: int | None
    type: str
    at: datetime
    actor: int | None
    actor_name: str | None
    data: dict[str, Any]

    def payload(self) -> dict[str, Any]:
        head = {"id": self.id, "type": self.type, "version": VERSION, "booking": self.booking}
        return head | {"at": self.at.isoformat(), "data": self.data}


def describe(studio: Studio, booking: Booking) -> dict[str, Any]:
    """A booking with its client named by id only."""

    def instant(moment: datetime | None) -> str | None:
        return moment.astimezone(studio.zone).isoformat(timespec="seconds") if moment else None

    return {
        "studio": studio.id,
        "status": booking.status.value,
        "service": booking.service,
        "service_name": booking.terms.name,
        "price": _decimal(booking.terms.price),
        "currency": booking.terms.currency,
        "start": instant(booking.starts_at),
        "end": instant(booking.ends_at),
        "resources": list(booking.resources),
        "seats": booking.seats,
        "replaces": booking.replaces,
        "client": booking.client,
        "started_by": booking.origin.value,
        "deadline": instant(booking.deadline),
        "phase": booking.phase and booking.phase.value,
        "reason": booking.reason_text or (booking.reason and booking.reason.value),
    }


def _decimal(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"
