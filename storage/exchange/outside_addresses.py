"""Connects and disconnects outside calendars, one at a time or as a studio file lists them."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import insert, update

from core.access import Account
from core.errors import Refusal, RefusalCode
from core.studio.outside import MOST_EACH, MOST_IN_STUDIO, check_from_chat
from storage.db.tables import outside_calendars
from storage.exchange.outside_calendars import remove
from storage.transaction import Transaction


async def set_all(tx: Transaction, wanted: Mapping[str, Sequence[str]], *, from_chat: bool) -> None:
    """Give these resources just these addresses. One that is there already keeps its busy times."""
    theirs = {(each.resource, each.url): each for each in tx.studio.calendars if each.resource in wanted}
    listed = dict.fromkeys((resource, url) for resource, urls in wanted.items() for url in urls)
    new = [address for address in listed if address not in theirs]
    gone = [each.id for address, each in theirs.items() if address not in listed]
    if any(len(set(urls)) > MOST_EACH for urls in wanted.values()):
        raise Refusal(RefusalCode.TOO_MANY_CALENDARS, each=MOST_EACH, total=MOST_IN_STUDIO)
    if len(tx.studio.calendars) + len(new) - len(gone) > MOST_IN_STUDIO:
        raise Refusal(RefusalCode.TOO_MANY_CALENDARS, each=MOST_EACH, total=MOST_IN_STUDIO)
    for resource, url in new:
        await _add(tx, resource, url, from_chat=from_chat)
    if gone:
        await disconnect(tx, gone)
    elif new:
        await tx.revise()


async def disconnect(tx: Transaction, ids: Collection[int]) -> None:
    await remove(tx, ids)
    await tx.revise()
    tx.has_erased = True


async def ask_for_reading(tx: Transaction, ids: Collection[int]) -> None:
    """Have them read at once, and tell whoever is acting how it went."""
    asked = update(outside_calendars).where(outside_calendars.c.id.in_(ids))
    await tx.execute(asked.values(due_at=tx.now, asked_by=tx.signer))


async def _add(tx: Transaction, resource: str, url: str, *, from_chat: bool) -> None:
    if from_chat:
        check_from_chat(url)
    member = tx.studio.member(tx.by.id) if isinstance(tx.by, Account) else None
    row = {
        "studio": tx.studio.number,
        "resource": resource,
        "url": url,
        "from_chat": from_chat,
        "person": member.id if member and member.resource == resource else None,
        "due_at": tx.now,
        "asked_by": member.id if member else None,
        "told": False,
        "skipped": 0,
    }
    await tx.execute(insert(outside_calendars), row)
