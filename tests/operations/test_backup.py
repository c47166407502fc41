"""A backup holds everything as of one moment, and restores whole or not at all."""

import gzip
import json
import random
import resource
import tracemalloc
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import Engine, delete, event, insert, text, update
from sqlalchemy.util import await_only

from core.access import SYSTEM
from core.schedule.waitlist import Part
from core.times.spans import FOREVER
from storage.actions import setup
from storage.db import tables
from storage.db.columns import utc_text
from storage.db.database import BadDatabase, Database
from storage.db.schema import HEAD, open_database
from storage.maintenance import invariants
from storage.maintenance.backup import daily
from storage.maintenance.backup.backup_file import BadBackup
from storage.maintenance.backup.restore import restore
from storage.maintenance.backup.save import back_up
from tests.support import installation, ledger
from tests.support.installation import NEXT, import_lotus, later_release, process, slotkeeper, unused_sqlite
from tests.support.steps import counting_steps
from tests.support.world import START, on_both

unused = installation.unused

FORMAT_1 = Path(__file__).with_name("format_1") / "slotkeeper.bak"


async def everything(db):
    return {name: sorted(await ledger.rows(db, table), key=repr) for name, table in tables.metadata.tables.items()}


async def is_empty(db):
    return not any((await everything(db)).values())


@pytest.fixture
async def copy(db, database_url, tmp_path):
    """A backup of `db`, which has a studio and a booking."""
    await import_lotus(database_url, tmp_path)
    await back_up(db, tmp_path / "copy.bak")
    return tmp_path / "copy.bak"


async def add_clients(db, count):
    notes = random.Random(1)
    async with db.writing() as connection:
        rows = [{"studio": 1, "name": "Kim", "note": notes.randbytes(200).hex()} for _ in range(count)]
        await connection.execute(insert(tables.clients), rows)


@on_both
async def test_a_backup_restores_every_row_into_either_database(world, studio, unused, tmp_path):
    await studio.confirmed('Вера "🌸" \\ O\'Hara', "10:00")
    await studio.request("Kim", "11:00")
    await (await studio.visitor("Lee")).tap("Haircut", "12:00")
    await world.kill()
    async with world.db.writing() as connection:
        await connection.execute(update(tables.bookings).where(tables.bookings.c.id == 2).values(replaces=3))
        await connection.execute(update(tables.clients).values(note="Two\u2028lines"))
        wish = {"studio": studio.number, "client": 1, "person": 1, "service": "haircut", "part": next(iter(Part))}
        dates = {"day": START.date(), "created_at": START.replace(microsecond=7), "ends_at": FOREVER, "missed": 0}
        await connection.execute(insert(tables.entries), wish | dates)
    assert (await slotkeeper(world.database_url, "backup", tmp_path / "copy.bak")).exit_code == 0
    assert (tmp_path / "copy.bak").stat().st_mode & 0o777 == 0o600
    url = await unused()
    assert (await slotkeeper(url, "restore", tmp_path / "copy.bak")).exit_code == 0
    async with open_database(url) as restored:
        assert await everything(restored) == await everything(world.db)
        assert await invariants.breaches(restored) == []


def test_every_column_is_of_a_kind_that_the_file_can_carry():
    for table in tables.metadata.tables.values():
        for column in table.c:
            kind = getattr(column.type, "impl_instance", column.type).python_type
            assert issubclass(kind, int | float | str | date), column


@on_both
async def test_the_id_of_a_row_that_was_deleted_or_came_after_the_backup_is_not_given_again_after_a_restore(
    db, copy, unused
):
    rescue = insert(tables.rescues).values(studio=1, chat=1, message=1).returning(tables.rescues.c.id)
    async with db.writing() as connection:
        ids = [await connection.scalar(rescue) for _ in range(3)]
        await connection.execute(delete(tables.rescues))
    await back_up(db, copy)
    async with db.writing() as connection:
        ids.append(await connection.scalar(rescue))
    async with open_database(await unused(migrated=True)) as restored:
        await restore(restored, copy)
        async with restored.writing() as connection:
            assert await connection.scalar(rescue) > max(ids)


@unused_sqlite
async def test_a_backup_is_of_one_moment_and_holds_up_no_writer(db, database_url, copy, unused):
    before, booked = await everything(db), []

    def book_midway(_connection, _cursor, statement, *_):
        if "FROM bookings ORDER BY" in " ".join(statement.split()) and not booked:
            booked.append(None)
            line = ("book", "lotus", "haircut", "--at=2099-07-02T11:00", "--name=Kim")
            booked[0] = await_only(slotkeeper(database_url, *line)).exit_code

    event.listen(Engine, "before_cursor_execute", book_midway)
    try:
        await back_up(db, copy)
    finally:
        event.remove(Engine, "before_cursor_execute", book_midway)
    assert booked == [0]
    async with open_database(await unused(migrated=True)) as restored:
        await restore(restored, copy)
        assert await everything(restored) == before != await everything(db)
    await add_clients(db, 1)  # the snapshot's connection is fit to write again


async def test_a_bad_file_is_refused_and_leaves_the_database_empty(copy, unused, tmp_path):
    good = copy.read_bytes()
    plain, middle = gzip.decompress(good), len(good) // 2

    def edited(old, new):
        assert old in plain
        return gzip.compress(plain.replace(old, new))

    async with open_database(await unused(migrated=True)) as target:
        for content, cause in [
            (b"", "not a Slotkeeper backup"),
            ((tmp_path / "test.db").read_bytes(), "not a Slotkeeper backup"),
            (gzip.compress(b'{"table": "studios"}\n'), "not a Slotkeeper backup"),
            *((good[:size], "damaged") for size in (5, 40, middle, len(good) - 9, len(good) - 1)),
            (good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1 :], "damaged"),
            (gzip.compress(b"".join(plain.splitlines(keepends=True)[:-1])), "damaged"),
            (good + good, "damaged"),
            (edited(b'"table":"events"', b'"table":"alembic_version"'), "damaged"),
            (edited(b'"by_staff"', b'"actress"'), "damaged"),
            (edited(b'"confirmed",', b'"cancelled",'), "endings_have_reasons|the_live_have_deadlines"),
            (edited(b'[1,"lotus"', b'[2,"lotus"'), "would refer to none|foreign key"),
            (edited(b'"slotkeeper_backup":1', b'"slotkeeper_backup":2'), "newer Slotkeeper"),
            (edited(f'"schema":"{HEAD}"'.encode(), f'"schema":"{NEXT}"'.encode()), "newer Slotkeeper"),
        ]:
            copy.write_bytes(content)
            with pytest.raises((BadBackup, BadDatabase), match=cause):
                await restore(target, copy)
            assert await is_empty(target)
        copy.write_bytes(good)
        assert await restore(target, copy)


@on_both
async def test_a_restore_never_replaces_data(db, database_url, copy):
    await add_clients(db, 1)
    before = await everything(db)
    refusal = await slotkeeper(database_url, "restore", copy)
    assert (refusal.exit_code, refusal.stderr.count("\n")) == (1, 1)
    assert "not empty" in refusal.stderr
    assert await everything(db) == before


@on_both
async def test_neither_a_first_start_nor_another_programs_table_stands_in_the_way(db, copy, unused):
    async with open_database(await unused(migrated=True)) as target:
        await setup.invite_owner(target, SYSTEM, START)
        async with target.writing() as connection:
            await connection.exec_driver_sql("CREATE TABLE recipes AS SELECT 7 AS eggs")
        await restore(target, copy)
        assert await everything(target) == await everything(db)
        assert (await target.execute(text("SELECT eggs FROM recipes"))).scalar() == 7


async def test_a_later_release_restores_and_migrates_this_ones_backup(copy, unused, tmp_path):
    url = await unused()
    code, output = await process(url, "restore", copy, root=later_release(tmp_path))
    assert code == 0, output
    db = Database(url)
    assert (await db.execute(text("SELECT name, remark FROM clients"))).all() == [("Вера", "migrated")]
    assert len(await ledger.rows(db, tables.bookings)) == 1
    await db.close()


async def test_a_backup_that_runs_out_of_room_leaves_the_earlier_one(db, database_url, copy):
    earlier = copy.read_bytes()
    await add_clients(db, 2000)
    code, output = await process(
        database_url, "backup", copy, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
    )
    assert (code, output) == (1, f"Cannot write {copy}: File too large\n")
    assert copy.read_bytes() == earlier
    assert not list(copy.parent.glob(".*"))


async def test_a_slip_of_the_hand_destroys_nothing(db, database_url, copy, tmp_path):
    earlier = copy.read_bytes()
    for url, command, path, cause in [
        (database_url, "backup", db.file, "is not a backup"),
        (database_url, "backup", tmp_path / "lotus.toml", "is not a backup"),
        (database_url, "backup", tmp_path, "is not a backup"),
        (database_url, "backup", tmp_path / "absent" / "copy.bak", "No such file"),
        (f"sqlite:///{tmp_path}/typo.db", "backup", copy, "nothing to back up"),
        (f"sqlite:///{tmp_path}/typo.db", "restore", tmp_path / "absent.bak", "No such file"),
    ]:
        refusal = await slotkeeper(url, command, path)
        assert (refusal.exit_code, refusal.stderr.count("\n")) == (1, 1)
        assert cause in refusal.stderr
    assert copy.read_bytes() == earlier


@on_both
async def test_memory_does_not_grow_with_the_database(db, copy, tmp_path):
    async def peak(work):
        tracemalloc.start()
        try:
            await work
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    async def peak_of_restoring(name):
        async with open_database(f"sqlite:///{tmp_path}/{name}.db") as restored:
            return await peak(restore(restored, copy))

    for_the_schema = await peak_of_restoring("small")  # which every migration adds to
    await add_clients(db, 20_000)  # 8 MB of notes
    assert await peak(back_up(db, copy)) < 4_000_000
    assert await peak_of_restoring("large") < for_the_schema + 4_000_000


async def test_a_week_of_daily_backups_is_kept_and_nothing_else_is_deleted(db, copy, tmp_path):
    folder = tmp_path / "backups"
    await daily.keep(db, Path("backups"), START)
    first = (folder / "test-2027-01-11.bak").read_bytes()
    await add_clients(db, 1)
    await daily.keep(db, Path("backups"), START + timedelta(hours=5))
    assert (folder / "test-2027-01-11.bak").read_bytes() == first
    for name in ("mine.bak", "other-2020-01-01.bak", ".test-2027-01-11.bak.killed.part"):
        (folder / name).touch()
    for day in range(1, 9):
        await daily.keep(db, Path("backups"), START + timedelta(days=day))
    week = [f"test-2027-01-{day}.bak" for day in range(13, 20)]
    assert sorted(path.name for path in folder.iterdir()) == ["mine.bak", "other-2020-01-01.bak", *week]
    assert (folder.stat().st_mode & 0o777, (folder / week[-1]).stat().st_mode & 0o777) == (0o700, 0o600)


@on_both
async def test_a_daily_backup_that_fails_is_one_line_in_the_log_and_postgresql_has_none(db, copy, caplog):
    await daily.keep(db, copy / "backups", START)
    assert ["daily backup failed" in message for message in caplog.messages] == [True] * db.is_sqlite


def with_claims(path, hours):
    """The first release's backup, with one more claim for each of these hours of 2020."""
    lines = [json.loads(line) for line in gzip.decompress(FORMAT_1.read_bytes()).splitlines()]

    def add(table, **values):
        """Like the table's first row, and before it."""
        place = next(n for n, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == table)
        first = dict(zip(lines[place]["columns"], lines[place + 1], strict=True))
        lines.insert(place + 1, list((first | values).values()))
        lines[-1]["rows"] += 1

    for number, hour in enumerate(hours, 10_000):
        start, end = (utc_text(datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=edge)) for edge in (hour, hour + 1))
        add("slots", id=number)
        add("claims", id=number, slot=number, family=number, starts_at=start, ends_at=end)
    path.write_bytes(gzip.compress("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()))
    return path


async def test_a_backup_that_sells_a_time_twice_is_refused(unused, tmp_path):
    async with open_database(await unused(migrated=True)) as target:
        with pytest.raises(BadBackup, match="claims_never_overlap"):
            await restore(target, with_claims(tmp_path / "twice.bak", [0, 0.5]))
        assert await is_empty(target)


@unused_sqlite
async def test_an_old_backup_with_its_latest_claims_first_restores_in_linear_work(unused, tmp_path):
    async def steps(count):
        async with open_database(await unused(migrated=True)) as target:
            with counting_steps() as hundreds:
                await restore(target, with_claims(tmp_path / "old.bak", range(count)))
        return len(hundreds)

    assert 0 < await steps(600) < 2 * await steps(300)
