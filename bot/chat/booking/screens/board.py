"""The board of units. Staff see the same one, with names."""

from collections.abc import Mapping, Sequence

from bot.chat.booking.screens import home
from bot.chat.screen import Button, Row, Screen, back, button, filler, grid
from bot.chat.taps.booking import Services, Times
from bot.chat.taps.sales import Board, Deals, FindUnit, OpenDeal, TakeUnit
from bot.i18n import Html, Words, bold, clip, dotted, lines, paragraphs
from core.bookings.deals import UnitHolder, UnitState
from core.parsing.folding import fold
from core.schedule.availability import Search
from core.studio.catalog import Resource

PAGE = 10
LEAP = 10
"""How many pages the double arrows of a long board turn."""
DESCRIPTION_LIMIT = 140


def board(words: Words, search: Search, tap: Board, taken: Mapping[str, UnitHolder]) -> Screen:
    units = search.studio.units_of(search.service)
    free = [unit for unit in units if unit.id not in taken]
    listed = free if tap.only_free else units
    last = max(len(listed) - 1, 0) // PAGE
    page = min(tap.page, last)
    text, rows = _units(words, search, tap, listed[page * PAGE : (page + 1) * PAGE], taken)
    toggle = tap.but(only_free=not tap.only_free, page=0)
    tools = [
        button(words.label("board-all" if tap.only_free else "board-only-free"), toggle),
        button(words.label("board-find"), tap.then(FindUnit, deal=tap.deal)),
    ]
    title = lines(
        bold(search.service.name), search.service.description, words("board-count", free=len(free), count=len(units))
    )
    return Screen(
        paragraphs(title, text),
        [*rows, _pages(tap, page, last), tools if len(units) > PAGE else [], _exit(words, search, tap)],
    )


def found(words: Words, search: Search, tap: Board, wanted: str, taken: Mapping[str, UnitHolder]) -> Screen:
    """The units whose name or description has every word of `wanted`."""
    terms, everything = [fold(term) for term in wanted.split()], search.studio.units_of(search.service)
    units = [
        unit for unit in everything if all(term in fold(unit.name) or term in fold(unit.description) for term in terms)
    ]
    units.sort(key=lambda unit: (not all(f" {term} " in f" {fold(unit.name)} " for term in terms), unit.id in taken))
    text, rows = _units(words, search, tap, units[:PAGE], taken)
    again = button(words.label("board-find"), tap.then(FindUnit, deal=tap.deal))
    return Screen(
        paragraphs(words("board-found", count=len(units), shown=min(len(units), PAGE)), text),
        [*rows, [back(words, tap), again]],
    )


def _units(
    words: Words, search: Search, tap: Board, units: Sequence[Resource], taken: Mapping[str, UnitHolder]
) -> tuple[Html, list[Row]]:
    studio = search.studio

    def describe(unit: Resource) -> Html:
        holder = taken.get(unit.id)
        price = words.money(search.service.price if unit.price is None else unit.price, studio.currency)
        state = words.label(f"unit-state-{holder.state if holder else UnitState.FREE}")
        name = clip(holder.name, 40) if holder and holder.name else None
        return lines(dotted(bold(unit.name), price, state, name), clip(unit.description, DESCRIPTION_LIMIT))

    def offer(unit: Resource) -> Button | None:
        if not (holder := taken.get(unit.id)):
            return button(unit.name, tap.then(TakeUnit, who=studio.code_of(unit.id), deal=tap.deal))
        label = dotted(unit.name, words.label(f"unit-state-{holder.state}"))
        if holder.deal:
            return button(label, OpenDeal(studio=studio.number, deal=holder.deal))
        return None

    return paragraphs(*map(describe, units)), grid(filter(None, map(offer, units)), 2)


def _pages(tap: Board, page: int, last: int) -> Row:
    def to(label: str, target: int) -> Button | None:
        target = min(max(target, 0), last)
        return button(label, tap.but(page=target)) if target != page else None

    near = [to("‹", page - 1), filler(f"{page + 1}/{last + 1}") if last else None, to("›", page + 1)]
    return [to("«", page - LEAP), *near, to("»", page + LEAP)] if last > LEAP else near


def _exit(words: Words, search: Search, tap: Board) -> Row:
    studio = search.studio
    if tap.staff:
        deals = button(words.label("deals"), Deals(studio=studio.number))
        return [back(words, OpenDeal(studio=studio.number, deal=tap.deal)) if tap.deal else deals]
    if len(search.service.programs) > 1:
        return [back(words, tap.then(Times, program=0))]
    return [back(words, Services(studio=studio.number))] if len(studio.services) > 1 else home.footer(words, studio)
