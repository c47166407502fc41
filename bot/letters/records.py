"""Redraws a card in place: one that showed an erased client, or fell behind while the bot was shut out."""

from bot.handlers.staff import review
from bot.handlers.staff.access import is_staff_place
from bot.letters.draft import Draft
from bot.screens import Screen
from core.access import Right, may


async def redraw(draft: Draft) -> Screen:
    """The message may be in a group that was unlinked, or in the chat of someone who has left."""
    turn, booking = draft.turn, await draft.turn.booking(draft.data["card_of"])
    if is_staff_place(turn) and (not turn.in_private or may(turn.studio, turn.actor, Right.SEE, booking)):
        return await review.card(turn, booking)
    return Screen(turn.words("no-longer-here"))
