"""Opens connections to PostgreSQL, directly or through a pooler in session mode."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.db.urls import PostgresUrl

# A value from the URL's `options` has the source "client", and is left as it is.
_SET = """
SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS ours (name, value)
JOIN pg_settings USING (name) WHERE source <> 'client'
"""


def create_engine(
    url: PostgresUrl, settings: Mapping[str, str], *, command_timeout: int | None = None, **options: Any
) -> AsyncEngine:
    """An engine whose connections have these settings. They are set after connecting, or PgBouncer would refuse."""
    import asyncpg  # slow to load, and SQLite has no use for it

    async def connect() -> Any:
        try:
            connection = await asyncpg.connect(**url.arguments, command_timeout=command_timeout)
        except (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.TargetServerAttributeNotMatched) as error:
            raise ConnectionError(str(error).partition("\n")[0]) from error
        except (ValueError, IndexError, OverflowError) as error:  # whose text may quote a part of the password
            if isinstance(error, OSError):  # a certificate that is not trusted is both
                raise
            raise ConnectionError("its host or port cannot be read") from None
        try:
            await connection.execute(_SET, list(settings), list(settings.values()), timeout=url.arguments["timeout"])
        except BaseException:
            connection.terminate()
            raise
        return connection

    return create_async_engine("postgresql+asyncpg://", async_creator=connect, hide_parameters=True, **options)
