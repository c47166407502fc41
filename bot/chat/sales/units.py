"""Browsing the board and picking a unit, which staff do on the same screens."""

from bot.chat import questions
from bot.chat.booking.picking import search_for
from bot.chat.booking.requesting import instead, shown
from bot.chat.booking.screens import board
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.sales import deals
from bot.chat.screen import Screen, ask, back
from bot.chat.taps.booking import Choice
from bot.chat.taps.sales import Board, FindUnit, TakeUnit
from bot.chat.turn import Reply, Turn
from core.errors import Refusal, RefusalCode
from core.parsing.texts import read_name
from core.schedule.availability import Search
from storage.actions import hold as actions
from storage.views import free

routes = Routes(in_groups=True)


@routes.tap(Board)
async def show_board(turn: Turn, tap: Board) -> Reply:
    search = await _search(turn, tap)
    return Reply(board.board(turn.words, search, tap, await free.units(turn.viewer, search)))


@routes.tap(FindUnit)
async def ask_which(turn: Turn, tap: FindUnit) -> Reply:
    await _search(turn, tap)
    whole = tap.then(Board, deal=tap.deal)
    question = questions.WhichUnit(studio=tap.studio, board=whole)
    if tap.staff:
        return Reply(ask(turn.account, turn.words("type-unit"), question), fresh=True)
    return Reply(Screen(turn.words("ask-unit"), [[back(turn.words, whole)]], question=question))


@routes.answer(questions.WhichUnit)
async def find_units(turn: Turn, question: questions.WhichUnit, said: Said) -> Reply:
    tap = question.board
    search, wanted = await _search(turn, tap), read_name(said.text)
    return Reply(board.found(turn.words, search, tap, wanted, await free.units(turn.viewer, search)))


@routes.tap(TakeUnit)
async def take_unit(turn: Turn, tap: TakeUnit) -> Reply:
    search = await _search(turn, tap)
    if tap.staff:
        return await deals.reserve(turn, search, tap)
    try:
        booking = await actions.hold(
            turn.call, search.service.id, turn.now, search.resource, program=search.program, shown_in=turn.message
        )
    except Refusal as refusal:
        return Reply(await instead(turn, refusal, tap, turn.now))
    return Reply(*await shown(turn, booking))


async def _search(turn: Turn, choice: Choice) -> Search:
    search = await search_for(turn, choice)
    if search is None or not search.service.is_unit:
        raise Refusal(RefusalCode.SERVICE_GONE)
    return search
