"""The notices that wait to be sent. Senders lease them, one for each chat at a time, and remove them once sent."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import BindParameter, bindparam, delete, exists, select, tuple_, update

from core.notices import UNASKED, Topic
from storage.db.database import Database
from storage.db.tables import cards, outbox, people

LEASE = timedelta(seconds=10)
"""How long a dead sender keeps its notices from the others. A live one renews."""

_OUTBOX_LOCK = 2
_DRAWN = (Topic.CARD, Topic.TALLY, Topic.REDRAW, Topic.MENU)
"""These show how things stand, so one does for all that are alike."""


@dataclass(frozen=True)
class LeasedNotice:
    """A notice that a sender has leased."""

    id: int
    studio: int
    topic: Topic
    chat: int
    for_staff: bool
    booking: int | None
    data: dict[str, Any]
    planned: bool
    rank: int
    attempts: int

    @property
    def is_for_client(self) -> bool:
        return not self.for_staff and self.topic not in (Topic.OWN_VISIT, Topic.OWN_LINK)


_now: BindParameter[datetime] = bindparam("now")
_other = outbox.alias("other")
_BUSY = exists().where(_other.c.chat == outbox.c.chat, _other.c.busy_until > _now)
_BEHIND = exists().where(
    _other.c.chat == outbox.c.chat,
    _other.c.due_at <= _now,
    tuple_(_other.c.planned, _other.c.rank, _other.c.id) < tuple_(outbox.c.planned, outbox.c.rank, outbox.c.id),
)
_NEXT = (
    select(*(outbox.c[field.name] for field in fields(LeasedNotice)))
    .where(outbox.c.planned.in_([False, True]), outbox.c.rank.in_(range(UNASKED + 1)))  # so the index skips the future
    .where(outbox.c.due_at <= _now)
    .where(~_BUSY, ~_BEHIND)
    .order_by(outbox.c.planned, outbox.c.rank, outbox.c.due_at, outbox.c.id)
    .limit(bindparam("count"))
)


async def lease(db: Database, now: datetime, count: int, sending: Collection[int] = ()) -> list[LeasedNotice]:
    """Take the first due notice of each chat that is not busy, apart from the chats that the caller is `sending` to."""
    values = {"now": now, "count": count + len(sending)}
    if all(row.chat in sending for row in await db.execute(_NEXT, values)):
        return []  # without having taken the write lock
    async with db.writing() as connection:
        await db.lock(connection, _OUTBOX_LOCK)
        notices = [LeasedNotice(*row) for row in await connection.execute(_NEXT, values) if row.chat not in sending][
            :count
        ]
        await connection.execute(
            update(outbox).where(outbox.c.id.in_([notice.id for notice in notices])).values(busy_until=now + LEASE)
        )
        for drawn in (notice for notice in notices if notice.topic in _DRAWN):
            # It will be drawn after this commit, so it shows every change that is waiting behind it.
            same = [outbox.c[name] == getattr(drawn, name) for name in ("studio", "chat", "topic", "booking", "data")]
            await connection.execute(delete(outbox).where(*same, outbox.c.id != drawn.id, outbox.c.due_at <= now))
    return notices


async def renew(db: Database, notices: Collection[LeasedNotice], now: datetime) -> None:
    unchanged = tuple_(outbox.c.id, outbox.c.attempts).in_([(notice.id, notice.attempts) for notice in notices])
    async with db.writing() as connection:
        await connection.execute(update(outbox).where(unchanged).values(busy_until=now + LEASE))


async def remove(db: Database, notice: LeasedNotice) -> None:
    """Forget a notice that is sent or pointless."""
    async with db.writing() as connection:
        await connection.execute(delete(outbox).where(outbox.c.id == notice.id))


async def remove_drawn(db: Database, notice: LeasedNotice, message: int, version: int) -> None:
    """Forget a card's notice, and remember which message shows which version of its booking."""
    drawn = {"message": message, "version": version}
    row = db.upsert(cards).values(studio=notice.studio, booking=notice.booking, chat=notice.chat, **drawn)
    async with db.writing() as connection:
        await connection.execute(delete(outbox).where(outbox.c.id == notice.id))
        await connection.execute(row.on_conflict_do_update(index_elements=["booking", "chat"], set_=drawn))


async def postpone(db: Database, notice: LeasedNotice, until: datetime) -> None:
    """Try again later. Its chat's other notices wait with it, which keeps their order."""
    async with db.writing() as connection:
        row = update(outbox).where(outbox.c.id == notice.id)
        await connection.execute(row.values(busy_until=until, attempts=notice.attempts + 1))


async def defer(db: Database, notice: LeasedNotice, now: datetime, wait: timedelta) -> None:
    """Try an edit again later, along with its chat's other redraws. New messages go ahead meanwhile."""
    redraws = (outbox.c.chat == notice.chat) & (outbox.c.topic == Topic.REDRAW) & (outbox.c.due_at <= now)
    async with db.writing() as connection:
        rows = update(outbox).where((outbox.c.id == notice.id) | (redraws & outbox.c.planned))
        await connection.execute(rows.values(due_at=now + wait, busy_until=None))


async def hold_back_unasked(db: Database, notice: LeasedNotice, until: datetime, *, by_own_clock: bool) -> None:
    """Keep a studio's invitations and news, this one among them, for the end of the quiet hours.

    Where clients go by their own clocks, that holds only for those who have the same zone as this one's reader.
    """
    theirs = [outbox.c.planned, outbox.c.rank == UNASKED, outbox.c.due_at < until, outbox.c.studio == notice.studio]
    if by_own_clock:
        zones = (select(people.c.timezone).where(people.c.id == chat) for chat in (outbox.c.chat, notice.chat))
        each, this = (zone.scalar_subquery() for zone in zones)
        theirs.append(each.is_not_distinct_from(this))
    async with db.writing() as connection:
        await connection.execute(update(outbox).where(*theirs).values(due_at=until, busy_until=None))
