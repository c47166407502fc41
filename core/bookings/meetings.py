"""The link of an online visit: one for each booking, series or class session, and the same through moves."""

import hmac
from dataclasses import replace

from core.bookings.model import Booking, Status
from core.studio.fields import CODE
from core.studio.model import Studio

_CODE_LENGTH = 20


def link_of(studio: Studio, booking: Booking) -> str:
    """Empty until the booking is confirmed."""
    if not booking.terms.link or booking.status not in (Status.CONFIRMED, Status.COMPLETED):
        return ""
    code = hmac.digest(studio.link_key.encode(), str(seed_of_link(booking)).encode(), "sha256").hex()
    return booking.terms.link.replace(CODE, code[:_CODE_LENGTH])


def seed_of_link(booking: Booking) -> int:
    return booking.link_seed or booking.slot


def following_service(studio: Studio, booking: Booking) -> Booking:
    """The booking, taking place where its service now does. With the service gone, it keeps what it has."""
    service, terms = studio.find_service(booking.service), booking.terms
    if service is None or (service.online, service.link) == (terms.online, terms.link):
        return booking
    return replace(booking, terms=terms.model_copy(update={"online": service.online, "link": service.link}))
