"""Writes a file that only its owner can read, whole or not at all."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path


@asynccontextmanager
async def replacing(path: Path) -> AsyncIterator[Path]:
    """An empty draft, which takes the place of `path` once the block has ended well and the disk has it."""
    handle, name = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".part", dir=path.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        await asyncio.to_thread(_put_in_place, draft, path)
    finally:
        draft.unlink(missing_ok=True)  # noqa: ASYNC240 - a cancelled task has to get this done too


def _put_in_place(draft: Path, path: Path) -> None:
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    with suppress(OSError):  # not every system can sync a folder
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
