"""Writes a notice at the moment of sending, from what is true then. One that no longer applies comes out as None."""

from datetime import datetime

from bot.chat.notices import client, money, outside, owner, regulars, specialist, staff, talk
from bot.chat.notices.draft import Draft
from bot.chat.screen import Screen
from bot.chat.turn import Turn
from core.bookings.model import Booking
from core.errors import Refusal, RefusalCode
from core.notices import Topic
from storage.chat.outbox import LeasedNotice
from storage.views import bookings, own

WRITERS = client.WRITERS | staff.WRITERS | talk.WRITERS | owner.WRITERS | regulars.WRITERS | specialist.WRITERS
WRITERS |= money.WRITERS | outside.WRITERS


async def compose(turn: Turn, notice: LeasedNotice) -> tuple[Screen, Booking | None] | None:
    """A notice's screen, and the booking as it shows it. `turn` is its reader's."""
    readers = turn.studio.alert_chats if notice.data.get("diverted") else []
    if notice.for_staff and turn.chat not in (*turn.studio.card_chats, *readers):
        return None
    try:
        read = own.booking if notice.is_for_client else bookings.booking
        booking = await read(turn.viewer, notice.booking) if notice.booking else None
        turn = turn.about(booking) if booking and notice.is_for_client else turn
        screen = await _write(notice.topic, Draft(turn, booking, notice.data, notice.for_staff))
    except Refusal as refusal:
        if refusal.code not in (RefusalCode.NOT_ALLOWED, RefusalCode.NOT_FOUND):
            raise
        return None  # it is no longer the reader's business
    return (screen, booking) if screen else None


async def _write(topic: Topic, draft: Draft) -> Screen | None:
    if "status" in draft.data and draft.booking.status != draft.data["status"]:
        return None  # a later notice has the news
    if "deadline" in draft.data and draft.booking.deadline != datetime.fromisoformat(draft.data["deadline"]):
        return None  # it warns of a deadline that has moved
    return await WRITERS[topic](draft)
