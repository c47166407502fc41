"""Databases and a running bot. A test that asks for `db` or `world` runs on SQLite, unless it is marked `on_both`."""

import asyncio
import logging
import os
import shutil

import asyncpg
import pytest
from hypothesis import HealthCheck, settings

from storage.db.schema import open_database
from storage.db.tables import metadata
from tests.support import postgres
from tests.support.warm import warm_up
from tests.support.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

# Any change of the schema, or of its version, adds, drops or rewrites one of these rows.
_SCHEMA_STAMP = "SELECT sum(xmin::text::bigint) FROM ({}) AS rows".format(
    " UNION ALL ".join(
        f"SELECT xmin FROM {name}"
        for name in ("pg_class", "pg_constraint", "pg_attribute", "pg_trigger", "alembic_version")
    )
)


def pytest_collection_finish():
    warm_up()


async def _migrate(url):
    async with open_database(url):
        pass


async def _administer(cluster, statement, database="postgres"):
    connection = await asyncpg.connect(cluster.url(database))
    result = await connection.fetchval(statement)
    await connection.close()
    return result


async def _empty(cluster):
    """Deleting the rows is ten times quicker than a new copy, which is made only if a test has touched the schema."""
    connection = await asyncpg.connect(cluster.url("test"))
    others = "FROM pg_stat_activity WHERE datname = 'test' AND pid <> pg_backend_pid()"
    await connection.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")
    touched = await connection.fetchval(_SCHEMA_STAMP) != await _administer(cluster, _SCHEMA_STAMP, "blank")
    if not touched:
        deletes = (f"DELETE FROM {table.name}" for table in metadata.sorted_tables[::-1])
        restart = "SELECT setval(oid::regclass, 1, false) FROM pg_class WHERE relkind = 'S'"
        await connection.execute(";".join([*deletes, restart]))
    await connection.close()
    if touched:
        await _administer(cluster, "DROP DATABASE test WITH (FORCE)")
        await _administer(cluster, "CREATE DATABASE test TEMPLATE blank")


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL server with a migrated database, `blank`, and its copy `test`."""
    if not postgres.binaries():
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)("PostgreSQL is not installed")
    with postgres.cluster() as server:
        asyncio.run(_administer(server, "CREATE DATABASE blank"))
        asyncio.run(_migrate(server.url("blank")))
        asyncio.run(_administer(server, "CREATE DATABASE test TEMPLATE blank"))
        yield server


@pytest.fixture(scope="session")
def blank_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "blank.db"
    asyncio.run(_migrate(f"sqlite:///{path}"))
    return path


@pytest.fixture
def database_url(request, tmp_path):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield f"sqlite:///{shutil.copy(request.getfixturevalue('blank_sqlite'), tmp_path / 'test.db')}"
        return
    server = request.getfixturevalue("cluster")
    yield server.url("test")
    asyncio.run(_empty(server))


@pytest.fixture
async def db(database_url):
    async with open_database(database_url) as database:
        yield database


@pytest.fixture
async def world(database_url, caplog):
    """The real bot, polling the Bot API double. It must end with nothing refused, unanswered or crashed."""
    async with World(database_url) as running:
        yield running
    assert running.telegram.malformed == []
    crashes = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    # asyncpg leaves this behind when a kill lands while it connects. A real kill would take it along.
    crashes = [record for record in crashes if "unexpected connection_lost()" not in record.getMessage()]
    assert len(crashes) == running.expected_crashes, [record.exc_info for record in crashes]


@pytest.fixture
async def studio(world):
    return await world.studio()
