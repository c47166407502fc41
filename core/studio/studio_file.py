"""The studio file: TOML in, with every mistake named by its key, and TOML out."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

import tomlkit
from pydantic import BaseModel, Field, PrivateAttr, ValidationError
from pydantic_core import ErrorDetails

from core.errors import Refusal
from core.studio import sizes
from core.studio.catalog import Catalog, Kind, PassOffer, Pause, Program, Rate, Resource, Rules, Service, Variation
from core.studio.coherence import crossed_wires, unworkable
from core.studio.document import Document, tables_in
from core.studio.fields import Token
from core.studio.mistakes import BadStudioFile, Mistake, bad_file, key_of, unknown
from core.studio.model import Member, Studio
from core.studio.outside import MOST_EACH, MOST_IN_STUDIO, read_address
from core.studio.receivers import WEBHOOK_LIMIT, Webhook

SIZE_LIMIT = 1024 * 1024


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
        raise bad_file([Mistake("", "mistake-syntax", {"error": str(error)})]) from None


def read_document(document: Document) -> StudioFile:
    if excesses := list(sizes.in_document(document)):
        raise bad_file([Mistake(key_of(each.place), each.message, {"limit": each.limit}) for each in excesses])
    mistakes = list(crossed_wires(document))
    nested = {key: _nest_rules(service) for key, service in tables_in(document, "services").items()}
    if nested:
        document = document | {"services": document["services"] | nested}
    resources = tables_in(document, "resources")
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
        raise bad_file([*_explain_all(error), *mistakes]) from None
    if mistakes := mistakes or [*unworkable(file), *_repeated_webhooks(file)]:
        raise bad_file(mistakes)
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
    key, context = key_of(path), error.get("ctx", {})
    if isinstance(refusal := context.get("error"), Refusal):
        return Mistake(key, f"refusal-{refusal.code}", refusal.details)
    if error["type"] == "extra_forbidden":
        return unknown(key, "mistake-unknown-key", str(path[-1]), _keys_at(path[:-1]))
    if error["type"].startswith(("greater_than", "less_than")):
        [(bound, limit)] = context.items()
        return Mistake(key, "mistake-bound", {"bound": bound, "limit": str(limit)})
    details = {"choices": str(context.get("expected", "")).replace(" or ", ", "), "limit": context.get("max_length", 0)}
    return Mistake(key, _COMPLAINTS.get(error["type"], "mistake-value"), details)


def _keys_at(path: list[int | str]) -> list[str]:
    if not path:
        return list(StudioFile.model_fields)
    model = _PARTS.get(next(iter(path[2:]), None)) or (_SECTIONS | _LISTS).get(str(path[0]), Rules)
    own = (field.alias or name for name, field in model.model_fields.items())
    return [*own, *(Rules.model_fields if model is Service else ()), *(["calendars"] if model is Resource else ())]


def _repeated_webhooks(file: StudioFile) -> Iterator[Mistake]:
    urls = [webhook.url for webhook in file.webhooks or ()]
    return (Mistake(f"webhooks[{n + 1}].url", "mistake-repeated") for n, url in enumerate(urls) if url in urls[:n])
