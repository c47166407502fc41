"""What Telegram shows of the bot by itself: its description, and the command menu of each audience.

Menus only suggest: handlers check who may do what. Telegram allows few changes, so each is looked at before it is set.
"""

from collections.abc import Iterable

from aiogram import Bot
from aiogram.types import (
    BotCommand,
    BotCommandScopeAllGroupChats,
    BotCommandScopeChat,
    BotCommandScopeDefault,
    BotCommandScopeUnion,
)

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
            await _set(bot, scope, Words(language or "en"), names, language)


async def set_own_menu(bot: Bot, turn: Turn) -> None:
    own = await staff_commands(turn)
    names = (*own, *(VISITOR if turn.in_private else GROUP)) if own else ()
    await _set(bot, BotCommandScopeChat(chat_id=turn.chat), turn.words, names)


async def set_description(bot: Bot) -> None:
    """Say what the bot is for, unless its owner has. Then ours must not hide theirs in any language."""
    ours = {language: Words(language or "en").label("bot-description") for language in (None, *LANGUAGES)}
    shown = {language: (await bot.get_my_description(language)).description for language in ours}
    is_ours = shown[None] in ("", ours[None])
    for language, text in ours.items():
        if is_ours and not shown[language]:
            await bot.set_my_description(text, language)
        elif not is_ours and shown[language] == text:
            await bot.set_my_description("", language)


async def staff_commands(turn: Turn) -> list[str]:
    """Those that apply in this chat, in any of its studios."""
    theirs = studios.employing if turn.in_private else studios.with_chat
    return menu_commands.for_chat(turn.chat, await theirs(turn.db, turn.chat))


async def _set(
    bot: Bot, scope: BotCommandScopeUnion, words: Words, names: Iterable[str], language: str | None = None
) -> None:
    wanted = [(name, words.label(f"menu-{name}")) for name in names]
    if wanted == [(each.command, each.description) for each in await bot.get_my_commands(scope, language)]:
        return
    if wanted:
        await bot.set_my_commands(
            [BotCommand(command=name, description=text) for name, text in wanted], scope, language
        )
    else:
        await bot.delete_my_commands(scope, language)
