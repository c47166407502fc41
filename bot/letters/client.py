"""Notices to clients."""

from datetime import datetime

from bot.handlers.visitor.browse import choice_of, free_times
from bot.letters.draft import Draft, Writer
from bot.screens import Screen
from bot.screens.visitor import bookings
from core.booking import Status
from core.notices import Topic
from storage import queries


def headed(key: str | None) -> Writer:
    """The booking as it stands, under this headline or else its status's own."""

    async def write(draft: Draft) -> Screen:
        turn = draft.turn
        return bookings.booking(turn.words, turn.studio, draft.booking, turn.now, turn.words(key) if key else None)

    return write


async def reminder(draft: Draft) -> Screen | None:
    fresh = draft.turn.now < datetime.fromisoformat(draft.data["stale_at"])
    return await headed("reminder")(draft) if fresh and draft.booking.status is Status.CONFIRMED else None


async def hold_lapsed(draft: Draft) -> Screen | None:
    turn, hold = draft.turn, draft.booking
    if await queries.latest_of(turn.db, turn.person.id, turn.now) != (hold.studio, hold.id):
        return None  # they have picked a time since
    times = await free_times(turn, choice_of(turn.studio, hold), turn.studio.day_of(hold.starts_at))
    return times.under(turn.words("hold-lapsed", when=hold.starts_at))


WRITERS: dict[Topic, Writer] = {
    Topic.STATUS: headed(None),
    Topic.KEPT: headed("kept"),
    Topic.REMINDER: reminder,
    Topic.HOLD_LAPSED: hold_lapsed,
}
