"""Staff get and revoke the links of their calendar feeds."""

import secrets

from sqlalchemy import delete, insert

from core.access import Right
from core.errors import Refusal, RefusalCode
from core.exchange.feeds import Feed, Scope, scopes_for
from storage.actions.action import action
from storage.db import tables
from storage.exchange import feeds
from storage.transaction import Transaction


@action(Right.BELONG, key=None)
async def open_feed(tx: Transaction, scope: Scope) -> Feed:
    """The actor's link for a scope, made on first asking."""
    person = tx.account.id
    if scope not in scopes_for(tx.studio, tx.account):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    for feed in await feeds.of(tx, tx.studio, person):
        if feed.scope == scope:
            return feed
    token = secrets.token_hex(20)
    row = {"studio": tx.studio.number, "person": person, "token": token} | vars(scope)
    added = await tx.execute(insert(tables.feeds).returning(tables.feeds.c.id), row)
    return Feed(added.scalar_one(), tx.studio.number, person, token, scope)


@action(Right.BELONG, key="feeds.revoke_feed")
async def revoke_feed(tx: Transaction, feed_id: int) -> None:
    row = tables.feeds.c
    await tx.execute(
        delete(tables.feeds).where(row.id == feed_id, row.studio == tx.studio.number, row.person == tx.account.id)
    )
