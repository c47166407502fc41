"""Reads a row's cells as one visit. What the studio has to offer is no concern here."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.columns import REQUIRED, STATUSES, ImportedStatus
from core.exchange.spreadsheets.moments import read_length, read_when
from core.exchange.spreadsheets.problems import Line, Problem, noting
from core.exchange.spreadsheets.sheet import Row
from core.parsing.folding import fold
from core.parsing.phones import example_phone, read_phone
from core.parsing.quotes import Quote, read_quote
from core.parsing.scalars import COMMENT_LIMIT, read_name, read_price, read_text
from core.studio.catalog import Catalog
from core.times.spans import DAY, MINUTE

_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "none", "null", "нет"}
_LONGEST = 31 * DAY


@dataclass(frozen=True, kw_only=True)
class Visit:
    line: Line
    start: datetime
    service: str
    resources: tuple[str, ...]
    """The specialist's cell and the room's, as written."""
    name: str
    phone: str | None
    comment: str
    status: ImportedStatus
    seats: int
    duration: timedelta | None
    price: Quote | None
    currency: str | None


def read_visits(rows: list[Row], studio: Catalog) -> tuple[list[Visit], list[Problem]]:
    visits: list[Visit] = []
    problems: list[Problem] = []
    seen: dict[str, Line] = {}
    for row in rows:
        with noting(problems, row.line):
            visit = _read(row, studio)
            if (first := seen.setdefault(row.whole, row.line)) != row.line:
                raise Problem("import-repeats", other=first)
            visits.append(visit)
    return visits, problems


def _read(row: Row, studio: Catalog) -> Visit:
    if row.spills:
        raise Problem("import-spills")
    if empty := [column for column in REQUIRED if not row.cells[column]]:
        raise Problem("import-empty", columns=", ".join(empty))
    usual = {column: unicodedata.normalize("NFKC", text) for column, text in row.cells.items()}  # digits and spaces
    given = {column: text for column, text in usual.items() if text.lower() not in _NOTHING}
    start, length = read_when(usual["date"], usual["time"], studio)
    duration = read_length(given["duration"]) if "duration" in given else length
    if duration is not None and not MINUTE <= duration <= _LONGEST:
        raise Refusal(RefusalCode.BAD_DURATION, text=given.get("duration") or row.cells["time"])
    status = STATUSES.get(fold(given.get("status", "confirmed")))
    if status is None:
        raise Problem("import-bad-status", text=given["status"])
    if not (seats := re.fullmatch(r"([1-9][0-9]{0,3})(?:[.,]0+)?", given.get("seats", "1"))):
        raise Problem("import-bad-seats", text=given["seats"])
    currency = given.get("currency", "").upper()
    if not re.fullmatch("([A-Z]{3})?", currency):
        raise Refusal(RefusalCode.BAD_CURRENCY, text=given["currency"])
    comment = row.cells.get("comment")
    return Visit(
        line=row.line,
        start=start,
        service=row.cells["service"],
        resources=tuple(given[column] for column in ("specialist", "room") if column in given),
        name=read_name(row.cells["name"]),
        phone=_read_phone(given["phone"], studio.country) if "phone" in given else None,
        comment=read_text(comment, COMMENT_LIMIT) if comment else "",
        status=status,
        seats=int(seats[1]),
        duration=duration,
        price=_read_price(given),
        currency=currency or studio.currency,
    )


def _read_price(cells: dict[str, str]) -> Quote | None:
    """A `from` or a range is in the price's own cell or, as in an export, in the two beside it."""
    quote = read_quote(cells["price"]) if "price" in cells else None
    if quote and "price_to" in cells:
        return Quote(quote.least, max(read_price(cells["price_to"]), quote.least))
    return Quote(quote.least, None) if quote and "price_from" in cells else quote


def _read_phone(text: str, country: str | None) -> str:
    if re.fullmatch(r"[0-9][.,]?[0-9]*e\+?[0-9]+", text, re.IGNORECASE):
        raise Problem("import-rounded-phone", text=text)
    if re.fullmatch(r"\+888[0-9]{8}", text):  # one of Telegram's anonymous numbers, which belong to no country
        return text
    try:
        return read_phone(re.sub(r"^([0-9]+)[.,]0$", r"\1", text), country)
    except Refusal:
        raise Problem("import-bad-phone", text=text, example=example_phone(country)) from None
