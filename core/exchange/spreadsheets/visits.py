"""Reads a row's cells as one visit. What the studio has to offer is no concern here."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.cells import (
    Cells,
    charged_in,
    currency_in,
    first_phone,
    full_name,
    given_in,
    price_in,
)
from core.exchange.spreadsheets.choices import ANYONE, Choices, Order
from core.exchange.spreadsheets.columns import ZONE_IN_TITLE, words_of
from core.exchange.spreadsheets.moments import read_when
from core.exchange.spreadsheets.outcomes import outcome_of
from core.exchange.spreadsheets.problems import Line, Problem
from core.exchange.spreadsheets.sheet import Row
from core.exchange.spreadsheets.statuses import ImportedStatus, status_of, take_mentions
from core.exchange.spreadsheets.titles import Titles
from core.parsing.quotes import Quote
from core.parsing.texts import COMMENT_LIMIT, read_name, read_text
from core.studio.catalog import Catalog
from core.studio.combos import JOIN
from core.times.spans import DAY, MINUTE

_LONGEST = 31 * DAY
_EMAIL = re.compile(r"\s*[(<][^\s@]{1,64}@\S+[)>]")
_NAME_AND_PHONE = re.compile(r"(\D*[^\W\d]\.?)[\s,(]+(\+?\d[\d ()-]{8,}\d)\)?")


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


@lru_cache(maxsize=64)
def _zones_in(time_title: str, date_title: str, end_title: str) -> dict[str, str]:
    """Those that the columns' titles name, as `Start (UTC)` does."""
    titles = ("zone", date_title), ("zone", time_title), ("end_zone", end_title)
    return {field: zone[0] for field, title in titles if (zone := ZONE_IN_TITLE.search(title))}


class VisitReader:
    def __init__(self, studio: Catalog, choices: Choices, order: Order | None, now: datetime) -> None:
        self._studio, self._choices, self._order, self._now = studio, choices, order, now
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
        given |= _zones_in(row.title_of("time"), row.title_of("date"), row.title_of("end"))
        for field in given.keys() & {"zone", "end_zone"}:
            given[field] = self._choices.meant_by(given[field])
        if re.fullmatch("[1-4]([.,]0+)?", given.get("duration", "")) and not self._is_in_minutes(
            row.title_of("duration")
        ):
            raise Problem("import-ambiguous-duration", text=given["duration"])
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
            status=outcome_of(row, cells, self._choices, has_begun=start <= self._now),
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
        cells["name"], mentions = take_mentions(cells["name"])
        cells["status"] = "\n".join(filter(None, (cells.get("status"), *mentions)))
        guest = _EMAIL.sub("", cells.get("guest", ""))
        if "title" in cells:
            found = self._titles.split(cells["title"], cells["name"])
            names = found.get("name", "").splitlines()
            if guest and not (len(names) == 1 and self._titles.names_service(found["service"])):
                found = self._titles.split(cells["title"], guest)
            elif len(names) > 1:
                raise Problem("import-which-client", text=", ".join(names))
            for field in ("status", "comment"):
                cells[field] = "\n".join(filter(None, (found.pop(field, ""), cells.get(field))))
            if "specialist" in found:  # the calendar may be the whole studio's
                cells["specialist"] = found["specialist"]
            cells |= {field: text for field, text in found.items() if not cells.get(field)}
        cells["name"] = cells["name"] or guest
        if "phone" not in written and (both := _NAME_AND_PHONE.fullmatch(cells["name"][:200])):
            cells["name"], cells["phone"] = both.groups()
        return cells

    def _is_in_minutes(self, title: str) -> bool:
        return title in self._choices.columns or bool(re.search("min|мин", words_of(title)))

    def _meant(self, text: str, joint: str) -> str:
        if self._choices.match_of(text) or not self._choices.matches:
            return self._choices.meant_by(text)
        parts = [part.strip() for part in text.split(joint)]
        if not any(map(self._choices.match_of, parts)):
            return text
        return joint.join(self._choices.meant_by(part) for part in parts if self._choices.match_of(part) != ANYONE)

    def _comment(self, line: Line, comment: str, label: str) -> str:
        text = "\n".join(filter(None, (comment, "" if status_of(label) else label)))
        if len(text) > COMMENT_LIMIT:
            self.shortened.append(line)
            text = text[: COMMENT_LIMIT - 1] + "…"
        return read_text(text, COMMENT_LIMIT) if text else ""
