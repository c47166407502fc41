"""The files that go with a booking. They stay with Telegram: only their ids are kept."""

from dataclasses import dataclass
from enum import StrEnum, auto

MOST_PAGES = 60
"""The most files that one booking keeps."""


class DocumentKind(StrEnum):
    RECEIPT = auto()
    CONTRACT = auto()
    SIGNED = auto()


@dataclass(frozen=True, slots=True)
class BookingDocument:
    """One page of a receipt or a contract."""

    file_id: str
    fingerprint: str
    """The same for the same file, whoever sends it."""
    is_photo: bool


Pages = tuple[BookingDocument, ...]
