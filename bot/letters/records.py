"""Redraws a card in place: one that showed an erased client, or fell behind while the bot was shut out."""

from bot.handlers.staff import review
from bot.letters.draft import Draft
from bot.screens import Screen


async def redraw(draft: Draft) -> Screen:
    return await review.card(draft.turn, await draft.turn.booking(draft.data["card_of"]))
