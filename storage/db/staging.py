"""Makes many rows ready without holding up any writer, so that one statement can add them.

They wait in temporary tables, which no other connection sees and which go with their own, however that ends.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Column, MetaData, Table, func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.db.columns import Serial

T = TypeVar("T")

BATCH = 500
_STAGED_AT_ONCE = 100
"""Few enough that making them holds up nobody."""

_START_COUNTING = text(
    "INSERT INTO sqlite_sequence SELECT :name, 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = :name)"
)
_COUNT_ON = text("UPDATE sqlite_sequence SET seq = seq + :count WHERE name = :name RETURNING seq")


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


async def reserve_ids(connection: AsyncConnection, table: Table, count: int) -> Sequence[int]:
    """Ids that the table will not give out itself, in rising order."""
    if connection.dialect.name == "sqlite":
        await connection.execute(_START_COUNTING, {"name": table.name})
        last = (await connection.execute(_COUNT_ON, {"name": table.name, "count": count})).scalar_one()
        return range(last - count + 1, last + 1)
    following = func.nextval(func.pg_get_serial_sequence(table.name, "id"))
    ids = select(func.array_agg(following)).select_from(func.generate_series(1, count))
    return sorted(await connection.scalar(ids) or ())


async def stage(
    connection: AsyncConnection, name: str, like: Table, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]
) -> Table:
    """A temporary table of these rows. Its columns have their types from `like`, and the first is its key."""
    key, *others = columns
    table = Table(
        name,
        MetaData(),
        Column(key, Serial, primary_key=True, autoincrement=False),
        *(Column(other, like.c[other].type) for other in others),
        prefixes=["TEMPORARY"],
    )
    await connection.run_sync(table.create)
    for batch in batches(rows, _STAGED_AT_ONCE):
        await connection.execute(insert(table), batch)
    return table


async def copy(connection: AsyncConnection, staged: Table, into: Table) -> None:
    await connection.execute(insert(into).from_select(staged.c.keys(), select(staged).order_by(*staged.primary_key)))
