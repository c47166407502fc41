"""Notices of the front desk."""

from datetime import datetime

from bot.letters.draft import Draft, Writer
from bot.screens import Screen
from bot.screens.desk import day
from core.digest import STALE_AFTER
from core.notices import Topic
from storage import agenda


async def digest(draft: Draft) -> Screen | None:
    turn, due = draft.turn, datetime.fromisoformat(draft.data["due"])
    today = await agenda.of_day(turn.db, turn.studio, turn.studio.day_of(due), turn.now)
    if not today.visits or turn.now - due >= STALE_AFTER:
        return None
    return day.day(turn.words, turn.studio, today, today.day, 0, stays=True).under(turn.words("digest"))


WRITERS: dict[Topic, Writer] = {Topic.DIGEST: digest}
