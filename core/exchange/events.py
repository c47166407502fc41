"""The events of a studio's log, and how a booking is spelt for other programs."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from core.bookings import bills
from core.bookings.model import Booking
from core.studio.model import Studio
from core.times.spans import FOREVER

VERSION = 1
"""Of the payloads. Fields may be added without raising it."""


@dataclass(frozen=True)
class Event:
    id: int
    studio: int
    booking: int | None
    deal: int | None
    type: str
    at: datetime
    actor: int | None
    by_staff: bool
    """The actor was one of the staff then. Clients are never named in the log."""
    data: dict[str, Any]

    def payload(self) -> dict[str, Any]:
        head = {"id": self.id, "type": self.type, "version": VERSION, "booking": self.booking}
        return head | {"at": self.at.isoformat(), "data": self.data}


def describe(studio: Studio, booking: Booking) -> dict[str, Any]:
    """A booking with its client named by id only."""

    def instant(moment: datetime | None) -> str | None:
        return moment.astimezone(studio.zone).isoformat(timespec="seconds") if moment and moment != FOREVER else None

    return {
        "studio": studio.id,
        "status": booking.status.value,
        "service": booking.service,
        "service_name": booking.terms.name,
        "price": decimal_text(booking.terms.price),
        "price_from": booking.terms.price_from,
        "price_to": decimal_text(booking.terms.price_to),
        "currency": booking.terms.currency,
        "start": None if booking.is_unit else instant(booking.starts_at),
        "end": None if booking.is_unit else instant(booking.ends_at),
        "resources": list(booking.resources),
        "seats": booking.seats,
        "replaces": booking.replaces,
        "client": booking.client,
        "series": booking.series,
        "deal": booking.deal,
        "program": _program(booking),
        "amount": decimal_text(booking.amount),
        "paid_at": instant(booking.paid_at),
        "passes": [credit.pass_id for credit in booking.credits],
        "charged": decimal_text(bills.charged(booking)),
        "extensions": booking.extensions,
        "refund": booking.refund and booking.refund.value,
        "started_by": booking.origin.value,
        "deadline": instant(booking.deadline),
        "phase": booking.phase and booking.phase.value,
        "reason": booking.reason_text or (booking.reason and booking.reason.value),
    }


def _program(booking: Booking) -> dict[str, Any] | None:
    program = booking.terms.program
    if program is None:
        return None
    return {"id": booking.terms.program_id} | program.model_dump(mode="json") | {"price": decimal_text(program.price)}


def decimal_text(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:f}"
