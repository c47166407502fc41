"""Takes in one update. When `accept` returns, its effect is committed, and only then may it be acknowledged."""

import logging
from typing import Any

from aiogram import Bot, Dispatcher
from aiogram.types import Update
from pydantic import ValidationError

from bot.i18n import Words
from bot.lanes import Lanes
from bot.replies import Address, Replies
from bot.screens import Screen
from bot.turn import Reply
from core.people import Person
from storage.database import Unavailable

log = logging.getLogger(__name__)

UPDATE_KINDS = ["message", "callback_query", "my_chat_member"]


class Intake:
    def __init__(self, bot: Bot, dispatcher: Dispatcher, replies: Replies) -> None:
        self._bot, self._dispatcher, self._replies = bot, dispatcher, replies
        self._people = Lanes()

    async def accept(self, raw: dict[str, Any]) -> None:
        """Raises `Unavailable` if the update has to come again. One that can never succeed is logged and dropped."""
        try:
            update = Update.model_validate(raw, context={"bot": self._bot})
        except ValidationError:
            log.warning("Skipped an update that cannot be read")
            return
        if not (address := Address.of(update)):
            return
        async with self._people[sender_of(raw)]:
            coming, reply = self._replies.expect(address), None
            try:
                reply = await self._dispatcher.feed_update(self._bot, update)
            except Unavailable:
                raise
            except Exception:
                log.exception("Skipped update %d, which failed", update.update_id)
                reply = _apology(update)
            finally:
                if not coming.done():
                    coming.set_result(reply)


def sender_of(raw: dict[str, Any]) -> object:
    """Whose update this is. One person's updates run in order."""
    event: dict[str, Any] = next((raw[kind] for kind in UPDATE_KINDS if isinstance(raw.get(kind), dict)), {})
    return event["from"].get("id") if isinstance(event.get("from"), dict) else None


def _apology(update: Update) -> Reply:
    event = update.callback_query or update.message
    if not event or not event.from_user:
        return Reply()
    words = Words.of(Person(event.from_user.id, telegram_language=event.from_user.language_code), None)
    return Reply(toast=words.label("sorry"), alert=True) if update.callback_query else Reply(Screen(words("sorry")))
