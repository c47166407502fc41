"""Notices that keep regular clients coming."""

from datetime import datetime
from functools import partial

from bot.chat.booking.picking import choice_of, search_for
from bot.chat.clients.screens import outreach as screens
from bot.chat.notices.draft import Draft, Writer
from bot.chat.screen import Screen
from bot.chat.series.screens import planning
from bot.chat.turn import Turn
from core.bookings.model import Booking
from core.bookings.series import most_to_add
from core.notices import Topic
from core.schedule.availability import Search
from core.times.spans import DAY, hours_apart
from storage.views import free, outreach, own, series

RECALL_TIMES = 6


async def series_ends(draft: Draft) -> Screen | None:
    turn, last = draft.turn, draft.booking
    is_ending = await series.is_ending(turn.viewer, last.id)
    if not is_ending or last.has_begun(turn.now) or not most_to_add(turn.studio, last, by_staff=draft.for_staff):
        return None
    usual, weeks = await series.pattern(turn.viewer, last.id)
    return planning.ending(turn.words, turn.studio, last, usual, weeks, for_staff=draft.for_staff)


async def recall(draft: Draft) -> Screen | None:
    turn, studio = draft.turn, draft.turn.studio
    last = await own.booking(turn.viewer, draft.data["visit"])
    choice = choice_of(studio, last).but(who=studio.picked_code(last.resources))
    search = await search_for(turn, choice)
    if not (search and search.service.recall and await outreach.is_welcome(turn.viewer, last.id)):
        return None
    return screens.invitation(
        turn.words.at(search.client_zone), studio, last, choice, await _nearest(turn, search, last)
    )


async def mailing(draft: Draft) -> Screen | None:
    turn = draft.turn
    return screens.news(turn.words, turn.studio, draft.data["text"]) if await outreach.is_welcome(turn.viewer) else None


async def _nearest(turn: Turn, search: Search, last: Booking) -> list[datetime]:
    """On each of the first days that have room, the starts that are closest to the last visit's hour."""
    starts: list[datetime] = []
    day = search.first_day
    while len(starts) < RECALL_TIMES and (page := await free.page(turn.viewer, search, day)) and page.day >= day:
        starts += sorted(sorted(page.starts, key=partial(hours_apart, last.starts_at))[:2])
        day = page.day + DAY
    return starts


WRITERS: dict[Topic, Writer] = {Topic.SERIES_ENDS: series_ends, Topic.RECALL: recall, Topic.MAILING: mailing}
