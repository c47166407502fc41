"""What workers on one PostgreSQL know of each other: whose update each has in hand, and where a reply is on its way.

These locks outlast transactions, so all of a worker's live on one connection of their own, outside the pools. Nobody
blocks on that connection, and when a worker dies, its locks go with it.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy import NullPool, TextClause, text
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.db.database import Database, Unavailable
from storage.db.postgres import create_engine
from storage.db.urls import PostgresUrl

PATIENCE_SECONDS = 20
"""How long an update waits for the same person's other one, before it is handed back to Telegram."""

_RETRY_SECONDS = 0.02
# A worker that has frozen, or whose host has vanished, stops calling `roll_call`, and the server then frees its locks.
_SETTINGS = {"idle_session_timeout": "30s"}

_TAKE = text("SELECT pg_try_advisory_lock(:key)")
_FREE = text("SELECT pg_advisory_unlock(:key)")
_SHARE = text("SELECT true FROM pg_advisory_lock_shared(:key)")
_UNSHARE = text("SELECT pg_advisory_unlock_shared(:key)")
_IS_FREE = text("SELECT pg_try_advisory_xact_lock(:key)")  # held only for this statement
_WORKERS = text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid WHERE datname = current_database()"
    " AND locktype = 'advisory' AND (classid, objid, objsubid) = (0, 0, 1)"
)
_PRESENCE, _PERSON, _CHAT, _LEADER = range(4)


class Locks:
    """A worker that cannot have company (it polls, or uses SQLite) takes none, and pays nothing."""

    def __init__(self, db: Database, *, by_webhook: bool) -> None:
        self._engine = None
        if by_webhook and isinstance(db.address, PostgresUrl):
            self._engine = create_engine(
                db.address, _SETTINGS, command_timeout=10, poolclass=NullPool, isolation_level="AUTOCOMMIT"
            )
        self.has_company = self._engine is not None
        self._connection: AsyncConnection | None = None
        self._in_use = asyncio.Lock()

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()

    async def roll_call(self) -> int:
        """Show that this worker is alive, and learn how many are."""
        return int(await self._ask(_WORKERS))

    async def leads(self) -> bool:
        """Whether this is the one worker that speaks for all. The first to ask is, for as long as it lives."""
        return bool(await self._ask(_TAKE, _key(_LEADER, 0)))

    @asynccontextmanager
    async def person(self, person: int) -> AsyncIterator[None]:
        """Keep the other workers off this person's updates. Within a worker, the caller has to."""
        key, deadline = _key(_PERSON, person), time.monotonic() + PATIENCE_SECONDS
        while not await self._ask(_TAKE, key):
            if time.monotonic() > deadline:
                raise Unavailable("another worker is still busy with the same person")
            await asyncio.sleep(_RETRY_SECONDS)
        try:
            yield
        finally:
            await self._release(_FREE, key)

    async def begin_reply(self, chat: int) -> None:
        await self._ask(_SHARE, _key(_CHAT, chat))

    async def end_reply(self, chat: int) -> None:
        await self._release(_UNSHARE, _key(_CHAT, chat))

    async def wait_for_replies(self, chat: int) -> None:
        """Return once no other worker is replying here. Its screen may be older than ours, and must not cover it."""
        pause = _RETRY_SECONDS
        while not await self._ask(_IS_FREE, _key(_CHAT, chat)):
            await asyncio.sleep(pause)
            pause = min(pause * 2, 0.5)

    async def _release(self, statement: TextClause, key: int) -> None:
        with suppress(Unavailable):  # then the lock has gone with the connection
            await self._ask(statement, key)

    async def _ask(self, statement: TextClause, key: int | None = None) -> Any:
        if not self._engine:
            return True
        async with self._in_use:
            try:
                if not self._connection or self._connection.invalidated:
                    self._connection = await self._engine.connect()
                    await self._connection.execute(_SHARE, {"key": _key(_PRESENCE, 0)})
                return await self._connection.scalar(statement, {"key": key})
            except Exception as error:  # the statements are fixed, so it can only be the server or the way to it
                await self.close()
                raise Unavailable(str(getattr(error, "orig", error)).partition("\n")[0] or "timed out") from error


def _key(kind: int, number: int) -> int:
    return (number * 4 + kind) % 2**63
