"""What lies behind a card's More: who did what and when, and what is rarely needed."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from bot import facts
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.review import Card, Hide, More
from bot.i18n import Html, Words, bold, clip, dotted, lines, paragraphs
from core.bookings.model import Booking, Origin, Reason
from core.exchange.events import Event
from core.exchange.histories import Timeline

PAGE = 15
_FOR_UNITS = {"hold.placed": "unit-picked", "booking.created": "unit-reserved"}
"""The events whose usual words speak of a time, and what they are called for a unit."""
_WITH_REASON = ("booking.cancelled", "booking.rejected")


def timeline(words: Words, history: Timeline, now: datetime, page: int, choices: Sequence[Row]) -> Screen:
    booking = history.booking
    ref = {"studio": booking.studio, "booking": booking.id}
    shown, arrows = paged(words, list(_lines(words, history, now)), page, PAGE, lambda n: More(**ref, page=n))
    text = paragraphs(_heading(words, booking), lines(*shown), words("is-hidden") if booking.hidden else None)
    return Screen(text, [arrows, *choices, [back(words, Card(studio=booking.studio, booking=booking.id))]])


def sure_to_hide(words: Words, booking: Booking, tap: Hide) -> Screen:
    yes = button(words.label("yes-hide"), tap.but(sure=True), "danger")
    text = paragraphs(_heading(words, booking), words("sure-hide"))
    return Screen(text, [[yes, back(words, More(studio=tap.studio, booking=tap.booking))]])


def invitation(words: Words, booking: Booking, studio_name: str, url: str) -> Screen:
    """Written to the client, so that staff can forward it as it is."""
    return Screen(words("attach-invitation", studio=studio_name, about=facts.brief_for_client(words, booking), url=url))


def _heading(words: Words, booking: Booking) -> Html:
    return lines(dotted(bold(booking.name), f"#{booking.id}"), facts.in_brief(words, booking))


def _lines(words: Words, history: Timeline, now: datetime) -> Iterator[Html]:
    booking = history.booking
    for event in history.events:
        data = event.data
        if event.type == "booking.confirmed" and data.get("started_by") == Origin.STAFF and not booking.is_unit:
            continue  # entering was deciding, and has its own line
        what = words(
            "event",
            type=(_FOR_UNITS if booking.is_unit else {}).get(event.type, event.type.replace(".", "-")),
            code=event.type,
            origin=data.get("started_by") or "",
            refund=data.get("refund") or "",
            stand_in=int("stand_in" in data),
            move=int(bool(data.get("replaces"))),
            start=datetime.fromisoformat(data["start"]) if data.get("start") else "",
        )
        who = clip(history.staff[event.actor]) if event.by_staff else words("event-by-client") if event.actor else None
        earlier = f"#{event.booking}" if event.booking != booking.id else None
        yield dotted(words("event-at", at=words.far_moment(event.at, now)), what, _reason(words, event), who, earlier)


def _reason(words: Words, event: Event) -> str | None:
    reason: str | None = event.data.get("reason") if event.type in _WITH_REASON else None
    if not reason or reason == Reason.OTHER or (reason == Reason.CLIENT_ASKED and not event.by_staff):
        return None
    return words.label(f"reason-{reason}") if reason in list(Reason) else clip(reason, 60)
