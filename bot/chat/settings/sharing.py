"""Handing out booking links and QR codes."""

from bot.chat.permissions import allow
from bot.chat.routes import Routes
from bot.chat.settings.screens import sharing as screens
from bot.chat.taps.settings import Links, Share
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.errors import Refusal, RefusalCode

routes = Routes()


@routes.tap(Links)
async def show_links(turn: Turn, tap: Links) -> Reply:
    allow(turn, Right.CONFIGURE)
    return Reply(screens.links(turn.words, turn.studio, tap.page))


@routes.tap(Share)
async def share(turn: Turn, tap: Share) -> Reply:
    allow(turn, Right.CONFIGURE)
    studio = turn.studio
    service, who = studio.id_of(tap.service), studio.id_of(tap.who)
    if (service and service not in studio.services) or (who and who not in studio.resources):
        raise Refusal(RefusalCode.CHANGED_MEANWHILE)
    return Reply(screens.link(turn.words, studio, turn.bot_name, service, who))
