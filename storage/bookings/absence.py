"""Pushes deadlines back for the time in which the bot was away, or a request's card had not reached staff."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import bindparam, exists, select, update

from core.bookings.absence import LATE_CARD, deadline_after, deadline_unseen
from core.bookings.model import Booking, Status
from core.notices import Notice, Topic
from core.times.spans import FOREVER, MINUTE, Span
from storage.bookings import queries
from storage.db.database import Source
from storage.db.tables import bookings, cards, outbox, studios
from storage.transaction import Transaction

_WAITS_ON_SOMEONE = (bookings.c.status != Status.CONFIRMED) | (bookings.c.ends_at == FOREVER)
_UNSEEN = (
    (bookings.c.status == Status.PENDING)
    & bookings.c.leader.is_(None)
    & ~exists().where(cards.c.booking == bookings.c.id)
)
_IS_LATE = select(bookings.c.id).where(
    bookings.c.id == bindparam("id"), bookings.c.requested_at < bindparam("before"), _UNSEEN
)
_DUE_UNSEEN = select(bookings.c.studio).where(bookings.c.deadline <= bindparam("before"), _UNSEEN)


async def studios_waiting(db: Source, before: datetime = FOREVER) -> list[int]:
    """The studios in which someone has to act before then."""
    query = select(bookings.c.studio).where(bookings.c.deadline < before, _WAITS_ON_SOMEONE)
    return sorted(set((await db.execute(query)).scalars()))


async def studios_with_unseen(db: Source, before: datetime) -> set[int]:
    """The studios with a request that would expire by then, though its card has not reached staff."""
    return set((await db.execute(_DUE_UNSEEN, {"before": before})).scalars())


async def card_is_late(db: Source, booking_id: int, now: datetime) -> bool:
    return (await db.execute(_IS_LATE, {"id": booking_id, "before": now - LATE_CARD})).first() is not None


async def excuse(tx: Transaction, away: Span) -> None:
    """Push the studio's deadlines back, and note in the same commit that this absence is accounted for."""
    here = tx.studio.number
    query = select(bookings).where(bookings.c.studio == here, bookings.c.deadline > away.start, _WAITS_ON_SOMEONE)
    waiting = await queries.read(tx, query)
    await _push(tx, [(booking, deadline_after(away, tx.studio, booking)) for booking in waiting])
    await tx.execute(update(studios).where(studios.c.number == here).values(excused_until=away.end))


async def wait_for_cards(tx: Transaction) -> None:
    """Start the wait anew for each request whose card is late, or which is due without one."""
    late = (bookings.c.requested_at < tx.now - LATE_CARD) | (bookings.c.deadline <= tx.now)
    here = bookings.c.studio == tx.studio.number, bookings.c.deadline.is_not(None)
    unseen = await queries.read(tx, select(bookings).where(*here, _UNSEEN, late))
    await _push(tx, [(request, deadline_unseen(tx.studio, request, tx.now)) for request in unseen])


async def _push(tx: Transaction, deadlines: list[tuple[Booking, datetime | None]]) -> None:
    """The version stays, so that no button goes stale."""
    shifts: dict[int, Span] = {}
    for booking, deadline in deadlines:
        if booking.deadline and deadline and deadline > booking.deadline:
            await tx.execute(update(bookings).where(bookings.c.id == booking.id).values(deadline=deadline))
            shifts[booking.id] = Span(booking.deadline, deadline)
    if shifts:
        await _move_warnings(tx, shifts)
        await _redraw(tx, [booking for booking, shift in shifts.items() if shift.end - shift.start >= MINUTE])


async def _move_warnings(tx: Transaction, shifts: Mapping[int, Span]) -> None:
    """A warning names its deadline, and would be dropped unsent if it did not move with it."""
    for notice in await tx.execute(select(outbox).where(outbox.c.planned, outbox.c.booking.in_(shifts))):
        old, new = shifts[notice.booking]
        if "deadline" in notice.data and datetime.fromisoformat(notice.data["deadline"]) == old:
            moved = {"due_at": notice.due_at + (new - old), "data": notice.data | {"deadline": new.isoformat()}}
            await tx.execute(update(outbox).where(outbox.c.id == notice.id).values(moved))


async def _redraw(tx: Transaction, ids: list[int]) -> None:
    """Cards show the deadline. As planned notices, these give way to news."""
    shown = await tx.execute(select(cards).where(cards.c.booking.in_(ids), cards.c.chat.in_(tx.studio.card_chats)))
    await tx.notify(Notice(Topic.CARD, card.chat, card.booking, tx.now, for_staff=True) for card in shown)
