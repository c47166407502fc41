"""What became of each message, and of each person's last tap. It is kept, and pruned, with the idempotency keys."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Executable

from core.chat.prompts import Heard
from storage.db import idempotency
from storage.db.database import Database, Source
from storage.db.idempotency import Key
from storage.db.tables import idempotency_keys as keys

DOUBLE_TAP = timedelta(seconds=2)
_MESSAGE, _TAP = "chat.heard", "chat.posted"
_HEARD = TypeAdapter(Heard)


@dataclass(frozen=True)
class Posting:
    """A tap that has posted a message."""

    button: str
    query: str
    at: float

    def doubles(self, last: "Posting") -> bool:
        is_quick = abs(self.at - last.at) < DOUBLE_TAP.total_seconds()
        return is_quick and self.button == last.button and self.query != last.query


def key_of(chat: int, message: int) -> Key:
    return Key(f"message:{chat}:{message}")


async def of(db: Source, chat: int, message: int) -> Heard | None:
    stored = await idempotency.recall(db, key_of(chat, message), _MESSAGE)
    return _HEARD.validate_python(stored) if stored else None


async def keep(db: Database, tx: Source, chat: int, message: int, heard: Heard, now: datetime) -> None:
    await _put(db, tx, key_of(chat, message), _MESSAGE, asdict(heard), now)


async def swap_posting(db: Database, chat: int, person: int, posting: Posting, now: datetime) -> Posting | None:
    """Note a person's latest, and give the one before."""
    key = Key(f"posted:{person}:{chat}")
    last = await idempotency.recall(db, key, _TAP)
    async with db.writing() as connection:
        await _put(db, connection, key, _TAP, asdict(posting), now)
    return Posting(**last) if last else None


async def _put(db: Database, tx: Source, key: Key, name: str, result: dict[str, Any], now: datetime) -> None:
    await tx.execute(_overwrite(db), {"key": key.value, "action": name, "fingerprint": "", "result": result, "at": now})


@lru_cache(maxsize=1)
def _overwrite(db: Database) -> Executable:
    """Built once, since every message runs it."""
    row = db.upsert(keys)
    newer = {"result": row.excluded.result, "at": row.excluded.at}
    return row.on_conflict_do_update(index_elements=["key", "action"], set_=newer)
