"""Merge, on a client's card."""

from bot.chat import private, questions
from bot.chat.clients import client_cards
from bot.chat.clients.screens import merging as screens
from bot.chat.clients.screens.client_cards import MOST_FOUND
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.taps.clients import Merge
from bot.chat.turn import Reply, Turn
from core.clients.erasure import unerased
from storage.actions import client_cards as actions
from storage.views import clients

routes = Routes(in_groups=True)


@routes.tap(Merge)
async def merge(turn: Turn, tap: Merge) -> Reply:
    private.allow_in_private(turn)
    one = unerased(await clients.client(turn.viewer, tap.client))
    if not tap.other:
        others = await clients.sharing_a_phone(turn.viewer, one.id)
        return Reply(screens.which(turn.words, one, others, "merge-same-phone" if others else "merge-with-whom"))
    other = await clients.client(turn.viewer, tap.other)
    if tap.sure or one.id == other.id:
        kept = await actions.merge(turn.call, one.id, other.id)
        return Reply((await client_cards.card(turn, kept)).under(turn.words("merged")))
    records = [(each, await clients.history(turn.viewer, each.id)) for each in (one, other)]
    return Reply(screens.preview(turn.words, records[0], records[1], tap))


@routes.answer(questions.WhichOther)
async def find_other(turn: Turn, question: questions.WhichOther, said: Said) -> Reply:
    private.allow_in_private(turn)
    one = await clients.client(turn.viewer, question.client)
    found = await clients.find(turn.viewer, client_cards.lookup_in(turn, said), MOST_FOUND + 1)
    others = [each for each in found if each.id != one.id]
    return Reply(screens.which(turn.words, one, others, "merge-found" if others else "merge-none-found"))
