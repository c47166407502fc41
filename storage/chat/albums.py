"""Keeps the pages of an album, which come as an update each with nothing to mark the last, until it is whole."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, delete, func, select

from storage.db.database import Database, Source
from storage.db.tables import album_pages as pages

PAUSE = timedelta(seconds=1)
"""An album that has had no page for this long is taken to be whole."""
_THEIRS = select(pages).where(pages.c.person == bindparam("person")).order_by(pages.c.chat, pages.c.message)


@dataclass(frozen=True)
class AlbumPage:
    chat: int
    message: int
    person: int
    album: str
    content: dict[str, Any]
    received_at: datetime


async def add(db: Database, page: AlbumPage) -> None:
    async with db.writing() as connection:
        await connection.execute(db.upsert(pages).values(vars(page)).on_conflict_do_nothing())


async def senders_done(db: Source, now: datetime) -> list[int]:
    """The people whose albums are whole."""
    query = select(pages.c.person).group_by(pages.c.person).having(func.max(pages.c.received_at) <= now - PAUSE)
    return list((await db.execute(query)).scalars())


async def of(db: Source, person: int) -> list[list[AlbumPage]]:
    """A person's albums, oldest first, each with its pages in order."""
    albums: dict[tuple[int, str], list[AlbumPage]] = {}
    for row in await db.execute(_THEIRS, {"person": person}):
        albums.setdefault((row.chat, row.album), []).append(AlbumPage(**row._asdict()))
    return list(albums.values())


async def remove(db: Database, album: list[AlbumPage]) -> None:
    theirs = pages.c.chat == album[0].chat, pages.c.message.in_([page.message for page in album])
    async with db.writing() as connection:
        await connection.execute(delete(pages).where(*theirs))
