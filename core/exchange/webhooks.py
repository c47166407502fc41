"""A studio's webhooks: which events they get, in which order, how long each is tried, and when the owner hears."""

import base64
import re
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from core.bookings.model import Booking
from core.studio.catalog import Value

WEBHOOK_LIMIT = 10
SECRET_BYTES = 16
"""At the least."""
PAUSES = (*(timedelta(seconds=2**n) for n in range(1, 12)), *[timedelta(hours=1)] * 72)
"""Between the tries of one event. They are counted, so time for which the bot is down uses none of them up."""
PATIENCE = timedelta(minutes=1)
"""A receiver that is back within this, as after a restart, is no news to the owner."""


def _read_url(text: str) -> str:
    try:
        url = urlsplit(text := text.strip())
        sound = url.scheme in ("http", "https") and url.hostname and url.hostname.encode("idna") and url.port != 0
    except ValueError:
        sound = False
    if not sound or not re.fullmatch(r"\S{1,2000}", text) or not text.isprintable():
        raise PydanticCustomError("webhook_url", "not an http(s) URL")
    return text


def _read_secret(text: str) -> str:
    match = re.fullmatch(r"whsec_([A-Za-z0-9+/]{1,200})={0,2}", text.strip())
    if not match or len(match[1]) % 4 == 1 or len(base64.b64decode(match[1] + "==")) < SECRET_BYTES:
        raise PydanticCustomError("webhook_secret", "not a signing secret")
    return match[0]


class Webhook(Value):
    """The URL is as secret as the key: many receivers take its path for a password."""

    url: Annotated[str, AfterValidator(_read_url), Field(repr=False)]
    secret: Annotated[str, AfterValidator(_read_secret), Field(repr=False)]

    @property
    def host(self) -> str:
        """All of it that a log may show."""
        return urlsplit(self.url).netloc.rpartition("@")[2]


class Health(StrEnum):
    """A receiver's. In one spell of failures it only gets worse, so nobody is told the same thing twice."""

    WELL = auto()
    FAILING = auto()
    DOWN = auto()
    LOSING = auto()
    """An event has run out of tries."""


def is_published(event: str, booking: Booking | None) -> bool:
    """A hold is nobody's business until it becomes a request."""
    return not event.startswith("hold.") and (booking is None or booking.requested_at is not None)


def lane_of(booking: int | None, deal: int | None) -> str:
    """The events of one lane are delivered in order, and wait for no other lane."""
    return f"deal:{deal}" if deal else f"booking:{booking}" if booking else "studio"


def after_failure(health: Health, failing_since: datetime, now: datetime, *, last_try: bool) -> Health:
    if last_try or health is Health.LOSING:
        return Health.LOSING
    return Health.DOWN if health is Health.DOWN or now - failing_since >= PATIENCE else Health.FAILING
