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
from core.exchange.spreadsheets.columns import ZONE_IN_TITLE, says_minutes
from core.exchange.spreadsheets.headings import labelled_in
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
_EARLY = re.compile(r"(?<![0-9:+-])[1-9]:[0-9]{2}:[0-9]{2}$")
_AFTERNOON = re.compile(r"(?<![0-9:])(?:1[3-9]|2[0-3]):[0-9]{2}:[0-9]{2}")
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
    series: str = ""
    """What the times of one repeating event share."""


@lru_cache(maxsize=64)
def _zones_in(time_title: str, date_title: str, end_title: str) -> dict[str, str]:
    """Those that the columns' titles name, as `Start (UTC)` does."""
    titles = ("zone", date_title), ("zone", time_title), ("end_zone", end_title)
    return {field: zone[0] for field, title in titles if (zone := ZONE_IN_TITLE.search(title))}


def _filled_from(cells: dict[str, str], more: Cells) -> dict[str, str]:
    """A specialist is taken even over the row's own, as the calendar may be the whole studio's."""
    return cells | {field: text for field, text in more.items() if field == "specialist" or not cells.get(field)}


def _on_full_clock(row: Row, given: Cells) -> dict[str, str]:
    """`2:00:00` as `02:00:00`, where its column has the like of `15:00:00`. Only programs write seconds."""
    return {
        field: _EARLY.sub(r"0\g<0>", given[field])
        for field in given.keys() & {"date", "time", "end"}
        if _EARLY.search(given[field]) and any(map(_AFTERNOON.search, row.columns[field][0].values))
    }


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
        given |= _on_full_clock(row, given)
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
        day = start.astimezone(self._studio.zone).date()
        return Visit(
            line=row.line,
            start=start,
            service=self._meant(cells.get("service", ""), JOIN),
            resources=tuple(filter(None, named)),
            name=read_name(cells["name"]),
            phone=first_phone(given, self._studio.country),
            status=outcome_of(row, cells, self._choices, day, has_begun=start <= self._now),
            seats=int(seats[1]),
            duration=duration,
            price=price_in(given),
            charged=charged_in(given),
            currency=currency_in(given, self._studio.currency),
            comment=self._comment(row.line, cells.get("comment", ""), given.get("label", "")),
            series=given.get("series", ""),
        )

    def _unpacked(self, written: Cells) -> dict[str, str]:
        """With a cell for each field that is written inside another."""
        cells = dict(written) | {"name": full_name(written)}
        cells["name"], mentions = take_mentions(cells["name"])
        cells["status"] = "\n".join(filter(None, (cells.get("status"), *mentions)))
        guest = _EMAIL.sub("", cells.get("guest", ""))
        if "title" in cells:
            cells = self._as_event(cells, guest)
        cells["name"] = cells["name"] or guest
        if "phone" not in written and (both := _NAME_AND_PHONE.fullmatch(cells["name"][:200])):
            cells["name"], cells["phone"] = both.groups()
        return cells

    def _as_event(self, cells: dict[str, str], guests: str) -> dict[str, str]:
        """With what the description's labelled lines say, and then the title, in place of empty cells."""
        labelled = labelled_in(cells.get("comment", ""))
        if (name := labelled.get("name", "")) and name.split()[-1].islower():  # `Client: likes tea`
            guests = guests or name
            del labelled["name"]
        cells = _filled_from(cells, labelled)
        title, service = cells["title"], cells.get("service", "")
        cells["name"] = cells["name"] or self._titles.guest_in(title, guests)
        found = self._titles.split(title, cells["name"], service)
        names = found.get("name", "").splitlines()
        is_clear = len(names) == 1 and self._titles.names_service(found["service"])
        if guests and not cells["name"] and not is_clear:
            found = self._titles.split(title, guests, service) | {"name": guests}
        elif len(names) > 1:
            raise Problem("import-which-client", text=", ".join(names))
        for field in ("status", "comment"):
            cells[field] = "\n".join(filter(None, (found.pop(field, ""), cells.get(field))))
        return _filled_from(cells, found)

    def _is_in_minutes(self, title: str) -> bool:
        return title in self._choices.columns or says_minutes(title)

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
