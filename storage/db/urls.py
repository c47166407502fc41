"""Reads DATABASE_URL as hosts spell it. Every parameter is honoured, or refused by name."""

import logging
import os
import re
import ssl
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs, unquote, urlencode

from sqlalchemy import URL, exc, make_url

log = logging.getLogger(__name__)

CONNECT_SECONDS = 10

# Only the outline, as passwords often come with / ? or # unescaped. asyncpg reads the hosts and the parameters.
_POSTGRES = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://"
    r"(?:(?P<user>(?:(?!\?\w+=)[^:/])*)(?::(?P<password>(?:(?!\?\w+=)[^@])*))?@)?"  # an @ in a parameter ends nothing
    r"(?P<hosts>[^/?@]*)(?:/(?P<name>[^?]*))?(?:\?(?P<query>.*))?"
)
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "passfile")
_HONOURED = {
    *_FILES,
    *("host", "port", "user", "password", "options", "application_name", "connect_timeout", "target_session_attrs"),
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
}
_SO_ANYWAY = {
    "channel_binding": ("disable", "prefer"),
    "client_encoding": ("utf8", "utf-8"),
    "gssencmode": ("disable", "prefer"),
    "load_balance_hosts": ("disable",),
    "schema": ("public",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
}
"""Values that ask for what happens without them."""
_ADVICE = {
    "dbname": "Put the database's name after the host, as in postgresql://host/name.",
    "pgbouncer": "It marks a pooler in transaction mode. Use the host's direct URL, or the one for session mode.",
    "schema": "To choose a schema, write options=-csearch_path%3Dname.",
}
_SQLITE_VALUES = {"timeout": r"\d{1,6}(\.\d+)?", "cached_statements": r"\d{1,6}", "check_same_thread": "(?i)false|0"}


class BadUrl(Exception):
    """DATABASE_URL cannot be used. The text says why, and quotes no value."""


@dataclass(frozen=True)
class PostgresUrl:
    arguments: dict[str, Any] = field(repr=False)
    """For `asyncpg.connect`."""


def read_url(text: str) -> URL | PostgresUrl:
    """SQLAlchemy's URL of a SQLite file, or the way to a PostgreSQL."""
    if parts := _POSTGRES.fullmatch(text.strip()):
        return _postgres(parts)
    with suppress(exc.ArgumentError, ValueError):
        url = make_url(text.strip())
        has_server = url.host or url.port or url.username
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:") and not has_server:
            return _sqlite(url)
    raise BadUrl("DATABASE_URL must look like sqlite:///slotkeeper.db or postgresql://user:password@host/name")


def _sqlite(url: URL) -> URL:
    for name, value in url.query.items():
        if name not in _SQLITE_VALUES or not re.fullmatch(_SQLITE_VALUES[name], str(value)):
            raise _refusal(name, "For SQLite, remove it, or give timeout a number of seconds.")
    return url.set(drivername="sqlite+aiosqlite")


def _postgres(parts: re.Match[str]) -> PostgresUrl:
    query = _parameters(parts["query"] or "")
    hosts = parts["hosts"]
    if "host" in query or hosts.startswith(":"):  # a parameter wins, as in libpq. asyncpg would let it lose.
        if port := re.search(r":(\d+)$", hosts):
            query.setdefault("port", port[1])
        hosts = ""
    ports = query.pop("port", "")
    arguments = {
        "user": query.pop("user", unquote(parts["user"] or "")) or None,
        "password": query.pop("password", unquote(parts["password"] or "")) or None,
        "database": unquote(parts["name"] or "") or None,
        "port": [_number("port", port) for port in ports.split(",")] if ports else None,
        "timeout": _number("connect_timeout", query.pop("connect_timeout", str(CONNECT_SECONDS))) or None,
    }
    return PostgresUrl(arguments | {"dsn": f"postgresql://{hosts}?{urlencode(query)}"})


def _parameters(text: str) -> dict[str, str]:
    """The parameters that have an effect, under the names that asyncpg knows."""
    query = {name: ",".join(values) if name == "host" else values[-1] for name, values in parse_qs(text).items()}
    query.pop("supa", None)  # Supabase's note of where the URL was copied from
    if name := query.pop("fallback_application_name", None):
        query.setdefault("application_name", name)
    _settle_tls(query)
    for name, value in list(query.items()):
        if value.lower() in _SO_ANYWAY.get(name, ()):
            del query[name]
        elif name not in _HONOURED:
            raise _refusal(name, _ADVICE.get(name, "Remove it."))
        elif name in _FILES and not os.access(value, os.R_OK):
            raise _refusal(name, "Its file is not there, or this user may not read it.")
    return query


def _settle_tls(query: dict[str, str]) -> None:
    if mode := query.pop("ssl", None):
        query.setdefault("sslmode", "require" if mode == "true" else mode)
    if query.get("sslrootcert") == "system":
        if query.setdefault("sslmode", "verify-full") != "verify-full":
            raise _refusal("sslrootcert", "Anyone can get a public certificate, so “system” needs sslmode=verify-full.")
        query["sslrootcert"] = ssl.get_default_verify_paths().cafile or ""
    if query.get("channel_binding") == "require":  # on every URL of Neon's, and beyond asyncpg
        del query["channel_binding"]
        if query.get("sslmode") != "verify-full":
            log.warning(
                "DATABASE_URL: channel_binding=require is not enforced. To be sure of the server, set"
                " sslmode=verify-full, and sslrootcert to a certificate's file or to “system”."
            )


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text):
        raise _refusal(name, "It has to be a whole number.")
    return int(text)


def _refusal(name: str, advice: str) -> BadUrl:
    return BadUrl(f"DATABASE_URL: the parameter {name} cannot be honoured. {advice}")
