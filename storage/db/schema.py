"""Opens a database, bringing its schema up to date."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.db.atomic_file import replacing
from storage.db.database import BadDatabase, Database

_MIGRATIONS = Path(__file__).with_name("migrations")

REVISIONS = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9][0-9][0-9][0-9]_*.py"))
"""Read from the migrations' names, so that an up-to-date database does not wait for Alembic to load."""
HEAD = REVISIONS[-1]

# This user's tables where they land with no search path, or anywhere if it is the search path that is missing.
_OTHER_SCHEMA = text("""
SELECT schemaname FROM pg_tables
WHERE tablename IN ('alembic_version', 'studios', 'claims') AND pg_has_role(session_user, tableowner, 'MEMBER')
AND (schemaname IN ('public', session_user) OR current_schema() IN ('public', session_user))
GROUP BY schemaname HAVING count(*) = 3
""")


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    db = Database(url)
    try:
        async with db.snapshot() as connection:
            revision = await connection.run_sync(_revision)
        if revision != HEAD:
            await _upgrade(db)
        yield db
    finally:
        await db.close()


def migrate(connection: Connection, revision: str = HEAD) -> None:
    """Run the migrations up to `revision`, inside `Database.rebuilding`."""
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)


async def _upgrade(db: Database) -> None:
    async with db.rebuilding() as connection:
        revision = await connection.run_sync(_revision)  # another process may have got here first
        if revision == HEAD:
            return
        if not revision and not db.is_sqlite:
            await _check_schema(connection)
        if revision and db.file:
            async with replacing(db.file.with_stem(f"{db.file.stem}.schema-{revision}")) as aside:
                await asyncio.to_thread(_copy, db.file, aside)
        await connection.run_sync(migrate)


async def _check_schema(connection: AsyncConnection) -> None:
    """Refuse to begin an empty installation where a search path only hides the one that there is."""
    if other := await connection.scalar(_OTHER_SCHEMA):
        raise BadDatabase(
            f"Slotkeeper's tables are in the schema “{other}”, which is not on the search_path of DATABASE_URL."
            f" To go on with them, give it options=-csearch_path%3D{other}. To start afresh, use another database."
        )
    if not await connection.scalar(text("SELECT current_schema()")):
        raise BadDatabase("The search_path of DATABASE_URL names no schema that this user may use. Create it first.")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is None or revision in REVISIONS:
        return revision
    if len(revision) == len(HEAD) and revision.isdecimal():
        raise BadDatabase(
            f"The database is from a newer Slotkeeper (schema {revision}; this one knows {HEAD}). Upgrade Slotkeeper."
        )
    raise BadDatabase("The database in DATABASE_URL belongs to another program. Give Slotkeeper one of its own.")


def _copy(path: Path, to: Path) -> None:
    """Through SQLite, since the newest commits may be in a side file."""
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(to)) as target:
        source.backup(target)
