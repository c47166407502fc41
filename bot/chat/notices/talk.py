"""Notices that carry a client's words to the desk, and the desk's back."""

from bot import facts
from bot.chat import questions
from bot.chat.clients.screens import talk as screens
from bot.chat.clients.screens.client_cards import whom
from bot.chat.notices.draft import Draft, Writer
from bot.chat.private import client_button
from bot.chat.screen import Screen
from core.notices import Topic
from storage.views import clients


async def question(draft: Draft) -> Screen:
    turn, client = draft.turn, await clients.client(draft.turn.viewer, draft.data["client"])
    visit = await clients.next_visit(turn.viewer, client.id)
    offer = await clients.open_offer(turn.viewer, client.id)
    return screens.from_client(
        turn.words, turn.studio, client, draft.data["text"], visit, offer, client_button(turn, client.id)
    )


async def question_files(draft: Draft) -> Screen:
    question = questions.ForClient(studio=draft.turn.studio.number, client=draft.data["client"])
    return screens.files(draft.data["files"], question)


async def answer(draft: Draft) -> Screen:
    return screens.from_studio(draft.turn.words, draft.turn.studio, draft.data["text"])


async def class_news(draft: Draft) -> Screen:
    words = draft.turn.words
    text = words("class-news", about=facts.brief_for_client(words, draft.booking), text=draft.data["text"])
    return screens.from_studio(words, draft.turn.studio, text)


async def answer_files(draft: Draft) -> Screen:
    return screens.files(draft.data["files"], questions.ForStudio(studio=draft.turn.studio.number))


async def answer_lost(draft: Draft) -> Screen:
    words, client = draft.turn.words, await clients.client(draft.turn.viewer, draft.data["client"])
    return Screen(words("files-lost" if draft.data["files"] else "answer-unreachable", whom=whom(words, client)))


async def files_diverted(draft: Draft) -> Screen:
    turn, client = draft.turn, await clients.client(draft.turn.viewer, draft.data["client"])
    key = "files-diverted-owner" if turn.in_private else "files-diverted"
    if draft.data.get("lost"):
        key = "files-not-diverted"
    return Screen(turn.words(key, studio=turn.studio.name, whom=whom(turn.words, client)))


WRITERS: dict[Topic, Writer] = {
    Topic.QUESTION: question,
    Topic.QUESTION_FILES: question_files,
    Topic.ANSWER: answer,
    Topic.CLASS_NEWS: class_news,
    Topic.ANSWER_FILES: answer_files,
    Topic.ANSWER_LOST: answer_lost,
    Topic.FILES_DIVERTED: files_diverted,
}
