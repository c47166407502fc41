"""Delivers handlers' replies in the background, in order for each chat, and answers every tap."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from aiogram import Bot
from aiogram.exceptions import ClientDecodeError, TelegramNetworkError, TelegramRetryAfter, TelegramServerError
from aiogram.types import Message, Update

from bot.chat import memory, messenger
from bot.chat.screen import Screen
from bot.chat.turn import Reply
from bot.clock import Clock, backoff
from bot.concurrency import KeyedLocks, Tasks, TokenBucket
from storage.db.database import Database, Unavailable
from storage.db.worker_locks import Locks

log = logging.getLogger(__name__)

ATTEMPTS = 3
SPINNER_SECONDS = 2
"""How long a tap's answer waits for its screen, so that the spinner normally stops as the screen changes."""


@dataclass(frozen=True)
class Address:
    chat: int
    thread: int | None = None
    message: int | None = None
    query: str | None = None

    @classmethod
    def of(cls, update: Update) -> "Address | None":
        query = update.callback_query
        if message := (query.message if query else update.message or update.edited_message):
            in_topic = isinstance(message, Message) and message.is_topic_message
            thread = message.message_thread_id if isinstance(message, Message) and in_topic else None
            return cls(message.chat.id, thread, message.message_id, query.id if query else None)
        if query:
            return cls(query.from_user.id, query=query.id)
        change = update.my_chat_member or update.chat_member
        return cls(change.chat.id) if change else None


class Replies:
    def __init__(
        self, db: Database, bot: Bot, clock: Clock, chats: KeyedLocks, bucket: TokenBucket, locks: Locks
    ) -> None:
        self._bot, self._clock, self._chats, self._bucket, self._locks = bot, clock, chats, bucket, locks
        self._db = db
        self.tasks = Tasks()

    async def expect(self, to: Address) -> asyncio.Future[Reply | None]:
        """Queue up before the handler runs, so that its reply comes before the notices that it causes."""
        await self._locks.begin_reply(to.chat)
        coming: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
        showing = self.tasks.start(self._show_expected(to, coming))
        if to.query:
            self.tasks.start(self._answer(to.query, coming, showing))
        return coming

    def give(self, to: Address, reply: Reply) -> None:
        """Reply with something that no notice can contradict, and that so needs no place in the queue."""
        self.tasks.start(self._toast(to.query, reply) if to.query else self._show(to, reply))

    async def _show_expected(self, to: Address, coming: Awaitable[Reply | None]) -> None:
        try:
            async with self._chats[to.chat]:
                if reply := await coming:
                    await self._show(to, reply)
        finally:
            await self._locks.end_reply(to.chat)

    async def _show(self, to: Address, reply: Reply) -> None:
        if reply.redraw:
            await self._persist(partial(messenger.edit, self._bot, to.chat, *reply.redraw))
        if reply.supersedes:
            with suppress(Unavailable):
                reply.onto = await memory.message_asking(self._db, to.chat, reply.supersedes)
        for place, screen in enumerate(reply.screens):
            onto = None if place else reply.onto
            await self._persist(partial(self._put, to, screen, onto, reply.prompts.get(place)))

    async def _put(self, to: Address, screen: Screen, onto: int | None, prompt: int | None) -> None:
        if not (onto and await messenger.edit(self._bot, to.chat, onto, screen)):
            self._bucket.spend()
            quoted = to.message if to.chat < 0 and not to.query else None  # a busy group needs to see what is answered
            [onto, *_] = await messenger.send(self._bot, to.chat, screen, thread=to.thread, reply_to=quoted)
        with suppress(Unavailable):  # a prompt with no message is still found as the person's latest
            await memory.note_reply(self._db, screen, prompt, onto)

    async def _answer(self, query: str, coming: Awaitable[Reply | None], showing: asyncio.Task[None]) -> None:
        if reply := await coming:
            if reply.screens:
                await asyncio.wait([showing], timeout=SPINNER_SECONDS)
            await self._toast(query, reply)

    async def _toast(self, query: str, reply: Reply) -> None:
        await self._persist(partial(self._bot.answer_callback_query, query, reply.toast or None, reply.alert or None))

    async def _persist(self, call: Callable[[], Awaitable[object]]) -> None:
        """Try a few times. A reply that is lost loses nothing: whatever was committed goes through the outbox."""
        for attempt in range(ATTEMPTS):
            try:
                await call()
                return
            except TelegramRetryAfter as error:
                failure, pause = messenger.cause(error), min(float(error.retry_after), 60)
            except (TelegramNetworkError, TelegramServerError, ClientDecodeError) as error:
                failure, pause = messenger.cause(error), backoff(attempt)
            except messenger.TELEGRAM_FAILURES as error:
                failure = messenger.cause(error)
                break
            if attempt < ATTEMPTS - 1:
                await self._clock.sleep(pause)
        log.warning("A reply was not delivered: %s", failure)
