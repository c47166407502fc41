"""Short forms for long lists, so that a full page stays within Telegram's limit."""

from bot.i18n import Words
from core.booking import Booking


def clip(text: str, limit: int = 32) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def mark(words: Words, booking: Booking) -> str:
    """Its status, or a warning that the studio cannot keep it."""
    if booking.rescue and booking.deadline:
        return words.label("mark-displaced")
    return words.label("status-mark", status=booking.status)
