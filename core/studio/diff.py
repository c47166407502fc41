"""What differs between two versions of a studio, and which edits made in chat a file would undo."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from core.studio.catalog import Catalog, Resource, Rules, Service, Value
from core.studio.document import Document
from core.studio.model import Studio
from core.studio.studio_file import StudioFile

Path = tuple[str, ...]

ORDER = "(order)"
"""Ends the path of a change that only rearranges the items of a table. No id can be spelt so."""
NEW = "new"
_MODELS: dict[str, type[Value]] = {"rules": Rules, "services": Service, "resources": Resource}
_WHOLE = ("hours", "starts", "pause")  # their keys mean something only together
TABLES = ("services", "resources", "programs", "passes")


@dataclass(frozen=True)
class Difference:
    path: Path
    before: Any
    """None where there was nothing."""
    after: Any


def spelt_out(catalog: Catalog) -> Document:
    """The catalog with its defaults written in, so that writing one out is no change."""
    document = catalog.model_dump(mode="json", include=set(Catalog.model_fields), exclude_none=True)
    for key, service in document["services"].items():
        rules = service.pop("rules")
        service |= {name: rules[name] for name in rules if name in catalog.services[key].rules.model_fields_set}
    return document


def with_people(studio: Studio | StudioFile) -> Document:
    """Also the staff and their chat, where they are stated."""
    document = spelt_out(studio)
    if studio.staff is not None:
        document["staff"] = {str(m.id): " ".join(filter(None, (m.role, m.resource))) for m in studio.staff}
    return document | ({"staff_chat": studio.staff_chat} if studio.staff_chat else {})


def changes(before: Document, after: Document, within: Path = ()) -> Iterator[Difference]:
    for key in before | after:
        old, new, path = before.get(key), after.get(key), (*within, key)
        is_item = len(path) == 2 and path[0] in TABLES
        if isinstance(old, dict) and isinstance(new, dict) and (is_item or key not in _WHOLE):
            yield from changes(old, new, path)
        elif old != new:
            yield Difference(path, old, new)
    if len(within) == 1 and within[0] in TABLES:
        was, now = [key for key in before if key in after], [key for key in after if key in before]
        if was != now:
            yield Difference((*within, ORDER), was, now)


def undone(imported: Document, studio: Studio, file: StudioFile) -> list[Difference]:
    """What the file would change, of all that has been edited since the last import."""
    wanted = with_people(file)
    current = {key: value for key, value in with_people(studio).items() if key in wanted or key in Catalog.model_fields}
    edited = [change.path for change in changes({"staff": {}} | imported, current) if not _is_old_default(change)]
    lost = {
        each.resource
        for each in studio.calendars
        if each.from_chat and each.url not in file.calendars.get(each.resource, ())
    }
    return [
        *(change for change in changes(current, wanted) if any(_overlap(change.path, path) for path in edited)),
        *(change for change in calendar_changes(studio, file) if change.path[1] in lost),
    ]


def calendar_changes(studio: Studio, file: StudioFile) -> Iterator[Difference]:
    """Which outside calendars a file connects and disconnects. Each goes by its place, or is `NEW`."""
    for key, urls in file.calendars.items():
        places = {each.url: place for place, each in enumerate(studio.calendars_of(key), 1)}
        if places.keys() != set(urls):
            yield Difference(
                ("resources", key, "calendars"), [*places.values()], [places.get(url, NEW) for url in urls]
            )


def _is_old_default(change: Difference) -> bool:
    """Whether only an upgrade has made it: a key that is new, or the hour that format 1 recorded for no `reserve`."""
    model = _MODELS.get(change.path[0], Catalog)
    if change.before is None and (field := model.model_fields.get(change.path[-1])):
        return bool(to_jsonable_python(field.default, fallback=str) == change.after)
    return change.path[::2] == ("programs", "reserve") and (change.before, change.after) == ("1h", None)


def _overlap(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]
