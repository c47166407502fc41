"""Handing out booking links and QR codes."""

from bot.chat.permissions import allow
from bot.chat.routes import Routes
from bot.chat.settings.screens import sharing as screens
from bot.chat.taps.settings import Links, Share
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.chat.links import WHOLE_STUDIO, Target
from core.errors import Refusal, RefusalCode
from core.studio.categories import categories_of

routes = Routes()


@routes.tap(Links)
async def show_links(turn: Turn, tap: Links) -> Reply:
    allow(turn, Right.CONFIGURE)
    return Reply(screens.links(turn.words, turn.studio, tap.page))


@routes.tap(Share)
async def share(turn: Turn, tap: Share) -> Reply:
    allow(turn, Right.CONFIGURE)
    studio = turn.studio
    named = {
        WHOLE_STUDIO: studio.name,
        **{Target(service=studio.code_of(key)): each.name for key, each in studio.services.items()},
        **{Target(who=studio.code_of(key)): each.name for key, each in studio.resources.items()},
        **{Target(category=each.code): each.name for each in categories_of(studio.services.values())},
    }
    if (target := Target(tap.service, tap.who, tap.category)) not in named:
        raise Refusal(RefusalCode.CHANGED_MEANWHILE)
    return Reply(screens.link(turn.words, studio, turn.bot_name, target, named[target]))
