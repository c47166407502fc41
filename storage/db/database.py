"""Connections and transactions, and every difference between SQLite and PostgreSQL in making them."""

import asyncio
import sqlite3
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import URL, Connection, CursorResult, Executable, NullPool, Table, event, exc, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from storage.db.postgres import create_engine
from storage.db.urls import BadUrl, PostgresUrl, read_url

_SQLITE_TROUBLE = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "READONLY", "NOMEM", "NOTADB", "CORRUPT", "PROTOCOL")
# Connection, read-only, login, no such database, deadlock, no privilege, resources, lock, shutdown, I/O.
_POSTGRES_TROUBLE = ("08", "25006", "28", "3D", "40", "42501", "53", "55P03", "57", "58")
_POSTGRES_CONTENTION = ("40", "55P03")

_SQLITE_WRITING = ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON")
_SCHEMA_LOCK = 1
_SCHEMA_WAIT_SECONDS = 600
"""How long to wait for another process's migration."""

Rows = CursorResult[*tuple[Any, ...]]


class BadDatabase(Exception):
    """This database cannot be used, and waiting will not help."""


class Unavailable(Exception):
    """The database is locked, full or out of reach. The same work may succeed later."""

    @property
    def is_deadlock(self) -> bool:
        return _sqlstate(self.__cause__) == "40P01"


class Source(Protocol):
    """What a query reads from: the database, or a transaction on it."""

    async def execute(self, statement: Executable, values: Mapping[str, Any] | None = None, /) -> Rows: ...


class Database:
    def __init__(self, url: str) -> None:
        try:
            self.address = read_url(url)
        except BadUrl as error:
            raise BadDatabase(str(error)) from None
        self.is_sqlite = isinstance(self.address, URL)
        if isinstance(self.address, URL):
            self.reader, self.writer = _sqlite_engines(self.address)
        else:
            self.reader, self.writer = _postgres_engines(self.address)
        self.url = self.writer.url
        """SQLAlchemy's. For PostgreSQL it names only the driver."""
        self.on_notices: Callable[[], None] = lambda: None
        """Called after a commit that left something to send."""
        self.erased_at: float | None = None
        """When this process last erased someone, by `time.monotonic`."""
        self.needs_scrub = False
        """Whether something that has been erased may still be readable in SQLite's files."""
        self.failed_writes = 0
        """How many writes have met `Unavailable`, other than for a lock that concerns only one studio."""
        self._queues: dict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def file(self) -> Path | None:
        """Where SQLite keeps it."""
        return Path(self.url.database or "") if self.is_sqlite else None

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()

    async def execute(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Rows:
        """Run one query, outside any transaction."""
        with self._counting_failure() if statement.is_dml else nullcontext(), _outages():
            async with self.reader.connect() as connection:
                return await connection.execute(statement, values)

    @asynccontextmanager
    async def writing(
        self, studio: int | None = None, on: AsyncConnection | None = None
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction. Writers queue here first, so that one busy studio cannot take every connection.

        It may be `on` a connection of the caller's, and then includes whatever is uncommitted there.
        """
        async with self._queues[None if self.is_sqlite else studio]:
            with self._counting_failure(studio), _outages():
                async with _finishing(on) if on else self.writer.begin() as connection:
                    yield connection

    @contextmanager
    def _counting_failure(self, studio: int | None = None) -> Iterator[None]:
        try:
            yield
        except Unavailable as error:
            if studio is None or not _sqlstate(error.__cause__).startswith(_POSTGRES_CONTENTION):
                self.failed_writes += 1
            raise

    async def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which keeps old pages. A reader can prevent that: see `needs_scrub`."""
        if self.file:
            async with self._queues[None]:
                self.needs_scrub = True
                with suppress(Unavailable), _outages():
                    self.needs_scrub = not await asyncio.to_thread(_empty_log, self.file)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Reads that all see one moment, and hold up no writer."""
        if self.is_sqlite:
            engine = _sqlite_engine(self.url, "BEGIN", (), poolclass=NullPool)
        else:
            engine = self.writer.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        with _outages():
            async with engine.begin() as connection:
                yield connection

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection]:
        """A connection for temporary tables, which end with it. Filling them holds up no writer."""
        engine = self.writer
        if self.is_sqlite:
            engine = _sqlite_engine(self.url, "BEGIN", (*_SQLITE_WRITING, "foreign_keys = ON"), poolclass=NullPool)
        with _outages():
            async with engine.connect() as connection:
                try:
                    yield connection
                finally:
                    await connection.invalidate()

    @asynccontextmanager
    async def rebuilding(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that may change the schema. One process at a time gets it, and the others wait."""
        with _outages():
            async with _sqlite_rebuilding(self.url) if self.is_sqlite else self._postgres_rebuilding() as connection:
                yield connection

    @asynccontextmanager
    async def _postgres_rebuilding(self) -> AsyncIterator[AsyncConnection]:
        async with self.writer.begin() as connection:
            usual = await connection.scalar(select(func.current_setting("lock_timeout")))  # DEFAULT would be none
            await connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_SCHEMA_WAIT_SECONDS}s'")
            await self.lock(connection, _SCHEMA_LOCK)
            await connection.execute(select(func.set_config("lock_timeout", usual, True)))
            yield connection

    async def lock(self, connection: AsyncConnection, number: int) -> None:
        """Keep other processes that ask for this number waiting until the transaction ends."""
        if not self.is_sqlite:  # where every transaction already has the database to itself
            await connection.execute(select(func.pg_advisory_xact_lock(0x510B, number)))

    def upsert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)


@asynccontextmanager
async def _finishing(connection: AsyncConnection) -> AsyncIterator[AsyncConnection]:
    try:
        yield connection
    except Exception:
        await connection.rollback()
        raise
    await connection.commit()


def _empty_log(path: Path) -> bool:
    """It keeps writers out while it waits for readers, and so hardly waits."""
    with closing(sqlite3.connect(path, timeout=0.05)) as connection:
        busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def _sqlite_engines(url: URL) -> tuple[AsyncEngine, AsyncEngine]:
    path = Path(url.database or "")
    with _outages():
        if not path.exists():
            path.touch(0o600)  # it holds phones. SQLite gives its side files the same mode.
    reader = create_async_engine(
        url,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        hide_parameters=True,
        pool_size=4,
        max_overflow=0,
    )

    @event.listens_for(reader.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA cache_size = -256")  # in KB. Every commit empties a reader's cache anyway

    pragmas = (*_SQLITE_WRITING, "foreign_keys = ON")
    return reader, _sqlite_engine(url, "BEGIN IMMEDIATE", pragmas, pool_size=1, max_overflow=0)


def _sqlite_engine(url: URL, begin: str, pragmas: tuple[str, ...], **pool: Any) -> AsyncEngine:
    engine = create_async_engine(url, hide_parameters=True, **pool)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver's own BEGIN comes too late to protect a read
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


@asynccontextmanager
async def _sqlite_rebuilding(url: URL) -> AsyncIterator[AsyncConnection]:
    """With foreign keys on, rebuilding a table would delete or refuse its children. They are checked at the end."""
    engine = _sqlite_engine(url, "BEGIN IMMEDIATE", (*_SQLITE_WRITING, "foreign_keys = OFF"), poolclass=NullPool)
    give_up = time.monotonic() + _SCHEMA_WAIT_SECONDS
    async with AsyncExitStack() as stack:
        while True:  # not SQLite's own timeout, which it skips when two processes switch a new file to WAL at once
            try:
                connection = await stack.enter_async_context(engine.begin())
                break
            except exc.OperationalError as error:
                if "BUSY" not in getattr(error.orig, "sqlite_errorname", "") or time.monotonic() > give_up:
                    raise
                await asyncio.sleep(0.05)
        yield connection
        if orphan := (await connection.exec_driver_sql("SELECT * FROM pragma_foreign_key_check LIMIT 1")).first():
            raise BadDatabase(f"Nothing was changed: a row of {orphan.table} would refer to none in {orphan.parent}.")


def _postgres_engines(url: PostgresUrl) -> tuple[AsyncEngine, AsyncEngine]:
    # The timeouts free a studio whose writer has frozen or vanished while holding its lock.
    settings = {"lock_timeout": "10s", "idle_in_transaction_session_timeout": "30s"}
    reader = create_engine(url, settings, isolation_level="AUTOCOMMIT", pool_size=5, max_overflow=0)
    # A writer must see what was committed while it waited for the lock, whatever the server's default.
    return reader, create_engine(url, settings, isolation_level="READ COMMITTED", pool_size=5, max_overflow=0)


def _sqlstate(error: BaseException | None) -> str:
    return str(getattr(getattr(error, "orig", error), "sqlstate", ""))


@contextmanager
def _outages() -> Iterator[None]:
    """Tell a database in trouble from a statement that is wrong."""
    try:
        yield
    except (OSError, exc.TimeoutError) as error:
        raise Unavailable(str(error) or "timed out") from error
    except Exception as error:
        cause = getattr(error, "orig", error)
        if isinstance(cause, sqlite3.Error):
            trouble = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_SQLITE_TROUBLE)
        else:
            trouble = _sqlstate(error).startswith(_POSTGRES_TROUBLE)
        if trouble or getattr(error, "connection_invalidated", False):
            raise Unavailable(str(cause).partition("\n")[0]) from error
        raise
