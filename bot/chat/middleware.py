"""Surrounds every handler: who is speaking, to which studio, about what; and what a refusal looks like."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from aiogram.dispatcher.event.bases import UNHANDLED
from aiogram.types import CallbackQuery, ChatMemberUpdated, ForceReply, Message, TelegramObject, User

from bot.chat.booking.screens import home
from bot.chat.screen import Screen
from bot.chat.taps import read_tap
from bot.chat.taps.clients import question_behind
from bot.chat.turn import Reply, Turn
from bot.clock import Clock
from bot.i18n import escape, paragraphs
from core.access import Account
from core.chat.people import Dialog, Person
from core.errors import Refusal, RefusalCode
from core.parsing.scalars import NAME_LIMIT
from core.studio.model import Role
from storage.actions import chats, staffing
from storage.chat import people
from storage.db.database import Database
from storage.db.idempotency import Key
from storage.studio import studios

Next = Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]]


class Conversation:
    """aiogram's outer middleware for taps, messages and changes of the bot's membership."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def __call__(self, handler: Next, event: TelegramObject, data: dict[str, Any]) -> Reply:
        user: User | None = data.get("event_from_user")
        if user is None:
            return Reply()
        known = await people.find(self._db, user.id)
        person = replace(
            known or Person(user.id), name=user.full_name[:NAME_LIMIT], telegram_language=user.language_code
        )
        chat, message, key = _coordinates(event)
        turn = Turn(
            self._db,
            self._clock.now(),
            person,
            Account(person.id, person.name),
            chat,
            message,
            key,
            data["bot_name"],
            thread=data.get("event_thread_id"),
            anonymous=isinstance(event, Message) and event.sender_chat is not None,
            public_url=data.get("public_url"),
        )
        try:
            if isinstance(event, CallbackQuery):
                tap = data["tap"] = read_tap(event.data or "")
                turn = await _with_studio(turn, tap.studio if tap else None)
            elif isinstance(event, Message):
                dialog = await _question_for(turn, event)
                turn = await _with_studio(replace(turn, dialog=dialog), dialog.studio if dialog else None)
            spoke = isinstance(event, Message) or (person.blocked and isinstance(event, CallbackQuery))
            if turn.in_private and spoke and (known != person or person.blocked):
                await _meet(turn, anew=known is None or known.blocked)
            reply = await handler(event, data | {"turn": turn})
        except Refusal as refusal:
            return await _refuse(turn, event, refusal)
        if reply is UNHANDLED:
            return _stale(turn) if isinstance(event, CallbackQuery) else Reply()
        assert isinstance(reply, Reply)
        await _keep_dialog(turn, reply)
        return reply


def _coordinates(event: TelegramObject) -> tuple[int, int | None, Key]:
    """An update's chat, its message, and the key that is the same when it is delivered again."""
    if isinstance(event, CallbackQuery):
        key = Key(f"tap:{event.id}", f"{event.from_user.id}:{(event.data or '').encode(errors='replace').hex()}")
        if event.message:
            return event.message.chat.id, event.message.message_id, key
        return event.from_user.id, None, key
    if isinstance(event, Message):
        return event.chat.id, event.message_id, Key(f"message:{event.chat.id}:{event.message_id}")
    assert isinstance(event, ChatMemberUpdated)
    return event.chat.id, None, Key(f"member:{event.chat.id}:{event.date}:{event.new_chat_member.status}")


async def _with_studio(turn: Turn, number: int | None) -> Turn:
    """Find the studio that a turn is about."""
    if number := number or (turn.person.studio if turn.in_private else None):
        return await turn.at(number)
    if turn.in_private:
        return replace(turn, known_studio=await studios.the_only(turn.db))
    sharing = await studios.with_chat(turn.db, turn.chat)
    return replace(turn, known_studio=max(sharing, key=lambda s: bool(s.member(turn.person.id)), default=None))


async def _question_for(turn: Turn, message: Message) -> Dialog | None:
    dialog = await people.dialog_at(turn.db, turn.person, turn.key)
    if dialog is None or dialog.chat != turn.chat or (message.text or "").startswith("/"):
        return None
    if question_behind(message):  # it is meant for a client, whatever else was asked
        return None
    replied_to = message.reply_to_message
    return dialog if turn.in_private or (replied_to and dialog.prompt in (replied_to.text or "")) else None


async def _meet(turn: Turn, *, anew: bool) -> None:
    """Someone has written in private, so the bot can write to them too."""
    person = turn.person
    if anew:
        for studio in await studios.employing(turn.db, person.id):
            await chats.welcome_back(turn.within(studio).call)
    await people.remember(
        turn.db, person.id, name=person.name, telegram_language=person.telegram_language, blocked=False
    )


async def _keep_dialog(turn: Turn, reply: Reply) -> None:
    old = turn.person.dialog
    if reply.ask:
        prompt = "" if turn.in_private else reply.screens[-1].text.plain()
        question = replace(reply.ask, chat=turn.chat, prompt=prompt)
        await people.set_dialog(turn.db, turn.person, question, turn.key, turn.now)
    elif old and old.chat == turn.chat and (turn.in_private or turn.dialog):
        await people.set_dialog(turn.db, turn.person, None, turn.key, turn.now)


async def _refuse(turn: Turn, event: TelegramObject, refusal: Refusal) -> Reply:
    text = turn.words.refusal(refusal)
    if refusal.code is RefusalCode.NOT_ALLOWED and turn.anonymous:
        text = turn.words.label("anonymous")
    if isinstance(event, CallbackQuery):
        if refusal.code is RefusalCode.NOT_ALLOWED and await _ask_for_access(turn):
            text = turn.words.label("access-requested")
        return Reply(toast=text, alert=True)
    if turn.dialog and refusal.code.is_about_typing:  # the question stays open
        keyboard = None if turn.in_private else ForceReply(selective=True)
        return Reply(Screen(paragraphs(text, turn.dialog.prompt), keyboard=keyboard))
    why = escape(text)
    reply = Reply(home.way_out(turn.words, turn.known_studio, why) if turn.in_private else Screen(why))
    await _keep_dialog(turn, reply)
    return reply


async def _ask_for_access(turn: Turn) -> bool:
    """A stranger in the staff group is most likely a new colleague. The owners hear of each once a day."""
    studio, person = turn.known_studio, turn.person
    if not studio or turn.chat != studio.staff_chat or studio.member(person.id) or not studio.holders(Role.OWNER):
        return False
    await people.remember(turn.db, person.id, name=person.name, telegram_language=person.telegram_language)
    today = Key(f"access:{studio.number}:{person.id}:{studio.day_of(turn.now)}")
    await staffing.ask_for_access(replace(turn.system_call, key=today), turn.account)
    return True


def _stale(turn: Turn) -> Reply:
    """For a button that this version does not know."""
    if turn.in_private:
        return Reply(home.way_out(turn.words, turn.known_studio, turn.words("old-button")), fresh=True)
    return Reply(toast=turn.words.label("old-button"), alert=True)
