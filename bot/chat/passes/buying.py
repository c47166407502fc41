"""A client looks at the passes on sale, and orders one."""

from bot.chat.booking.phones import ask_missing_phone
from bot.chat.passes.screens import buying as screens
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.passes import BuyPass, Passes
from bot.chat.turn import Reply, Turn
from core.money.passes import on_sale
from storage.actions import passes
from storage.views import money

routes = Routes()


@routes.tap(Passes)
async def show_shop(turn: Turn, tap: Passes) -> Reply:
    return Reply(await shop(turn, tap.page), fresh=tap.fresh)


async def shop(turn: Turn, page: int = 0) -> Screen:
    theirs, plans = await money.own_passes(turn.viewer), await turn.plans()
    return screens.shop(turn.words, turn.studio, theirs, plans.paid_by, turn.now, page)


@routes.tap(BuyPass)
async def order(turn: Turn, tap: BuyPass) -> Reply:
    offer = turn.studio.id_of(tap.offer) or ""
    if offer not in on_sale(turn.studio):
        return (await show_shop(turn, Passes(studio=tap.studio))).under(turn.words("pass-gone"))
    held = await money.own_pass(turn.viewer, await passes.order(turn.call, offer))
    return Reply(screens.order(turn.words, turn.studio, held), await ask_missing_phone(turn, "ask-contact-for-pass"))
