"""Writes bookings as a CSV file that a spreadsheet program opens by double click, and that can be imported again."""

import codecs
import csv
import io
from collections.abc import AsyncIterable, AsyncIterator, Mapping
from decimal import Decimal

from babel.numbers import get_decimal_symbol

from bot.i18n import Words
from core.bookings import bills
from core.bookings.model import BLANK, Booking
from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.statuses import status_key
from core.exchange.spreadsheets.text_cells import guard
from core.money.payments import Refund
from core.parsing.days import locale_of
from core.parsing.moments import write_time
from core.parsing.quotes import Quote
from core.studio.catalog import Kind
from core.studio.model import Studio
from core.times.spans import MINUTE, is_repeated

_COLUMNS = (
    "id date time duration service specialist room unit name phone status seats price total paid currency "
    "comment answers price_from price_to charged on_pass share"
)


def decimal_point(studio: Studio) -> str:
    """The country's decimal mark. Where that is the comma, Excel splits a CSV file at semicolons."""
    return "," if get_decimal_symbol(locale_of(studio.country) or studio.language) == "," else "."


async def lines(words: Words, studio: Studio, bookings: AsyncIterable[Booking]) -> AsyncIterator[bytes]:
    """The file, a row at a time: the header, and then every booking but holds and hidden ones."""
    point = decimal_point(studio)
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS.split(), delimiter=";" if point == "," else ",")

    def line(row: Mapping[str, object]) -> bytes:
        text.seek(0)
        text.truncate()
        writer.writerow(row)
        return text.getvalue().encode()

    # Without the mark, Excel assumes a legacy code page.
    yield codecs.BOM_UTF8 + line({column: words.label(f"column-{column}") for column in writer.fieldnames})
    async for booking in bookings:
        if booking.requested_at and not booking.hidden:
            yield line(_row(words, studio, booking, point))


async def whole(words: Words, studio: Studio, bookings: AsyncIterable[Booking], limit: int) -> tuple[bytes, int]:
    """The file and the number of its bookings, or a refusal as soon as it is over `limit` bytes."""
    file, count = io.BytesIO(), 0
    async for line in lines(words, studio, bookings):
        file.write(line)
        count += 1
        if file.tell() > limit:
            raise Refusal(RefusalCode.EXPORT_TOO_BIG, limit=limit / 10**6, studio=studio.id)
    return file.getvalue(), count - 1


def _row(words: Words, studio: Studio, booking: Booking, point: str) -> dict[str, object]:
    def amount(value: Decimal | None) -> str:
        return "" if value is None else f"{value:f}".replace(".", point)

    def names(kind: Kind) -> str:
        return ", ".join(resource.name for resource in studio.among(booking.resources, kind))

    start, charged = booking.starts_at.astimezone(studio.zone), bills.charged(booking)
    shares = [
        bills.share_of(Quote.of(charged), percent)
        for specialist in studio.among(booking.resources, Kind.SPECIALIST)
        if charged is not None and (percent := studio.share_at(specialist.id, booking.starts_at)) is not None
    ]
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
        "price_from": words.label("export-yes") if booking.terms.price_from else "",
        "price_to": amount(booking.terms.price_to),
        "total": amount(booking.total.least if booking.total else None),
        "paid": amount(
            booking.payment.amount
            if booking.payment and booking.payment.paid_at and booking.refund is not Refund.REBOOKED
            else None
        ),
        "charged": amount(charged),
        "on_pass": amount(bills.bill_of(booking).on_pass if booking.credits else None),
        "share": amount(sum((share.least for share in shares), Decimal()) if shares else None),
        "currency": booking.terms.currency,
    }
