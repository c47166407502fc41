"""The bot works behind PgBouncer in session mode, with its timeouts and its locks."""

import os

import pytest
from sqlalchemy import text

from storage.db.schema import open_database
from storage.db.worker_locks import Locks
from tests.support import installation, postgres
from tests.support.installation import slotkeeper
from tests.support.workers import Fleet

unused = installation.unused
pytestmark = pytest.mark.parametrize("unused", ["postgresql"], indirect=True)


@pytest.fixture
async def pooled(cluster, unused):
    """The URL of an empty database, through PgBouncer."""
    if not postgres.pgbouncer_program():
        (pytest.fail if os.environ.get("REQUIRE_PGBOUNCER") else pytest.skip)("PgBouncer is not installed")
    with postgres.pgbouncer(cluster) as port:
        yield (await unused()).replace(f":{cluster.port}/", f":{port}/")


async def test_two_workers_migrate_and_take_a_booking(pooled):
    async with Fleet(pooled, 2) as world:
        studio = await world.studio()
        await studio.confirmed("Vera", "10:00")
        assert await studio.active() == [("Vera", "10:00", "confirmed")]


async def test_the_timeouts_hold_in_a_migration_and_on_a_server_connection_that_is_used_again(pooled):
    timeouts = text("SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')")
    for _ in range(2):
        async with open_database(pooled) as db:
            assert (await db.execute(timeouts)).one() == ("10s", "30s")
            for transaction in (db.rebuilding, db.writing, db.snapshot):
                async with transaction() as connection:
                    assert (await connection.execute(timeouts)).one() == ("10s", "30s")


async def test_a_workers_locks_go_with_it_though_the_pooler_keeps_its_connection(pooled):
    async with open_database(pooled) as db:
        first, second = Locks(db, by_webhook=True), Locks(db, by_webhook=True)
        assert (await first.leads(), await second.leads(), await second.roll_call()) == (True, False, 2)
        await first.begin_reply(1)
        await first.close()
        await second.wait_for_replies(1)
        assert (await second.leads(), await second.roll_call()) == (True, 1)
        await second.close()


async def test_options_that_the_pooler_refuses_are_named(pooled):
    result = await slotkeeper(f"{pooled}?options=-csearch_path%3Dbooking", "invite")
    assert result.exit_code == 1
    assert "unsupported startup parameter" in result.stderr
    assert "options" in result.stderr
