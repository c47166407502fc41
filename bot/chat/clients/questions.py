"""A visitor's own words go to the desk once they say so, and the desk's reply goes back."""

from dataclasses import replace

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message

from bot.chat.booking.screens import home
from bot.chat.clients.screens.client_cards import whom
from bot.chat.permissions import staff_viewer
from bot.chat.routes import Routes
from bot.chat.screen import Screen, ask, back, button
from bot.chat.taps.booking import Services
from bot.chat.taps.clients import Answer, PassOn, WriteBack, question_behind
from bot.chat.turn import Reply, Turn
from bot.i18n import lines
from core.parsing.scalars import Text, read_text
from storage.actions import questions
from storage.actions.questions import TEXT_LIMIT
from storage.views import clients, own

visitor = Routes()
staff = Routes(in_groups=True)

_DRAFT = "question-draft"
"""No handler takes answers to it: the dialog only keeps the text until the visitor taps, or does anything else."""


async def offer_to_pass_on(turn: Turn, message: Message) -> Reply | None:
    """For free text that nothing else wanted. None where it cannot be passed on."""
    studio, words = turn.known_studio, turn.words
    if not studio or not studio.alert_chats or not message.text or message.text.startswith("/"):
        return None
    if (await own.profile(turn.viewer)).banned:
        return None
    text = read_text(message.text, TEXT_LIMIT)
    send = button(words.label("pass-on"), PassOn(studio=studio.number, message=message.message_id), "primary")
    screen = home.way_out(words, studio, words("pass-on-offer", studio=studio.name))
    return Reply(
        replace(screen, rows=[[send], *screen.rows]), ask=turn.ask(_DRAFT, text=text, message=message.message_id)
    )


@visitor.tap(PassOn)
async def pass_on(turn: Turn, tap: PassOn) -> Reply:
    draft = turn.person.dialog
    if not draft or (draft.step, draft.studio, draft.data.get("message")) != (_DRAFT, tap.studio, tap.message):
        return Reply(
            toast=turn.words.label("pass-on-gone"), alert=True, ask=draft if draft and draft.chat > 0 else None
        )
    return await _send_question(turn, draft.data["text"])


@visitor.tap(WriteBack)
async def write_back(turn: Turn, tap: WriteBack) -> Reply:
    screen = Screen(
        turn.words("type-question", studio=turn.studio.name), [[back(turn.words, Services(studio=tap.studio))]]
    )
    return Reply(screen, ask=turn.ask("write-back"), fresh=True)


@visitor.answer("write-back")
async def take_question(turn: Turn, message: Message) -> Reply:
    return await _send_question(turn, read_text(message.text or "", TEXT_LIMIT))


@staff.tap(Answer)
async def ask_for_answer(turn: Turn, tap: Answer) -> Reply:
    client = await clients.client(staff_viewer(turn), tap.client)
    question = ask(turn.account, lines(turn.words("type-answer"), whom(turn.words, client)))
    return Reply(question, ask=turn.ask("answer-client", client=client.id), fresh=True)


@staff.answer("answer-client")
async def take_answer(turn: Turn, message: Message) -> Reply:
    return await _send_answer(turn, turn.asked["client"], message)


@staff.message(lambda message: message.reply_to_message)
async def reply_to_question(turn: Turn, message: Message) -> Reply:
    if tap := question_behind(message):
        return await _send_answer(await turn.at(tap.studio), tap.client, message)
    assert message.reply_to_message
    if turn.words.label("type-answer") in (message.reply_to_message.text or ""):
        return Reply(Screen(turn.words("answer-not-taken")))  # a colleague's prompt, or an old one
    raise SkipHandler


async def _send_question(turn: Turn, text: Text) -> Reply:
    await questions.ask(turn.call, text)
    return Reply(home.way_out(turn.words, turn.studio, turn.words("passed-on")))


async def _send_answer(turn: Turn, client_id: int, message: Message) -> Reply:
    client = await clients.client(staff_viewer(turn), client_id)
    if not await clients.is_reachable(turn.viewer, client.id):
        return Reply(Screen(turn.words("answer-unreachable", whom=whom(turn.words, client))))
    await questions.answer(turn.call, client.id, read_text(message.text or "", TEXT_LIMIT))
    return Reply(Screen(turn.words("answer-sent", name=client.name)))
