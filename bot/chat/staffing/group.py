"""Linking a studio to its staff group, or to one topic of it."""

from bot.chat.permissions import allow, with_right
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.staffing import greeting
from bot.chat.staffing.screens import group as screens
from bot.chat.taps.staffing import Group, LinkHere
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.chat.links import url
from core.chat.menu_commands import STAFF
from core.errors import Refusal, RefusalCode
from core.studio.invites import Invite
from storage.actions import staffing

routes = Routes()
in_groups = Routes(in_groups=True)


@routes.tap(Group)
async def show(turn: Turn, tap: Group) -> Reply:
    allow(turn, Right.CONFIGURE)
    if tap.unlink:
        await staffing.unlink_chat(turn.call)
        turn = await turn.at(tap.studio)
    return Reply(screens.status(turn.words, turn.studio, await _new_link(turn), turn.bot_name))


async def _new_link(turn: Turn) -> str:
    return url(turn.bot_name, await staffing.invite_chat(turn.call), to_group=True)


async def link_invited(turn: Turn, invite: Invite, code: str) -> Reply | None:
    if not await staffing.link_invited_chat(turn.call, code, turn.chat, turn.thread):
        return None
    return await greeting.instead_of_greeting(turn, screens.linked(turn.words, turn.studio))


@in_groups.command("link")
async def link_here(turn: Turn, _: str) -> Reply:
    if turn.anonymous:
        return Reply(screens.who_is_it(turn.words))
    theirs = await with_right(turn, STAFF["link"].right)
    if not theirs:
        raise Refusal(RefusalCode.NOT_ALLOWED)
    if turn.in_private:
        return Reply(Screen(turn.words("group-how", bot=turn.bot_name)))
    if len(theirs) > 1:
        return Reply(screens.which_studio(turn.words, theirs))
    return await _link(turn.within(theirs[0]))


@in_groups.tap(LinkHere)
async def on_tap(turn: Turn, tap: LinkHere) -> Reply:
    if tap.studio and not turn.in_private:
        return await _link(turn)
    if not (turn.known_studio or await with_right(turn, STAFF["link"].right)):
        return Reply(toast=turn.words.label("group-owners-only"), alert=True)
    return await link_here(turn, "")


async def _link(turn: Turn) -> Reply:
    await staffing.link_chat(turn.call, turn.chat, turn.thread)
    return Reply(screens.linked(turn.words, turn.studio))
