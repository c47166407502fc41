"""Asks Telegram who is still in the staff groups, since a large group posts no message when someone is removed."""

from datetime import timedelta

from aiogram import Bot
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError, TelegramMigrateToChat

from bot.chat.messenger import TELEGRAM_FAILURES
from bot.clock import Clock
from bot.telegram.probe import GetMemberRights
from core.access import SYSTEM
from storage.actions import staffing
from storage.actions.action import Call
from storage.chat import people, presence
from storage.db.database import Database

RECHECK = timedelta(minutes=15)
_MOST_AT_ONCE = 100


async def look_for_leavers(db: Database, bot: Bot, clock: Clock) -> None:
    """End the access of those who were once seen in their group and are no longer there. A refusal proves nothing."""
    for seat in await presence.unchecked_since(db, clock.now() - RECHECK, _MOST_AT_ONCE):
        try:
            member = await bot(GetMemberRights(chat_id=seat.chat, user_id=seat.person))
        except (TelegramBadRequest, TelegramForbiddenError, TelegramMigrateToChat):
            await presence.note(db, seat, seat.seen_in, clock.now())
            continue
        except TELEGRAM_FAILURES:
            return
        await presence.note(db, seat, seat.chat if member.is_there else seat.seen_in, clock.now())
        if not member.is_there and seat.seen_in == seat.chat:
            name = (await people.names(db, [seat.person])).get(seat.person) or str(seat.person)
            await staffing.leave(Call(db, seat.studio, clock.now(), SYSTEM), seat.person, name)
