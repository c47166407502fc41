"""Writes a notice at the moment of sending, from what is true then. One that no longer applies comes out as None."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.handlers.visitor.browse import choice_of, free_times
from bot.screens import Screen
from bot.screens.staff import card
from bot.screens.visitor import bookings
from bot.turn import Turn
from core.booking import Booking, Status
from core.notices import Topic
from storage import queries


@dataclass(frozen=True)
class Draft:
    turn: Turn
    """As if the reader had asked for it."""
    about: Booking | None
    data: dict[str, Any]

    @property
    def booking(self) -> Booking:
        assert self.about
        return self.about

    def to_client(self, headline: str | None = None) -> Screen:
        turn = self.turn
        return bookings.booking(
            turn.words, turn.studio, self.booking, turn.now, turn.words(headline) if headline else None
        )

    def to_staff(self, key: str) -> Screen:
        return card.aside(self.turn.words, key, self.booking)


async def compose(topic: Topic, draft: Draft) -> Screen | None:
    if "status" in draft.data and draft.booking.status != draft.data["status"]:
        return None  # a later notice has the news
    if topic in _HEADLINES:
        return draft.to_client(_HEADLINES[topic])
    if topic in _ASIDES:
        return draft.to_staff(_ASIDES[topic])
    return await _WRITERS[topic](draft)


async def _card(draft: Draft) -> Screen:
    return card.card(draft.turn.words, draft.turn.studio, await queries.dossier(draft.turn.db, draft.booking))


async def _reminder(draft: Draft) -> Screen | None:
    fresh = draft.turn.now < datetime.fromisoformat(draft.data["stale_at"])
    return draft.to_client("reminder") if fresh and draft.booking.status is Status.CONFIRMED else None


async def _hold_lapsed(draft: Draft) -> Screen | None:
    turn, hold = draft.turn, draft.booking
    if await queries.latest_of(turn.db, turn.person.id, turn.now) != (hold.studio, hold.id):
        return None  # they have picked a time since
    times = await free_times(turn, choice_of(turn.studio, hold), turn.studio.day_of(hold.starts_at))
    return times.under(turn.words("hold-lapsed", when=hold.starts_at))


async def _cancel_asked(draft: Draft) -> Screen | None:
    return draft.to_staff("aside-cancel-asked") if draft.booking.cancel_asked else None


async def _undelivered(draft: Draft) -> Screen:
    about = draft.data["about"]
    return Screen(draft.turn.words("undelivered", id=str(about), known=int(bool(about)), error=draft.data["error"]))


async def _chat_lost(draft: Draft) -> Screen | None:
    studio = draft.turn.studio
    return Screen(draft.turn.words("chat-lost", studio=studio.name)) if studio.staff_chat_lost else None


_HEADLINES = {Topic.STATUS: None, Topic.KEPT: "kept"}
_ASIDES = {Topic.NUDGE: "aside-nudge", Topic.CLIENT_CANCELLED: "aside-cancelled", Topic.PHONE_CLIENT: "aside-phone"}
_WRITERS: dict[Topic, Callable[[Draft], Awaitable[Screen | None]]] = {
    Topic.CARD: _card,
    Topic.REMINDER: _reminder,
    Topic.HOLD_LAPSED: _hold_lapsed,
    Topic.CANCEL_ASKED: _cancel_asked,
    Topic.UNDELIVERED: _undelivered,
    Topic.CHAT_LOST: _chat_lost,
}
