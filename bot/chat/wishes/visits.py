"""What a client has in this studio, and which of it a sentence names."""

from collections.abc import Collection

from bot.chat.turn import Turn
from core.bookings import lifecycle
from core.bookings.model import ACTIVE, Booking, Status
from core.bookings.options import Option
from core.studio.combos import JOIN
from core.studio.model import Studio
from core.wishes.reader import Reading
from core.wishes.wish import Wish


async def their(turn: Turn, statuses: Collection[Status]) -> list[Booking]:
    plans = await turn.plans()
    return [each for _, each in plans.booked if each.studio == turn.studio.number and each.status in statuses]


async def picked(turn: Turn) -> Booking | None:
    """The time that they have picked here, and not sent yet."""
    return next((each for _, each in (await turn.plans()).picked if each.studio == turn.studio.number), None)


async def held_for_them(turn: Turn) -> list[Booking]:
    """The time that they have picked, or else those on offer to them."""
    held = await picked(turn)
    return [held] if held else await their(turn, [Status.HELD])


def meant(studio: Studio, bookings: list[Booking], named: Wish, about: int) -> list[Booking]:
    """The bookings that a sentence names. The one that the talk is of goes before the others."""
    found = [
        each
        for each in bookings
        if named.suits(each.starts_at, each.zone_in(studio))
        and set(named.services) <= set(each.service.split(JOIN))
        and named.specialist in (None, *each.resources)
    ]
    return [each for each in found if each.id == about] or found


def not_kept(studio: Studio, bookings: list[Booking], reading: Reading) -> list[Booking]:
    kept = meant(studio, bookings, reading.kept, 0) if reading.kept != Wish() else []
    return [each for each in bookings if each not in kept]


async def to_be_replaced(turn: Turn, wish: Wish) -> Booking | None:
    """The visit that the studio has asked them to move. One with an open offer goes first.

    A time that they have picked goes before all, unless the offer came after it.
    """
    theirs, held = await their(turn, ACTIVE), await picked(turn)
    offered = {each.replaces for each in theirs if each.status is Status.HELD and not (held and held.id >= each.id)}
    answered = {each.replaces for each in theirs if each.asks_move}
    found = [
        each
        for each in meant(turn.studio, theirs, Wish(services=wish.services), 0)
        if (each.id in offered or (each.rescue and not held))
        and each.id not in answered
        and may(turn, Option.MOVE, each)
    ]
    return min(found, key=lambda each: each.id not in offered, default=None)


def may(turn: Turn, option: Option, booking: Booking) -> bool:
    return option in lifecycle.options(turn.studio, booking, turn.actor, turn.now)
