"""A specialist reads what is known of her client, and adds to it."""

from bot.chat import questions
from bot.chat.clients.screens import briefings as screens
from bot.chat.review.cards import open_to
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import ask
from bot.chat.taps.clients import AddNote, Brief
from bot.chat.turn import Reply, Turn
from core.bookings.options import Option
from core.parsing.texts import read_text
from storage.actions import client_cards
from storage.views import briefings

routes = Routes()


@routes.tap(Brief)
async def show_briefing(turn: Turn, tap: Brief) -> Reply:
    return Reply(screens.visit(turn.words, turn.studio, await briefings.of_visit(turn.viewer, tap.booking)), fresh=True)


@routes.tap(AddNote)
async def ask_note(turn: Turn, tap: AddNote) -> Reply:
    booking = await open_to(turn, Option.ADD_NOTE, tap.booking)
    question = questions.VisitNote(studio=tap.studio, booking=booking.id)
    return Reply(ask(turn.account, turn.words("type-visit-note", name=booking.name), question), fresh=True)


@routes.answer(questions.VisitNote)
async def take_note(turn: Turn, question: questions.VisitNote, said: Said) -> Reply:
    await client_cards.add_note(turn.call, question.booking, read_text(said.text))
    brief = await briefings.of_visit(turn.viewer, question.booking)
    return Reply(screens.visit(turn.words, turn.studio, brief, turn.words("note-added")))
