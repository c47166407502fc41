"""The rows of calendar feeds."""

from typing import Any

from sqlalchemy import Row, delete, select

from core.access import Account
from core.exchange.feeds import Feed, Scope, scopes_for
from core.studio.model import Studio
from storage.db.database import Source
from storage.db.tables import feeds


async def find(db: Source, token: str) -> Feed | None:
    row = (await db.execute(select(feeds).where(feeds.c.token == token))).first()
    return _to_feed(row) if row else None


async def of(db: Source, studio: Studio, person: int) -> list[Feed]:
    rows = await db.execute(select(feeds).where(feeds.c.studio == studio.number, feeds.c.person == person))
    return [_to_feed(row) for row in rows]


async def drop_forbidden(tx: Source, studio: Studio) -> None:
    """End the feeds that their makers' roles no longer allow. Getting the role back does not revive them."""
    made = map(_to_feed, await tx.execute(select(feeds).where(feeds.c.studio == studio.number)))
    if dead := [feed.id for feed in made if feed.scope not in scopes_for(studio, Account(feed.person))]:
        await tx.execute(delete(feeds).where(feeds.c.id.in_(dead)))


def _to_feed(row: Row[*tuple[Any, ...]]) -> Feed:
    return Feed(row.id, row.studio, row.person, row.token, Scope(row.resource, row.agent))
