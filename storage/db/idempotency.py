"""Idempotency keys: what each tap or message has already done, so that its redelivery does nothing more."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from core.errors import Refusal, RefusalCode
from storage.db.database import Source
from storage.db.tables import idempotency_keys as keys

_FIND = select(keys.c.fingerprint, keys.c.result).where(
    keys.c.key == bindparam("key"), keys.c.action == bindparam("action")
)
_ADD = insert(keys)


@dataclass(frozen=True)
class Key:
    value: str
    """A callback query's id, or a message's chat and id."""
    fingerprint: str = ""
    """Of what was asked, to notice the same id coming with something else."""


async def recall(db: Source, key: Key, action: str) -> dict[str, Any] | None:
    row = (await db.execute(_FIND, {"key": key.value, "action": action})).first()
    if row and row.fingerprint != key.fingerprint:
        raise Refusal(RefusalCode.KEY_REUSED)
    return row.result if row else None


async def record(connection: AsyncConnection, key: Key, action: str, result: dict[str, Any], now: datetime) -> None:
    row = {"key": key.value, "action": action, "fingerprint": key.fingerprint, "result": result, "at": now}
    await connection.execute(_ADD, row)
