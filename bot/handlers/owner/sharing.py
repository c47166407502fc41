"""Handing out booking links and QR codes."""

from bot.handlers.staff.access import allow
from bot.routes import Routes
from bot.screens.owner import sharing as screens
from bot.taps.owner import Links, Share
from bot.turn import Reply, Turn
from core.access import Right
from core.errors import Code, Refusal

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
        raise Refusal(Code.CHANGED_MEANWHILE)
    return Reply(screens.link(turn.words, studio, turn.bot_name, service, who))
