"""What leaves the bot about its clients: exports, and erasure."""

from bot.chat.booking.screens import home
from bot.chat.clients.screens import privacy
from bot.chat.permissions import for_command
from bot.chat.routes import Routes
from bot.chat.screen import Attachment, Screen
from bot.chat.taps.clients import Forget, Stay
from bot.chat.turn import Reply, Turn
from bot.exports import spreadsheet
from core.chat.talk import MediaKind
from storage.actions import forgetting
from storage.views import account, bookings

routes = Routes()
anywhere = Routes(in_groups=True)
ROUTES = [routes, anywhere]

UPLOAD_LIMIT = 50 * 10**6
"""The largest file that Telegram takes from a bot."""


@anywhere.command("export")
async def send_export(turn: Turn, _: str) -> Reply:
    if not turn.in_private:
        return _in_private_only(turn)
    turn = await for_command(turn, "export")
    words, studio = turn.words, turn.studio
    content, count = await spreadsheet.whole(words, studio, await bookings.everything(turn.viewer), UPLOAD_LIMIT)
    if not count:
        return Reply(Screen(words("export-empty", studio=studio.name)))
    file = Attachment(MediaKind.DOCUMENT, content, f"{studio.id}-{studio.day_of(turn.now)}.csv")
    return Reply(Screen(words("export-caption", studio=studio.name, count=count), files=[file]))


@anywhere.command("forget")
async def ask_to_forget(turn: Turn, _: str) -> Reply:
    if not turn.in_private:
        return _in_private_only(turn)
    return Reply(privacy.ask_to_forget(turn.words, await account.erasure_preview(turn.db, turn.account, turn.now)))


@routes.tap(Forget)
async def forget(turn: Turn, tap: Forget) -> Reply:
    preview = await account.erasure_preview(turn.db, turn.account, turn.now)
    if preview.newest > tap.newest:  # an old Yes must not cancel what it never listed
        return Reply(privacy.ask_to_forget(turn.words, preview), toast=turn.words.label("forget-again"), alert=True)
    await forgetting.forget(turn.db, turn.account, turn.now)
    return Reply(privacy.forgotten(turn.words, preview))


@routes.tap(Stay)
async def stay(turn: Turn, _: Stay) -> Reply:
    return Reply(home.way_out(turn.words, turn.known_studio, turn.words("forget-kept")))


def _in_private_only(turn: Turn) -> Reply:
    return Reply(Screen(turn.words("data-in-private", bot=turn.bot_name)))
