"""Reads `samples/`: for each language, the studios, the people in the demo and the words of its page."""

import tomllib
from importlib.resources import files

from core.studio.catalog import Value
from core.studio.document import Document
from core.studio.model import Role
from core.studio.studio_file import parse

_SAMPLES = files(__package__) / "samples"


class Character(Value):
    name: str
    phone: str
    role: Role | None = None
    resource: str | None = None
    in_office: bool = False
    """Works for the sales office, the courts and the tutor, which have no group, rather than for the salon."""


class Regulars(Value):
    """What the desk has typed about those who come back."""

    nickname: str
    """The first client's, under which she has a second record."""
    note: str
    caller_note: str
    weekly_off: str


class Sample(Value):
    language: str
    studios: list[Document]
    group: str
    visitors: list[Character]
    staff: list[Character]
    """One with no role is in the staff group, and a stranger to the studio."""
    clients: list[str]
    client_phones: str
    regulars: Regulars
    hints: list[str]
    owner_hints: list[str]
    words: dict[str, str]


def load(language: str) -> Sample:
    folder = _SAMPLES / language
    sample = tomllib.loads((folder / "demo.toml").read_text("utf-8"))
    studios = [parse((folder / "studios" / f"{name}.toml").read_bytes()) for name in sample["studios"]]
    return Sample.model_validate(sample | {"language": language, "studios": studios})
