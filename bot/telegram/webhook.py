"""Takes updates by webhook. aiogram's own handler answers before the work is done, and so loses it in a crash."""

import asyncio
import hmac
import json
import logging
from contextlib import suppress
from datetime import timedelta
from itertools import count
from typing import Any

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest, TelegramRetryAfter
from aiohttp import web

from bot.chat.messenger import TELEGRAM_FAILURES, cause
from bot.clock import Clock, backoff
from bot.concurrency import Tasks
from bot.config import WEBHOOK_PATH, CannotRun
from bot.heartbeat import Heartbeat
from bot.telegram.fields import UPDATE_KINDS
from bot.telegram.inbox import Inbox
from bot.telegram.intake import Intake
from bot.telegram.till import is_checkout

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
CHECK_SECONDS = 15
"""As soon as a poller notices a dead connection. An idle bot has no reason to call Telegram more often."""
RETRIED_WITHIN = timedelta(minutes=3)
"""Telegram tries a failed delivery again sooner than this, so an older error is over."""


class TelegramWebhook:
    def __init__(
        self, bot: Bot, intake: Intake, inbox: Inbox, clock: Clock, heartbeat: Heartbeat, public_url: str
    ) -> None:
        self._bot, self._intake, self._clock, self._heartbeat = bot, intake, clock, heartbeat
        self._inbox, self._wary_until = inbox, clock.monotonic() + RETRIED_WITHIN.total_seconds()
        self._url = public_url + WEBHOOK_PATH
        # Every worker derives the same one, and a proxy that logs it does not give the token away.
        self._secret = hmac.new(bot.token.encode(), b"slotkeeper webhook", "sha256").hexdigest()
        self._tasks = Tasks()
        self._closing = False

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop`, then finish the updates in hand. The webhook stays set, for the other workers."""
        try:
            await self._inbox.open()
            await self._register(stop)
            await self.check()
            await stop.wait()
            self._closing = True
            await self._tasks.finish()
        finally:
            self._closing = True
            await self._tasks.cancel()

    async def receive(self, request: web.Request) -> web.Response:
        """A 2xx tells Telegram to forget the update. After anything else it sends it again, holding back the next."""
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            raise web.HTTPUnauthorized
        body = await request.read()
        update: Any = None
        with suppress(ValueError, RecursionError):  # the intake skips what is no update
            update = json.loads(body)
        if self._closing:
            raise web.HTTPServiceUnavailable
        may_be_a_retry = self._clock.monotonic() < self._wary_until and _has_id(update) and not is_checkout(update)
        await self._tasks.start(self._inbox.accept_warily(update) if may_be_a_retry else self._intake.accept(update))
        return web.Response()

    async def check(self) -> None:
        """Ask Telegram whether its updates get through, since silence alone may only mean that nobody is writing."""
        try:
            info = await self._bot.get_webhook_info(request_timeout=5)
        except TelegramRetryAfter as error:  # which is an answer, and says nothing against the webhook
            return await self._clock.sleep(error.retry_after)
        except TELEGRAM_FAILURES:
            return self._heartbeat.pause()
        failed_lately = info.last_error_date and self._clock.now() - info.last_error_date < RETRIED_WITHIN
        if info.url != self._url or (info.pending_update_count and failed_lately):
            return self._heartbeat.pause()
        return await self._heartbeat.resume()

    async def _register(self, stop: asyncio.Event) -> None:
        for failures in count():
            try:
                await self._bot.set_webhook(self._url, secret_token=self._secret, allowed_updates=UPDATE_KINDS)
                return
            except TelegramBadRequest as error:
                raise CannotRun(f"Telegram does not accept PUBLIC_URL: {cause(error)}") from None
            except TelegramRetryAfter as error:  # as happens when workers start together
                pause = float(error.retry_after)
            except TELEGRAM_FAILURES as error:
                if not failures:
                    log.warning("Telegram is not answering, waiting for it: %s", cause(error))
                pause = backoff(failures, 10)
            if stop.is_set():
                return
            await self._clock.sleep(pause)


def _has_id(update: Any) -> bool:
    return isinstance(update, dict) and isinstance(update.get("update_id"), int) and 0 <= update["update_id"] < 2**63
