"""Delivers handlers' replies in the background, in order for each chat, and answers every tap."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from aiogram import Bot
from aiogram.exceptions import (
    ClientDecodeError,
    TelegramBadRequest,
    TelegramNetworkError,
    TelegramRetryAfter,
    TelegramServerError,
)
from aiogram.types import Message, Update

from bot.chat import memory, messenger
from bot.chat.screen import Screen
from bot.chat.turn import Reply
from bot.clock import Clock, backoff
from bot.concurrency import KeyedLocks, Tasks, TokenBucket
from bot.i18n import escape
from bot.telegram.edits import EditMustWait, Edits, WaitingEdit
from storage.chat import cards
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
        if checkout := update.pre_checkout_query:
            return cls(checkout.from_user.id)
        change = update.my_chat_member or update.chat_member
        return cls(change.chat.id) if change else None


class Replies:
    def __init__(
        self, db: Database, bot: Bot, clock: Clock, chats: KeyedLocks, bucket: TokenBucket, locks: Locks, edits: Edits
    ) -> None:
        self._bot, self._clock, self._chats, self._bucket, self._locks = bot, clock, chats, bucket, locks
        self._db, self._edits = db, edits
        self._resuming: set[int] = set()
        self.tasks = Tasks()

    async def expect(self, to: Address) -> asyncio.Future[Reply | None]:
        """Queue up before the handler runs, so that its reply comes before the notices that it causes."""
        await self._locks.begin_reply(to.chat)
        coming: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
        showing = self.tasks.start(self._show_expected(to, coming))
        if to.query:
            self.tasks.start(self._answer(to, coming, showing))
        return coming

    def give(self, to: Address, reply: Reply) -> None:
        """Reply with something that no notice can contradict, and that so needs no place in the queue."""
        self.tasks.start(self._toast(to, reply) if to.query else self._show(to, reply))

    def resume(self) -> None:
        """Begin on the edits that have waited, in the groups that take edits again."""
        for chat in {chat for chat, _ in self._edits.waiting} - self._resuming:
            if not self._edits.pause_in(chat):
                self._resuming.add(chat)
                self.tasks.start(self._show_waiting(chat))

    async def _show_waiting(self, chat: int) -> None:
        try:
            async with self._chats[chat]:
                for place in [place for place in self._edits.waiting if place[0] == chat]:
                    screen, prompt, covers = self._edits.waiting.pop(place)
                    if covers == await self._card_on(*place):
                        await self._persist(partial(self._edit, *place, screen, prompt))
        finally:
            self._resuming.remove(chat)

    async def _show_expected(self, to: Address, coming: Awaitable[Reply | None]) -> None:
        try:
            async with self._chats[to.chat]:
                if reply := await coming:
                    await self._show(to, reply)
        finally:
            await self._locks.end_reply(to.chat)

    async def _show(self, to: Address, reply: Reply) -> None:
        if (
            reply.deletes
            and to.message
            and not await self._persist(partial(self._bot.delete_message, to.chat, to.message))
        ):
            reply.screens.append(Screen(reply.words("delete-it-yourself")))
        if reply.redraw:
            await self._persist(partial(self._edit, to.chat, *reply.redraw))
        if reply.supersedes:
            with suppress(Unavailable):
                reply.onto = await memory.message_asking(self._db, to.chat, reply.supersedes)
        for place, screen in enumerate(reply.screens):
            onto = None if place else reply.onto
            await self._persist(partial(self._put, to, reply, screen, onto, reply.prompts.get(place)))

    async def _put(self, to: Address, reply: Reply, screen: Screen, onto: int | None, prompt: int | None) -> None:
        if onto and await self._edit(to.chat, onto, screen, prompt):
            return
        try:
            await self._note(screen, prompt, await self._post(to, screen))
        except messenger.FilesBarred:
            await self._post(to, Screen(reply.words("files-barred")))

    async def _edit(self, chat: int, message: int, screen: Screen, prompt: int | None = None) -> bool:
        """False if that message cannot show the screen. An edit that has to wait holds up nothing behind it."""
        try:
            if not await self._edits.apply(chat, message, screen):
                return False
            await self._note(screen, prompt, message)
        except EditMustWait:
            self._edits.waiting[chat, message] = WaitingEdit(screen, prompt, await self._card_on(chat, message))
        return True

    async def _card_on(self, chat: int, message: int) -> int | None:
        with suppress(Unavailable):
            return await cards.version_on(self._db, chat, message)
        return None

    async def _post(self, to: Address, screen: Screen) -> int:
        self._bucket.spend()
        quoted = to.message if to.chat < 0 and not to.query else None  # a busy group needs to see what is answered
        return (await messenger.send(self._bot, to.chat, screen, thread=to.thread, reply_to=quoted))[0]

    async def _note(self, screen: Screen, prompt: int | None, message: int) -> None:
        with suppress(Unavailable):  # a prompt with no message is still found as the person's latest
            await memory.note_reply(self._db, screen, prompt, message)

    async def _answer(self, to: Address, coming: Awaitable[Reply | None], showing: asyncio.Task[None]) -> None:
        if not (reply := await coming):
            return
        if reply.screens:
            await asyncio.wait([showing], timeout=SPINNER_SECONDS)
        pause = self._edits.pause_in(to.chat)
        if pause and (reply.onto or reply.toast) and not reply.alert:
            wait = reply.words.label("edits-paused", seconds=math.ceil(pause))
            reply = Reply(toast=f"{reply.toast}\n{wait}".strip())
        elif reply.screens and not showing.done() and not reply.toast:
            reply = Reply(toast=reply.words.label("one-moment"))
        await self._toast(to, reply)

    async def _toast(self, to: Address, reply: Reply) -> None:
        async def answer() -> None:
            try:
                await self._bot.answer_callback_query(to.query or "", reply.toast or None, reply.alert or None)
            except TelegramBadRequest:  # it is too late for that, and an alert may be all the answer that there is
                if reply.alert and not reply.screens and to.chat > 0:
                    await self._post(to, Screen(escape(reply.toast)))

        await self._persist(answer)

    async def _persist(self, call: Callable[[], Awaitable[object]]) -> bool:
        """Try a few times. A reply that is lost loses nothing: whatever was committed goes through the outbox."""
        for attempt in range(ATTEMPTS):
            try:
                await call()
                return True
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
        return False
