"""The command line as an operator meets it: in this release, and in a later one with one more migration."""

import asyncio
import os
import shutil
import sys
import uuid
from pathlib import Path

import asyncpg
import pytest
from typer.testing import CliRunner

from bot.cli import app
from storage.db.schema import HEAD
from tests.operations.test_commands import FILE

ROOT = Path(__file__).parents[2]
NEXT = f"{int(HEAD) + 1:04}"

RENAME = """
    with op.batch_alter_table("clients", table_kwargs={"sqlite_autoincrement": True}) as clients:
        clients.alter_column("note", new_column_name="remark")
    op.execute("UPDATE clients SET remark = 'migrated'")
"""
"""On SQLite it rebuilds a table that others refer to."""


async def slotkeeper(url, *arguments, **env):
    """In a thread, so that the bot and the Bot API double go on running."""
    env = {"DATABASE_URL": url, "BOT_TOKEN": "", "PUBLIC_URL": ""} | env
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)), env=env, catch_exceptions=False)


async def process(url, *arguments, root=ROOT, **options):
    """The exit code and output of a real process."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "bot", *arguments),
        env=os.environ | {"DATABASE_URL": url, "PYTHONPATH": str(root)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        **options,
    )
    output, _ = await child.communicate()
    return child.returncode, output.decode()


def later_release(folder, upgrade=RENAME):
    for package in ("bot", "core", "locales"):
        (folder / package).symlink_to(ROOT / package)
    shutil.copytree(ROOT / "storage", folder / "storage")
    (folder / f"storage/db/migrations/versions/{NEXT}_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = {NEXT!r}, {HEAD!r}\ndef upgrade():\n{upgrade}"
    )
    return folder


async def new_database(cluster, like="template1"):
    """The name of one more database on this server: an empty one, or a copy."""
    name = f"unused_{uuid.uuid4().hex}"
    connection = await asyncpg.connect(cluster.url())
    await connection.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
    await connection.close()
    return name


@pytest.fixture(params=["sqlite", "postgresql"])
def unused(request, blank_sqlite, tmp_path):
    """Gives URLs of databases that nothing has touched, or nothing but the migrations."""
    server = request.getfixturevalue("cluster") if request.param == "postgresql" else None

    async def create(*, migrated=False):
        if server:
            return server.url(await new_database(server, like="blank" if migrated else "template1"))
        path = tmp_path / f"unused_{uuid.uuid4().hex}.db"
        return f"sqlite:///{shutil.copy(blank_sqlite, path) if migrated else path}"

    return create


unused_sqlite = pytest.mark.parametrize("unused", ["sqlite"], indirect=True)


async def import_lotus(url, folder):
    """A studio with one booking."""
    (folder / "lotus.toml").write_text(FILE)
    assert (await slotkeeper(url, "import", folder / "lotus.toml")).exit_code == 0
    assert (await slotkeeper(url, "book", "lotus", "haircut", "--at=2099-07-01T11:00", "--name=Вера")).exit_code == 0
