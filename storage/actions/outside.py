"""Staff connect outside calendars, and the bot records what it has read in them."""

from core.access import Right
from core.errors import Refusal, RefusalCode
from core.exchange.ical.outcomes import Busy, Failure
from core.notices import Notice, Topic
from core.schedule.outside import Version, require_looking_after, told_of_failure
from core.studio.outside import read_address
from storage.actions.action import action
from storage.exchange import outside_addresses, outside_calendars
from storage.exchange.outside_calendars import Lease
from storage.schedule import outside_times
from storage.transaction import Transaction


@action(Right.BLOCK, key=None)
async def connect(tx: Transaction, resource: str, address: str) -> None:
    """Add a calendar, which has to be https and public. Whoever adds it hears how its first reading goes."""
    require_looking_after(tx.studio, tx.by, resource)
    url, theirs = read_address(address), {each.url: each.id for each in tx.studio.calendars_of(resource)}
    if url in theirs:
        await outside_addresses.ask_for_reading(tx, [theirs[url]])
    else:
        await outside_addresses.set_all(tx, {resource: [*theirs, url]}, from_chat=True)


@action(Right.BLOCK, key="outside.disconnect")
async def disconnect(tx: Transaction, calendar_id: int) -> None:
    if not (calendar := tx.studio.calendar(calendar_id)):
        raise Refusal(RefusalCode.NOT_FOUND)
    require_looking_after(tx.studio, tx.by, calendar.resource)
    await outside_addresses.disconnect(tx, [calendar.id])


@action(Right.BLOCK, key=None)
async def read_now(tx: Transaction, resource: str) -> None:
    require_looking_after(tx.studio, tx.by, resource)
    await outside_addresses.ask_for_reading(tx, [each.id for each in tx.studio.calendars_of(resource)])


@action(Right.OPERATE, key=None)
async def record_reading(tx: Transaction, lease: Lease, version: Version, busy: Busy | None) -> None:
    """`busy` is None where the events are as they were."""
    _check_studio(tx, lease)
    if await outside_calendars.note_reading(tx, lease, version, busy.skipped if busy else None, tx.now):
        await _tell(tx, lease, to_all=lease.told)
        if busy:
            await outside_times.replace(tx, lease.calendar, busy.spans)


@action(Right.OPERATE, key=None)
async def record_failure(tx: Transaction, lease: Lease, failure: Failure) -> None:
    """The last good copy stands. An address from a chat that has never given one is not kept."""
    _check_studio(tx, lease)
    if not await outside_calendars.note_failure(tx, lease, failure, tx.now):
        return
    if lease.calendar.from_chat and lease.asked_by and not lease.version:
        await outside_addresses.disconnect(tx, [lease.calendar.id])
        about = {"resource": lease.calendar.resource, "failure": failure}
        await tx.notify([Notice(Topic.OUTSIDE_REFUSED, lease.asked_by, data=about)])
    else:
        await _tell(tx, lease, to_all=lease.is_time_to_tell(tx.now))


def _check_studio(tx: Transaction, lease: Lease) -> None:
    if lease.studio != tx.studio.number:
        raise Refusal(RefusalCode.NOT_FOUND)


async def _tell(tx: Transaction, lease: Lease, *, to_all: bool) -> None:
    """Say how a calendar is doing: to whoever has asked, and `to_all` who look after it."""
    chats = {lease.asked_by, *(told_of_failure(tx.studio, lease.calendar) if to_all else ())}
    await tx.notify(Notice(Topic.OUTSIDE_STATE, chat, data={"calendar": lease.calendar.id}) for chat in chats if chat)
