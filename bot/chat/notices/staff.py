"""Notices to staff about bookings, the waitlist and deals."""

from bot.chat.notices.draft import Draft, Writer
from bot.chat.payments.screens import money
from bot.chat.permissions import is_staff_chat
from bot.chat.review import decide
from bot.chat.review.screens import card as screens
from bot.chat.sales import deals
from bot.chat.schedule import time_off
from bot.chat.screen import Screen
from bot.chat.waitlist import queue
from core.access import Right, may
from core.bookings.model import Status
from core.notices import Topic
from storage.bookings import documents


def aside(key: str) -> Writer:
    async def write(draft: Draft) -> Screen:
        return screens.aside(draft.turn.words, key, draft.booking)

    return write


async def card(draft: Draft) -> Screen:
    return await decide.card(draft.turn, draft.booking)


async def redraw(draft: Draft) -> Screen:
    """The message may be in a group that was unlinked, or in the chat of someone who has left."""
    turn, booking = draft.turn, await draft.turn.booking(draft.data["card_of"])
    if is_staff_chat(turn) and (not turn.in_private or may(turn.studio, turn.actor, Right.SEE, booking)):
        return await decide.card(turn, booking)
    return Screen(turn.words("no-longer-here"))


async def cancel_asked(draft: Draft) -> Screen | None:
    return await aside("aside-cancel-asked")(draft) if draft.booking.cancel_asked else None


async def client_cancelled(draft: Draft) -> Screen | None:
    """A move that is called off leaves the old booking as it was, which is nothing to ring about."""
    was_a_move = draft.booking.replaces and draft.booking.phase is Status.PENDING
    return None if was_a_move else await aside("aside-cancelled")(draft)


async def someone_fits(draft: Draft) -> Screen:
    return (await queue.queue(draft.turn, 0)).under(draft.turn.words("someone-fits"))


async def tally(draft: Draft) -> Screen:
    return await time_off.tally(draft.turn, draft.data["rescue"])


async def nudge(draft: Draft) -> Screen | None:
    booking = draft.booking
    if booking.status is Status.AWAITING_PAYMENT:
        return await aside("aside-receipt" if booking.receipt_at else "aside-contract")(draft)
    return await aside("aside-ends-soon" if booking.status is Status.CONFIRMED else "aside-nudge")(draft)


async def document(draft: Draft) -> Screen | None:
    kept = (await documents.of(draft.turn.db, draft.booking))[draft.data["place"] :]
    return money.document(draft.turn.words, draft.booking, *kept[0]) if kept else None


async def deal_news(draft: Draft) -> Screen | None:
    """To an agent, in private, for as long as they are one."""
    turn = draft.turn
    booking = await turn.booking(draft.data["booking"])
    if not booking.deal or booking.status != draft.data["was"] or not may(turn.studio, turn.actor, Right.DEAL):
        return None
    return await deals.deal_screen(turn, booking.deal)


WRITERS: dict[Topic, Writer] = {
    Topic.CARD: card,
    Topic.REDRAW: redraw,
    Topic.TALLY: tally,
    Topic.NUDGE: nudge,
    Topic.PAPER: document,
    Topic.RAN_OUT: aside("aside-ran-out"),
    Topic.DEAL_NEWS: deal_news,
    Topic.CLIENT_CANCELLED: client_cancelled,
    Topic.NOT_ACCEPTED: aside("aside-not-accepted"),
    Topic.SOMEONE_FITS: someone_fits,
    Topic.CANCEL_ASKED: cancel_asked,
    Topic.PHONE_CLIENT: aside("aside-phone"),
}
