"""Checks the token, the webhook and the staff chats. It asks Telegram directly, since aiogram takes seconds to load."""

import asyncio
import re
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

import aiohttp
from yarl import URL

from bot.cli.checks.finding import Finding
from bot.config import WEBHOOK_PATH, Settings
from core.studio.model import Studio
from storage.db.database import Database
from storage.studio import studios

BACKLOG = 100
"""More updates than this waiting at Telegram is no passing burst."""

_LONGEST_WAIT = 30
_NEW_TOKEN = "Copy the token from @BotFather, and put BOT_TOKEN=… in a .env file here."
_NETWORK = "Check this machine's network, and TELEGRAM_API_URL if it is set. Then run this again."
_RECONNECT = "An owner can connect a group in /settings."


class Refused(Exception):
    """Telegram said no."""


class NoAnswer(Exception):
    """Its text never has the URL, which holds the token."""


@dataclass(frozen=True)
class Api:
    session: aiohttp.ClientSession
    base: str

    async def ask(self, method: str, *, patient: bool = True, **params: int) -> Any:
        try:
            async with self.session.post(f"{self.base}/{method}", data=params) as response:
                answer = await response.json(content_type=None)
            if answer["ok"]:
                return answer["result"]
            wait = answer.get("parameters", {}).get("retry_after")
        except (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError) as error:
            raise NoAnswer(type(error).__name__) from None
        if wait and wait <= _LONGEST_WAIT and patient:
            await asyncio.sleep(wait)
            return await self.ask(method, patient=False, **params)
        if wait or response.status >= 500:
            raise NoAnswer(f"HTTP {response.status}")
        raise Refused(answer.get("description", ""))


async def examine(db: Database, config: Settings) -> AsyncIterator[Finding]:
    token = config.bot_token.get_secret_value().strip() if config.bot_token else ""
    unchecked = "The webhook and staff chats were not checked."
    if not re.fullmatch(r"[0-9]+:[\w-]+", token):
        yield Finding("token", f"BOT_TOKEN is {'not a token' if token else 'not set'}. {unchecked}", _NEW_TOKEN)
        return
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10)) as session:
        api = Api(session, f"{(config.telegram_api_url or 'https://api.telegram.org').rstrip('/')}/bot{token}")
        try:
            me = await api.ask("getMe")
            yield Finding("token", f"Telegram knows it as @{me['username']}.")
            yield _webhook(await api.ask("getWebhookInfo"), config.public_url)
            async for finding in _staff_chats(db, api, me["id"]):
                yield finding
        except Refused:
            yield Finding("token", f"Telegram does not accept BOT_TOKEN. {unchecked}", _NEW_TOKEN)
        except NoAnswer as error:
            yield Finding("telegram", f"No answer ({error}), so its checks are unfinished.", _NETWORK)


def _webhook(info: dict[str, Any], public_url: str | None) -> Finding:
    url, waiting, error = info["url"], info["pending_update_count"], info.get("last_error_message")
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


async def _staff_chats(db: Database, api: Api, me: int) -> AsyncIterator[Finding]:
    known, sound = await studios.ids(db), True
    for studio_id in known:
        if studio := await studios.named(db, studio_id):
            async for fact, remedy in _chat_problems(api, me, studio):
                sound = False
                yield Finding("staff chats", f"{studio_id}: {fact}", remedy)
    if sound:
        yield Finding("staff chats", "The bot is in each studio's." if known else "There is no studio yet.")


async def _chat_problems(api: Api, me: int, studio: Studio) -> AsyncIterator[tuple[str, str]]:
    if not studio.alert_chats:
        yield "it has no owner or admin, so it takes no requests.", f"Run `slotkeeper invite {studio.id}`."
    if studio.staff_chat_lost:
        yield "the bot has lost its group, so cards go to owners in private.", _RECONNECT
    for chat in studio.card_chats:
        if cause := await _obstacle(api, me, chat):
            remedy = "They have to open the bot and press Start."
            if chat < 0:
                remedy = f"Add the bot to the group, and let it send messages. {_RECONNECT}"
            yield f"the bot cannot write to {'group' if chat < 0 else 'user'} {chat} ({cause}).", remedy


async def _obstacle(api: Api, me: int, chat: int) -> str | None:
    try:
        about = await api.ask("getChat", chat_id=chat)
        if chat > 0:
            return None
        member = await api.ask("getChatMember", chat_id=chat, user_id=me)
    except Refused as refusal:
        return str(refusal)
    if member["status"] in ("left", "kicked"):
        return "it is not a member"
    rights = about.get("permissions", {}) if member["status"] == "member" else member
    return None if rights.get("can_send_messages", True) else "it may not send messages"
