"""The waitlist as staff see it."""

from bot.chat.permissions import allow, staff_screen
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.taps.waitlist import MakeOffer, Offers, Queue
from bot.chat.turn import Reply, Turn
from bot.chat.waitlist.screens import queue as screens
from core.access import Right
from storage.actions import waitlist as actions
from storage.views import waitlist

routes = Routes(in_groups=True)


@staff_screen(routes, "waitlist", Queue)
async def show_queue(turn: Turn, tap: Queue) -> Reply:
    return Reply(await _queue(turn, tap.page))


@routes.tap(MakeOffer)
async def make_offer(turn: Turn, tap: MakeOffer) -> Reply:
    allow(turn, Right.DECIDE)
    offer = await actions.offer(turn.call, tap.entry)
    return Reply(await _queue(turn, 0), toast=turn.words.label("offer-made", name=offer.name, when=offer.starts_at))


@routes.tap(Offers)
async def show_offers(turn: Turn, tap: Offers) -> Reply:
    allow(turn, Right.DECIDE)
    return Reply(screens.offers(turn.words, turn.studio, await waitlist.offers(turn.viewer), tap.page))


async def _queue(turn: Turn, page: int) -> Screen:
    return screens.queue(turn.words, turn.studio, await waitlist.queue(turn.viewer), page)
