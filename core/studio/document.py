"""A studio file before it is checked, when any part of it may be of the wrong kind."""

from typing import Any

Document = dict[str, Any]
"""A studio file as plain tables, lists, texts and numbers."""


def tables_in(document: Document, name: str) -> dict[str, Document]:
    """The well-formed items of a section. Pydantic reports the others."""
    section = document.get(name)
    return {key: item for key, item in section.items() if isinstance(item, dict)} if isinstance(section, dict) else {}


def items_in(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
