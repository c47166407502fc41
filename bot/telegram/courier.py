"""Delivers one notice, and decides what follows when Telegram will not take it."""

import logging
from datetime import timedelta

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError, TelegramMigrateToChat, TelegramRetryAfter

from bot.chat import menus, messenger
from bot.chat.notices import compose
from bot.chat.notices.draft import Draft
from bot.chat.turn import Turn
from bot.clock import Clock, backoff
from core.bookings.deadlines import rules_of
from core.bookings.model import Status
from core.chat.people import Person
from core.notices import Topic
from core.times.hours import is_within
from storage.actions import chats, waitlist
from storage.actions.action import Call
from storage.chat import cards, outbox, people
from storage.chat.outbox import Letter
from storage.db.database import Database, Unavailable
from storage.db.idempotency import Key
from storage.studio import studios

log = logging.getLogger(__name__)

_SHUT_OUT = ("chat not found", "not enough rights", "have no rights", "CHAT_WRITE_FORBIDDEN", "PEER_ID_INVALID")
_NO_THREAD = ("message thread not found", "TOPIC_CLOSED", "TOPIC_DELETED")


class Courier:
    def __init__(self, db: Database, bot: Bot, clock: Clock) -> None:
        self._db, self._bot, self._clock = db, bot, clock

    async def deliver(self, letter: Letter) -> None:
        """Leaves the letter removed or postponed, unless the database is `Unavailable`."""
        try:
            await self._send(letter)
        except Unavailable:
            raise
        except messenger.TELEGRAM_FAILURES as error:
            log.warning("Notice %d (%s) was not sent: %s", letter.id, letter.topic, messenger.cause(error))
            await self._recover(letter, error)
        except Exception as error:
            log.exception("Notice %d (%s) could not be written", letter.id, letter.topic)
            await self._give_up(letter, type(error).__name__)

    async def _send(self, letter: Letter) -> None:
        db, now = self._db, self._clock.now()
        studio = await studios.load(db, letter.studio)
        reader = (await people.find(db, letter.chat) or Person(letter.chat)) if letter.chat > 0 else Person(0)
        turn = Turn(db, now, reader, letter.chat, None, Key(""), (await self._bot.me()).username or "", studio)
        if letter.topic is Topic.MENU:
            await menus.set_own_menu(self._bot, turn)
            return await outbox.remove(db, letter)
        booking = await turn.booking(letter.booking) if letter.booking else None
        screen = await compose(letter.topic, Draft(turn, booking, letter.data))
        if screen is None or (letter.for_desk and letter.chat not in studio.desks):
            return await outbox.remove(db, letter)
        if reader.blocked:
            return await self._shut_out(letter)
        card = await cards.message_of(db, booking.id, letter.chat) if booking and letter.for_desk else None
        thread = studio.staff_thread if letter.chat == studio.staff_chat else None
        if letter.topic in (Topic.TALLY, Topic.REDRAW):  # on one message, for as long as that is there
            await messenger.edit(self._bot, letter.chat, letter.data["message"], screen)
        elif letter.topic is not Topic.CARD:
            quiet = booking and not letter.for_desk and is_within(now, rules_of(studio, booking).quiet, studio.zone)
            await messenger.send(self._bot, letter.chat, screen, thread=thread, reply_to=card, silent=bool(quiet))
        elif booking and (card or booking.status is not Status.COMPLETED):  # an imported visit's end is no news
            if not (card and await messenger.edit(self._bot, letter.chat, card, screen)):
                card = await messenger.send(self._bot, letter.chat, screen, thread=thread)
            return await outbox.remove_drawn(db, letter, card, booking.version)
        return await outbox.remove(db, letter)

    async def _recover(self, letter: Letter, error: Exception) -> None:
        text, call = messenger.cause(error), self._call(letter)
        refused = isinstance(error, TelegramBadRequest)
        if isinstance(error, TelegramRetryAfter):
            await self._postpone(letter, error.retry_after)
        elif isinstance(error, TelegramMigrateToChat):
            await chats.follow_chat(call, letter.chat, error.migrate_to_chat_id)  # which readdresses the letter
            await outbox.remove(self._db, letter)
        elif isinstance(error, TelegramForbiddenError) or (refused and any(sign in text for sign in _SHUT_OUT)):
            await self._shut_out(letter)
        elif refused and letter.for_desk and any(sign in text for sign in _NO_THREAD):
            await chats.lose_thread(call)
            await self._postpone(letter, 0)
        elif refused:
            await self._give_up(letter, text)
        else:
            await self._postpone(letter, backoff(letter.attempts))

    async def _shut_out(self, letter: Letter) -> None:
        if letter.chat < 0:
            await chats.lose_chat(self._call(letter), letter.chat)  # which readdresses the letter
        else:
            await people.remember(self._db, letter.chat, blocked=True)
            if letter.booking and not letter.for_desk:
                await waitlist.pass_on(self._call(letter), letter.booking)
                await chats.ask_to_phone(self._call(letter), letter.booking)
        await outbox.remove(self._db, letter)

    async def _give_up(self, letter: Letter, error: str) -> None:
        if letter.topic not in (Topic.UNDELIVERED, Topic.MENU):
            await chats.report_undelivered(self._call(letter), letter.booking, error)
        await outbox.remove(self._db, letter)

    async def _postpone(self, letter: Letter, seconds: float) -> None:
        await outbox.postpone(self._db, letter, self._clock.now() + timedelta(seconds=seconds))

    def _call(self, letter: Letter) -> Call:
        return Call(self._db, letter.studio, self._clock.now())
