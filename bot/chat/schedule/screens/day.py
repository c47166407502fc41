"""A day's list: the visits under each specialist, and then the people to phone."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.chat import readings
from bot.chat.screen import Row, Screen, button, grid, paged
from bot.chat.taps.review import Card, New, Requests
from bot.chat.taps.schedule import Day, Picture, TimeOff
from bot.facts import mark, pauses
from bot.i18n import Html, Words, bold, capital, clip, dotted, join, lines, paragraphs
from core.bookings.model import Booking
from core.parsing.phones import write_phone
from core.schedule.agenda import Agenda
from core.studio.catalog import Kind
from core.studio.model import Studio
from core.times.spans import DAY

PAGE = 16


class _Line(NamedTuple):
    heading: str
    write: Callable[[], Html]
    """Only the lines on the page are written."""
    booking: Booking


def day(words: Words, studio: Studio, agenda: Agenda, today: date, page: int, *, stays: bool = False) -> Screen:
    """With `stays`, its buttons open new messages and leave this one for the others to read."""
    number, ordinal = studio.number, agenda.day.toordinal()

    def to(other: date | None, page: int = 0) -> Day:
        return Day(studio=number, day=other.toordinal() if other else None, page=page, fresh=stays)

    shown, arrows = paged(words, list(_lines(words, studio, agenda)), page, PAGE, lambda n: to(agenda.day, n))
    title = words("day-title", day=capital(words.long_day(agenda.day)), today=int(agenda.day == today))
    sections = (
        lines(bold(heading), *(line.write() for line in under))
        for heading, under in groupby(shown, lambda line: line.heading)
    )
    cards = (
        button(f"{words.time(b.starts_at)} {clip(b.name, 18)}", Card(studio=number, booking=b.id, fresh=True))
        for b in {line.booking.id: line.booking for line in shown}.values()
    )
    requests = button(words.label("day-requests", count=agenda.waiting), Requests(studio=number), "primary")
    rows: list[Row] = [
        *grid(cards, 2),
        arrows,
        [requests if agenda.waiting else None],
        [
            button(f"‹ {capital(words.dated(agenda.day - DAY, 'E d'))}", to(agenda.day - DAY)),
            button(words.label("day-today"), to(None)) if agenda.day != today else None,
            button(f"{capital(words.dated(agenda.day + DAY, 'E d'))} ›", to(agenda.day + DAY)),
        ],
        [
            button(words.label("draw-day"), Picture(studio=number, day=ordinal)),
            button(words.label("draw-week"), Picture(studio=number, day=ordinal, week=True)),
        ],
        [
            button(words.label("day-new"), New(studio=number, fresh=True)),
            None if stays else button(words.label("day-time-off"), TimeOff(studio=number)),
        ],
    ]
    totals = dotted(
        words("day-visits", count=len(agenda.visits)),
        words("day-to-phone-count", count=len(agenda.to_phone)) if agenda.to_phone else None,
    )
    waiting = words("day-waiting", count=agenda.waiting) if agenda.waiting else None
    return Screen(paragraphs(lines(dotted(title, studio.name), totals, waiting), *sections), rows)


def _lines(words: Words, studio: Studio, agenda: Agenda) -> Iterator[_Line]:
    def host(booking: Booking) -> str:
        return next((who.id for who in studio.among(booking.resources, Kind.SPECIALIST)), booking.resources[0])

    def visit(booking: Booking) -> Html:
        begins_today = studio.day_of(booking.starts_at) == agenda.day
        short = begins_today and booking.ends_at - booking.starts_at < DAY
        when = f"{words.time(booking.starts_at)}–{words.time(booking.ends_at)}" if short else words.span(booking.visit)
        seats = words("seats", count=booking.seats) if booking.seats > 1 else None
        about = dotted(clip(booking.name), clip(booking.terms.name), seats, pauses(words, booking))
        return join(" ", [mark(words, studio, booking), when, about])

    def whom(booking: Booking) -> Html:
        return dotted(f"{words.time(booking.starts_at)} {clip(booking.name)}", write_phone(booking.phone or ""))

    for booking in sorted(agenda.visits, key=lambda booking: studio.code_of(host(booking))):
        yield _Line(clip(studio.resource(host(booking)).name), partial(visit, booking), booking)
    to_phone = words.label("day-to-phone")
    for booking in agenda.to_phone:
        yield _Line(to_phone, partial(whom, booking), booking)


def which_day(words: Words, studio: Studio, days: Sequence[date], today: date) -> Screen:
    """The days that `/today next friday` may mean."""
    rows = [[button(readings.day(words, today, day), Day(studio=studio.number, day=day.toordinal()))] for day in days]
    return Screen(words("refusal-unclear"), rows)
