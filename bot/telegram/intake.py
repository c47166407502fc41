"""Takes in one update. When `accept` returns, its effect is committed, and only then may it be acknowledged."""

import logging
from typing import Any

from aiogram import Bot, Dispatcher
from aiogram.types import Update
from pydantic import ValidationError

from bot.chat.screen import Screen
from bot.chat.turn import Reply
from bot.concurrency import KeyedLocks
from bot.i18n import Words
from bot.metrics import Metrics
from bot.telegram.flood import RateLimiter
from bot.telegram.replies import Address, Replies
from core.chat.people import Person
from storage.db.database import Unavailable
from storage.db.worker_locks import Locks

log = logging.getLogger(__name__)

UPDATE_KINDS = ["message", "callback_query", "my_chat_member"]


class Intake:
    def __init__(
        self, bot: Bot, dispatcher: Dispatcher, replies: Replies, limiter: RateLimiter, locks: Locks, metrics: Metrics
    ) -> None:
        self._bot, self._dispatcher, self._replies = bot, dispatcher, replies
        self._limiter, self._locks, self._metrics = limiter, locks, metrics
        self._people = KeyedLocks()

    async def accept(self, raw: Any) -> None:
        """Raises `Unavailable` if the update has to come again. One that can never succeed is logged and dropped."""
        try:
            update = Update.model_validate(raw, context={"bot": self._bot})
        except ValidationError:
            log.warning("Skipped an update that cannot be read")
            return self._count("unreadable")
        if not (address := Address.of(update)):
            return self._count("unreadable")
        person = sender_of(raw)
        # Anonymous admins of all groups share one id, so each group answers for its own.
        source = update.message.sender_chat.id if update.message and update.message.sender_chat else person
        if not update.my_chat_member and not self._limiter.admits(source):  # a change of membership is never sent again
            if update.callback_query or self._limiter.should_warn(source):
                self._replies.give(address, _excuse(update, tap="too-fast-tap", message="too-fast-message"))
            return self._count("limited")
        try:
            with self._metrics.latency.time():
                async with self._people[person], self._locks.person(person):
                    return await self._handle(update, address)
        except Unavailable:
            self._limiter.refund(source)
            self._count("retried")
            raise

    async def _handle(self, update: Update, address: Address) -> None:
        coming, reply = await self._replies.expect(address), None
        try:
            reply = await self._dispatcher.feed_update(self._bot, update)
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


def _excuse(update: Update, *, tap: str, message: str) -> Reply:
    """In the language of the person's app, as their own choice is in the database."""
    event = update.callback_query or update.message
    if not event or not event.from_user:
        return Reply()
    words = Words.of(Person(event.from_user.id, telegram_language=event.from_user.language_code), None)
    return Reply(toast=words.label(tap), alert=True) if update.callback_query else Reply(Screen(words(message)))
