"""Delivers one notice, and decides what follows when Telegram will not take it."""

import logging
from datetime import datetime, timedelta

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError, TelegramMigrateToChat, TelegramRetryAfter

from bot.chat import memory, menus, messenger
from bot.chat.notices import compose
from bot.chat.screen import Screen
from bot.chat.turn import Turn
from bot.clock import Clock, backoff
from bot.telegram.edits import EditMustWait, Edits
from core.access import SYSTEM, Account
from core.bookings.deadlines import rules_of
from core.bookings.model import Booking, Status
from core.chat.people import Person
from core.notices import UNASKED, Topic
from core.times.hours import add_waking_time, is_in_hours
from storage.actions import chats, online, sweep, talk, waitlist
from storage.actions.action import Call
from storage.actions.card_payments import report_failed_invoice
from storage.bookings import absence
from storage.chat import cards, outbox, people
from storage.chat.outbox import LeasedNotice
from storage.db.database import Database, Unavailable
from storage.db.idempotency import Key
from storage.studio import studios

log = logging.getLogger(__name__)

_SHUT_OUT = ("chat not found", "not enough rights", "have no rights", "CHAT_WRITE_FORBIDDEN", "PEER_ID_INVALID")
_NO_THREAD = ("message thread not found", "TOPIC_CLOSED", "TOPIC_DELETED")
_FINAL = (TelegramBadRequest, TelegramForbiddenError, TelegramMigrateToChat)


class Courier:
    def __init__(self, db: Database, bot: Bot, clock: Clock, edits: Edits) -> None:
        self._db, self._bot, self._clock, self._edits = db, bot, clock, edits

    async def deliver(self, notice: LeasedNotice) -> None:
        """Leaves the notice removed or postponed, unless the database is `Unavailable`."""
        try:
            await {Topic.MENU: self._set_menu, Topic.STARTING: self._send_link}.get(notice.topic, self._send)(notice)
        except Unavailable:
            raise
        except EditMustWait as wait:
            await outbox.defer(self._db, notice, self._clock.now(), timedelta(seconds=wait.seconds))
        except messenger.FilesBarred:
            await chats.divert_files(self._call(notice), notice.id)
        except messenger.TELEGRAM_FAILURES as error:
            log.warning("Notice %d (%s) was not sent: %s", notice.id, notice.topic, messenger.cause(error))
            await self._recover(notice, error)
        except Exception as error:
            log.exception("Notice %d (%s) could not be written", notice.id, notice.topic)
            await self._give_up(notice, type(error).__name__)

    async def _turn(self, notice: LeasedNotice, chat: int) -> Turn:
        """As if whoever reads in this chat had asked for it."""
        db, now = self._db, self._clock.now()
        studio = await studios.load(db, notice.studio)
        reader = (await people.find(db, chat) or Person(chat)) if chat > 0 else Person(0)
        actor = Account(reader.id, reader.name) if chat > 0 else SYSTEM
        return Turn(db, now, reader, actor, chat, None, Key(""), (await self._bot.me()).username or "", studio)

    async def _set_menu(self, notice: LeasedNotice) -> None:
        await menus.set_own_menu(self._bot, await self._turn(notice, notice.data["chat"]))
        await outbox.remove(self._db, notice)

    async def _send_link(self, notice: LeasedNotice) -> None:
        await online.send_link(self._call(notice), notice.booking or 0)
        await outbox.remove(self._db, notice)

    async def _send(self, notice: LeasedNotice) -> None:
        db, turn = self._db, await self._turn(notice, notice.chat)
        is_of_request = notice.topic is Topic.CARD or notice.data.get("status") == Status.PENDING
        if is_of_request and notice.booking and await absence.card_is_late(db, notice.booking, turn.now):
            await sweep.sweep(self._call(notice))  # which gives staff their whole wait from now, so it has not lapsed
        if notice.rank == UNASKED and (morning := _end_of_quiet(turn)):
            return await outbox.hold_back_unasked(db, notice, morning, by_own_clock=turn.studio.has_online)
        if not (written := await compose(turn, notice)):
            return await outbox.remove(db, notice)
        screen, booking = written
        if turn.person.blocked:
            return await self._shut_out(notice)
        if notice.topic is Topic.CARD and booking:
            return await self._draw_card(turn, notice, screen, booking)
        if notice.topic in (Topic.TALLY, Topic.REDRAW):  # on one message, for as long as that is there
            await self._edit(notice, notice.data["message"], screen)
        elif notice.topic is Topic.HOLD_OVER and booking:
            await self._edit(notice, booking.shown_in or 0, screen)
        elif notice.topic is Topic.PASS_CARD:
            await self._post_pass_card(turn, notice, screen)
        elif booking and notice.for_staff:
            await self._post(turn, screen, reply_to=await cards.message_of(db, booking.id, notice.chat))
        else:
            quiet = booking and notice.topic is not Topic.OWN_LINK and _is_night_for(notice, turn, booking)
            follows = not screen.text or screen.invoice  # files and invoices follow a message that rang
            await self._post(turn, screen, silent=bool(quiet or follows))
        return await outbox.remove(db, notice)

    async def _draw_card(self, turn: Turn, notice: LeasedNotice, screen: Screen, booking: Booking) -> None:
        card = await cards.message_of(self._db, booking.id, notice.chat)
        is_routine = booking.status is Status.COMPLETED or (booking.series and (booking.moved_to or notice.planned))
        if not card and is_routine:  # which is no reason to post one
            return await outbox.remove(self._db, notice)
        if not (card and await self._edit(notice, card, screen)):
            card = await self._post(turn, screen)
        return await outbox.remove_drawn(self._db, notice, card, booking.version)

    async def _post_pass_card(self, turn: Turn, notice: LeasedNotice, screen: Screen) -> None:
        message = await self._post(turn, screen)
        async with self._db.writing() as tx:
            await cards.note_pass(tx, notice.studio, notice.data["pass_id"], notice.chat, message)
        if (written := await compose(turn, notice)) and written[0] != screen:  # a change that knew of no card yet
            await self._edit(notice, message, written[0])

    async def _edit(self, notice: LeasedNotice, message: int, screen: Screen) -> bool:
        return await self._edits.apply(notice.chat, message, screen, spare=notice.planned)

    async def _post(self, turn: Turn, screen: Screen, *, reply_to: int | None = None, silent: bool = False) -> int:
        thread = turn.studio.staff_thread if turn.chat == turn.studio.staff_chat else None
        messages = await messenger.send(self._bot, turn.chat, screen, thread=thread, reply_to=reply_to, silent=silent)
        await memory.note_notice(turn, screen, messages)
        return messages[0]

    async def _recover(self, notice: LeasedNotice, error: Exception) -> None:
        text, call = messenger.cause(error), self._call(notice)
        refused = isinstance(error, TelegramBadRequest)
        if isinstance(error, TelegramRetryAfter):
            await self._postpone(notice, error.retry_after)
        elif notice.topic is Topic.MENU and isinstance(error, _FINAL):  # the chat's next message finds out why
            await outbox.remove(self._db, notice)
        elif isinstance(error, TelegramMigrateToChat):
            await chats.follow_chat(call, notice.chat, error.migrate_to_chat_id)  # which readdresses the notice
            await outbox.remove(self._db, notice)
        elif isinstance(error, TelegramForbiddenError) or (refused and any(sign in text for sign in _SHUT_OUT)):
            await self._shut_out(notice)
        elif refused and notice.for_staff and any(sign in text for sign in _NO_THREAD):
            await chats.lose_thread(call)
            await self._postpone(notice, 0)
        elif refused:
            await self._give_up(notice, text)
        else:
            await self._postpone(notice, backoff(notice.attempts))

    async def _shut_out(self, notice: LeasedNotice) -> None:
        if notice.chat < 0:
            await chats.lose_chat(self._call(notice), notice.chat)  # which readdresses the notice
        else:
            await people.remember(self._db, notice.chat, blocked=True)
            if notice.data.get("diverted"):
                await chats.report_not_diverted(self._call(notice), notice.data["client"])
            if notice.topic is Topic.ANSWER:
                await talk.report_lost(self._call(notice), notice.data["client"], files=False)
            if notice.booking and notice.is_for_client:
                await waitlist.pass_on(self._call(notice), notice.booking)
                await chats.ask_to_phone(self._call(notice), notice.booking)
        await outbox.remove(self._db, notice)

    async def _give_up(self, notice: LeasedNotice, error: str) -> None:
        if notice.topic in (Topic.ANSWER, Topic.ANSWER_FILES):
            await talk.report_lost(self._call(notice), notice.data["client"], files=notice.topic is Topic.ANSWER_FILES)
        elif notice.topic is Topic.INVOICE:
            await report_failed_invoice(self._call(notice), notice.chat, error)
        elif notice.topic not in (Topic.UNDELIVERED, Topic.MENU):
            await chats.report_undelivered(self._call(notice), notice.booking, error)
        await outbox.remove(self._db, notice)

    async def _postpone(self, notice: LeasedNotice, seconds: float) -> None:
        await outbox.postpone(self._db, notice, self._clock.now() + timedelta(seconds=seconds))

    def _call(self, notice: LeasedNotice) -> Call:
        return Call(self._db, notice.studio, self._clock.now(), SYSTEM)


def _end_of_quiet(turn: Turn) -> datetime | None:
    """None outside the quiet hours. Where a studio works online, they are on its clients' own clocks."""
    quiet, zone = turn.studio.rules.quiet, (turn.studio.has_online and turn.own_zone) or turn.studio.zone
    return add_waking_time(turn.now, timedelta(seconds=1), quiet, zone) if is_in_hours(turn.now, quiet, zone) else None


def _is_night_for(notice: LeasedNotice, turn: Turn, booking: Booking) -> bool:
    zone = booking.zone_in(turn.studio) if notice.is_for_client else turn.studio.zone
    return is_in_hours(turn.now, rules_of(turn.studio, booking).quiet, zone)
