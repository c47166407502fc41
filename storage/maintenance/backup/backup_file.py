"""The backup file: gzipped JSON lines, alike for both databases. Every later release has to go on reading it.

{"slotkeeper_backup": 1, "schema": "0001"}
{"table": "staff", "columns": ["id", "studio", ...], "counter": 12}    for each table,
[1, 1, ...]                                                            and then its rows
{"rows": 345}
"""

import gzip
import json
import zlib
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from storage.db.columns import utc_text
from storage.db.schema import HEAD, REVISIONS

FORMAT = 1
BATCH = 250
"""How many rows are in memory at a time."""

_OPENING = b'{"slotkeeper_backup":'
_LINE_LIMIT = 16 * 2**20


class BadBackup(Exception):
    """A backup cannot be made or restored. The text says why."""


@dataclass(frozen=True)
class Heading:
    table: str
    columns: list[str]
    counter: int | None
    """The highest id ever given out, which a deleted row may have had."""


class Writer:
    def __init__(self, stream: gzip.GzipFile) -> None:
        self._stream = stream
        self.rows = 0

    def note(self, fields: dict[str, Any]) -> None:
        self._stream.write(_line(fields))

    def add(self, rows: Sequence[Iterable[Any]]) -> None:
        self._stream.write(b"".join(_line(tuple(row)) for row in rows))
        self.rows += len(rows)


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    with path.open("wb") as file, gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as stream:
        writer = Writer(stream)
        writer.note({"slotkeeper_backup": FORMAT, "schema": HEAD})
        yield writer
        writer.note({"rows": writer.rows})


def is_backup(path: Path) -> bool:
    """Whether it begins as one."""
    try:
        with gzip.open(path) as stream:
            return stream.read(len(_OPENING)) == _OPENING
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def check(path: Path) -> str:
    """Read it to the end, where gzip keeps its checksum. Returns the revision of its schema."""
    if not is_backup(path):
        raise BadBackup(f"{path} is not a Slotkeeper backup, or its beginning is damaged.")
    with _lines(path) as lines:
        opening = json.loads(next(lines))
        if opening["slotkeeper_backup"] > FORMAT or opening["schema"] not in REVISIONS:
            raise BadBackup(f"{path} was made by a newer Slotkeeper. Upgrade this one, then restore it.")
        rows, line = 0, b""
        for line in lines:
            rows += line.startswith(b"[")
        if json.loads(line) != {"rows": rows}:
            raise damaged(path)
        return str(opening["schema"])


def read(path: Path) -> Generator[Heading | list[list[Any]]]:
    """Each table's heading, followed by its rows in batches."""
    with _lines(path) as lines:
        next(lines)
        batch: list[list[Any]] = []
        for item in map(json.loads, lines):
            if batch and (isinstance(item, dict) or len(batch) == BATCH):
                yield batch
                batch = []
            if isinstance(item, list):
                batch.append(item)
            elif "table" in item:
                yield Heading(**item)


def damaged(path: Path) -> BadBackup:
    return BadBackup(f"{path} is cut off or damaged. Copy it again, or use an earlier backup.")


@contextmanager
def _lines(path: Path) -> Iterator[Iterator[bytes]]:
    try:
        with gzip.open(path) as stream:
            yield iter(lambda: stream.readline(_LINE_LIMIT), b"")
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, LookupError, TypeError):
        raise damaged(path) from None


def _spell(value: date) -> str:
    return utc_text(value) if isinstance(value, datetime) else value.isoformat()


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_spell).encode


def _line(item: object) -> bytes:
    line = f"{_encode(item)}\n".encode()
    if len(line) > _LINE_LIMIT:
        raise BadBackup(f"A row is over {_LINE_LIMIT // 2**20} MB, which is more than a backup can hold.")
    return line
