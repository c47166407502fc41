"""Notices to a studio's owners."""

from bot.letters.draft import Draft, Writer
from bot.screens import Screen
from core.notices import Topic


async def undelivered(draft: Draft) -> Screen:
    about = draft.data["about"]
    return Screen(draft.turn.words("undelivered", id=str(about), known=int(bool(about)), error=draft.data["error"]))


async def chat_lost(draft: Draft) -> Screen | None:
    studio = draft.turn.studio
    return Screen(draft.turn.words("chat-lost", studio=studio.name)) if studio.staff_chat_lost else None


WRITERS: dict[Topic, Writer] = {Topic.UNDELIVERED: undelivered, Topic.CHAT_LOST: chat_lost}
