"""A throwaway PostgreSQL cluster, and a PgBouncer before it, on free loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# Debian and Red Hat keep the server's programs off the PATH, in a folder for each version.
_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 300
fsync = off
full_page_writes = off
"""


def binaries() -> Path | None:
    """The folder with `initdb` and `pg_ctl`: the one on the PATH, or else the newest installed."""
    on_path = shutil.which("initdb")
    folders = [Path(on_path).resolve().parent] if on_path else []
    folders += sorted((folder for pattern in _FOLDERS for folder in Path("/").glob(pattern)), key=_version)[::-1]
    return next((folder for folder in folders if (folder / "initdb").exists() and (folder / "pg_ctl").exists()), None)


@dataclass(frozen=True)
class Cluster:
    programs: Path
    folder: Path
    port: int
    owner: str | None  # who runs the server, if not we ourselves

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    @property
    def running(self) -> bool:
        return (self.folder / "data" / "postmaster.pid").exists()

    def create(self) -> None:
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"{_SETTINGS}port = {self.port}\n")

    def start(self) -> None:
        """Return once the server takes connections."""
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "--log=server.log")

    def stop(self) -> None:
        """Cut every connection and keep the data."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def restart(self) -> None:
        self.stop()
        self.start()

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self.programs / program), "--pgdata=data", *arguments]
        # A developer's own PGPORT or PGDATA must not steer this server.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        done = subprocess.run(
            command, cwd=self.folder, user=self.owner, env=environment, capture_output=True, text=True, check=False
        )
        if done.returncode:
            log = self.folder / "server.log"
            raise RuntimeError(f"{program} failed:\n{done.stderr}{log.read_text()[-2000:] if log.exists() else ''}")


@contextmanager
def cluster() -> Iterator[Cluster]:
    """A running cluster whose superuser, `postgres`, needs no password. It is deleted afterwards."""
    programs = binaries()
    if not programs:
        raise RuntimeError("PostgreSQL's server programs are not installed")
    owner = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory(prefix="slotkeeper-postgres-") as folder:
        if owner:
            shutil.chown(folder, owner)
        server = Cluster(programs, Path(folder), free_port(), owner)
        try:
            server.create()
            server.start()
            yield server
        finally:
            server.stop()


def pgbouncer_program() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pgbouncer(server: Cluster) -> Iterator[int]:
    """A PgBouncer in session mode, and otherwise as it comes. Gives its port."""
    port, program = free_port(), pgbouncer_program()
    assert program
    (server.folder / "users.txt").write_text('"postgres" ""\n')
    (server.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={server.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "pool_mode = session\nauth_type = trust\nauth_file = users.txt\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    command = [program, "pgbouncer.ini"]
    with subprocess.Popen(command, cwd=server.folder, user=server.owner, stderr=subprocess.PIPE, text=True) as pooler:
        try:
            if not any("process up" in line for line in pooler.stderr or ()):
                raise RuntimeError("PgBouncer did not start")
            yield port
        finally:
            pooler.kill()


def _version(folder: Path) -> int:
    return int("".join(filter(str.isdecimal, folder.parent.name.partition(".")[0])) or 0)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
        return port
