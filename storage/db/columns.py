"""Column types that behave alike on SQLite and PostgreSQL, and that hand back `core`'s own values."""

from collections.abc import Callable
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import BigInteger, DateTime, Dialect, Enum, Integer, Text, TypeDecorator
from sqlalchemy.types import TypeEngine

Serial = BigInteger().with_variant(Integer(), "sqlite")
"""A primary key that counts by itself. SQLite does so only for its own INTEGER, which is 64 bits anyway."""


def utc_text(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat(" ", "microseconds")


class UtcText(TypeDecorator[datetime]):
    """An instant on SQLite, whose own DATETIME drops offsets. Fixed width, so that it sorts as time does."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> str | None:
        return utc_text(value) if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> datetime | None:
        return datetime.fromisoformat(value) if value else None


Instant: TypeEngine[datetime] = DateTime(timezone=True).with_variant(UtcText(), "sqlite")


class Packed(TypeDecorator[Any]):
    """A value of the given type, kept as JSON text. Equal values may be `shared` between rows if they are immutable."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any, *, shared: bool = False) -> None:
        super().__init__()
        self.kind = kind
        self._adapter: TypeAdapter[Any] = TypeAdapter(kind)
        self._read: Callable[[str], Any] = self._adapter.validate_json
        if shared:
            self._read = lru_cache(1024)(self._read)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self._adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self._read(value)


def choice(kind: type[StrEnum]) -> Enum:
    """An enum kept as its plain value, so that a new member needs no migration."""
    return Enum(kind, native_enum=False, length=32, values_callable=lambda members: [m.value for m in members])
