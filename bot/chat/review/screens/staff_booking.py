"""Entering a walk-in or a phone booking."""

from collections.abc import Sequence

from bot import facts
from bot.chat.booking.screens import home
from bot.chat.screen import Row, Screen, button, paged
from bot.chat.taps.booking import Times
from bot.chat.taps.review import More, NameClient, New
from bot.i18n import Words, dotted, lines
from core.bookings.model import Booking
from core.studio.catalog import Kind, Service
from core.studio.model import Studio


def services(words: Words, studio: Studio, offered: Sequence[Service], specialist: str | None, page: int) -> Screen:
    if not offered:
        return Screen(words("nothing-to-enter", units=sum(service.is_unit for service in studio.services.values())))
    shown, arrows = paged(words, offered, page, home.PAGE, lambda n: New(studio=studio.number, page=n))
    who = studio.code_of(specialist)
    rows: list[Row] = [
        [
            button(
                home.offer(words, studio, s, specialist),
                Times(studio=studio.number, service=studio.code_of(s.id), who=who, staff=True),
            )
        ]
        for s in shown
    ]
    return Screen(words("new-service"), [*rows, arrows])


def entered(words: Words, studio: Studio, booking: Booking) -> Screen:
    ref = {"studio": studio.number, "booking": booking.id}
    text = lines(
        words("entered", id=str(booking.id)),
        facts.what(words, studio, booking),
        dotted(facts.when(words, booking), facts.names(studio, booking, Kind.ROOM)),
        facts.whom(booking),
    )
    rows = [
        [button(words.label("name-client"), NameClient(**ref)), button(words.label("more"), More(**ref))],
        [button(words.label("new-another"), New(studio=studio.number, fresh=True))],
    ]
    return Screen(text, rows)
