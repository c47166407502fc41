"""What a file adds to a studio's catalog: a price list's services, or those that a diary names and the studio lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

from core.exchange.spreadsheets.choices import NEW, Choices
from core.exchange.spreadsheets.problems import Problem
from core.exchange.spreadsheets.visits import Visit
from core.parsing.folding import fold
from core.parsing.quotes import Quote, write_quote
from core.studio.catalog import Catalog, Kind
from core.studio.combos import JOIN
from core.studio.document import Document
from core.studio.edits import make_id
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.studio_file import document_of, read_document
from core.times.durations import write_duration

T = TypeVar("T")

USUAL_LENGTH = timedelta(hours=1)
"""Of a new service whose file gives none."""


@dataclass(frozen=True)
class NewService:
    name: str
    duration: timedelta
    price: Quote | None = None
    category: str | None = None
    description: str = ""

    def is_in(self, others: Iterable["NewService"]) -> bool:
        """Whether one of them has its name, and no other category."""
        return any(
            fold(other.name) == fold(self.name)
            and (not other.category or not self.category or fold(other.category) == fold(self.category))
            for other in others
        )


@dataclass(frozen=True)
class Additions:
    services: Sequence[NewService] = ()
    specialists: dict[str, set[str]] = field(default_factory=dict)
    """Each with the services that the file has them do, folded."""

    def __bool__(self) -> bool:
        return bool(self.services or self.specialists)

    def needed_by(self, visits: Sequence[Visit]) -> "Additions":
        """Only those that the visits name."""
        services = _words_in({visit.service for visit in visits}, JOIN)
        people = _words_in({cell for visit in visits for cell in visit.resources}, ",")
        return Additions(
            [each for each in self.services if fold(each.name) in services],
            {name: does for name, does in self.specialists.items() if fold(name) in people},
        )


def _words_in(cells: Iterable[str], joint: str) -> set[str]:
    return {fold(word) for cell in cells for word in (cell, *cell.split(joint))}


def services_of(studio: Catalog) -> list[NewService]:
    return [NewService(each.name, each.duration, each.price, each.category) for each in studio.services.values()]


def named_in(visits: Sequence[Visit], studio: Catalog, choices: Choices) -> Additions:
    """What a person has asked to add. A service takes the length and the price that it mostly has in the file."""
    if NEW not in choices.matches.values():
        return Additions()
    services, people = defaultdict[str, list[Visit]](list), defaultdict[str, set[str]](set)
    spelt: dict[str, str] = {}

    def new_in(text: str, joint: str) -> list[str]:
        parts = [text] if choices.match_of(text) else [part.strip() for part in text.split(joint)]
        return [spelt.setdefault(fold(part), part) for part in parts if choices.match_of(part) == NEW]

    for visit in visits:
        for name in new_in(visit.service, JOIN):
            services[name] += [visit] if fold(name) == fold(visit.service) else []
        for name in (name for cell in visit.resources for name in new_in(cell, ",")):
            people[name].update(map(fold, (visit.service, *visit.service.split(JOIN))))
    offers = (
        NewService(
            name,
            _commonest(visit.duration for visit in own) or USUAL_LENGTH,
            _commonest(visit.price for visit in own if visit.currency == studio.currency),
        )
        for name, own in services.items()
    )
    offered, staff = services_of(studio), {fold(each.name) for each in studio.resources.values()}
    return Additions(
        [offer for offer in offers if not offer.is_in(offered)],
        {name: does for name, does in people.items() if fold(name) not in staff},
    )


def document_with(studio: Studio, additions: Additions) -> Document:
    """The studio's catalog with whichever of the additions it does not have yet."""
    document, taken, offered = document_of(studio), set(studio.ids), services_of(studio)

    def add(table: str, item: Document) -> str:
        key = make_id(item["name"], table.removesuffix("s"), taken)
        taken.add(key)
        document[table][key] = {name: value for name, value in item.items() if value}
        return key

    for new in additions.services:
        if not new.is_in(offered):
            texts = {"name": new.name, "category": new.category, "description": new.description}
            key = add("services", texts | {"duration": write_duration(new.duration)})
            if new.price:
                document["services"][key]["price"] = write_quote(new.price)
    for name, does in additions.specialists.items():
        if all(fold(each.name) != fold(name) for each in studio.resources.values()):
            key = add("resources", {"name": name})
            for service in studio.services.values():
                if service.needs and does & {fold(service.id), fold(service.name)}:
                    _let_serve(studio, document["services"][service.id]["needs"], key)
    return document


def catalog_with(studio: Studio, additions: Additions) -> Catalog:
    try:
        return read_document(document_with(studio, additions))
    except BadStudioFile as bad:
        first = bad.mistakes[0]
        raise Problem("import-does-not-fit", where=first.key) from None


def _let_serve(studio: Catalog, needs: list[list[str]], specialist: str) -> None:
    for options in needs:
        if studio.resources[options[0]].kind is Kind.SPECIALIST:
            options.append(specialist)
            return


def _commonest(values: Iterable[T | None]) -> T | None:
    return next((value for value, _ in Counter(filter(None, values)).most_common(1)), None)
