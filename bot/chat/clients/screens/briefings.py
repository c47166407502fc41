"""What a specialist gets in private: each of her own visits, and her morning list."""

from collections.abc import Sequence
from datetime import date

from bot import facts
from bot.chat.review.screens.card import warning
from bot.chat.screen import Screen, button, grid
from bot.chat.taps.clients import AddNote, Brief
from bot.chat.taps.review import Card
from bot.chat.taps.schedule import Day
from bot.i18n import Html, Words, bold, capital, clip, dotted, lines, paragraphs
from core.bookings.model import Status
from core.clients.briefing import Briefing
from core.studio.model import Studio

MOST_LISTED = 20


def visit(words: Words, studio: Studio, brief: Briefing, headline: str | None = None) -> Screen:
    booking = brief.booking
    ref = {"studio": studio.number, "booking": booking.id}
    about = _about(words, studio, brief)
    if booking.status is Status.CANCELLED:
        return Screen(paragraphs(headline, about))
    known = lines(facts.comment(words, booking), _last_visit(words, brief), _note(words, brief, 2500))
    rows = [
        [button(words.label("add-note"), AddNote(**ref)), button(words.label("open-card"), Card(**ref, fresh=True))]
    ]
    return Screen(paragraphs(headline, about, known), rows)


def news(words: Words, studio: Studio, brief: Briefing, *, is_renamed: bool) -> Screen | None:
    """A move within her own diary is told once, with its new time."""
    booking = brief.booking
    if booking.moved_to:
        return None if brief.is_still_hers else visit(words, studio, brief, words("own-handed-on"))
    if booking.status is Status.CANCELLED:
        return visit(words, studio, brief, words("own-cancelled"))
    if booking.moved_from not in (None, booking.starts_at) and not is_renamed:
        return visit(words, studio, brief, words("own-moved", old=booking.moved_from))
    return visit(words, studio, brief, words("own-renamed" if is_renamed else "own-new"))


def starting(words: Words, studio: Studio, brief: Briefing, *, in_private: bool) -> Screen:
    """A class has one link and many clients, so none of them is named. Notes stay out of the group."""
    booking, service = brief.booking, studio.services.get(brief.booking.service)
    headline = words("own-starting", time=words.time(booking.starts_at))
    if service and service.seats > 1:
        session = lines(facts.service(words, studio, booking), facts.link(words, studio, booking))
        return Screen(paragraphs(headline, session, warning(words, studio, booking)))
    if in_private:
        return visit(words, studio, brief, headline)
    card = button(words.label("open-card"), Card(studio=studio.number, booking=booking.id, fresh=True))
    return Screen(paragraphs(headline, _about(words, studio, brief), facts.comment(words, booking)), [[card]])


def morning(words: Words, studio: Studio, day: date, briefs: Sequence[Briefing]) -> Screen:
    shown = briefs[:MOST_LISTED]
    room = max(2000 // len(shown), 40)

    def entry(brief: Briefing) -> Html:
        booking = brief.booking
        heading = dotted(bold(f"{words.time(booking.starts_at)} {clip(booking.name)}"), clip(booking.terms.name))
        return lines(heading, warning(words, studio, booking), _last_visit(words, brief), _note(words, brief, room))

    visits = (
        button(f"{words.time(b.starts_at)} {clip(b.name, 18)}", Brief(studio=studio.number, booking=b.id))
        for b in (brief.booking for brief in shown)
    )
    heading = words("own-morning", day=capital(words.long_day(day)), studio=studio.name, count=len(briefs))
    whole_day = button(words.label("own-whole-day"), Day(studio=studio.number, day=day.toordinal(), fresh=True))
    return Screen(paragraphs(heading, *map(entry, shown)), [*grid(visits, 2), [whole_day]])


def _about(words: Words, studio: Studio, brief: Briefing) -> Html:
    booking = brief.booking
    return lines(
        facts.what(words, studio, booking),
        facts.when(words, booking),
        facts.clients_time(words, booking),
        facts.link(words, studio, booking),
        facts.series(words, studio, booking, brief.series),
        facts.whom(booking),
        warning(words, studio, booking),
    )


def _last_visit(words: Words, brief: Briefing) -> Html:
    if not (last := brief.last_visit):
        return words("card-first-visit")
    day = words.dated(words.day_of(last.starts_at), "medium")
    return words("own-last-visit", day=day, service=clip(last.terms.name))


def _note(words: Words, brief: Briefing, limit: int) -> Html | None:
    """The end of a long note is kept, as that is where the latest lines are."""
    text = brief.note if len(brief.note) <= limit else f"…{brief.note[-limit:]}"
    if brief.booked_by:
        return words("own-booked-by", name=brief.booked_by, text=text, noted=len(text[:1]))
    return words("client-note", text=text) if text else None
