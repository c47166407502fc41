"""Notices of the front desk."""

from datetime import datetime

from bot.chat.clients.screens import client_cards
from bot.chat.notices.draft import Draft, Writer
from bot.chat.review.more import client_button
from bot.chat.schedule.screens import day
from bot.chat.screen import Screen, button
from bot.chat.taps.clients import Answer, WriteBack
from core.notices import Topic
from core.schedule.digest import STALE_AFTER
from storage.clients import directory
from storage.schedule import agenda


async def digest(draft: Draft) -> Screen | None:
    turn, due = draft.turn, datetime.fromisoformat(draft.data["due"])
    today = await agenda.of_day(turn.db, turn.studio, turn.studio.day_of(due), turn.now)
    if not today.visits or turn.now - due >= STALE_AFTER:
        return None
    return day.day(turn.words, turn.studio, today, today.day, 0, stays=True).under(turn.words("digest"))


async def question(draft: Draft) -> Screen:
    turn, words = draft.turn, draft.turn.words
    client = await directory.client(turn.db, turn.studio, draft.data["client"])
    text = words("question", whom=client_cards.whom(words, client), text=draft.data["text"])
    reply = button(words.label("answer-client"), Answer(studio=client.studio, client=client.id))
    return Screen(text, [[reply, client_button(turn, client.id)]])  # a reply finds its client by the first button


async def answer(draft: Draft) -> Screen:
    words, studio = draft.turn.words, draft.turn.studio
    rows = [[button(words.label("write-back"), WriteBack(studio=studio.number))]]
    return Screen(words("studio-writes", studio=studio.name, text=draft.data["text"]), rows)


WRITERS: dict[Topic, Writer] = {Topic.DIGEST: digest, Topic.QUESTION: question, Topic.ANSWER: answer}
