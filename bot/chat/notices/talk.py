"""Notices that carry a client's words to the desk, and the desk's back."""

from bot.chat.clients.screens import client_cards
from bot.chat.notices.draft import Draft, Writer
from bot.chat.private import client_button
from bot.chat.screen import Screen, button
from bot.chat.taps.clients import Answer, WriteBack
from core.notices import Topic
from storage.views import clients


async def question(draft: Draft) -> Screen:
    turn, words = draft.turn, draft.turn.words
    client = await clients.client(turn.viewer, draft.data["client"])
    text = words("question", whom=client_cards.whom(words, client), text=draft.data["text"])
    reply = button(words.label("answer-client"), Answer(studio=client.studio, client=client.id))
    return Screen(text, [[reply, client_button(turn, client.id)]])  # a reply finds its client by the first button


async def answer(draft: Draft) -> Screen:
    words, studio = draft.turn.words, draft.turn.studio
    rows = [[button(words.label("write-back"), WriteBack(studio=studio.number))]]
    return Screen(words("studio-writes", studio=studio.name, text=draft.data["text"]), rows)


WRITERS: dict[Topic, Writer] = {Topic.QUESTION: question, Topic.ANSWER: answer}
