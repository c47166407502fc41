"""Records how a try at a webhook went, and tells the owner when a receiver is down or back."""

from sqlalchemy import update

from core.access import Right
from core.exchange.webhooks import PAUSES, Health, after_failure
from core.notices import Topic, to_owners
from storage.actions.action import action
from storage.db import tables
from storage.exchange import webhooks
from storage.exchange.webhooks import Delivery
from storage.transaction import Transaction


@action(Right.OPERATE, key=None)
async def record_try(tx: Transaction, delivery: Delivery, failure: str | None) -> bool:
    """Ends the lease. Returns whether this try began a spell of failures."""
    this = tables.webhooks.c.id == delivery.receiver, tables.webhooks.c.studio == tx.studio.number
    row = update(tables.webhooks).where(*this)
    ours = row.where(tables.webhooks.c.busy_until == delivery.leased_until)
    receiver = (await tx.execute(ours.values(busy_until=None).returning(*tables.webhooks.c))).first()
    if receiver is None:
        return False  # another worker has taken over, or the webhook has been changed
    last_try, since = delivery.attempts >= len(PAUSES), receiver.failing_since or tx.now
    if failure and not last_try:
        await webhooks.postpone(tx, delivery, tx.now + PAUSES[delivery.attempts])
    else:
        await webhooks.remove(tx, delivery, tx.now)
    was = health = receiver.health
    if failure:
        health = after_failure(was, since, tx.now, last_try=last_try)
    elif was is not Health.WELL and not await webhooks.has_retries(tx, delivery.receiver):
        health = Health.WELL
    if health is not was:
        await tx.execute(row.values(health=health, failing_since=None if health is Health.WELL else since))
        if {was, health} != {Health.WELL, Health.FAILING}:
            await tx.notify(to_owners(Topic.WEBHOOK, tx.studio, place=receiver.place, health=health, failure=failure))
    return bool(failure) and was is Health.WELL
