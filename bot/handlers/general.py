"""Arriving, help, and the answer to whatever nobody else wanted."""

from aiogram.types import Message

from bot.handlers.visitor import browse
from bot.i18n import paragraphs
from bot.routes import Routes
from bot.screens import Screen
from bot.screens.visitor import home
from bot.turn import Reply, Turn
from storage import studios

routes = Routes(in_groups=True)


@routes.command("start")
async def start(turn: Turn, payload: str) -> Reply:
    if not turn.in_private:
        return await show_help(turn, "")
    if not payload:
        return Reply(await browse.front_page(turn))
    unknown = home.way_out(turn.words, turn.known_studio, turn.words("unknown-link"))
    return await browse.arrive(turn, payload) or Reply(unknown)


@routes.command("help")
async def show_help(turn: Turn, _: str) -> Reply:
    words = turn.words
    if not turn.in_private:
        return Reply(Screen(words("help-staff" if turn.known_studio else "help-unlinked", chat=str(turn.chat))))
    for_staff = words("help-staff") if await studios.employing(turn.db, turn.person.id) else None
    return Reply(home.way_out(words, turn.known_studio, paragraphs(words("help"), for_staff)))


@routes.command("id")
async def show_ids(turn: Turn, _: str) -> Reply:
    """The numbers that a studio file needs, which Telegram's apps do not show."""
    return Reply(Screen(turn.words("your-id" if turn.in_private else "group-id", id=str(turn.chat))))


@routes.message(lambda message: message.chat.type == "private")
async def stray(turn: Turn, _: Message) -> Reply:
    return Reply(home.way_out(turn.words, turn.known_studio, turn.words("stray")))
