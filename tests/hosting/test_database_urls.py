"""Each parameter of DATABASE_URL is honoured, or refused by name."""

import shutil
import subprocess

import asyncpg
import pytest
from sqlalchemy import text

from storage.db.database import BadDatabase, Database, Unavailable
from storage.db.schema import open_database
from tests.support import installation, postgres
from tests.support.installation import import_lotus, slotkeeper

unused = installation.unused
on_postgres = pytest.mark.parametrize("unused", ["postgresql"], indirect=True)
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
SCHEMAS = "SELECT string_agg(schemaname, ' ' ORDER BY schemaname) FROM pg_tables WHERE tablename = 'bookings'"


async def ask(url, query):
    db = Database(url)
    try:
        return (await db.execute(text(query))).scalar()
    finally:
        await db.close()


@pytest.fixture
async def url(unused):
    """Of an empty database with two more schemas."""
    url = await unused()
    connection = await asyncpg.connect(url)
    await connection.execute("CREATE SCHEMA booking; CREATE SCHEMA second")
    await connection.close()
    return url


@pytest.fixture(scope="module")
def secure(cluster):
    """A server for 127.0.0.1 that takes only TLS. Its user `holder` logs in by certificate, and `lotus` by password."""
    with postgres.cluster() as server:
        data = server.folder / "data"
        for name in ("server", "holder"):
            command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
            command += f" -addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.crt"
            subprocess.run(command.split(), cwd=data, check=True, capture_output=True)
        if server.owner:
            shutil.chown(data / "server.key", server.owner)
        (data / "postgresql.auto.conf").write_text("ssl = on\nssl_ca_file = 'holder.crt'\n")
        logins = {"holder": "cert", "lotus": "scram-sha-256", "postgres": "trust"}
        (data / "pg_hba.conf").write_text("".join(f"hostssl all {user} all {how}\n" for user, how in logins.items()))
        server.restart()
        roles = "CREATE USER holder; CREATE USER lotus PASSWORD 'a/b?c#d e'"
        subprocess.run([server.programs / "psql", server.url(), "-qc", roles], check=True)
        yield server


@on_postgres
async def test_installations_keep_to_the_schemas_that_their_options_name(url, tmp_path):
    for schema in ("booking", "second"):
        await import_lotus(f"{url}?options=-csearch_path%3D{schema}", tmp_path)
    assert await ask(url, SCHEMAS) == "booking second"


@on_postgres
@pytest.mark.parametrize(("before", "after"), [("public", "booking"), ("booking", "public")])
async def test_a_search_path_that_hides_the_tables_gives_no_empty_database(url, tmp_path, before, after):
    await import_lotus(f"{url}?options=-csearch_path%3D{before}", tmp_path)
    refused = await slotkeeper(f"{url}?options=-csearch_path%3D{after}", "bookings", "lotus")
    assert refused.exit_code == 1
    assert f"options=-csearch_path%3D{before}" in refused.stderr
    assert await ask(url, SCHEMAS) == before
    assert "Вера" in (await slotkeeper(f"{url}?options=-csearch_path%3D{after},{before}", "bookings", "lotus")).stdout


@on_postgres
async def test_a_schema_that_is_not_there_is_refused(url):
    with pytest.raises(BadDatabase, match="Create it first"):
        async with open_database(f"{url}?options=-csearch_path%3Dmissing"):
            pass


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("application_name=front%20desk", "application_name", "front desk"),
        ("fallback_application_name=desk&connect_timeout=3", "application_name", "desk"),
        ("application_name=me@127.0.0.1", "application_name", "me@127.0.0.1"),
        ("options=-c%20lock_timeout%3D3s", "lock_timeout", "3s"),
        ("options=-c%20statement_timeout%3D9s", "lock_timeout", "10s"),
    ],
)
async def test_settings_reach_the_server(cluster, query, setting, value):
    assert await ask(f"{cluster.url()}?{query}", f"SHOW {setting}") == value


@pytest.mark.parametrize(
    "form",
    [
        "postgres://postgres@127.0.0.1:{dead},127.0.0.1:{port}/postgres?target_session_attrs=read-write",
        "postgresql+asyncpg://postgres@/postgres?host=127.0.0.1:{dead}&host=127.0.0.1:{port}",
        "postgresql:///postgres?host=127.0.0.1,127.0.0.1&port={dead},{port}&user=postgres",
        "postgresql://nobody@127.0.0.1:{dead}/postgres?port={port}&user=postgres",
        "postgresql://postgres@:{port}/postgres?host=127.0.0.1",
        "postgresql://127.0.0.1:{port}/postgres?user=postgres&application_name=me@127.0.0.1",
    ],
)
async def test_hosts_are_tried_in_turn_however_they_are_written(cluster, form):
    url = form.format(dead=postgres.free_port(), port=cluster.port)
    assert await ask(url, "SELECT inet_server_port()") == cluster.port


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("keepalives_idle=30", "keepalives_idle"),
        ("dbname=other", "dbname"),
        ("pgbouncer=true", "session mode"),
        ("schema=booking", "search_path"),
        ("gssencmode=require", "gssencmode"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=always", "sslmode"),
        ("sslmode=require&sslrootcert=missing.crt", "sslrootcert"),
        ("sslmode=require&sslrootcert=system", "verify-full"),
        ("target_session_attrs=best", "target_session_attrs"),
        ("target_session_attrs=standby", "target attribute"),
        ("options=-cno_such%3D1", "no_such"),
        ("port=99999", "port"),
        ("host=127.0.0.1,", "host"),
    ],
)
async def test_what_cannot_be_honoured_is_named_in_one_line(cluster, query, named):
    result = await slotkeeper(f"{cluster.url().replace('@', ':hunter2@')}?{query}", "invite")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert named in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize("query", ["", "sslmode=require", "ssl=require", "sslmode=require&supa=base-pooler.x"])
@pytest.mark.parametrize("password", ["a/b?c#d e", "a%2Fb%3Fc%23d%20e"])
async def test_urls_work_as_hosts_hand_them_out(secure, query, password, caplog):
    assert await ask(f"postgres://lotus:{password}@127.0.0.1:{secure.port}/postgres?{query}", ENCRYPTED)
    assert not caplog.text


async def test_channel_binding_is_said_not_to_be_enforced_unless_the_server_is_verified(secure, caplog, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.folder / "data/server.crt"))
    assert await ask(f"{secure.url()}?sslrootcert=system&channel_binding=require", ENCRYPTED)
    assert not caplog.text
    assert await ask(f"{secure.url()}?sslmode=require&channel_binding=require", ENCRYPTED)
    assert "channel_binding=require is not enforced" in caplog.text


@pytest.mark.parametrize("mode", ["require", "verify-ca", "verify-full"])
async def test_only_a_server_that_sslrootcert_vouches_for_is_trusted(secure, mode):
    url = f"{secure.url()}?sslmode={mode}&sslrootcert={secure.folder}/data"
    assert await ask(f"{url}/server.crt", ENCRYPTED)
    with pytest.raises(Unavailable, match="certificate verify failed"):
        await ask(f"{url}/holder.crt", ENCRYPTED)


async def test_a_client_logs_in_by_its_certificate(secure):
    url, files = f"{secure.url()}?user=holder&sslmode=require", secure.folder / "data/holder"
    assert await ask(f"{url}&sslcert={files}.crt&sslkey={files}.key", "SELECT current_user") == "holder"
    with pytest.raises(Unavailable, match="certificate"):
        await ask(url, "SELECT 1")


async def test_sqlite_honours_a_timeout_and_refuses_the_rest_before_making_a_file(tmp_path):
    url = f"sqlite:///{tmp_path}/new.db"
    for name, value in {"mode": "ro", "uri": "true", "timeout": "long", "isolation_level": "DEFERRED"}.items():
        with pytest.raises(BadDatabase, match=f"parameter {name} "):
            Database(f"{url}?{name}={value}")
    assert not list(tmp_path.iterdir())
    assert await ask(f"{url}?timeout=20&check_same_thread=False", "PRAGMA busy_timeout") == 20_000
