"""Migrations build the declared schema, safely, however many processes start at once."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from storage.db import tables
from storage.db.database import BadDatabase, Database
from storage.db.guards import GUARDS
from storage.db.schema import HEAD, open_database
from tests.support import installation, ledger
from tests.support.installation import NEXT, later_release, process, slotkeeper, unused_sqlite
from tests.support.world import on_both

unused = installation.unused

POSTGRES_SCHEMA = """
SELECT concat_ws(' ', table_name, column_name, data_type, character_maximum_length, is_nullable, column_default)
FROM information_schema.columns WHERE table_schema = 'public'
UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
FROM pg_constraint WHERE connamespace = 'public'::regnamespace
UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
"""


async def described(db):
    """Each column, constraint, index and trigger, in the database's own words."""
    if db.is_sqlite:
        parts = set()
        for name, kind, sql in await db.execute(text("SELECT tbl_name, type, sql FROM sqlite_master WHERE sql > ''")):
            lines = re.split(r",\s(?![^()]*\))|\n", sql) if kind == "table" else [sql]
            parts |= {f"{name} {' '.join(line.split()).rstrip(',')}".replace('"', "") for line in lines}
    else:
        parts = set((await db.execute(text(POSTGRES_SCHEMA))).scalars())
    return {part for part in parts if "alembic_version" not in part}


@pytest.fixture
async def declared(unused):
    db = Database(await unused())
    async with db.writing() as connection:
        await connection.run_sync(tables.metadata.create_all)
        for statement in GUARDS[connection.dialect.name]:
            await connection.exec_driver_sql(statement)
    yield await described(db)
    await db.close()


async def test_the_migrations_build_the_declared_schema(unused, declared):
    async with open_database(await unused()) as db:
        assert await described(db) == declared


async def test_a_restore_builds_the_declared_schema(unused, declared, tmp_path):
    source, target = await unused(), await unused()
    await installation.import_lotus(source, tmp_path)
    await slotkeeper(source, "backup", tmp_path / "copy.bak")
    assert (await slotkeeper(target, "restore", tmp_path / "copy.bak")).exit_code == 0
    async with open_database(target) as db:
        assert await described(db) == declared


def _rewritten(old, new):
    return f"UPDATE sqlite_master SET sql = replace(sql, '{old}', '{new}')"


DRIFTS = {
    "sqlite": {
        "claims_never_overlap_on_update": "DROP TRIGGER claims_never_overlap_on_update",
        "claims_never_overlap_on_insert": _rewritten("other.ends_at >", "other.ends_at >="),
        "seats_add_up": _rewritten("BETWEEN 0", "BETWEEN -1"),
        "one_hold_each": _rewritten("origin = ''client''", "origin = ''staff''"),
        "AUTOINCREMENT": _rewritten(" AUTOINCREMENT", ""),
    },
    "postgresql": {
        "claims_never_overlap": "ALTER TABLE claims DROP CONSTRAINT claims_never_overlap",
        "seats_add_up": "ALTER TABLE slots DROP CONSTRAINT seats_add_up, ADD CONSTRAINT seats_add_up CHECK (true)",
        "one_hold_each": "DROP INDEX one_hold_each; CREATE UNIQUE INDEX one_hold_each ON bookings (person, studio)",
        "cards_booking_fk": "ALTER TABLE cards DROP CONSTRAINT cards_booking_fk",
        "clients name": "ALTER TABLE clients ALTER name DROP NOT NULL",
    },
}


async def test_the_comparison_notices_any_drift(unused, declared):
    async with open_database(await unused()) as db:
        for name, statements in DRIFTS[db.url.get_backend_name()].items():
            assert not [part for part in declared - await described(db) if name in part]
            async with db.writing() as connection:
                for statement in ["PRAGMA writable_schema = ON"] * db.is_sqlite + statements.split("; "):
                    await connection.exec_driver_sql(statement)
            assert [part for part in declared - await described(db) if name in part], name


async def test_processes_that_start_together_on_an_empty_database_all_start(unused):
    url = await unused()
    results = await asyncio.gather(*(process(url, "export", "lotus") for _ in range(3)))
    assert results == [(1, "There is no studio “lotus”. There is none yet.\n")] * 3


@unused_sqlite
async def test_a_start_waits_for_whoever_is_setting_up_the_file(unused):
    """SQLite does not wait by itself here, since switching to WAL could deadlock."""
    url = await unused()
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as first:
        first.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, first.rollback)
        async with open_database(url) as db:
            assert (await db.execute(text("PRAGMA journal_mode"))).scalar() == "wal"


@on_both
async def test_reading_commands_work_during_a_long_write(db, database_url, tmp_path):
    await installation.import_lotus(database_url, tmp_path)
    async with db.rebuilding() as connection:
        await connection.execute(tables.studios.update().values(id="renamed"))
        assert 'id = "lotus"' in (await slotkeeper(database_url, "export", "lotus")).stdout
        assert (await slotkeeper(database_url, "backup", tmp_path / "copy.bak")).exit_code == 0


@on_both
async def test_an_upgrade_keeps_every_row_and_the_old_release_then_refuses_the_database(db, database_url, tmp_path):
    await installation.import_lotus(database_url, tmp_path)
    before = await ledger.rows(db, tables.bookings)
    assert (await process(database_url, "export", "lotus", root=later_release(tmp_path)))[0] == 0
    assert (await db.execute(text("SELECT remark FROM clients"))).scalar() == "migrated"
    assert await ledger.rows(db, tables.bookings) == before != []
    refusal = await slotkeeper(database_url, "export", "lotus")
    assert refusal.exit_code == 1
    assert re.fullmatch(f"The database is from a newer Slotkeeper .*{NEXT}.*\n", refusal.stderr)
    if db.is_sqlite:
        aside = tmp_path / f"test.schema-{HEAD}.db"
        assert aside.stat().st_mode & 0o777 == 0o600
        async with open_database(f"sqlite:///{aside}") as old:
            assert await ledger.rows(old, tables.bookings) == before


async def test_a_migration_that_would_orphan_rows_changes_nothing(db, database_url, tmp_path):
    await installation.import_lotus(database_url, tmp_path)
    careless = later_release(tmp_path, "    op.execute('DELETE FROM clients')")
    code, output = await process(database_url, "export", "lotus", root=careless)
    assert (code, output.count("\n"), output[:19]) == (1, 1, "Nothing was changed")
    assert await ledger.rows(db, tables.clients)
    assert (await slotkeeper(database_url, "export", "lotus")).exit_code == 0


async def test_another_programs_database_is_left_alone(db, database_url):
    async with db.writing() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'ae1027a6acf'")
    with pytest.raises(BadDatabase, match="another program"):
        async with open_database(database_url):
            pass
