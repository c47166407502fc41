"""Checks the token, the webhook and the staff chats."""

import re
from collections.abc import AsyncIterator

from aiogram import Bot
from aiogram.methods import GetMe, GetWebhookInfo
from aiogram.types import WebhookInfo
from yarl import URL

from bot.cli.checks.finding import Finding
from bot.config import WEBHOOK_PATH, CannotRun, Settings
from bot.telegram.probe import GetChatRights, GetMemberRights, NoAnswer, Refused, ask, connect
from core.studio.model import Studio
from storage.db.database import Database
from storage.studio import studios

BACKLOG = 100
"""More updates than this waiting at Telegram is no passing burst."""

_LONGEST_WAIT = 30
_NEW_TOKEN = "Copy the token from @BotFather, and put BOT_TOKEN=… in a .env file here."
_NETWORK = "Check this machine's network, and HTTPS_PROXY and TELEGRAM_API_URL if they are set. Then run this again."
_RECONNECT = "An owner can connect a group in /settings."


async def examine(db: Database, config: Settings) -> AsyncIterator[Finding]:
    token = config.bot_token.get_secret_value().strip() if config.bot_token else ""
    unchecked = "The webhook and staff chats were not checked."
    if not re.fullmatch(r"[0-9]+:[\w-]+", token):
        yield Finding("token", f"BOT_TOKEN is {'not a token' if token else 'not set'}. {unchecked}", _NEW_TOKEN)
        return
    try:
        async with connect(token, config, seconds=10) as bot:
            me = await ask(bot, GetMe(), _LONGEST_WAIT)
            yield Finding("token", f"Telegram knows it as @{me.username}.")
            yield _webhook(await ask(bot, GetWebhookInfo(), _LONGEST_WAIT), config.public_url)
            async for finding in _staff_chats(db, bot):
                yield finding
    except CannotRun as error:
        yield Finding("telegram", "It was not asked, as the proxy cannot be used.", str(error))
    except Refused:
        yield Finding("token", f"Telegram does not accept BOT_TOKEN. {unchecked}", _NEW_TOKEN)
    except NoAnswer as error:
        yield Finding("telegram", f"No answer ({error}), so its checks are unfinished.", _NETWORK)


def _webhook(info: WebhookInfo, public_url: str | None) -> Finding:
    url, waiting, error = info.url, info.pending_update_count, info.last_error_message
    host = URL(url).host  # the rest may be a secret, or another program's copy of the token
    restart = "Restart `slotkeeper run`, and stop any other program that uses this token."
    if url and not public_url:
        either = "Set it as the bot has it. To poll instead, restart `slotkeeper run`, which removes the webhook."
        return Finding("webhook", f"Updates go to {host}, yet PUBLIC_URL is not set.", either)
    if public_url and url != public_url + WEBHOOK_PATH:
        fact = f"Updates go to an address at {host} that is not the one under PUBLIC_URL." if url else "None is set."
        return Finding("webhook", fact, restart)
    if url and waiting and error:  # Telegram goes on showing an error long after it has passed
        remedy = "See that the bot is running, and that PUBLIC_URL reaches LISTEN through a proxy with valid TLS."
        return Finding("webhook", f"Telegram cannot deliver updates ({waiting:,} waiting): {error}", remedy)
    if waiting > BACKLOG:
        return Finding("webhook", f"{waiting:,} updates wait at Telegram.", "Start `slotkeeper run`, or read its log.")
    return Finding("webhook", f"Updates go to {host}." if url else "None, as it should be when polling.")


async def _staff_chats(db: Database, bot: Bot) -> AsyncIterator[Finding]:
    known, sound = await studios.ids(db), True
    for studio_id in known:
        if studio := await studios.named(db, studio_id):
            async for fact, remedy in _chat_problems(bot, studio):
                sound = False
                yield Finding("staff chats", f"{studio_id}: {fact}", remedy)
    if sound:
        yield Finding("staff chats", "The bot is in each studio's." if known else "There is no studio yet.")


async def _chat_problems(bot: Bot, studio: Studio) -> AsyncIterator[tuple[str, str]]:
    if not studio.alert_chats:
        yield "it has no owner or admin, so it takes no requests.", f"Run `slotkeeper invite {studio.id}`."
    if studio.staff_chat_lost:
        yield "the bot has lost its group, so cards go to owners in private.", _RECONNECT
    for chat in studio.card_chats:
        if cause := await _obstacle(bot, chat):
            remedy = "They have to open the bot and press Start."
            if chat < 0:
                remedy = f"Add the bot to the group, and let it send messages. {_RECONNECT}"
            yield f"the bot cannot write to {'group' if chat < 0 else 'user'} {chat} ({cause}).", remedy


async def _obstacle(bot: Bot, chat: int) -> str | None:
    try:
        about = await ask(bot, GetChatRights(chat_id=chat), _LONGEST_WAIT)
        if chat > 0:
            return None
        member = await ask(bot, GetMemberRights(chat_id=chat, user_id=bot.id), _LONGEST_WAIT)
    except Refused as refusal:
        return str(refusal)
    if member.status in ("left", "kicked"):
        return "it is not a member"
    may_send = member.can_send_messages
    if member.status == "member" and about.permissions:
        may_send = about.permissions.can_send_messages
    return "it may not send messages" if may_send is False else None
