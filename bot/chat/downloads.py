"""Fetches a file that someone has sent: from Telegram, or from the disk of a self-hosted Bot API server."""

import asyncio
import logging
import stat
from http import HTTPStatus
from pathlib import Path

from aiogram import Bot
from aiogram.client.telegram import PRODUCTION
from aiogram.types import Document, PhotoSize
from aiohttp import ClientError, ClientResponseError

from bot.chat.messenger import TELEGRAM_FAILURES
from core.errors import Refusal, RefusalCode

log = logging.getLogger(__name__)

SECONDS = 20


async def download(file: Document | PhotoSize, limit: int) -> bytes:
    """At most `limit` bytes, or a refusal. Call it outside any transaction."""
    _check_size(file.file_size, limit)
    assert file.bot
    try:
        found = await file.bot.get_file(file.file_id)
        _check_size(found.file_size, limit)
        path = found.file_path or ""
        if Path(path).is_absolute():
            data = await asyncio.to_thread(_read_local, Path(path), file.bot.token, limit)
        else:
            data = await _fetch(file.bot, path, limit)
    except (*TELEGRAM_FAILURES, ClientError, TimeoutError) as error:
        log.warning("A file was not downloaded: %s", type(error).__name__)  # its text has the URL, and so the token
        raise Refusal(RefusalCode.FILE_UNAVAILABLE) from None
    _check_size(len(data), limit)  # Telegram need not say the size beforehand
    return data


async def _fetch(bot: Bot, path: str, limit: int) -> bytes:
    try:
        stream = await bot.download_file(path, timeout=SECONDS)
    except ClientResponseError as error:
        if error.status == HTTPStatus.NOT_FOUND and bot.session.api != PRODUCTION:
            raise _out_of_reach("it serves no files. Start it with --local") from None
        raise
    assert stream
    return stream.read(limit + 1)


def _read_local(path: Path, token: str, limit: int) -> bytes:
    """Read a file that a server with `--local` has named.

    Such a server keeps each bot's files in a folder named by its token. Nothing outside one is read, so that no answer
    can make the bot open its own `.env` or database.
    """
    try:
        path = path.resolve(strict=True)
        about = path.stat()
        folders = {token, token.replace(":", "~")}  # the second where a file system allows no colon
        if folders.isdisjoint(path.parent.parts) or not stat.S_ISREG(about.st_mode):
            raise _out_of_reach("it named something that is not a file in this bot's folder")
        _check_size(about.st_size, limit)
        with path.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:  # whose text has the path, and so the token
        raise _out_of_reach(f"{error.strerror}. Let the bot read the server's --dir, at the same path") from None


def _out_of_reach(cause: str) -> Refusal:
    log.warning("A file at the Bot API server in TELEGRAM_API_URL is out of reach: %s.", cause)
    return Refusal(RefusalCode.FILE_OUT_OF_REACH)


def _check_size(size: int | None, limit: int) -> None:
    if size and size > limit:
        raise Refusal(RefusalCode.FILE_TOO_BIG, limit=limit / 2**20)
