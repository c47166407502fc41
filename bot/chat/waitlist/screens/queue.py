"""The waitlist, and the history of its offers."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bot import facts
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.waitlist import MakeOffer, Offers, Queue
from bot.chat.waitlist.screens.join import wish
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.bookings.model import Booking, Reason, Status
from core.schedule.waitlist import WaitlistEntry
from core.studio.model import Studio

PAGE = 6


def queue(
    words: Words,
    studio: Studio,
    entries: Sequence[WaitlistEntry],
    names: Mapping[int, str],
    fits: Mapping[int, datetime],
    page: int,
) -> Screen:
    """Those whom a free time suits come first, each with their place in the queue."""
    places = sorted(enumerate(entries, 1), key=lambda pair: pair[1].id not in fits)
    shown, arrows = paged(words, places, page, PAGE, lambda n: Queue(studio=studio.number, page=n))
    listed = (
        words(
            "queue-entry",
            place=place,
            name=names[entry.client],
            wish=wish(words, studio, entry),
            since=studio.day_of(entry.created_at),
        )
        for place, entry in shown
    )
    rows: list[Row] = [
        [
            button(
                words.label("make-offer", name=names[entry.client], when=fits[entry.id]),
                MakeOffer(studio=studio.number, entry=entry.id),
            )
        ]
        for _, entry in shown
        if entry.id in fits
    ]
    history = button(words.label("offer-history"), Offers(studio=studio.number))
    return Screen(paragraphs(words("queue", count=len(entries)), lines(*listed)), [*rows, arrows, [history]])


def offers(words: Words, studio: Studio, made: Sequence[Booking], page: int) -> Screen:
    shown, arrows = paged(words, made, page, PAGE, lambda n: Offers(studio=studio.number, page=n))
    text = paragraphs(words("offers", count=len(made)), *(_offer(words, offer) for offer in shown))
    return Screen(text, [arrows, [back(words, Queue(studio=studio.number))]])


def _offer(words: Words, offer: Booking) -> Html:
    if offer.requested_at:
        outcome = "accepted"
    elif offer.status is Status.CANCELLED:
        outcome = "declined" if offer.reason is Reason.CLIENT_ASKED else "withdrawn"
    else:
        outcome = "open" if offer.status is Status.HELD else "unanswered"
    return lines(
        dotted(offer.name, facts.in_brief(words, offer)), words("offer-outcome", made=offer.created_at, outcome=outcome)
    )
