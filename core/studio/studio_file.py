"""The studio file: TOML in, with every mistake named by its key, and TOML out."""

import tomllib
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from difflib import get_close_matches
from heapq import nlargest
from itertools import pairwise, product
from math import prod
from typing import Annotated, Any

import tomlkit
from pydantic import BaseModel, Field, PrivateAttr, ValidationError
from pydantic_core import ErrorDetails

from core.errors import Refusal
from core.studio import sizes
from core.studio.catalog import Catalog, Kind, PassOffer, Pause, Program, Rate, Resource, Rules, Service, Variation
from core.studio.combos import can_join
from core.studio.fields import Token
from core.studio.model import Member, Studio
from core.studio.outside import MOST_EACH, MOST_IN_STUDIO, read_address
from core.studio.receivers import WEBHOOK_LIMIT, Webhook
from core.times.hours import WEEKDAYS, write_clock

Document = dict[str, Any]
"""A studio file as plain tables, lists, texts and numbers."""

SIZE_LIMIT = 1024 * 1024
TEAM_LIMIT = 5000
MOST_MISTAKES = 50
"""That are named. The others are counted."""


class StudioFile(Catalog):
    """What is absent here stays as it is."""

    staff: tuple[Member, ...] | None = None
    staff_chat: Annotated[int, Field(gt=-(2**53), lt=0)] | None = None
    webhooks: Annotated[tuple[Webhook, ...], Field(max_length=WEBHOOK_LIMIT)] | None = None
    payment_token: Token | None = Field(None, repr=False)
    _calendars: dict[str, tuple[str, ...]] = PrivateAttr(default_factory=dict)

    @property
    def calendars(self) -> Mapping[str, Sequence[str]]:
        """The addresses of each resource that lists any, or an empty list. Secrets, and so no part of the catalog."""
        return self._calendars


@dataclass(frozen=True)
class Mistake:
    key: str
    message: str
    """A key in `locales/`."""
    details: dict[str, object] = field(default_factory=dict)
    known: Collection[str] | None = None
    """The names that an unknown one may have been meant for, until one of them is guessed."""


class BadStudioFile(Exception):
    def __init__(self, *mistakes: Mistake, more: int = 0) -> None:
        self.mistakes, self.more = mistakes, more


def read_file(data: bytes) -> StudioFile:
    return read_document(parse(data))


def parse(data: bytes) -> Document:
    if len(data) > SIZE_LIMIT:
        raise BadStudioFile(Mistake("", "mistake-size", {"limit": SIZE_LIMIT // 1024}))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadStudioFile(Mistake("", "mistake-encoding")) from None
    for line, excess in sizes.in_text(text):
        raise BadStudioFile(Mistake("", excess.message, {"limit": excess.limit, "line": str(line)}))
    try:
        return tomllib.loads(text, parse_float=sizes.read_decimal)
    except RecursionError:
        raise BadStudioFile(Mistake("", "mistake-deep", {"limit": sizes.MOST_LEVELS})) from None
    except ValueError as error:
        raise _bad([Mistake("", "mistake-syntax", {"error": str(error)})]) from None


def read_document(document: Document) -> StudioFile:
    if excesses := list(sizes.in_document(document)):
        raise _bad([Mistake(_key(each.place), each.message, {"limit": each.limit}) for each in excesses])
    mistakes = list(_crossed_wires(document))
    nested = {key: _nest_rules(service) for key, service in _tables(document, "services").items()}
    if nested:
        document = document | {"services": document["services"] | nested}
    resources = _tables(document, "resources")
    calendars = {key: _addresses(key, each, mistakes) for key, each in resources.items() if "calendars" in each}
    if sum(map(len, calendars.values())) > MOST_IN_STUDIO:
        mistakes.append(
            Mistake("resources", "refusal-too_many_calendars", {"each": MOST_EACH, "total": MOST_IN_STUDIO})
        )
    if calendars:
        bare = {
            key: {name: resources[key][name] for name in resources[key] if name != "calendars"} for key in calendars
        }
        document = document | {"resources": document["resources"] | bare}
    try:
        file = StudioFile.model_validate(document)
    except ValidationError as error:
        raise _bad([*_explain_all(error), *mistakes]) from None
    if mistakes := mistakes or [*_unworkable(file), *_repeated_webhooks(file)]:
        raise _bad(mistakes)
    file._calendars = calendars
    return file


def document_of(catalog: Catalog) -> Document:
    """The catalog alone, spelt as in the file. Two catalogs are the same when their documents are."""
    document = catalog.model_dump(mode="json", include=set(Catalog.model_fields), exclude_unset=True, exclude_none=True)
    if catalog.digest is None:
        document["digest"] = "off"
    for service in document["services"].values():
        service |= service.pop("rules", {})
    return document


def write_file(studio: Studio) -> str:
    document = document_of(studio)
    if studio.staff_chat:
        document["staff_chat"] = studio.staff_chat
    if studio.staff:
        document["staff"] = [member.model_dump(mode="json", exclude_none=True) for member in studio.staff]
    if studio.webhooks:
        document["webhooks"] = [webhook.model_dump() for webhook in studio.webhooks]
    if studio.payment_token:
        document["payment_token"] = studio.payment_token
    for key in {each.resource for each in studio.calendars}:
        theirs = studio.calendars_of(key)
        if not any(each.from_chat for each in theirs):  # which is somebody's own, and which an import would vouch for
            document["resources"][key]["calendars"] = [each.url for each in theirs]
    rules = {"rules": _inlined(document.pop("rules"))} if "rules" in document else {}
    sections = {
        name: {key: _inlined(item) for key, item in document.pop(name).items()}
        for name in _SECTIONS
        if name in document
    }
    return tomlkit.dumps(_inlined(document) | rules | sections)


_SECTIONS: dict[str, type[BaseModel]] = {
    "resources": Resource,
    "services": Service,
    "programs": Program,
    "passes": PassOffer,
}
_LISTS: dict[str, type[BaseModel]] = {"staff": Member, "webhooks": Webhook}
_OF_VISITS = ("pause", "lengths", "rates")
_PARTS: dict[object, type[BaseModel]] = {"by": Variation, "pause": Pause, "rates": Rate}
_COMPLAINTS = {
    "missing": "mistake-missing",
    "string_type": "mistake-text",
    "int_type": "mistake-number",
    "int_parsing": "mistake-number",
    "int_from_float": "mistake-number",
    "bool_type": "mistake-flag",
    "bool_parsing": "mistake-flag",
    "tuple_type": "mistake-list",
    "dict_type": "mistake-table",
    "model_type": "mistake-table",
    "enum": "mistake-choice",
    "literal_error": "mistake-choice",
    "too_short": "mistake-empty",
    "too_long": "mistake-many",
    "webhook_url": "mistake-webhook-url",
    "webhook_secret": "mistake-webhook-secret",
}


def _inlined(table: Document) -> Document:
    return {key: _inline(value) for key, value in table.items()}


def _inline(value: object) -> object:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(_inlined(value))
        return table
    if isinstance(value, list) and value and isinstance(value[0], dict):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(True)
    return value


def _tables(document: Document, name: str) -> dict[str, Document]:
    """The well-formed items of a section. Pydantic reports the others."""
    section = document.get(name)
    return {key: item for key, item in section.items() if isinstance(item, dict)} if isinstance(section, dict) else {}


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _addresses(key: str, resource: Document, mistakes: list[Mistake]) -> tuple[str, ...]:
    """A resource's calendars. What is wrong with them is added to `mistakes`, and never quoted."""
    where, listed, addresses = f"resources.{key}.calendars", resource["calendars"], []
    if not isinstance(listed, list):
        mistakes.append(Mistake(where, "mistake-list"))
    elif len(listed) > MOST_EACH:
        mistakes.append(Mistake(where, "mistake-many", {"limit": MOST_EACH}))
    elif listed and resource.get("kind") == Kind.UNIT:
        mistakes.append(Mistake(where, "mistake-unit-calendar"))
    else:
        for place, text in enumerate(listed, 1):
            try:
                addresses.append(read_address(str(text)))
            except Refusal as refusal:
                mistakes.append(Mistake(f"{where}[{place}]", f"refusal-{refusal.code}"))
    return tuple(dict.fromkeys(addresses))


def _nest_rules(service: Document) -> Document:
    """In the file, a service's rules stand among its other keys."""
    rules = {key: value for key, value in service.items() if key in Rules.model_fields}
    return {key: value for key, value in service.items() if key not in rules} | ({"rules": rules} if rules else {})


def _explain_all(error: ValidationError) -> list[Mistake]:
    errors = error.errors(include_url=False)
    # A list or table whose only item is wrong is also reported as empty, which would mislead.
    parents = {problem["loc"][:n] for problem in errors for n in range(len(problem["loc"]))}
    return [_explain(problem) for problem in errors if problem["loc"] not in parents]


def _explain(error: ErrorDetails) -> Mistake:
    path = list(error["loc"])
    if path[-1] == "[key]" and error["type"] != "extra_forbidden":  # pydantic's mark of a mistake in the key itself
        path.pop()
    if path[0] == "services" and path[2:3] == ["rules"] and len(path) > 3:
        del path[2]
    key, context = _key(path), error.get("ctx", {})
    if isinstance(refusal := context.get("error"), Refusal):
        return Mistake(key, f"refusal-{refusal.code}", refusal.details)
    if error["type"] == "extra_forbidden":
        return _unknown(key, "mistake-unknown-key", str(path[-1]), _keys_at(path[:-1]))
    if error["type"].startswith(("greater_than", "less_than")):
        [(bound, limit)] = context.items()
        return Mistake(key, "mistake-bound", {"bound": bound, "limit": str(limit)})
    details = {"choices": str(context.get("expected", "")).replace(" or ", ", "), "limit": context.get("max_length", 0)}
    return Mistake(key, _COMPLAINTS.get(error["type"], "mistake-value"), details)


def _key(path: Sequence[int | str]) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def _keys_at(path: list[int | str]) -> list[str]:
    if not path:
        return list(StudioFile.model_fields)
    model = _PARTS.get(next(iter(path[2:]), None)) or (_SECTIONS | _LISTS).get(str(path[0]), Rules)
    own = (field.alias or name for name, field in model.model_fields.items())
    return [*own, *(Rules.model_fields if model is Service else ()), *(["calendars"] if model is Resource else ())]


def _unknown(key: str, message: str, text: str, known: Collection[str]) -> Mistake:
    return Mistake(key, message, {"text": text}, known)


def _bad(mistakes: Sequence[Mistake]) -> BadStudioFile:
    """The first mistakes, made ready to be shown: guessing is slow, and what they quote may be of any length."""
    named = []
    for mistake in mistakes[:MOST_MISTAKES]:
        details = {name: _short(value) if isinstance(value, str) else value for name, value in mistake.details.items()}
        if mistake.known is not None:
            near = _nearest(str(details["text"]).lower(), mistake.known)
            details |= {"near": _short(near or ""), "guesses": int(near is not None)}
        named.append(replace(mistake, key=_short(mistake.key), details=details, known=None))
    return BadStudioFile(*named, more=len(mistakes) - len(named))


def _short(text: str) -> str:
    """Without its middle, as a key's last part and an error's line number come at the end."""
    return text if len(text) <= 160 else f"{text[:100]}…{text[-50:]}"


def _nearest(text: str, known: Collection[str]) -> str | None:
    """The likeliest of the names. Only those that share the most pairs of letters with it are compared in full."""
    pairs = set(pairwise(text))
    likely = nlargest(50, known, key=lambda name: len(pairs.intersection(pairwise(name))))
    return next(iter(get_close_matches(text, likely, n=1)), None)


def _crossed_wires(document: Document) -> Iterator[Mistake]:
    """Ids that lead nowhere. Read from the raw document, so that they are reported along with everything else."""
    resources, programs = _tables(document, "resources"), _tables(document, "programs")
    units = {name for name, resource in resources.items() if resource.get("kind") == Kind.UNIT}
    named: list[tuple[str, object]] = []
    for key, service in _tables(document, "services").items():
        where = f"services.{key}.needs"
        named += [(where, item) for need in _items(service.get("needs")) for item in _items(need)]
        for item in _items(service.get("programs")):
            if isinstance(item, str) and item not in programs:
                yield _unknown(f"services.{key}.programs", "mistake-unknown-program", item, programs)
        yield from _half_a_unit(key, service, resources, units)
        named += [(f"services.{key}.by", item) for item in _tables(service, "by")]
    yield from _unfit_for_passes(document)
    if document.get("payment_token") and "currency" not in document:
        yield Mistake("currency", "mistake-missing")
    staff = [member for member in _items(document.get("staff")) if isinstance(member, dict)]
    ids = set[str]()
    for place, member in enumerate(staff, 1):
        named.append((f"staff[{place}].resource", member.get("resource")))
        if member.get("role") == "specialist" and "resource" not in member:
            yield Mistake(f"staff[{place}].resource", "mistake-missing")
        if "id" in member and str(member["id"]) in ids:
            yield Mistake(f"staff[{place}].id", "mistake-repeated")
        ids.add(str(member.get("id")))
    for key, item in named:
        if isinstance(item, str) and item not in resources:
            yield _unknown(key, "mistake-unknown-resource", item, resources)
    tables = [document, *resources.values()]
    timed = any("duration" in service for service in _tables(document, "services").values())
    only_units = not timed and bool(units)
    if not only_units and not any("hours" in table or "dates" in table for table in tables):
        yield Mistake("hours", "mistake-missing")


def _unfit_for_passes(document: Document) -> Iterator[Mistake]:
    services = _tables(document, "services")
    for key, offer in _tables(document, "passes").items():
        for item in _items(offer.get("services")):
            if isinstance(item, str) and item not in services:
                yield _unknown(f"passes.{key}.services", "mistake-unknown-service", item, services)
            elif isinstance(item, str) and "duration" not in services[item]:
                yield Mistake(f"passes.{key}.services", "mistake-pass-for-unit", {"text": item})


def _half_a_unit(key: str, service: Document, resources: dict[str, Document], units: set[str]) -> Iterator[Mistake]:
    """A service either takes time, or reserves a unit."""
    needs = [
        [item for item in _items(need) if isinstance(item, str) and item in resources]
        for need in _items(service.get("needs"))
    ]
    needed = {item for need in needs for item in need}
    if "duration" in service:
        if needed & units:
            yield Mistake(f"services.{key}.duration", "mistake-not-for-units")
    elif not units or (needed and not needed & units):
        yield Mistake(f"services.{key}.duration", "mistake-missing")
    else:
        if len(needs) > 1 or needed - units:
            yield Mistake(f"services.{key}.needs", "mistake-one-unit")
        for name in sorted(service.keys() & {"seats", "starts", "by", "buffer_before", "buffer_after", *_OF_VISITS}):
            yield Mistake(f"services.{key}.{name}", "mistake-not-for-units")


def _repeated_webhooks(file: StudioFile) -> Iterator[Mistake]:
    urls = [webhook.url for webhook in file.webhooks or ()]
    return (Mistake(f"webhooks[{n + 1}].url", "mistake-repeated") for n, url in enumerate(urls) if url in urls[:n])


def _unworkable(catalog: Catalog) -> Iterator[Mistake]:
    """Services that are spelt right, and that nobody could ever book."""
    for service in catalog.services.values():
        key, needs = f"services.{service.id}.needs", catalog.needs_of(service)
        if prod(map(len, needs)) > TEAM_LIMIT:
            yield Mistake(key, "mistake-teams", {"limit": TEAM_LIMIT})
        elif not any(len(set(team)) == len(team) for team in product(*needs)):
            anyone = any(resource.kind is Kind.SPECIALIST for resource in catalog.resources.values())
            yield Mistake(key, "mistake-no-team" if service.needs or anyone else "mistake-no-specialist")
        for stranger in (who for who in service.by if not any(who in options for options in needs)):
            yield Mistake(f"services.{service.id}.by.{stranger}", "mistake-not-theirs")
        yield from _at_odds(catalog, service)
    yield from _timetable_clashes(catalog)


def _at_odds(catalog: Catalog, service: Service) -> Iterator[Mistake]:
    """Keys of one service that cannot go together."""
    where = f"services.{service.id}"
    if service.is_class:
        yield from (
            Mistake(f"{where}.{key}", "mistake-not-for-classes")
            for key in ("pause", "lengths")
            if getattr(service, key)
        )
    if any(until >= service.shortest for _, until in service.pauses):
        yield Mistake(f"{where}.pause", "mistake-pause", {"length": service.shortest})
    if service.lengths and any(own.duration for own in service.by.values()):
        yield Mistake(f"{where}.lengths", "mistake-lengths")
    if service.bookable == "addon" and not can_join(catalog, service):
        yield Mistake(f"{where}.bookable", "mistake-addon")


def _timetable_clashes(catalog: Catalog) -> Iterator[Mistake]:
    """Two sessions that need the very same resource at once, in any week."""
    week, seen = timedelta(days=7), defaultdict[str, list[tuple[timedelta, timedelta, str]]](list)
    for service in catalog.services.values():
        fixed = [options[0] for options in catalog.needs_of(service) if len(options) == 1]
        length = service.buffer_before + service.duration_with(tuple(fixed)) + service.buffer_after
        for weekday, minutes in enumerate(service.starts or ()):
            for minute, key in product(minutes, fixed):
                start = timedelta(days=weekday, minutes=minute) - service.buffer_before
                sessions, start = seen[key], start % week
                place = bisect(sessions, (start,))
                # Those that are kept are in order and apart, so only its neighbours can be in its way.
                neighbours = (sessions[place - 1], sessions[place % len(sessions)]) if sessions else ()
                for other_start, other_length, other in neighbours:
                    if (start - other_start) % week < other_length or (other_start - start) % week < length:
                        details: dict[str, object] = {"resource": key, "other": other, "time": write_clock(minute)}
                        where = f"services.{service.id}.starts.{WEEKDAYS[weekday]}"
                        yield Mistake(where, "mistake-class-clash", details)
                        break
                else:
                    sessions.insert(place, (start, length, service.id))
