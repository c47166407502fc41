"""Edits a catalog as its document, so that what guards the studio file guards a change made in chat too."""

from collections.abc import Container
from itertools import count
from typing import Any

from core.errors import Refusal, RefusalCode
from core.parsing.folding import latin
from core.studio.catalog import Catalog
from core.studio.diff import Path
from core.studio.document import Document
from core.studio.model import Studio
from core.studio.studio_file import document_of


def value_at(document: Document, path: Path) -> Any:
    value: Any = document
    for key in path:
        value = (value or {}).get(key)
    return value


def with_value(document: Document, path: Path, value: object) -> Document:
    """None takes the key out, along with any table that this leaves empty."""
    key, rest = path[0], path[1:]
    new = (with_value(document.get(key, {}), rest, value) or None) if rest else value
    return {name: item for name, item in (document | {key: new}).items() if item is not None}


def with_item(studio: Studio, table: str, item: Document) -> tuple[str, Document]:
    """An id for a new service, resource or program, which no dropped one has had, and the document with it."""
    key = make_id(item["name"], "pass" if table == "passes" else table.removesuffix("s"), studio.ids)
    return key, with_value(document_of(studio), (table, key), item)


def without(catalog: Catalog, table: str, key: str) -> Document:
    """Take a service, a resource, a program or a pass out, and every mention of it."""
    document = document_of(catalog)
    if table in ("services", "resources") and list(document[table]) == [key]:
        raise Refusal(RefusalCode.LAST_ONE)
    document[table].pop(key, None)
    for service in catalog.services.values() if table == "programs" else ():
        if service.programs == (key,):  # it would become free of charge, unnoticed
            raise Refusal(RefusalCode.IN_USE, by="service", name=service.name)
        if key in service.programs:
            others = [other for other in service.programs if other != key]
            document = with_value(document, ("services", service.id, "programs"), others)
    for name, offer in catalog.passes.items() if table == "services" else ():
        if offer.services == (key,):
            raise Refusal(RefusalCode.IN_USE, by="pass", name=offer.name)
        document = with_value(document, ("passes", name, "services"), [one for one in offer.services if one != key])
    for service in catalog.services.values() if table == "resources" else ():
        if (key,) in catalog.needs_of(service):
            raise Refusal(RefusalCode.IN_USE, by="service", name=service.name)
        document = with_value(document, ("services", service.id, "by", key), None)
        if service.needs:
            needs = [[other for other in options if other != key] for options in service.needs]
            document = with_value(document, ("services", service.id, "needs"), needs)
    return document


def check_staff(studio: Studio, catalog: Catalog) -> None:
    """A specialist on the staff has to stay one in the catalog."""
    for member in studio.staff:
        if member.resource in studio.resources and member.resource not in catalog.resources:
            raise Refusal(RefusalCode.IN_USE, by="staff", name=studio.resources[member.resource].name)


def make_id(name: str, fallback: str, taken: Container[str] = ()) -> str:
    """An id that reads like the name: `Студия «Лотос»` gives `studiya-lotos`."""
    stem = latin(name).replace(" ", "-")[:32].rstrip("-") or fallback
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)
