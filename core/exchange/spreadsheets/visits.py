"""Reads a row's cells as one visit. What the studio has to offer is no concern here."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.cells import (
    Cells,
    charged_in,
    currency_in,
    first_phone,
    full_name,
    given_in,
    is_set,
    price_in,
    says_anything,
)
from core.exchange.spreadsheets.choices import ANYONE, Choices, Order
from core.exchange.spreadsheets.columns import TELLING
from core.exchange.spreadsheets.moments import read_when
from core.exchange.spreadsheets.problems import Line, Problem
from core.exchange.spreadsheets.sheet import Row
from core.exchange.spreadsheets.statuses import ImportedStatus, most_telling, status_of
from core.exchange.spreadsheets.titles import Titles
from core.parsing.folding import fold
from core.parsing.quotes import Quote
from core.parsing.scalars import COMMENT_LIMIT, read_name, read_text
from core.studio.catalog import Catalog
from core.studio.combos import JOIN
from core.times.spans import DAY, MINUTE

_LONGEST = 31 * DAY
_EMAIL = re.compile(r"\s*[(<][^\s@]{1,64}@\S+[)>]")
_NAME_AND_PHONE = re.compile(r"(\D*[^\W\d]\.?)[\s,(]+(\+?\d[\d ()-]{8,}\d)\)?")
_FLAGS = {"cancelled": ImportedStatus.CANCELLED, "no_show": ImportedStatus.NO_SHOW}


@dataclass(frozen=True, kw_only=True, slots=True)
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
    charged: Decimal | None = None


class VisitReader:
    def __init__(self, studio: Catalog, choices: Choices, order: Order | None) -> None:
        self._studio, self._choices, self._order = studio, choices, order
        matched = (text for text, match in choices.matches.items() if match in studio.services)
        self._titles = Titles(studio, matched)
        self.shortened: list[Line] = []
        """The rows whose comment was too long to keep whole."""

    def read(self, row: Row) -> Visit:
        cells = self._unpacked(row.cells)
        given = given_in(cells)
        lacks = {
            "date": given.keys().isdisjoint(("date", "time")),
            "service": cells.get("service") == "" and "title" not in cells,
            "name": not cells["name"],
        }
        if any(lacks.values()):
            raise Problem("import-empty", missing=tuple(field for field in lacks if lacks[field]))
        if "zone" in given:
            given["zone"] = self._choices.meant_by(given["zone"])
        start, duration = read_when(given, self._order, self._studio)
        if duration is not None and not MINUTE <= duration <= _LONGEST:
            raise Refusal(RefusalCode.BAD_DURATION, text=given.get("duration") or given.get("end", ""))
        if not (seats := re.fullmatch(r"([1-9][0-9]{0,3})(?:[.,]0+)?", given.get("seats", "1"))):
            raise Problem("import-bad-seats", text=given["seats"])
        named = (self._meant(given[field], ",") for field in ("specialist", "room") if field in given)
        return Visit(
            line=row.line,
            start=start,
            service=self._meant(cells.get("service", ""), JOIN),
            resources=tuple(filter(None, named)),
            name=read_name(cells["name"]),
            phone=first_phone(given, self._studio.country),
            status=self._status(given | {"status": cells.get("status", "")}),
            seats=int(seats[1]),
            duration=duration,
            price=price_in(given),
            charged=charged_in(given),
            currency=currency_in(given, self._studio.currency),
            comment=self._comment(row.line, cells.get("comment", ""), given.get("label", "")),
        )

    def _unpacked(self, written: Cells) -> dict[str, str]:
        """With a cell for each field that is written inside another."""
        cells = dict(written) | {"name": full_name(written)}
        guest = _EMAIL.sub("", cells.get("guest", ""))
        if "title" in cells:
            found = self._titles.split(cells["title"], cells["name"])
            if guest and not (found.get("name") and self._titles.names_service(found["service"])):
                found = self._titles.split(cells["title"], guest)
            for field in ("status", "comment"):
                cells[field] = "\n".join(filter(None, (found.pop(field, ""), cells.get(field))))
            if "specialist" in found:  # the calendar may be the whole studio's
                cells["specialist"] = found["specialist"]
            cells |= {field: text for field, text in found.items() if not cells.get(field)}
        cells["name"] = cells["name"] or guest
        if "phone" not in written and (both := _NAME_AND_PHONE.fullmatch(cells["name"][:200])):
            cells["name"], cells["phone"] = both.groups()
        return cells

    def _meant(self, text: str, joint: str) -> str:
        if self._choices.match_of(text) or not self._choices.matches:
            return self._choices.meant_by(text)
        parts = [part.strip() for part in text.split(joint)]
        if not any(map(self._choices.match_of, parts)):
            return text
        return joint.join(self._choices.meant_by(part) for part in parts if self._choices.match_of(part) != ANYONE)

    def _status(self, given: Cells) -> ImportedStatus:
        said, label = given.get("status", "").splitlines(), given.get("label", "")
        if status_of(label) or TELLING["cancelled"].search(fold(label)):
            said.append(label)
        found = []
        for text in filter(says_anything, said):
            if not (status := status_of(self._choices.meant_by(text))):
                raise Problem("import-bad-status", text=text)
            found.append(status)
        for field, meaning in _FLAGS.items():
            found += [status_of(text) or meaning for text in given.get(field, "").splitlines() if is_set(text)]
        return most_telling(found)

    def _comment(self, line: Line, comment: str, label: str) -> str:
        text = "\n".join(filter(None, (comment, "" if status_of(label) else label)))
        if len(text) > COMMENT_LIMIT:
            self.shortened.append(line)
            text = text[: COMMENT_LIMIT - 1] + "…"
        return read_text(text, COMMENT_LIMIT) if text else ""
