"""One-time links: what each is for, and how long it waits to be opened."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto
from typing import Any

LIFETIME = timedelta(days=7)


class Purpose(StrEnum):
    NEW_STUDIO = auto()
    """Once opened, its data holds the wizard's answers, until it gets its studio."""
    STAFF = auto()
    STAFF_CHAT = auto()


@dataclass(frozen=True)
class Invite:
    digest: str
    studio: int | None
    purpose: Purpose
    data: dict[str, Any]
