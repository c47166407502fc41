"""Opens the links that lead from the staff group to the private chat."""

import re

from bot.chat import private
from bot.chat.clients import client_cards, merging
from bot.chat.schedule import figures
from bot.chat.taps.clients import ClientCard, FindClient, Merge
from bot.chat.turn import Reply, Turn
from storage.studio import studios

_LINK = re.compile(
    rf"([\w-]+){private.SEPARATOR}([{private.FIGURES}{private.CLIENT}{private.MERGE}])(\d{{0,15}})", re.ASCII
)


async def arrive(turn: Turn, payload: str) -> Reply | None:
    """None if it is no such link."""
    link = _LINK.fullmatch(payload)
    if not link or not (studio := await studios.named(turn.db, link[1])):
        return None
    turn = turn.within(studio)
    if link[2] == private.FIGURES:
        return await figures.this_week(turn)
    if link[2] == private.MERGE and link[3]:
        return await merging.merge(turn, Merge(studio=studio.number, client=int(link[3])))
    if link[3]:
        return await client_cards.show_client(turn, ClientCard(studio=studio.number, client=int(link[3])))
    return await client_cards.ask_whom(turn, FindClient(studio=studio.number))
