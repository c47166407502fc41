"""Fills an empty database from a backup: builds the schema that the backup had, loads it, and migrates."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, Table, exc, exists, insert, inspect, select, update
from sqlalchemy.schema import AddConstraint, DropConstraint

from storage.db.database import Database
from storage.db.schema import migrate
from storage.db.tables import claims, heartbeat, invites, metadata
from storage.maintenance.backup import backup_file, counters
from storage.maintenance.backup.backup_file import BadBackup, Heading


async def restore(db: Database, path: Path) -> int:
    """All or nothing. Returns the number of rows."""
    async with db.snapshot() as connection:
        await connection.run_sync(_require_empty)  # before any lock, so that a mistake does not stall a working bot
    try:
        revision = backup_file.check(path)
    except OSError as error:
        raise BadBackup(f"Cannot read {path}: {error.strerror}") from error
    try:
        async with db.rebuilding() as connection:
            return await connection.run_sync(_restore, path, revision)
    except exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]  # the rest may quote a client's row
        raise BadBackup(f"{path} holds a row that this database refuses: {cause}") from error


def _require_empty(connection: Connection) -> None:
    for table in metadata.tables.values():
        # Merely starting the bot leaves its heartbeat, and an invite for its first owner.
        if table not in (heartbeat, invites) and connection.scalar(select(exists().select_from(table))):
            raise BadBackup(
                "The database is not empty, and restoring never replaces data. Set DATABASE_URL to a new one."
            )


def _restore(connection: Connection, path: Path, revision: str) -> int:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"LOCK TABLE {_listed(connection, metadata.tables)}")
    _require_empty(connection)
    tables = _rebuild(connection, revision)
    with _in_any_order(connection, tables), _without_triggers(connection):
        try:
            rows = _load(connection, tables, path)
        except (LookupError, TypeError, ValueError):
            raise backup_file.damaged(path) from None
    if connection.dialect.name == "postgresql":  # or it would plan queries blind until it got round to this itself
        connection.exec_driver_sql(f"ANALYZE {_listed(connection, tables)}")
    migrate(connection)
    if connection.dialect.name == "sqlite":  # shows every claim to today's guard
        connection.execute(update(claims).values(slot=claims.c.slot))
    return rows


def _listed(connection: Connection, names: Iterable[str]) -> str:
    return ", ".join(map(connection.dialect.identifier_preparer.quote, names))


def _rebuild(connection: Connection, revision: str) -> dict[str, Table]:
    """Replace our empty tables with those of `revision`. Any others in the database are not ours to touch."""
    metadata.drop_all(connection)
    others = set(inspect(connection).get_table_names())
    connection.exec_driver_sql("DELETE FROM alembic_version")
    migrate(connection, revision)
    stored = MetaData()
    stored.reflect(connection, only=lambda name, _: name not in others)
    return dict(stored.tables)


@contextmanager
def _in_any_order(connection: Connection, tables: dict[str, Table]) -> Iterator[None]:
    """Check foreign keys only at the end, as `rebuilding` does on SQLite: a booking may refer to a later one."""
    on_postgres = connection.dialect.name == "postgresql"
    links = [link for table in tables.values() for link in table.foreign_key_constraints if on_postgres]
    for link in links:
        connection.execute(DropConstraint(link))
    yield
    for link in links:
        connection.execute(AddConstraint(link))


@contextmanager
def _without_triggers(connection: Connection) -> Iterator[None]:
    """Set SQLite's guard aside. That of an old backup's schema would read all later claims for each one loaded."""
    triggers = []
    if connection.dialect.name == "sqlite":
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'claims'"
        triggers = list(connection.exec_driver_sql(query))
    for trigger in triggers:
        connection.exec_driver_sql(f"DROP TRIGGER {trigger.name}")
    yield
    for trigger in triggers:
        connection.exec_driver_sql(trigger.sql)


def _load(connection: Connection, tables: dict[str, Table], path: Path) -> int:
    rows, heading = 0, Heading("", [], None)
    with closing(backup_file.read(path)) as parts:
        for part in parts:
            if isinstance(part, Heading):
                heading = part
                if tables[heading.table].autoincrement_column is not None:
                    counters.write(connection, tables[heading.table], (heading.counter or 0) + counters.LEAP)
            else:
                _insert(connection, tables[heading.table], heading.columns, part)
                rows += len(part)
    return rows


def _insert(connection: Connection, table: Table, columns: list[str], batch: list[list[Any]]) -> None:
    rows = [dict(zip(columns, values, strict=True)) for values in batch]
    for name in columns:
        if (kind := table.c[name].type.python_type) in (date, datetime):
            for row in rows:
                row[name] = row[name] and kind.fromisoformat(row[name])
    connection.execute(insert(table), rows)
