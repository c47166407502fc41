"""Writes bookings as a CSV file that a spreadsheet program opens by double click, and that can be imported again."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from babel.numbers import get_decimal_symbol

from bot.i18n import Words
from core.bookings.model import BLANK, Booking
from core.exchange.spreadsheets.columns import status_key
from core.exchange.spreadsheets.text_cells import guard
from core.parsing.days import locale_of
from core.parsing.moments import write_time
from core.studio.catalog import Kind
from core.studio.model import Studio
from core.times.spans import MINUTE, is_repeated

_COLUMNS = (
    "id date time duration service specialist room unit name phone status seats price total paid currency "
    "comment answers"
)


def exported(bookings: Iterable[Booking]) -> list[Booking]:
    return [booking for booking in bookings if booking.requested_at and not booking.hidden]


def write_csv(words: Words, studio: Studio, bookings: Iterable[Booking]) -> bytes:
    # Where the comma is the decimal mark, Excel splits a CSV file at semicolons.
    point = "," if get_decimal_symbol(locale_of(studio.country) or studio.language) == "," else "."
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS.split(), delimiter=";" if point == "," else ",")
    writer.writerow({column: words.label(f"column-{column}") for column in writer.fieldnames})
    writer.writerows(_row(words, studio, booking, point) for booking in bookings)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a legacy code page


def _row(words: Words, studio: Studio, booking: Booking, point: str) -> dict[str, object]:
    def amount(value: Decimal | None) -> str:
        return "" if value is None else f"{value:f}".replace(".", point)

    def names(kind: Kind) -> str:
        return ", ".join(resource.name for resource in studio.among(booking.resources, kind))

    start = booking.starts_at.astimezone(studio.zone)
    typed = {
        "service": booking.terms.name,
        "specialist": names(Kind.SPECIALIST),
        "room": names(Kind.ROOM),
        "unit": booking.terms.unit or "",
        "name": booking.name or BLANK,
        "phone": booking.phone or "",
        "comment": booking.comment,
        "answers": "\n".join(f"{question} {answer}" for question, answer in booking.answers),
    }
    when = {
        "date": start.date(),
        "time": write_time(start, offset=is_repeated(start, studio.zone)),
        "duration": (booking.ends_at - booking.starts_at) // MINUTE,
    }
    return {
        **{column: guard(text) for column, text in typed.items()},
        **({} if booking.is_unit else when),
        "id": booking.id,
        "status": words.label("export-status", status=status_key(booking)),
        "seats": booking.seats,
        "price": amount(booking.terms.price),
        "total": amount(booking.total),
        "paid": amount(booking.amount if booking.paid_at and not booking.moved_to else None),
        "currency": booking.terms.currency,
    }
