"""How calls reach Telegram: which server, through which proxy, and how long each may take."""

import json
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any, TypeVar
from urllib import request

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import TelegramNetworkError
from aiogram.methods import Response, TelegramMethod
from aiogram.types import BufferedInputFile, FSInputFile, InputMedia
from aiogram.utils.token import TokenValidationError
from aiohttp import ClientHttpProxyError, ClientResponseError, ClientSession
from yarl import URL

from bot.config import CannotRun, Settings
from bot.telegram.fields import trimmed_answer

T = TypeVar("T")

CALL_SECONDS = 15
SLOWEST_UPLOAD = 50_000
"""Bytes a second. A call with files gets the time that they take at this rate, on top of its own."""

BAD_TOKEN = "Telegram does not accept BOT_TOKEN. Copy it again from @BotFather."


def build_bot(token: str, api_url: str | None, proxy: URL | None = None) -> Bot:
    try:
        return Bot(token, Session(api_url, proxy))
    except TokenValidationError:
        raise CannotRun(BAD_TOKEN) from None


class Session(AiohttpSession):
    def __init__(self, api_url: str | None, proxy: URL | None, seconds: int = CALL_SECONDS) -> None:
        super().__init__(api=TelegramAPIServer.from_base(api_url) if api_url else PRODUCTION, timeout=seconds)
        self._http_proxy = proxy

    async def create_session(self) -> ClientSession:
        """Open the one client that calls and downloads share."""
        if self._session is None or self._session.closed:
            connector = self._connector_type(**self._connector_init)
            self._session = ClientSession(connector=connector, proxy=self._http_proxy)
        return self._session

    async def make_request(self, bot: Bot, method: TelegramMethod[T], timeout: int | None = None) -> T:  # noqa: ASYNC109 - aiogram's signature
        upload = sum(_size(value) for _, value in method)
        try:
            return await super().make_request(bot, method, timeout or int(self.timeout + upload / SLOWEST_UPLOAD))
        except TelegramNetworkError as error:
            # The text of these quotes a URL, which may be the proxy's with its password.
            if isinstance(error.__cause__, ClientHttpProxyError):
                error.message = f"HTTPS_PROXY answered with HTTP {error.__cause__.status}"
            elif isinstance(error.__cause__, ClientResponseError):
                error.message = f"an answer that cannot be used ({type(error.__cause__).__name__})"
            raise

    def check_response(self, bot: Bot, method: TelegramMethod[T], status_code: int, content: str) -> Response[T]:
        """Of a message that the bot has sent, read only where it is. aiogram may never finish validating its quote."""
        if method.__api_method__ != "getUpdates" and '"message_id"' in content:
            with suppress(ValueError):  # aiogram reports what is not JSON
                content = json.dumps(trimmed_answer(json.loads(content)))
        return super().check_response(bot, method, status_code, content)


def proxy_for(config: Settings) -> URL | None:
    """The proxy that leads to the Bot API server, or None to go direct. Raises `CannotRun` if it cannot be used."""
    server = URL(config.telegram_api_url or PRODUCTION.base)
    text = config.https_proxy.get_secret_value().strip() if config.https_proxy else ""
    if not text or _is_loopback(server.host or ""):
        return None
    if request.proxy_bypass_environment(f"{server.host}:{server.port}", {"no": config.no_proxy}):  # type: ignore[attr-defined]
        return None
    try:
        proxy = URL(text if "://" in text else f"http://{text}")
        f"{proxy.user}{proxy.password}".encode("latin-1")  # as it will be sent
    except ValueError:
        proxy = URL()
    if proxy.scheme.startswith("socks"):
        raise CannotRun("HTTPS_PROXY: a SOCKS proxy cannot be used. Give an HTTP one, or list Telegram in NO_PROXY.")
    is_bare = proxy.path_qs == "/" and not proxy.fragment and ":" not in (proxy.user or "")
    if proxy.scheme not in ("http", "https") or not proxy.host or not is_bare:
        raise CannotRun(
            "HTTPS_PROXY must look like http://host:3128 or http://user:password@host:3128."
            " Write the user and password in Latin letters, and percent-encode any / ? # in them."
        )
    return proxy


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def _size(value: Any) -> int:
    """How many bytes of files one field of a call uploads."""
    match value:
        case BufferedInputFile():
            return len(value.data)
        case FSInputFile():
            return Path(value.path).stat().st_size
        case InputMedia():
            return sum(_size(part) for _, part in value)
        case list():
            return sum(map(_size, value))
    return 0
