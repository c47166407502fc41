"""Greets a group that the bot has joined with a button that links it, since a bare command may never be heard there."""

from dataclasses import replace
from datetime import timedelta

from bot.chat import memory
from bot.chat.questions import Greeting
from bot.chat.screen import Screen
from bot.chat.staffing.screens import group as screens
from bot.chat.turn import Reply, Turn
from bot.i18n import Words
from core.chat.people import Person
from storage.chat import prompts
from storage.studio import studios

_GREETING = Greeting(studio=None)
_STILL_IN_SIGHT = timedelta(minutes=1)


async def greet(turn: Turn) -> Reply:
    screen = screens.greeting(Words.of(turn.person, await studios.the_only(turn.db)), turn.bot_name)
    if await just_greeted(turn):
        return Reply(screen, supersedes=_GREETING)
    reply = Reply(screen.asking(_GREETING))
    await memory.keep(replace(turn, person=Person(0)), reply)  # it is put to nobody in particular
    return reply


async def instead_of_greeting(turn: Turn, screen: Screen) -> Reply:
    """Show a screen in place of a greeting that has only just been given.

    Telegram says that the bot has joined before it says why, so a group that is about to be linked is greeted too.
    """
    return Reply(screen, supersedes=_GREETING if await just_greeted(turn) else None)


async def just_greeted(turn: Turn) -> bool:
    """Whether the newest messages here include a greeting. In a forum, that is in General."""
    prompt = await prompts.asking(turn.db, turn.chat, _GREETING.stored())
    return prompt is not None and not turn.thread and turn.now - prompt.asked_at < _STILL_IN_SIGHT


async def is_there(turn: Turn) -> bool:
    """Whether a greeting has got through. A group in which only admins may write refuses it."""
    prompt = await prompts.asking(turn.db, turn.chat, _GREETING.stored())
    return prompt is not None and prompt.message is not None
