"""Arriving by a link, help, and the other things that any chat can ask for."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat import menus, private_links
from bot.chat.booking import browse
from bot.chat.booking.picking import front_page
from bot.chat.booking.screens import home
from bot.chat.review import more
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.settings import wizard
from bot.chat.staffing import greeting, group, members
from bot.chat.staffing.screens import group as group_screens
from bot.chat.taps import Filler
from bot.chat.turn import Reply, Turn
from bot.i18n import lines, paragraphs
from core.studio.invites import Invite, Purpose
from storage.studio import studios
from storage.views import account

routes = Routes(in_groups=True)

Opener = Callable[[Turn, Invite, str], Awaitable[Reply | None]]
"""Opens an invite with its code, in its studio. None makes the link look like any unknown one."""
INVITES: dict[Purpose, Opener] = {
    Purpose.NEW_STUDIO: wizard.begin,
    Purpose.STAFF: members.join,
    Purpose.BOOKING: more.attach,
}
GROUP_INVITES: dict[Purpose, Opener] = {Purpose.STAFF_CHAT: group.link_invited}


@routes.command("start")
async def start(turn: Turn, payload: str) -> Reply:
    if not turn.in_private:
        return await _open_invite(turn, payload, GROUP_INVITES) or await _start_in_group(turn)
    if not payload:
        return await unfinished(turn) or Reply(await front_page(turn))
    unknown = home.way_out(turn.words, turn.known_studio, turn.words("unknown-link"))
    arrived = await browse.arrive(turn, payload) or await private_links.arrive(turn, payload)
    return arrived or await _open_invite(turn, payload, INVITES) or Reply(unknown)


@routes.command("help")
async def show_help(turn: Turn, _: str) -> Reply:
    words, names = turn.words, await menus.staff_commands(turn)
    heading = words("help-for-staff", cards=int("requests" in names))
    listed = paragraphs(heading, lines(*(words(f"help-{n}") for n in names)))
    if not turn.in_private and not names:
        return Reply(group_screens.greeting(words, turn.bot_name))
    if not turn.in_private:
        return Reply(Screen(paragraphs(listed, words("group-commands", command=names[0], bot=turn.bot_name))))
    return Reply(home.way_out(words, turn.known_studio, paragraphs(words("help"), listed if names else None)))


@routes.command("id")
async def show_ids(turn: Turn, _: str) -> Reply:
    """The numbers that a studio file needs, which Telegram's apps do not show."""
    return Reply(Screen(turn.words("your-id" if turn.in_private else "group-id", id=str(turn.chat))))


@routes.tap(Filler)
async def do_nothing(_turn: Turn, _tap: Filler) -> Reply:
    return Reply()


async def unfinished(turn: Turn) -> Reply | None:
    """The wizard's next question, for someone who is setting up a studio and has opened no other."""
    return None if turn.person.studio else await wizard.resume(turn)


async def _start_in_group(turn: Turn) -> Reply:
    return await show_help(turn, "") if turn.known_studio else await greeting.greet(turn)


async def _open_invite(turn: Turn, code: str, openers: dict[Purpose, Opener]) -> Reply | None:
    invite = await account.invite(turn.db, turn.account, turn.now, code)
    if invite is None or invite.purpose not in openers:
        return None
    studio = await studios.load(turn.db, invite.studio) if invite.studio else None
    return await openers[invite.purpose](replace(turn, known_studio=studio), invite, code)
