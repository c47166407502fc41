"""A booking's calendar file on its way to the client, and the links of feeds for staff."""

from collections.abc import Collection, Sequence
from datetime import datetime

from bot import facts
from bot.chat.screen import Attachment, Row, Screen, back, button, paged
from bot.chat.taps.calendars import Feeds, OpenFeed, RevokeFeed
from bot.exports import ics
from bot.i18n import Words, paragraphs
from core.bookings.model import UNSERVED
from core.chat.talk import MediaKind
from core.exchange.calendars import Appointment
from core.exchange.feeds import Feed, Scope
from core.studio.model import Studio


def file(words: Words, studio: Studio, appointments: Sequence[Appointment], now: datetime) -> Screen:
    """A booking, and whatever follows it in its series."""
    booking = appointments[0].booking
    advice = words("calendar-file-off" if booking.status in UNSERVED else "calendar-file")
    attachment = Attachment(MediaKind.DOCUMENT, ics.for_client(words, studio, appointments, now), f"{studio.id}.ics")
    return Screen(paragraphs(facts.brief_for_client(words, booking), advice), files=[attachment])


def choice(words: Words, studio: Studio, scopes: Sequence[Scope], live: Collection[Scope], page: int) -> Screen:
    shown, arrows = paged(words, scopes, page, 8, lambda n: Feeds(studio=studio.number, page=n))
    rows = [
        [
            button(
                ("🔗 " if scope in live else "") + ics.whose_feed(words, studio, scope),
                OpenFeed(studio=studio.number, resource=studio.code_of(scope.resource)),
            )
        ]
        for scope in shown
    ]
    text = paragraphs(words("feeds-which", studio=studio.name), words("feeds-live") if live else None)
    return Screen(text, [*rows, arrows])


def link(words: Words, studio: Studio, feed: Feed, url: str, *, has_choice: bool) -> Screen:
    revoke = button(words.label("feed-revoke"), RevokeFeed(studio=studio.number, feed=feed.id), "danger")
    rows: list[Row] = [[revoke], [back(words, Feeds(studio=studio.number)) if has_choice else None]]
    return Screen(words("feed-link", title=ics.feed_title(words, studio, feed.scope), url=url), rows)


def revoked(words: Words, studio: Studio) -> Screen:
    return Screen(words("feed-revoked"), [[button(words.label("feed-anew"), Feeds(studio=studio.number))]])
