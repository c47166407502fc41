"""Writes a notice at the moment of sending, from what is true then. One that no longer applies comes out as None."""

from datetime import datetime

from bot.chat.notices import client, desk, owner, staff
from bot.chat.notices.draft import Draft
from bot.chat.screen import Screen
from core.notices import Topic

WRITERS = client.WRITERS | staff.WRITERS | desk.WRITERS | owner.WRITERS


async def compose(topic: Topic, draft: Draft) -> Screen | None:
    if "status" in draft.data and draft.booking.status != draft.data["status"]:
        return None  # a later notice has the news
    if "deadline" in draft.data and draft.booking.deadline != datetime.fromisoformat(draft.data["deadline"]):
        return None  # it warns of a deadline that has moved
    return await WRITERS[topic](draft)
