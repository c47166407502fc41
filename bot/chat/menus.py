"""The command menu of each audience. Menus only suggest: handlers check who may do what."""

from collections.abc import Iterable

from aiogram import Bot
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeChat, BotCommandScopeDefault

from bot.chat.turn import Turn
from bot.i18n import LANGUAGES, Words
from core.chat import menu_commands
from storage.studio import studios

VISITOR = ("start", "my", "language", "forget", "help")
GROUP = ("help",)
"""A staff group's own commands come before it."""


async def set_common_menus(bot: Bot) -> None:
    for scope, names in ((BotCommandScopeDefault(), VISITOR), (BotCommandScopeAllGroupChats(), GROUP)):
        for language in (None, *LANGUAGES):
            await bot.set_my_commands(_commands(Words(language or "en"), names), scope, language)


async def set_own_menu(bot: Bot, turn: Turn) -> None:
    scope = BotCommandScopeChat(chat_id=turn.chat)
    if own := await staff_commands(turn):
        await bot.set_my_commands(_commands(turn.words, (*own, *(VISITOR if turn.in_private else GROUP))), scope)
    else:
        await bot.delete_my_commands(scope)


async def staff_commands(turn: Turn) -> list[str]:
    """Those that apply in this chat, in any of its studios."""
    theirs = studios.employing if turn.in_private else studios.with_chat
    return menu_commands.for_chat(turn.chat, await theirs(turn.db, turn.chat))


def _commands(words: Words, names: Iterable[str]) -> list[BotCommand]:
    return [BotCommand(command=name, description=words.label(f"menu-{name}")) for name in names]
