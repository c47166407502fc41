"""Notices about outside calendars, to those who look after them."""

from bot.chat.calendars.screens import outside as screens
from bot.chat.notices.draft import Draft, Writer
from bot.chat.screen import Screen
from core.notices import Topic
from core.schedule.outside import require_looking_after
from storage.views import outside


async def state(draft: Draft) -> Screen | None:
    turn = draft.turn
    if calendar := turn.studio.calendar(draft.data["calendar"]):
        for each in await outside.calendars(turn.viewer, calendar.resource):
            if each.calendar == calendar:
                return screens.news(turn.words, turn.studio, each)
    return None


async def refused(draft: Draft) -> Screen:
    turn = draft.turn
    require_looking_after(turn.studio, turn.actor, draft.data["resource"])
    return screens.refused(turn.words, turn.studio, draft.data["resource"], draft.data["failure"])


async def clash(draft: Draft) -> Screen | None:
    turn = draft.turn
    bookings = await outside.still_booked(turn.viewer, tuple(draft.data["bookings"]))
    return screens.clashes(turn.words, turn.studio, draft.data["resource"], bookings) if bookings else None


WRITERS: dict[Topic, Writer] = {Topic.OUTSIDE_STATE: state, Topic.OUTSIDE_REFUSED: refused, Topic.OUTSIDE_CLASH: clash}
