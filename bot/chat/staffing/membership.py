"""Keeps up with what happens to the chats themselves: blocks, removals, leavers and upgrades."""

from aiogram.types import ChatMemberRestricted, ChatMemberUnion, ChatMemberUpdated, Message, User

from bot.chat.staffing import greeting
from bot.chat.staffing.screens import group as screens
from bot.chat.turn import Reply, Turn
from storage.actions import chats, staffing
from storage.chat import people, presence
from storage.studio import studios


async def on_membership(turn: Turn, change: ChatMemberUpdated) -> Reply:
    gone = not _can_post(change.new_chat_member)
    if turn.in_private:
        await people.remember(turn.db, turn.person.id, blocked=gone)
    if turn.in_private and not gone:
        for studio in await studios.employing(turn.db, turn.person.id):
            await chats.welcome_back(turn.within(studio).call)
    linked = await studios.with_chat(turn.db, turn.chat)
    for studio in linked:
        await (chats.lose_chat if gone else chats.regain_chat)(turn.within(studio).system_call, turn.chat)
    is_promoted = change.new_chat_member.status == "administrator" != change.old_chat_member.status
    has_joined = not gone and (
        not _can_post(change.old_chat_member) or (is_promoted and not await greeting.is_there(turn))
    )
    if has_joined and not linked and change.chat.type in ("group", "supergroup"):
        return await greeting.greet(turn)
    return Reply()


async def on_member(turn: Turn, change: ChatMemberUpdated) -> Reply:
    """Someone else's membership has changed, which only a bot that is an admin of the group hears."""
    if _is_there(change.old_chat_member) and not _is_there(change.new_chat_member):
        await _see_off(turn, change.new_chat_member.user)
    return Reply()


async def note_act(turn: Turn) -> None:
    """Whoever does something in the staff group is in it."""
    studio = turn.known_studio
    if studio and turn.chat == studio.staff_chat and studio.member(turn.person.id):
        await presence.note_act(turn.db, presence.Seat(studio.number, turn.person.id, turn.chat), turn.now)


async def on_service_message(turn: Turn, message: Message) -> Reply:
    """Follow an upgrade or a leaver. No service message is ever answered."""
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        # Telegram says it in both the old chat and the new one. Whichever comes first does the work.
        old, new = message.migrate_from_chat_id or turn.chat, message.migrate_to_chat_id or turn.chat
        for studio in await studios.with_chat(turn.db, old):
            await chats.follow_chat(turn.within(studio).system_call, old, new)
    if message.left_chat_member:
        await _see_off(turn, message.left_chat_member)
    if message.migrate_from_chat_id and await greeting.just_greeted(turn):  # the supergroup seemed a new group
        return await _take_back_greeting(turn)
    if message.migrate_from_chat_id and not await studios.with_chat(turn.db, turn.chat):
        return await greeting.greet(turn)  # the first greeting has stayed behind in the old chat
    return Reply()


async def _take_back_greeting(turn: Turn) -> Reply:
    if not (linked := await studios.with_chat(turn.db, turn.chat)):
        return Reply()
    return await greeting.instead_of_greeting(turn, screens.linked(turn.within(linked[0]).words, linked[0]))


async def _see_off(turn: Turn, leaver: User) -> None:
    for studio in await studios.with_chat(turn.db, turn.chat):
        await staffing.leave(turn.within(studio).system_call, leaver.id, leaver.full_name)


def _can_post(member: ChatMemberUnion) -> bool:
    is_muted = isinstance(member, ChatMemberRestricted) and not member.can_send_messages
    return _is_there(member) and not is_muted


def _is_there(member: ChatMemberUnion) -> bool:
    return member.is_member if isinstance(member, ChatMemberRestricted) else member.status not in ("left", "kicked")
