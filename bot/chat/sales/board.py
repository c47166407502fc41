"""Loads the board of units for whoever is looking."""

from bot.chat.sales.screens import board as screens
from bot.chat.screen import Screen
from bot.chat.taps.sales import Board
from bot.chat.turn import Turn
from core.bookings.deals import UnitHolder, may_handle
from core.schedule.availability import Search
from storage.bookings import deals


async def board(turn: Turn, search: Search, tap: Board, wanted: str | None = None) -> Screen:
    """The whole board, or the units whose name or description has every word of `wanted`."""
    studio = turn.studio
    units = studio.units_of(search.service)
    taken = await deals.holders(
        turn.db, studio, [unit.id for unit in units], turn.now, None if tap.staff else turn.person.id
    )

    def knows(holder: UnitHolder) -> bool:
        return tap.staff and may_handle(studio, turn.actor, holder.agent)

    if wanted is None:
        return screens.board(turn.words, search, tap, taken, knows)
    terms = wanted.casefold().split()
    matches = [unit for unit in units if all(term in f"{unit.name} {unit.description}".casefold() for term in terms)]
    matches.sort(key=lambda unit: (not set(terms) <= set(unit.name.casefold().split()), unit.id in taken))
    return screens.found(turn.words, search, tap, matches, taken, knows)
