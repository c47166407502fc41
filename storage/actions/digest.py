"""Posts each studio's morning digest, once a day however many workers tick."""

from sqlalchemy import select, update

from core.access import Right
from core.notices import Notice, Topic, to_staff
from core.schedule.digest import STALE_AFTER, next_digest
from core.times.spans import MINUTE
from storage.actions.action import action
from storage.db import idempotency
from storage.db.idempotency import Key
from storage.db.tables import studios
from storage.transaction import Transaction

_POSTED = "digest.posted"


@action(Right.OPERATE, key=None)
async def post(tx: Transaction) -> None:
    """Post the digest if its time has come, and plan the next."""
    this = studios.c.number == tx.studio.number
    planned = (await tx.execute(select(studios.c.digest_at).where(this))).scalar()
    # A change of the catalog forgets the plan, perhaps in the very second in which it fell due.
    due = next_digest(tx.studio, max((planned or tx.now) - MINUTE, tx.now - STALE_AFTER))
    once = Key(f"digest:{tx.studio.number}:{tx.studio.day_of(due)}")  # even if its time is moved on during the day
    if due <= tx.now and await idempotency.recall(tx, once, _POSTED) is None:
        await idempotency.record(tx.connection, once, _POSTED, {}, tx.now)
        await tx.notify(to_staff(Topic.DIGEST, tx.studio, due=due.isoformat()))
        mornings = [member.id for member in tx.studio.staff if member.resource]
        await tx.notify(Notice(Topic.OWN_DAY, chat, data={"due": due.isoformat()}) for chat in mornings)
    await tx.execute(update(studios).where(this).values(digest_at=next_digest(tx.studio, tx.now)))
