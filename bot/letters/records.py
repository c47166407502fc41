"""Notices that take an erased client's details off the messages that showed them."""

from bot.handlers.staff import review
from bot.letters.draft import Draft
from bot.screens import Screen


async def redraw(draft: Draft) -> Screen:
    return await review.card(draft.turn, await draft.turn.booking(draft.data["card_of"]))
