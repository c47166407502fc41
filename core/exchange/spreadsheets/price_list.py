"""Reads a price list as services to add. One that the studio has already is never changed."""

from datetime import timedelta

from core.errors import Refusal, RefusalCode
from core.exchange.spreadsheets.additions import USUAL_LENGTH, NewService, services_of
from core.exchange.spreadsheets.cells import currency_in, given_in, price_in
from core.exchange.spreadsheets.moments import length_in
from core.exchange.spreadsheets.problems import Line, Problem
from core.exchange.spreadsheets.sheet import Row
from core.parsing.texts import COMMENT_LIMIT, read_name, read_text
from core.studio.catalog import Catalog
from core.times.spans import DAY, MINUTE

MOST_SERVICES = 500
_TERMS = {"price", "least", "duration", "hours"}
_SHORTEST = timedelta(minutes=5)


class PriceList:
    def __init__(self, studio: Catalog) -> None:
        self.new: dict[Line, NewService] = {}
        self.present = 0
        self._studio, self._offered = studio, services_of(studio)
        self._heading: Row | None = None
        self._names: dict[str, list[str]] = {"import-headings": [], "import-no-length": [], "import-kept": []}

    @property
    def notes(self) -> list[Problem]:
        return [Problem(key, names=", ".join(names)) for key, names in self._names.items() if names]

    def add(self, row: Row) -> None:
        given = given_in(row.cells)
        if given.keys() == {"category"} or (given.keys() == {"service"} and _has_headings(row)):
            self._heading = row
            self._names["import-headings"] += given.values()
            return
        if "service" not in given:
            raise Problem("import-empty", missing=("service",))
        length, price = length_in(given), price_in(given)
        if length and (length > DAY or (length < _SHORTEST and given.get("duration", "").isdecimal())):
            raise Problem("import-ambiguous-duration", text=given.get("duration") or given["hours"])
        if length is not None and length < MINUTE:
            raise Refusal(RefusalCode.BAD_DURATION, text=given.get("duration") or given["hours"])
        if price and (currency := currency_in(given, self._studio.currency)) != (self._studio.currency or currency):
            raise Problem("import-other-currency", currency=currency, ours=self._studio.currency)
        category, about = given.get("category") or self._category(row), given.get("comment", "")
        if len(about) > COMMENT_LIMIT:
            about = about[: COMMENT_LIMIT - 1] + "…"
        name = read_name(row.cells["service"])
        new = NewService(
            name, length or USUAL_LENGTH, price, category and read_name(category), about and read_text(about)
        )
        self._keep(row.line, new, has_length=bool(length))

    def _keep(self, line: Line, new: NewService, *, has_length: bool) -> None:
        if same := next((each for each in self._offered if new.is_in([each])), None):
            self.present += 1
            if (has_length and same.duration != new.duration) or new.price not in (None, same.price):
                self._names["import-kept"].append(new.name)
            return
        if earlier := next((other for other, each in self.new.items() if new.is_in([each])), None):
            raise Problem("import-same-service", other=earlier)
        if len(self._offered) + len(self.new) >= MOST_SERVICES:
            raise Problem("import-too-many-services", limit=MOST_SERVICES)
        self.new[line] = new
        if not has_length:
            self._names["import-no-length"].append(new.name)

    def _category(self, row: Row) -> str | None:
        """That of the heading above the row."""
        if not self._heading or self._heading.line.sheet != row.line.sheet:
            return None
        return self._heading.cells.get("category") or self._heading.cells["service"]


def _has_headings(row: Row) -> bool:
    """Whether a name with nothing beside it would be a category in this row's table."""
    return "category" not in row.cells and not _TERMS.isdisjoint(row.cells)
