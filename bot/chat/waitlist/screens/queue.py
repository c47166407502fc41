"""The waitlist, and the history of its offers."""

from collections.abc import Sequence

from bot import facts, wish_facts
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.waitlist import MakeOffer, Offers, Queue
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.bookings.model import Booking, Reason, Status
from core.schedule.waitlist import Queued
from core.studio.model import Studio

PAGE = 6


def queue(words: Words, studio: Studio, waiting: Sequence[Queued], page: int) -> Screen:
    """Those whom a free time suits come first, each with their place in the queue."""
    places = sorted(enumerate(waiting, 1), key=lambda pair: not pair[1].fits)
    shown, arrows = paged(words, places, page, PAGE, lambda n: Queue(studio=studio.number, page=n))
    listed: list[Html] = []
    rows: list[Row] = []
    for place, each in shown:
        wish, since = wish_facts.entry(words, studio, each.entry), studio.day_of(each.entry.created_at)
        listed.append(words("queue-entry", place=place, name=each.name, wish=wish, since=since))
        if each.fits:
            offer = MakeOffer(studio=studio.number, entry=each.entry.id)
            rows.append([button(words.label("make-offer", name=each.name, when=each.fits), offer)])
    history = button(words.label("offer-history"), Offers(studio=studio.number))
    return Screen(paragraphs(words("queue", count=len(waiting)), lines(*listed)), [*rows, arrows, [history]])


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
