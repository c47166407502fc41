"""Groups a long list of services. A category is only a name that services share, however they spell it."""

from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

from core.parsing.folding import fold
from core.studio.catalog import Service

FEW = 8
"""So many services fit on one screen, and are listed as they are."""


@dataclass(frozen=True)
class Category:
    code: int
    """On buttons and in links. It follows from the name, so it outlasts any change of the services."""
    name: str
    services: list[Service]


def code_of(name: str) -> int:
    return crc32((fold(name) or name).encode()) % 99_999 + 1


def categories_of(services: Iterable[Service]) -> list[Category]:
    """In the order, and the spelling, in which each first appears."""
    found: dict[int, Category] = {}
    for service in services:
        if service.category:
            code = code_of(service.category)
            found.setdefault(code, Category(code, service.category, [])).services.append(service)
    return list(found.values())


def find(services: Iterable[Service], code: int) -> Category | None:
    return next((each for each in categories_of(services) if each.code == code), None)


def listed(services: list[Service]) -> list[Category | Service]:
    """What a list of these services begins with: their categories if that helps, and then those that have none."""
    categories = categories_of(services) if len(services) > FEW else []
    if len(categories) < 2:
        return list(services)
    return [*categories, *(service for service in services if not service.category)]


def holding(services: list[Service], service: Service) -> int:
    """The code of the category whose list leads to a service, or 0."""
    groups = (each for each in listed(services) if isinstance(each, Category) and len(each.services) > 1)
    return next((each.code for each in groups if service.category and each.code == code_of(service.category)), 0)
