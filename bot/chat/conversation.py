"""Surrounds every handler: who is speaking, to which studio and about what, and what a refusal looks like."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from aiogram import Bot
from aiogram.types import CallbackQuery, ChatMemberUpdated, Message, User

from bot.chat import answering, chain, memory
from bot.chat.booking import requesting
from bot.chat.booking.screens import home
from bot.chat.routes import Routes, heard_in
from bot.chat.said import Content, Said
from bot.chat.screen import Screen
from bot.chat.staffing import membership
from bot.chat.taps import Pick, Tap, read_tap
from bot.chat.turn import Reply, Turn
from bot.chat.wishes import unsent
from bot.clock import Clock
from bot.i18n import escape
from core.access import Account
from core.chat.people import Person
from core.errors import Refusal, RefusalCode
from core.parsing.texts import NAME_LIMIT
from core.studio.model import Role
from storage.actions import chats, staffing
from storage.chat import heard, people
from storage.db.database import Database
from storage.db.idempotency import Key
from storage.studio import studios


class Conversation:
    """The three handlers that aiogram knows of. Each makes a `Turn`, and finds who takes it."""

    def __init__(self, db: Database, clock: Clock, modules: Sequence[Routes], *, has_company: bool) -> None:
        self._db, self._clock, self._doubles = db, clock, memory.DoubleTaps(shared=has_company)
        self._pickers = memory.Pickers(shared=has_company)
        self._private, self._groups = heard_in(modules, groups=False), heard_in(modules, groups=True)

    async def on_tap(self, query: CallbackQuery, **data: Any) -> Reply:
        chat, message = (
            (query.message.chat.id, query.message.message_id) if query.message else (query.from_user.id, None)
        )
        key = Key(f"tap:{query.id}", f"{query.from_user.id}:{(query.data or '').encode(errors='replace').hex()}")
        tap, button = read_tap(query.data or ""), f"{chat}:{message}:{query.data}"
        named = (tap and tap.studio) or None
        known, revision = await people.find_in(self._db, query.from_user.id, named)
        turn = self._turn(query.from_user, known, chat, message, key, data)
        self._doubles.see(turn.person.id, button)
        try:
            turn = replace(await _with_studio(turn, named, revision), prompt=await memory.tapped_prompt(turn))
            if turn.person.blocked:
                await _meet(turn, known)
            await membership.note_act(turn)
            reply = await unsent.keep(turn, await self._take_tap(turn, tap))
        except Refusal as refusal:
            asks = refusal.code is RefusalCode.NOT_ALLOWED and await _ask_for_access(turn)
            return Reply(
                toast=turn.words.label("access-requested") if asks else turn.words.refusal(refusal), alert=True
            )
        reply.words = turn.words
        has_text = not isinstance(query.message, Message) or query.message.text is not None  # or it cannot get one
        first = next(iter(reply.screens), None)
        if first and has_text and not (reply.fresh or first.keyboard or first.files):
            reply.onto = message
        posts = len(reply.screens) > bool(reply.onto)
        if posts and await self._doubles.is_double(turn, query.id, button):
            return Reply(toast=reply.toast, alert=reply.alert)
        self._pickers.see(turn, reply)
        await memory.keep(turn, reply)
        return reply

    async def on_message(self, message: Message, bot: Bot, album: Sequence[Message] = (), **data: Any) -> Reply:
        if message.from_user is None:
            return Reply()
        said, chat = Said.of(album or [message], bot.id), message.chat.id
        key = heard.key_of(chat, said.id)
        if said.first_sent:  # what an edit does is no repeat of what the message did
            key = Key(f"{key.value}:{said.checksum}")
        known, revision = await people.find_in(self._db, message.from_user.id, None)
        turn = self._turn(message.from_user, known, chat, said.id, key, data)
        if said.content is Content.SERVICE:
            return await membership.on_service_message(turn, message)
        turn = replace(
            await _with_studio(turn, None, revision),
            anonymous=message.sender_chat is not None,
            prompt=await memory.current_prompt(turn) or self._pickers.prompt(turn, said),
            heard=await heard.of(self._db, chat, said.id),
        )
        self._doubles.see(turn.person.id, None)
        await _meet(turn, known)
        await membership.note_act(turn)
        try:
            reply = await chain.take(self._routes(turn), turn, said)
        except Refusal as refusal:
            reply = Reply(_refused(turn, refusal), taken=False)
            reply.answered = refusal.question if isinstance(refusal, answering.RefusedAnswer) else None
        reply.words = turn.words
        self._pickers.see(turn, reply)
        await memory.keep(turn, reply, said)
        return reply

    async def on_membership(self, change: ChatMemberUpdated, bot: Bot, **data: Any) -> Reply:
        key = Key(f"member:{change.chat.id}:{change.date}:{change.new_chat_member.status}")
        known = await people.find(self._db, change.from_user.id)
        turn = self._turn(change.from_user, known, change.chat.id, None, key, data)
        if change.new_chat_member.user.id != bot.id:
            return await membership.on_member(turn, change)
        return await membership.on_membership(turn, change)

    def _turn(
        self, user: User, known: Person | None, chat: int, message: int | None, key: Key, data: dict[str, Any]
    ) -> Turn:
        person = replace(
            known or Person(user.id), name=user.full_name[:NAME_LIMIT], telegram_language=user.language_code
        )
        actor, now = Account(person.id, person.name), self._clock.now()
        turn = Turn(self._db, now, person, actor, chat, message, key, data["bot_name"])
        return replace(turn, thread=data.get("event_thread_id"), public_url=data.get("public_url"), bot=user.bot)

    def _routes(self, turn: Turn) -> Routes:
        return self._private if turn.in_private else self._groups

    async def _take_tap(self, turn: Turn, tap: Tap | None) -> Reply:
        routes = self._routes(turn)
        if isinstance(tap, Pick):
            return await answering.pick(routes, turn, tap)
        if tap is None or type(tap) not in routes.taps:
            if turn.in_private:
                return Reply(home.way_out(turn.words, turn.known_studio, turn.words("old-button")), fresh=True)
            return Reply(toast=turn.words.label("old-button"), alert=True)
        handler = routes.taps[type(tap)]
        try:
            return await handler(turn, tap)
        except Refusal as refusal:
            if moved := await requesting.moved_since(turn, tap, refusal):
                return moved
            if refusal.code is not RefusalCode.ASK_AGAIN or not (asking := tap.unconfirmed()):
                raise
            return (await handler(turn, asking)).under(turn.words.refusal(refusal))


async def _with_studio(turn: Turn, number: int | None, revision: str | None) -> Turn:
    """Find the studio that a turn is about."""
    if number := number or (turn.person.studio if turn.in_private else None):
        return turn.within(await studios.load(turn.db, number, revision))
    if turn.in_private:
        only = await studios.the_only(turn.db)
        theirs = [only] if only else await studios.employing(turn.db, turn.person.id)
        return replace(turn, known_studio=theirs[0] if len(theirs) == 1 else None)
    sharing = await studios.with_chat(turn.db, turn.chat)
    return replace(turn, known_studio=max(sharing, key=lambda s: bool(s.member(turn.person.id)), default=None))


async def _meet(turn: Turn, known: Person | None) -> None:
    """Note that someone has written in private, so the bot can write to them too."""
    person = turn.person
    if not turn.in_private or (known == person and not person.blocked):
        return
    if known is None or known.blocked:
        for studio in await studios.employing(turn.db, person.id):
            await chats.welcome_back(turn.within(studio).call)
    await people.remember(
        turn.db, person.id, name=person.name, telegram_language=person.telegram_language, blocked=False
    )


def _refused(turn: Turn, refusal: Refusal) -> Screen:
    anonymous = refusal.code is RefusalCode.NOT_ALLOWED and turn.anonymous
    why = turn.words("anonymous") if anonymous else escape(turn.words.refusal(refusal))
    at_work = turn.known_studio and turn.studio.member(turn.person.id)
    return home.way_out(turn.words, turn.known_studio, why) if turn.in_private and not at_work else Screen(why)


async def _ask_for_access(turn: Turn) -> bool:
    """A stranger in the staff group is most likely a new colleague. The owners hear of each once a day."""
    studio, person = turn.known_studio, turn.person
    if not studio or turn.chat != studio.staff_chat or studio.member(person.id) or not studio.holders(Role.OWNER):
        return False
    await people.remember(turn.db, person.id, name=person.name, telegram_language=person.telegram_language)
    today = Key(f"access:{studio.number}:{person.id}:{studio.day_of(turn.now)}")
    await staffing.ask_for_access(replace(turn.system_call, key=today), turn.account)
    return True
