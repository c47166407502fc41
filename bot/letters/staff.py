"""Notices to the staff chat about one booking."""

from bot.handlers.staff import review
from bot.letters.draft import Draft, Writer
from bot.screens import Screen
from bot.screens.staff import card as screens
from core.notices import Topic


def aside(key: str) -> Writer:
    async def write(draft: Draft) -> Screen:
        return screens.aside(draft.turn.words, key, draft.booking)

    return write


async def card(draft: Draft) -> Screen:
    return await review.card(draft.turn, draft.booking)


async def cancel_asked(draft: Draft) -> Screen | None:
    return await aside("aside-cancel-asked")(draft) if draft.booking.cancel_asked else None


WRITERS: dict[Topic, Writer] = {
    Topic.CARD: card,
    Topic.NUDGE: aside("aside-nudge"),
    Topic.CLIENT_CANCELLED: aside("aside-cancelled"),
    Topic.CANCEL_ASKED: cancel_asked,
    Topic.PHONE_CLIENT: aside("aside-phone"),
}
