"""Keeps within the edits that Telegram allows a group, about 20 a minute. New messages have a limit of their own."""

from collections import defaultdict, deque
from typing import NamedTuple

from aiogram import Bot
from aiogram.exceptions import TelegramRetryAfter

from bot.chat import messenger
from bot.chat.screen import Screen
from bot.clock import Clock

SPARE_A_MINUTE = 12
"""Edits that nobody is waiting for stop at so many, which leaves some for those who tap."""


class EditMustWait(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class WaitingEdit(NamedTuple):
    """A screen that a tap has asked for."""

    screen: Screen
    prompt: int | None
    covers: int | None
    """The version of the card that it would cover. Another worker may draw a newer one meanwhile."""


class Edits:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot, self._clock = bot, clock
        self._paused_until: dict[int, float] = {}
        self._lately: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=SPARE_A_MINUTE))
        self.waiting: dict[tuple[int, int], WaitingEdit] = {}
        """By chat and message. Any later edit of the message replaces it."""

    def pause_in(self, chat: int) -> float:
        """For how many more seconds Telegram will take no edit there."""
        return max(self._paused_until.get(chat, 0) - self._clock.monotonic(), 0) if chat in self._paused_until else 0

    async def apply(self, chat: int, message: int, screen: Screen, *, spare: bool = False) -> bool:
        """Edit as `messenger.edit` does, or raise `EditMustWait`."""
        if chat > 0:
            return await messenger.edit(self._bot, chat, message, screen)
        now, lately = self._clock.monotonic(), self._lately[chat]
        used_up = lately[0] + 60 - now if spare and len(lately) == SPARE_A_MINUTE else 0
        if seconds := max(self.pause_in(chat), used_up):
            raise EditMustWait(seconds)
        try:
            shown = await messenger.edit(self._bot, chat, message, screen)
        except TelegramRetryAfter as error:
            self._paused_until[chat] = self._clock.monotonic() + error.retry_after
            raise EditMustWait(error.retry_after) from None
        lately.append(now)
        self.waiting.pop((chat, message), None)
        return shown
