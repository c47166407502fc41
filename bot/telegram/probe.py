"""Questions to Telegram about the bot and its chats, for commands that run no bot. No failure's text has the token."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import TypeVar

from aiogram import Bot
from aiogram.exceptions import ClientDecodeError, TelegramAPIError, TelegramNetworkError, TelegramRetryAfter
from aiogram.methods import Response, TelegramMethod
from aiogram.types import ChatPermissions
from aiogram.utils.token import TokenValidationError
from aiohttp import ClientHttpProxyError
from pydantic import BaseModel

from bot.config import Settings
from bot.telegram.session import Session, proxy_for

T = TypeVar("T")


class Refused(Exception):
    """Telegram said no, for the reason in the text."""


class NoAnswer(Exception):
    """Telegram said neither yes nor no. The text names only the kind of failure."""

    def __init__(self, kind: str, retry_after: int | None = None) -> None:
        super().__init__(kind)
        self.retry_after = retry_after


# aiogram's own types for these two answers require fields that older self-hosted servers omit.


class ChatRights(BaseModel):
    permissions: ChatPermissions | None = None


class MemberRights(BaseModel):
    status: str
    can_send_messages: bool | None = None
    is_member: bool = True

    @property
    def is_there(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class GetChatRights(TelegramMethod[ChatRights]):
    __returning__ = ChatRights
    __api_method__ = "getChat"

    chat_id: int


class GetMemberRights(TelegramMethod[MemberRights]):
    __returning__ = MemberRights
    __api_method__ = "getChatMember"

    chat_id: int
    user_id: int


@asynccontextmanager
async def connect(token: str, config: Settings, seconds: int) -> AsyncIterator[Bot]:
    """Open a bot to `ask` with, which gives each answer that many seconds. A bad proxy raises `CannotRun`."""
    try:
        bot = Bot(token, _Session(config.telegram_api_url, proxy_for(config), seconds))
    except TokenValidationError:
        raise Refused("not a token") from None
    async with bot:
        yield bot


async def ask(bot: Bot, method: TelegramMethod[T], longest_wait: int = 0) -> T:
    """Return the answer, or raise `Refused` or `NoAnswer`. A flood wait within `longest_wait` is sat out once."""
    try:
        return await bot(method)
    except TelegramNetworkError as error:  # whose text may have the URL, and so the token
        if isinstance(error.__cause__, ClientHttpProxyError):
            raise NoAnswer(error.message) from None
        raise NoAnswer(type(error.__cause__).__name__) from None
    except UnicodeDecodeError as error:
        raise NoAnswer(type(error).__name__) from None
    except NoAnswer as error:
        if not error.retry_after or error.retry_after > longest_wait:
            raise
        await asyncio.sleep(error.retry_after)
    return await ask(bot, method)


class _Session(Session):
    """Tells a refusal from an outage here, as aiogram's errors do not keep the HTTP status."""

    def check_response(self, bot: Bot, method: TelegramMethod[T], status_code: int, content: str) -> Response[T]:
        status = f"HTTP {status_code}"
        try:
            response = super().check_response(bot, method, status_code, content)
        except ClientDecodeError as error:
            raise NoAnswer(type(error.original).__name__) from None
        except TelegramRetryAfter as error:
            raise NoAnswer(status, error.retry_after) from None
        except (TelegramAPIError, TypeError):  # aiogram trips over a server's error that has no description
            if status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise NoAnswer(status) from None
            reason = self.json_loads(content).get("description") or ""  # without what aiogram adds to it
            raise Refused(reason.replace(bot.token, "BOT_TOKEN")) from None
        if response.result is None:
            raise NoAnswer("no result")
        return response
