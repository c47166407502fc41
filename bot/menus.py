"""The command menu of each audience. Menus only suggest: handlers check who may do what."""

from collections.abc import Iterable

from aiogram import Bot
from aiogram.types import BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeChat, BotCommandScopeDefault

from bot.i18n import LANGUAGES, Words
from core.access import Actor, Right, may
from core.feeds import scopes_for
from core.studio import Studio

VISITOR = ("start", "my", "language", "forget", "help")
GROUP = ("today", "new", "off", "requests", "waitlist", "classes", "help")
STAFF = {
    "today": Right.SEE,
    "new": Right.ENTER,
    "off": Right.BLOCK,
    "requests": Right.SEE,
    "waitlist": Right.DECIDE,
    "classes": Right.SEE,
    "units": Right.DEAL,
    "deals": Right.DEAL,
    "refunds": Right.DECIDE,
    "clients": Right.DECIDE,
    "figures": Right.DECIDE,
    "export": Right.DECIDE,
    "settings": Right.CONFIGURE,
}
"""Added in private, for those who have the right in any studio."""


async def set_common_menus(bot: Bot) -> None:
    for scope, names in ((BotCommandScopeDefault(), VISITOR), (BotCommandScopeAllGroupChats(), GROUP)):
        for language in (None, *LANGUAGES):
            await bot.set_my_commands(_commands(Words(language or "en"), names), scope, language)


async def set_own_menu(bot: Bot, words: Words, person: int, employers: list[Studio]) -> None:
    scope = BotCommandScopeChat(chat_id=person)
    own = [name for name, right in STAFF.items() if any(may(studio, Actor(person), right) for studio in employers)]
    if any(scopes_for(studio, person) for studio in employers):  # which every role has, by one right or another
        own.append("calendar")
    if own:
        await bot.set_my_commands(_commands(words, (*own, *VISITOR)), scope)
    else:
        await bot.delete_my_commands(scope)


def _commands(words: Words, names: Iterable[str]) -> list[BotCommand]:
    return [BotCommand(command=name, description=words.label(f"menu-{name}")) for name in names]
