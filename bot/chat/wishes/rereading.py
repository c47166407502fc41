"""Reads a wish again in the light of what its writer has booked, by which it may be a move or no wish at all."""

from dataclasses import replace
from datetime import date

from bot.chat.turn import Turn
from bot.chat.wishes.visits import may, meant, picked, their, to_be_replaced
from core.bookings.model import ACTIVE, REQUESTED, Status
from core.bookings.options import Option
from core.wishes.reader import Intent, Reading
from core.wishes.wish import When, Wish


async def as_moves(turn: Turn, readings: list[Reading]) -> list[Reading]:
    """`I can't come on monday, how about tuesday?` moves Monday's visit, if they have one and Tuesday is no offer."""
    moves = []
    for reading in readings:
        if reading.intent is not Intent.BOOK or not reading.about.times or reading.among:
            continue
        wish, visit = reading.wish, reading.about.but(services=reading.wish.services)
        booked = [each for each in await their(turn, REQUESTED) if not each.asks_move]
        is_offered = wish.times and meant(turn.studio, await their(turn, [Status.HELD]), wish, 0)
        if meant(turn.studio, booked, visit, 0) and not is_offered:
            moves.append(Reading(Intent.MOVE, wish.but(services=()), visit))
    return moves


async def in_place_of_visit(turn: Turn, readings: list[Reading]) -> list[Reading]:
    """`at 6 today instead` moves that day's visit, or their only one, unless a time is held or a move is awaited."""
    theirs = await their(turn, ACTIVE)
    if await picked(turn) or any(each.status is Status.HELD or each.rescue for each in theirs):
        return []
    booked, moves = [each for each in await their(turn, REQUESTED) if not each.asks_move], []
    for reading in readings:
        if reading.intent is not Intent.BOOK or not reading.wish.times or reading.about.times or reading.among:
            continue
        wish, any_day = reading.wish, Wish(services=reading.wish.services)
        that_day = any_day.but(times=tuple(When(days=when.days) for when in wish.times if when.days))
        if that_day.times and meant(turn.studio, booked, that_day, 0):
            moves.append(Reading(Intent.MOVE, wish.but(services=()), that_day))
        elif len(meant(turn.studio, booked, any_day, 0)) == 1:
            moves.append(Reading(Intent.MOVE, wish.but(services=()), any_day))
    return moves if len(moves) == len(readings) else []


async def of_their_visits(turn: Turn, readings: list[Reading]) -> list[Reading]:
    """The readings that would move a visit which they have."""
    booked = await their(turn, REQUESTED)
    return [each for each in readings if each.intent is Intent.MOVE and meant(turn.studio, booked, each.about, 0)]


async def or_cancelling(turn: Turn, readings: list[Reading], about: int) -> list[Reading]:
    """After `cancel saturday`, `no, wednesday` may name another visit to cancel, as well as a day to move to."""
    others = [each for each in await their(turn, REQUESTED) if each.id != about]
    named = (each.wish for each in readings if is_another_time(each, about))
    cancels = [Reading(Intent.CANCEL, about=wish) for wish in named if meant(turn.studio, others, wish, 0)]
    return [*cancels, *(as_move(each, about) for each in readings)] if cancels else readings


async def awaits_another(turn: Turn, about: int) -> bool:
    """Whether the studio waits for them to move a visit other than this one."""
    awaited = await to_be_replaced(turn, Wish())
    return awaited is not None and awaited.id != about


def as_move(reading: Reading, about: int) -> Reading:
    return replace(reading, intent=Intent.MOVE) if is_another_time(reading, about) else reading


async def is_booked(turn: Turn, reading: Reading) -> bool:
    """Whether they already have what a reading would book, and have not been asked to move it."""
    if reading.intent is not Intent.BOOK or not reading.wish.times:
        return False
    return any(not each.rescue for each in meant(turn.studio, await their(turn, REQUESTED), reading.wish, 0))


async def days_of_move(turn: Turn, reading: Reading, about: int) -> list[date]:
    """The days of the visit that a reading would move, and of any time held in its place. Of several, the next."""
    if not reading.wish.times or reading.intent not in (Intent.BOOK, Intent.MOVE):
        return []
    theirs = await their(turn, ACTIVE)
    if reading.intent is Intent.MOVE or is_another_time(reading, about):
        movable = [each for each in theirs if may(turn, Option.MOVE, each)]
        old = next(iter(meant(turn.studio, movable, reading.about, about) or movable), None)
    else:
        old = None if reading.among else await to_be_replaced(turn, reading.wish)
    both = (each for each in theirs if old and old.id in (each.id, each.replaces))
    return [each.starts_at.astimezone(each.zone_in(turn.studio)).date() for each in both]


def is_another_time(reading: Reading, about: int) -> bool:
    """`could I come at 3 instead?`"""
    is_bare = reading.intent is Intent.BOOK and not (reading.wish.services or reading.among)
    return bool(about and reading.wish.times and is_bare)
