"""Notices to staff about bookings, the waitlist and deals."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime

from bot import facts
from bot.chat.booking.requesting import series_of
from bot.chat.clients.screens import merging
from bot.chat.notices.draft import Draft, Writer
from bot.chat.passes import selling
from bot.chat.payments.screens import money
from bot.chat.permissions import staff_viewer
from bot.chat.private import merge_button
from bot.chat.review import cards
from bot.chat.review.screens import card as screens
from bot.chat.sales.screens.deals import deal
from bot.chat.schedule.screens import day, time_off
from bot.chat.screen import Screen, button
from bot.chat.taps.clients import Answer
from bot.chat.waitlist.screens import queue
from bot.i18n import dotted, lines
from core.bookings.model import REQUESTED, Origin, Reason, Status
from core.errors import Refusal
from core.money.payments import EarlierUse
from core.notices import Topic
from core.schedule.digest import STALE_AFTER
from storage.chat.cards import has_card
from storage.views import bookings, clients, deals, schedule, staff, waitlist


def aside(key: str) -> Callable[[Draft], Awaitable[Screen]]:
    async def write(draft: Draft) -> Screen:
        return screens.aside(draft.turn.words, key, draft.booking, await staff.names(draft.turn.viewer))

    return write


async def card(draft: Draft) -> Screen | None:
    return None if await _came_and_went(draft) else await cards.card(draft.turn, draft.booking.id)


async def redraw(draft: Draft) -> Screen:
    """A card on an old message, which may be in a group that was unlinked, or with someone who has left."""
    try:
        if "pass_id" in draft.data:
            return await selling.card(draft.turn, draft.data["pass_id"])
        return await cards.card(draft.turn, draft.data["card_of"])
    except Refusal:
        return Screen(draft.turn.words("no-longer-here"))


async def cancel_asked(draft: Draft) -> Screen | None:
    return await aside("aside-cancel-asked")(draft) if draft.booking.cancel_asked else None


async def client_cancelled(draft: Draft) -> Screen | None:
    """A move that is called off leaves the old booking as it was, which is nothing to ring about."""
    was_a_move = draft.booking.moved_from and draft.booking.phase is Status.PENDING
    if was_a_move or await _came_and_went(draft):
        return None
    turn = draft.turn
    series = facts.series(turn.words, turn.studio, draft.booking, await series_of(turn, draft.booking))
    closed = screens.warning(turn.words, turn.studio, draft.booking)
    return (await aside("aside-cancelled")(draft)).above(closed).above(series)


async def running_late(draft: Draft) -> Screen:
    booking = draft.booking
    answer = button(draft.turn.words.label("answer-client"), Answer(studio=booking.studio, client=booking.client))
    return replace(await aside("aside-late")(draft), rows=[[answer]])


async def not_accepted(draft: Draft) -> Screen:
    return await aside("aside-offer-withdrawn" if draft.data.get("withdrawn") else "aside-not-accepted")(draft)


async def still_displaced(draft: Draft) -> Screen | None:
    is_open = draft.booking.rescue and draft.booking.status in REQUESTED
    return await aside("aside-still-displaced")(draft) if is_open else None


async def to_phone(draft: Draft) -> Screen | None:
    words, data = draft.turn.words, draft.data
    visits = [await bookings.booking(draft.turn.viewer, each) for each in data["bookings"]]
    listed = [dotted(facts.whom(visit), facts.in_brief(words, visit)) for visit in visits if not visit.person]
    more = words("to-phone-more", count=data["more"]) if data["more"] else None
    return Screen(lines(words("to-phone", news=data["news"]), *listed, more)) if listed else None


async def someone_fits(draft: Draft) -> Screen:
    turn = draft.turn
    return queue.queue(turn.words, turn.studio, await waitlist.queue(turn.viewer), 0).under(turn.words("someone-fits"))


async def tally(draft: Draft) -> Screen:
    """A rescue's tally. In a chat that has lost the right to it, it lists nobody."""
    turn, rescue = draft.turn, draft.data["rescue"]
    try:
        outcomes = await schedule.tally(staff_viewer(turn), rescue)
    except Refusal:
        outcomes = []
    return time_off.tally(turn.words, turn.studio, rescue, outcomes, 0)


async def stranded(draft: Draft) -> Screen | None:
    turn, untold = draft.turn, await schedule.unrescued(draft.turn.viewer)
    return time_off.stranded(turn.words, turn.studio, untold, 0) if untold else None


async def nudge(draft: Draft) -> Screen | None:
    booking = draft.booking
    if booking.status is Status.PENDING and (booking.awaits_client or booking.rescue):
        return None  # it is the client's turn
    if booking.status is Status.AWAITING_PAYMENT:
        return await aside("aside-receipt" if booking.receipt_at else "aside-contract")(draft)
    return await aside("aside-ends-soon" if booking.status is Status.CONFIRMED else "aside-nudge")(draft)


async def document(draft: Draft) -> Screen | None:
    kept = (await bookings.files(draft.turn.viewer, draft.booking.id))[draft.data["place"] :]
    note, reused = draft.data.get("text"), draft.data.get("reused")
    return (
        money.document(draft.turn.words, draft.booking, *kept[0], note, reused and EarlierUse(*reused))
        if kept
        else None
    )


async def deal_news(draft: Draft) -> Screen | None:
    """A deal as it stands, for its agent in private."""
    turn = draft.turn
    if not (deal_id := draft.data.get("deal")):
        booking = await deals.reservation(turn.viewer, draft.data["booking"])
        if not booking.deal or booking.status != draft.data["was"]:
            return None
        deal_id = booking.deal
    story = await deals.story(turn.viewer, deal_id)
    return deal(turn.words, turn.studio, story, 0, turn.actor, turn.now)


async def digest(draft: Draft) -> Screen | None:
    turn, due = draft.turn, datetime.fromisoformat(draft.data["due"])
    today = await schedule.day(turn.viewer, turn.studio.day_of(due))
    if not today.visits or turn.now - due >= STALE_AFTER:
        return None
    return day.day(turn.words, turn.studio, today, today.day, 0, stays=True).under(turn.words("digest"))


async def same_phone(draft: Draft) -> Screen | None:
    turn, client = draft.turn, await clients.client(draft.turn.viewer, draft.data["client"])
    others = [each for each in await clients.sharing_a_phone(turn.viewer, client.id) if not each.person]
    return merging.same_phone(turn.words, client, others, merge_button(turn, client.id)) if others else None


async def _came_and_went(draft: Draft) -> bool:
    """Whether a client withdrew a request before its card went out, which leaves staff nothing to know."""
    booking = draft.booking
    withdrawn = booking.reason in (Reason.CLIENT_ASKED, Reason.SUPERSEDED) and booking.decided_by is None
    was_news = (
        booking.refund
        or ((booking.replaces or booking.series) and booking.phase is not Status.PENDING)
        or booking.origin is Origin.STAFF
    )
    return withdrawn and not was_news and not await has_card(draft.turn.db, booking.id)


WRITERS: dict[Topic, Writer] = {
    Topic.CARD: card,
    Topic.SAME_PHONE: same_phone,
    Topic.DIGEST: digest,
    Topic.REDRAW: redraw,
    Topic.TALLY: tally,
    Topic.STRANDED: stranded,
    Topic.NUDGE: nudge,
    Topic.DOCUMENT: document,
    Topic.RAN_OUT: aside("aside-ran-out"),
    Topic.PAID_LATE: aside("aside-paid-late"),
    Topic.DEAL_NEWS: deal_news,
    Topic.CLIENT_CANCELLED: client_cancelled,
    Topic.NOT_ACCEPTED: not_accepted,
    Topic.SOMEONE_FITS: someone_fits,
    Topic.CANCEL_ASKED: cancel_asked,
    Topic.RUNNING_LATE: running_late,
    Topic.STILL_DISPLACED: still_displaced,
    Topic.TO_PHONE: to_phone,
    Topic.PHONE_CLIENT: aside("aside-phone"),
}
