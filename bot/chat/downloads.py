"""Fetches a file that someone has sent."""

import logging

from aiogram.types import Document, PhotoSize
from aiohttp import ClientError

from bot.chat.messenger import TELEGRAM_FAILURES
from core.errors import Refusal, RefusalCode

log = logging.getLogger(__name__)

SECONDS = 20


async def download(file: Document | PhotoSize, limit: int) -> bytes:
    """At most `limit` bytes, or a refusal. Call it outside any transaction."""
    too_big = Refusal(RefusalCode.FILE_TOO_BIG, limit=limit / 2**20)
    if (file.file_size or 0) > limit:
        raise too_big
    assert file.bot
    try:
        stream = await file.bot.download(file, timeout=SECONDS)
    except (*TELEGRAM_FAILURES, ClientError, TimeoutError) as error:
        log.warning("A file was not downloaded: %s", type(error).__name__)  # its text has the URL, and so the token
        raise Refusal(RefusalCode.FILE_UNAVAILABLE) from None
    assert stream
    data = stream.read(limit + 1)
    if len(data) > limit:  # Telegram need not say the size beforehand
        raise too_big
    return data
