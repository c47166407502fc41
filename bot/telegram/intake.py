"""Takes in one update. When `accept` returns, its effect is committed, and only then may it be acknowledged."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from aiogram import Bot, Dispatcher
from aiogram.types import Message, Update
from pydantic import ValidationError

from bot.chat.screen import Screen
from bot.chat.turn import Reply
from bot.clock import Clock
from bot.concurrency import KeyedLocks, Tasks
from bot.heartbeat import Heartbeat
from bot.i18n import Words
from bot.metrics import Metrics
from bot.telegram.fields import UPDATE_KINDS, trimmed
from bot.telegram.flood import RateLimiter
from bot.telegram.replies import Address, Replies
from bot.telegram.till import Till
from core.chat.people import Person
from storage.chat import albums
from storage.chat.albums import AlbumPage
from storage.db.database import Database, Unavailable
from storage.db.worker_locks import Locks

log = logging.getLogger(__name__)


PATIENCE_SECONDS = 8
"""After so long, a person is told that their update is not lost. A tap cannot be answered much later."""


class _Read(NamedTuple):
    raw: Any
    update: Update
    address: Address


class Intake:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        bot: Bot,
        dispatcher: Dispatcher,
        replies: Replies,
        limiter: RateLimiter,
        locks: Locks,
        metrics: Metrics,
        heartbeat: Heartbeat,
    ) -> None:
        self._bot, self._dispatcher, self._replies = bot, dispatcher, replies
        self._limiter, self._locks, self._metrics = limiter, locks, metrics
        self._db, self._clock, self._heartbeat = db, clock, heartbeat
        self._people, self._till = KeyedLocks(), Till(db, bot, clock, heartbeat)
        self._closing: set[int] = set()
        self._gathering: set[int] = set()
        """Whose pages a lone worker has stored, which spares everyone else's taps a query."""
        self._asked_to_wait: set[int] = set()
        self.tasks = Tasks()

    async def accept(self, raw: Any) -> None:
        """Raises `Unavailable` if the update has to come again. One that can never succeed is logged and dropped."""
        if not (read := self._read(raw)):
            return self._count("unreadable")
        raw, update, address = read
        if update.pre_checkout_query:
            await self._till.check_out(update.pre_checkout_query)
            return self._count("handled")
        if update.message and update.message.from_user and (paid := update.message.successful_payment):
            self._replies.give(address, await self._till.take(update.message.from_user, paid))
            return self._count("handled")
        person = sender_of(raw)
        # Anonymous admins of all groups share one id, so each group answers for its own.
        message = update.message or update.edited_message
        source = message.sender_chat.id if message and message.sender_chat else person
        membership = update.my_chat_member or update.chat_member  # which nobody would send again
        if not membership and not self._limiter.admits(source):
            if update.callback_query or self._limiter.should_warn(source):
                self._replies.give(address, _excuse(update, tap="too-fast-tap", message="too-fast-message"))
            return self._count("limited")
        impatience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._ask_to_wait, update, address)
        try:
            with self._metrics.latency.time():
                async with self._people[person], self._locks.person(person):
                    await self._take(raw, update, address, person)
        except Unavailable:
            self._limiter.refund(source)
            self._count("retried")
            self._ask_to_wait(update, address)
            raise
        finally:
            impatience.cancel()
        return self._asked_to_wait.discard(update.update_id)

    def keep_waiting(self, raw: Any) -> None:
        """Stop the spinner of a tap that is queued behind another update of its sender's."""
        if (read := self._read(raw)) and read.update.callback_query:
            self._ask_to_wait(read.update, read.address)

    def skip(self, raw: Any) -> None:
        """Give up on an update that keeps killing the process."""
        log.error("Skipped update %d, as the bot died each time that it was tried", raw["update_id"])
        self._count("failed")
        if read := self._read(raw):
            self._replies.give(read.address, _excuse(read.update, tap="sorry", message="sorry"))

    async def close_albums(self) -> None:
        """Begin to take in the albums that have had their last page."""
        for person in set(await albums.senders_done(self._db, self._clock.now())) - self._closing:
            self._closing.add(person)
            self.tasks.start(self._close_albums_of(person))

    def _read(self, raw: Any) -> _Read | None:
        try:
            raw = trimmed(raw)
            update = Update.model_validate(raw, context={"bot": self._bot})
        except (ValidationError, RecursionError):
            log.warning("Skipped an update that cannot be read")
            return None
        address = Address.of(update)
        return _Read(raw, update, address) if address else None

    async def _take(self, raw: Any, update: Update, address: Address, person: int) -> None:
        await self._heartbeat.catch_up()
        if page := _album_page(update, raw, person, self._clock.now()):
            await albums.add(self._db, page)
            if not self._locks.has_company:
                self._gathering.add(person)
            return self._count("handled")
        # Nothing may overtake an album, or that would answer a question that was asked after it.
        if update.message or update.edited_message or self._locks.has_company or person in self._gathering:
            await self._take_albums(person)
        return await self._handle(update, address)

    def _ask_to_wait(self, update: Update, address: Address) -> None:
        """Once for each update, and not for what people in a group say to each other."""
        if update.update_id not in self._asked_to_wait and _is_for_the_bot(update, self._bot.id):
            self._asked_to_wait.add(update.update_id)
            self._replies.give(address, _excuse(update, tap="please-wait", message="please-wait"))

    async def _close_albums_of(self, person: int) -> None:
        try:
            with suppress(Unavailable):  # the pages stay for the next tick
                async with self._people[person], self._locks.person(person):
                    if person in await albums.senders_done(self._db, self._clock.now()):
                        await self._take_albums(person)
        finally:
            self._closing.remove(person)

    async def _take_albums(self, person: int) -> None:
        for album in await albums.of(self._db, person):
            updates = [Update.model_validate(page.content, context={"bot": self._bot}) for page in album]
            if address := Address.of(updates[0]):
                await self._handle(updates[0], address, [update.message for update in updates if update.message])
            await albums.remove(self._db, album)
        self._gathering.discard(person)

    async def _handle(self, update: Update, address: Address, album: Sequence[Message] = ()) -> None:
        coming, reply = await self._replies.expect(address), None
        try:
            reply = await self._dispatcher.feed_update(self._bot, update, album=album)
            self._count("handled")
        except Unavailable:
            raise
        except Exception:
            log.exception("Skipped update %d, which failed", update.update_id)
            self._count("failed")
            reply = _excuse(update, tap="sorry", message="sorry")
        finally:
            if not coming.done():
                coming.set_result(reply)

    def _count(self, outcome: str) -> None:
        self._metrics.updates.labels(outcome).inc()


def sender_of(raw: dict[str, Any]) -> int:
    """Whose update this is, or 0. One person's updates run in order."""
    event: dict[str, Any] = next((raw[kind] for kind in UPDATE_KINDS if isinstance(raw.get(kind), dict)), {})
    person = event["from"].get("id") if isinstance(event.get("from"), dict) else None
    return person if isinstance(person, int) else 0


def _album_page(update: Update, raw: Any, person: int, now: datetime) -> AlbumPage | None:
    """In a group, only a reply can be meant for the bot, and nothing else is kept."""
    message = update.message
    if message and message.media_group_id and (message.chat.id > 0 or message.reply_to_message):
        return AlbumPage(message.chat.id, message.message_id, person, message.media_group_id, raw, now)
    return None


def _is_for_the_bot(update: Update, bot_id: int) -> bool:
    if not (message := update.message):
        return update.callback_query is not None
    quoted = message.reply_to_message and message.reply_to_message.from_user
    return message.chat.id > 0 or (message.text or "").startswith("/") or bool(quoted and quoted.id == bot_id)


def _excuse(update: Update, *, tap: str, message: str) -> Reply:
    """In the language of the person's app, as their own choice is in the database."""
    event = update.callback_query or update.message or update.edited_message
    if not event or not event.from_user:
        return Reply()
    words = Words.of(Person(event.from_user.id, telegram_language=event.from_user.language_code), None)
    return Reply(toast=words.label(tap), alert=True) if update.callback_query else Reply(Screen(words(message)))
