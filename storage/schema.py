"""Opens a database, bringing its schema up to date."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from storage.database import Database

HEAD = "0001"
"""The newest migration. Named here so that an up-to-date database does not wait for Alembic to load."""

_MIGRATIONS_LOCK = 1


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    db = Database(url)
    try:
        async with db.writing() as connection:
            await db.lock(connection, _MIGRATIONS_LOCK)
            await connection.run_sync(_upgrade)
        yield db
    finally:
        await db.close()


def _upgrade(connection: Connection) -> None:
    known = inspect(connection).has_table("alembic_version")
    if known and connection.scalar(text("SELECT version_num FROM alembic_version")) == HEAD:
        return
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(settings, "head")
