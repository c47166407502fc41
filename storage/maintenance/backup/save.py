"""Copies a live database into a backup file. It goes by the schema, so a new table needs no code here."""

import asyncio
from pathlib import Path

from sqlalchemy import MetaData, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.db.atomic_file import replacing
from storage.db.database import Database, Unavailable
from storage.db.tables import metadata
from storage.maintenance.backup import backup_file, counters
from storage.maintenance.backup.backup_file import BATCH, BadBackup, Writer
from storage.studio import studios


async def back_up(db: Database, path: Path, *, pause: float = 0) -> int:
    """Write a backup, resting `pause` seconds after each batch of rows. Returns the number of rows.

    Whatever goes wrong, an earlier file at `path` stays as it was.
    """
    if not await studios.ids(db):
        raise BadBackup("The database has no studio, so there is nothing to back up. Is DATABASE_URL right?")
    try:
        async with replacing(_replaceable(path)) as draft:
            with backup_file.writing(draft) as writer:
                async with db.snapshot() as connection:
                    await _copy(connection, writer, pause)
    except (OSError, Unavailable) as error:
        # Inside a transaction, a full disk under the file is reported as if it were the database's.
        cause = error.__cause__ if isinstance(error, Unavailable) else error
        raise BadBackup(f"Cannot write {path}: {getattr(cause, 'strerror', None) or error}") from error
    return writer.rows


def _replaceable(path: Path) -> Path:
    """A slip of the hand must not replace a studio file, or the database itself."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or backup_file.is_backup(path))):
        raise BadBackup(f"{path} exists and is not a backup, so it was left alone. Name another file.")
    return path.resolve()


async def _copy(connection: AsyncConnection, writer: Writer, pause: float) -> None:
    stored = MetaData()  # as the database describes them, so that values come as they are kept, unparsed
    await connection.run_sync(stored.reflect, only=list(metadata.tables))
    for table in (stored.tables[name] for name in metadata.tables):
        counter = await connection.run_sync(counters.read, table)
        writer.note(vars(backup_file.Heading(table.name, table.c.keys(), counter)))
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=BATCH)
        async with connection.stream(query) as rows:
            async for batch in rows.partitions():
                writer.add(batch)
                await asyncio.sleep(pause)
