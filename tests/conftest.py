"""Databases and a running bot. A test that asks for `db` or `world` runs on SQLite and on PostgreSQL."""

import asyncio
import logging
import os
import shutil
import uuid

import asyncpg
import pytest
from hypothesis import HealthCheck, settings

from storage.schema import open_database
from tests import postgres
from tests.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


async def _migrate(url):
    async with open_database(url):
        pass


async def _administer(cluster, statement):
    connection = await asyncpg.connect(cluster.url())
    await connection.execute(statement)
    await connection.close()


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL server with a migrated database, `blank`, for the tests to copy."""
    if not postgres.binaries():
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)("PostgreSQL is not installed")
    with postgres.cluster() as server:
        asyncio.run(_administer(server, "CREATE DATABASE blank"))
        asyncio.run(_migrate(server.url("blank")))
        yield server


@pytest.fixture(scope="session")
def blank_sqlite(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "blank.db"
    asyncio.run(_migrate(f"sqlite:///{path}"))
    return path


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{shutil.copy(request.getfixturevalue('blank_sqlite'), tmp_path / 'test.db')}"
        return
    server, name = request.getfixturevalue("cluster"), f"test_{uuid.uuid4().hex}"
    asyncio.run(_administer(server, f"CREATE DATABASE {name} TEMPLATE blank"))
    yield server.url(name)
    asyncio.run(_administer(server, f"DROP DATABASE {name} WITH (FORCE)"))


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
    assert len(crashes) == running.expected_crashes, [record.exc_info for record in crashes]


@pytest.fixture
async def studio(world):
    return await world.studio()
