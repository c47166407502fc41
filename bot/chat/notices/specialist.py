"""Notices to a specialist about her own work."""

from datetime import datetime

from bot.chat.clients.screens import briefings as screens
from bot.chat.notices.draft import Draft, Writer
from bot.chat.screen import Screen
from bot.i18n import join, lines
from core.bookings.meetings import link_of
from core.notices import Topic
from core.schedule.digest import STALE_AFTER
from storage.views import briefings


async def own_visit(draft: Draft) -> Screen | None:
    turn = draft.turn
    brief = await briefings.of_visit(turn.viewer, draft.booking.id)
    if count := draft.data.get("rezoned"):
        headline = turn.words("own-rezoned", zone=turn.words.zone_name(), count=count)
        return screens.visit(turn.words, turn.studio, brief, headline)
    return screens.news(turn.words, turn.studio, brief, is_renamed="renamed" in draft.data)


async def own_link(draft: Draft) -> Screen | None:
    turn, booking = draft.turn, draft.booking
    if turn.now >= booking.ends_at or not link_of(turn.studio, booking):
        return None
    brief = await briefings.of_visit(turn.viewer, booking.id)
    return screens.starting(turn.words, turn.studio, brief, in_private=turn.in_private)


async def own_day(draft: Draft) -> Screen | None:
    """Whoever gets the digest in private has the day already, and needs this only for its notes."""
    turn, due = draft.turn, datetime.fromisoformat(draft.data["due"])
    day = turn.studio.day_of(due)
    briefs = await briefings.of_day(turn.viewer, day) if turn.now - due < STALE_AFTER else []
    if turn.chat in turn.studio.card_chats and not any(brief.note for brief in briefs):
        return None
    return screens.morning(turn.words, turn.studio, day, briefs) if briefs else None


async def stand_in(draft: Draft) -> Screen | None:
    words, studio, data = draft.turn.words, draft.turn.studio, draft.data
    if not (service := studio.find_service(data["service"])):
        return None
    teacher, start = studio.resource(data["resource"]).name, datetime.fromisoformat(data["start"])
    news = words("stand-in-news", service=service.name, when=start, teacher=teacher, more=data["more"])
    later = data["later"]
    how = "now" if not later else "mixed" if later <= data["more"] else "each" if data["more"] else "later"
    told = words("stand-in-told", how=how) if data["has_clients"] else None
    return Screen(join(" ", [news, told]))


async def own_class(draft: Draft) -> Screen | None:
    words, service = draft.turn.words, draft.turn.studio.find_service(draft.data["service"])
    if not service:
        return None
    if start := draft.data.get("cancelled"):
        return Screen(words("own-class-cancelled", service=service.name, when=datetime.fromisoformat(start)))
    changes = []
    for change in draft.data["changes"]:
        old, new = (each and datetime.fromisoformat(each) for each in change)
        if old and new:
            changes.append(words("own-class-moved", old=old, new=new))
        else:
            changes.append(words("own-class-gone", when=old) if old else words("own-class-added", when=new))
    return Screen(lines(words("own-class", service=service.name), *changes, words("own-class-later")))


WRITERS: dict[Topic, Writer] = {
    Topic.OWN_VISIT: own_visit,
    Topic.OWN_DAY: own_day,
    Topic.OWN_LINK: own_link,
    Topic.OWN_CLASS: own_class,
    Topic.STAND_IN: stand_in,
}
