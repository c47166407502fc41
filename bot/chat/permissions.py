"""Checks a person's role before staff screens are shown. Actions check it again for themselves."""

from collections.abc import Callable
from typing import TypeVar

from bot.chat.routes import Handler, Routes
from bot.chat.taps import Tap
from bot.chat.turn import Reply, Turn
from core.access import Right, may, require
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.studio.model import Role, Studio
from storage.studio import studios

T = TypeVar("T", bound=Tap)


def is_staff_chat(turn: Turn) -> bool:
    """Clients' details appear in private and in the studio's own group, never in another."""
    return turn.in_private or turn.chat == turn.studio.staff_chat


def allow(turn: Turn, right: Right, booking: Booking | None = None) -> None:
    if not turn.known_studio or not is_staff_chat(turn):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    if not turn.in_private and turn.person.id in turn.studio.holders(Role.AGENT):  # rivals may be reading
        raise Refusal(RefusalCode.NOT_ALLOWED)
    require(turn.studio, turn.actor, right, booking)


async def visible(turn: Turn, booking_id: int) -> Booking:
    allow(turn, Right.SEE)
    booking = await turn.booking(booking_id)
    if not booking.requested_at:  # a hold is nobody's business yet
        raise Refusal(RefusalCode.NOT_FOUND)
    allow(turn, Right.SEE, booking)
    return booking


async def as_staff(turn: Turn, right: Right) -> Turn:
    """For a command: the group's studio, or in private the last one opened of those where the person has the right."""
    if turn.in_private and not (turn.known_studio and may(turn.studio, turn.actor, right)):
        theirs = await _with_right(turn, right)
        turn = turn.within(theirs[0]) if theirs else turn
    allow(turn, right)
    return turn


async def owned(turn: Turn) -> list[Studio]:
    return await _with_right(turn, Right.CONFIGURE)


def staff_screen(routes: Routes, command: str, kind: type[T], right: Right) -> Callable[[Handler[T]], Handler[T]]:
    """Route a command, and the buttons that lead to the same screen, to one handler, for those who have the right."""

    def route(show: Handler[T]) -> Handler[T]:
        @routes.tap(kind)
        async def on_tap(turn: Turn, tap: T) -> Reply:
            allow(turn, right)
            return await show(turn, tap)

        @routes.command(command)
        async def on_command(turn: Turn, _: str) -> Reply:
            turn = await as_staff(turn, right)
            return await show(turn, kind(studio=turn.studio.number))

        return on_tap

    return route


async def _with_right(turn: Turn, right: Right) -> list[Studio]:
    return [studio for studio in await studios.employing(turn.db, turn.person.id) if may(studio, turn.actor, right)]
