"""Hands an answer to its question's handler, and asks again when it cannot be read."""

from dataclasses import replace

from aiogram.types import ForceReply

from bot.chat.question import Question, Unclear
from bot.chat.questions import Unsent
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen
from bot.chat.taps import Pick
from bot.chat.turn import Reply, Turn
from bot.i18n import clip, escape, paragraphs
from core.errors import Refusal, RefusalCode
from storage.chat import prompts

_FITS_A_BUTTON = 40


class RefusedAnswer(Refusal):
    """It is still that question's answer, so a second delivery of it must not go anywhere else."""

    def __init__(self, refusal: Refusal, question: Question) -> None:
        super().__init__(refusal.code, **refusal.details)
        self.question = question


async def answer(routes: Routes, turn: Turn, question: Question, said: Said) -> Reply:
    turn = await turn.at(question.studio) if question.studio else replace(turn, known_studio=None)
    try:
        if not question.takes(said):
            raise Refusal(RefusalCode.WRONG_FILE if Content.FILE in question.accepts else RefusalCode.EMPTY)
        reply = await routes.answers[type(question)](turn, question, said)
    except Refusal as refusal:
        if not refusal.code.is_about_typing:
            raise RefusedAnswer(refusal, question) from refusal
        reply = Reply(_again(turn, question, refusal), taken=False)
    reply.answered = question
    if reply.taken and question.correctable:
        reply.correction = question
    if reply.taken and not question.stays:
        reply.closes = question
    return reply


async def pick(routes: Routes, turn: Turn, tap: Pick) -> Reply:
    """A tap on one of the answers that a prompt offers."""
    if not turn.prompt or tap.place >= len(turn.prompt.choices):
        return Reply(toast=turn.words.label("question-closed"), alert=True)
    draft = turn.asked(Unsent)
    if draft and draft.or_answer and not await prompts.asking(turn.db, turn.chat, draft.or_answer):
        return Reply(toast=turn.words.label("question-closed"), alert=True)
    typed = Said((turn.message or 0,), Content.TEXT, turn.prompt.choices[tap.place], is_tapped=True)
    return await answer(routes, turn, Question.of(turn.prompt.asked).picked(), typed)


def _again(turn: Turn, question: Question, refusal: Refusal) -> Screen:
    """In a group the bot hears only replies, so it calls for one."""
    keyboard = None if turn.in_private else ForceReply(selective=True)
    screen = Screen(escape(turn.words.refusal(refusal)), keyboard=keyboard, question=question)
    if not isinstance(refusal, Unclear):
        return screen
    if all(len(text) <= _FITS_A_BUTTON for text in refusal.readings):
        return screen.offering({text: text for text in refusal.readings})
    numbered = {f"{n}. {text}": text for n, text in enumerate(refusal.readings, 1)}
    return replace(screen, text=paragraphs(screen.text, *(clip(label, 600) for label in numbered))).offering(numbered)
