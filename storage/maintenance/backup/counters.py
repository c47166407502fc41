"""Reads and sets the highest id that a table has given out, which each database keeps in its own way."""

from sqlalchemy import Connection, Table, func, select, text

LEAP = 100_000
"""How far counters jump in a restore. Ids given out after the backup still live on old buttons, and with webhooks'
receivers, and must not come to mean other rows."""


def read(connection: Connection, table: Table) -> int | None:
    """None if the table does not count, or has not begun to."""
    last: int | None = None
    if connection.dialect.name == "sqlite":
        last = connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
    elif sequence := _sequence(connection, table):
        last = connection.scalar(text(f"SELECT last_value FROM {sequence} WHERE is_called"))
    return last or None


def write(connection: Connection, table: Table, last: int) -> None:
    values = {"name": table.name, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif sequence := _sequence(connection, table):
        connection.execute(
            text("SELECT setval(CAST(CAST(:name AS text) AS regclass), :last)"), values | {"name": sequence}
        )


def _sequence(connection: Connection, table: Table) -> str | None:
    key = table.autoincrement_column
    return None if key is None else connection.scalar(select(func.pg_get_serial_sequence(table.name, key.name)))
