"""Which chats may show what staff see. Actions and views check the person's role for themselves."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bot.chat.routes import Handler, Routes
from bot.chat.screen import Screen
from bot.chat.taps import Tap
from bot.chat.turn import Reply, Turn
from bot.i18n import Html, escape
from core.access import SYSTEM, Right, may, own_resource
from core.bookings.model import Booking
from core.chat.menu_commands import STAFF
from core.errors import Refusal, RefusalCode
from core.studio.model import Role, Studio
from storage.studio import studios
from storage.views.viewer import Viewer

T = TypeVar("T", bound=Tap)


def is_staff_chat(turn: Turn) -> bool:
    """Clients' details appear in private and in the studio's own group, never in another."""
    return turn.in_private or turn.chat == turn.studio.staff_chat


def staff_viewer(turn: Turn) -> Viewer:
    """The person, for the staff's views, if this is a chat in which they may look."""
    if not turn.known_studio or not is_staff_chat(turn):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    if not turn.in_private and turn.person.id in turn.studio.holders(Role.AGENT):  # rivals may be reading
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return turn.viewer


def audience(turn: Turn) -> Viewer:
    """Whom a message that stays is drawn for: its one reader in private, and in the group the whole desk."""
    viewer = staff_viewer(turn)
    return viewer if turn.in_private else replace(viewer, actor=SYSTEM)


def sees_less(turn: Turn) -> bool:
    """Whether the person sees less than others who read this chat, so that their view must replace no message."""
    return not turn.in_private and own_resource(turn.studio, turn.actor) is not None


def sent_nowhere(turn: Turn) -> Screen:
    """Tells one of the staff that a message went to nobody, and names only what their role can do instead."""
    return Screen(turn.words("stray-staff" if turn.viewer.may(Right.DECIDE) else "stray-not-desk"))


def allow(turn: Turn, right: Right, booking: Booking | None = None) -> None:
    staff_viewer(turn).require(right, booking)


async def for_command(turn: Turn, name: str) -> Turn:
    """The turn within the studio that a staff command is about, if the person has the command's right there."""
    return await as_staff(turn, STAFF[name].right)


async def as_staff(turn: Turn, right: Right) -> Turn:
    """The turn within the group's studio or, in private, the last one opened where the person has the right."""
    if turn.in_private and not (turn.known_studio and may(turn.studio, turn.actor, right)):
        theirs = await with_right(turn, right)
        turn = turn.within(theirs[0]) if theirs else turn
    allow(turn, right)
    return turn


async def naming_studio(turn: Turn, right: Right, reply: Reply) -> Reply:
    """In private, someone who has the right in several studios reads in the first line which one this is."""
    if not (turn.in_private and reply.screens) or len(await with_right(turn, right)) < 2:
        return reply
    name = escape((await as_staff(turn, right)).studio.name)
    return reply if name in reply.screens[0].text.partition("\n")[0] else reply.under(Html(f"<b>{name}</b>"))


async def owned(turn: Turn) -> list[Studio]:
    return await with_right(turn, Right.CONFIGURE)


def staff_screen(routes: Routes, command: str, kind: type[T]) -> Callable[[Handler[T]], Handler[T]]:
    """Route a command, and the buttons that lead to its screen, to one handler, for those with its right."""

    def route(show: Handler[T]) -> Handler[T]:
        @routes.tap(kind)
        async def on_tap(turn: Turn, tap: T) -> Reply:
            allow(turn, STAFF[command].right)
            reply = await show(turn, tap)
            reply.fresh |= sees_less(turn)
            return await naming_studio(turn, STAFF[command].right, reply)

        @routes.command(command)
        async def on_command(turn: Turn, _: str) -> Reply:
            turn = await for_command(turn, command)
            return await show(turn, kind(studio=turn.studio.number))

        return on_tap

    return route


async def with_right(turn: Turn, right: Right) -> list[Studio]:
    return [studio for studio in await studios.employing(turn.db, turn.person.id) if may(studio, turn.actor, right)]
