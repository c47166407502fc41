"""Class sessions and their rosters."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from bot import facts
from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.schedule import CancelSession, Roster, Sessions
from bot.i18n import Words, capital, dotted, join, lines, paragraphs
from core.bookings import stamps
from core.bookings.model import Booking
from core.studio.catalog import Service
from core.studio.model import Studio


def sessions(words: Words, studio: Studio, taken: Mapping[tuple[datetime, str], int], page: int) -> Screen:
    shown, arrows = paged(words, sorted(taken), page, 8, lambda n: Sessions(studio=studio.number, page=n))
    rows: list[Row] = []
    for start, key in shown:
        service = studio.service(key)
        label = dotted(
            capital(words.moment(start)),
            service.name,
            f"{taken[start, key]}/{service.seats}",
            words.label("mark-displaced") if taken[start, key] > service.seats else None,
        )
        rows.append(
            [button(label, Roster(studio=studio.number, service=studio.code_of(key), start=int(start.timestamp())))]
        )
    return Screen(words("sessions", count=len(taken)), [*rows, arrows])


def roster(
    words: Words, studio: Studio, service: Service, start: datetime, seated: Sequence[Booking], page: int, now: datetime
) -> Screen:
    ref = {"studio": studio.number, "service": studio.code_of(service.id), "start": int(start.timestamp())}
    shown, arrows = paged(words, seated, page, 20, lambda n: Roster(**ref, page=n))
    heading = words("roster", service=service.name, when=start, taken=sum(b.seats for b in seated), seats=service.seats)
    people = (
        join(" ", [facts.mark(words, studio, b), facts.whom(b), f"+{b.seats - 1}" if b.seats > 1 else None])
        for b in shown
    )
    call_off = button(words.label("cancel-session"), CancelSession(**ref))
    choices = [
        back(words, Sessions(studio=studio.number)),
        None if studio.is_cancelled(service.id, start) or start + service.duration <= now else call_off,
    ]
    return Screen(paragraphs(heading, lines(*people)), [arrows, choices])


def sure(words: Words, service: Service, start: datetime, seated: Sequence[Booking], tap: CancelSession) -> Screen:
    yes = button(words.label("yes-cancel"), tap.but(sure=True, seen=stamps.of_affected(seated)), "danger")
    way_back = back(words, Roster(studio=tap.studio, service=tap.service, start=tap.start))
    return Screen(
        paragraphs(
            words("sure-cancel-session", service=service.name, when=start), words("session-booked", count=len(seated))
        ),
        [[yes, way_back]],
    )


def cancelled(words: Words, studio: Studio, service: Service, start: datetime, bookings: int) -> Screen:
    text = words("session-cancelled", service=service.name, when=start, count=bookings)
    return Screen(text, [[back(words, Sessions(studio=studio.number))]])
