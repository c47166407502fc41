"""One-time links: what each is for, and how long it waits to be opened."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any

LIFETIME = timedelta(days=7)


class Purpose(StrEnum):
    NEW_STUDIO = auto()
    """Once opened, its data holds the wizard's answers, until it gets its studio."""
    STAFF = auto()
    STAFF_CHAT = auto()
    BOOKING = auto()
    """Attaches a booking that staff entered to its client's Telegram."""


@dataclass(frozen=True)
class Invite:
    digest: str
    studio: int | None
    purpose: Purpose
    data: dict[str, Any]
    expires_at: datetime

    @property
    def tag(self) -> str:
        """Enough of its digest to name it on a button."""
        return self.digest[:12]


Answers = dict[str, Any]
"""What an owner has told the wizard so far, by step."""
