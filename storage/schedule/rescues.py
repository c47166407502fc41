"""Finds the bookings that the studio cannot keep, offers them other times, and keeps each rescue's tally current."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import bindparam, exists, select

from core.access import SYSTEM
from core.bookings import moves
from core.bookings.lifecycle import Change
from core.bookings.model import ACTIVE, OPEN, REQUESTED, Booking, Origin, Reason, Status
from core.bookings.series import with_leaders
from core.bookings.steps import Step
from core.errors import Refusal
from core.notices import Notice, Topic, to_client, to_phone, to_staff
from core.schedule import reach
from core.schedule.availability import Search
from core.schedule.freed import Freed
from core.schedule.rescue import Rescued, colleague, is_stranded, nearest, outcome_of
from core.studio.model import Studio, TimeOff
from core.times.spans import FOREVER, Span, days
from storage.bookings import holds, queries
from storage.bookings.moves import announce, drop_open_move
from storage.clients import directory
from storage.db.database import Source
from storage.db.tables import bookings, rescues
from storage.pacing import worked_out
from storage.schedule import busy_times, reached
from storage.transaction import Transaction

_move = bookings.alias()
_DISPLACED = select(bookings).where(
    bookings.c.rescue.in_(select(rescues.c.id).where(rescues.c.studio == bindparam("studio"))),
    bookings.c.status.in_(REQUESTED),
)
_WITHOUT_AN_OFFER = _DISPLACED.where(
    ~exists().where(
        _move.c.replaces == bookings.c.id,
        _move.c.forced,
        _move.c.reason.is_distinct_from(Reason.UNAVAILABLE),
        (_move.c.origin != Origin.CLIENT) | _move.c.status.in_(ACTIVE),
    ),
)
"""Neither a time that the studio has taken back counts, nor one that the client has tried for in vain."""


async def stranded(db: Source, studio: Studio, now: datetime, under: TimeOff | None = None) -> list[Booking]:
    """The live bookings, holds and offers that the studio's hours and time off do not leave room for.

    With `under`, only those within its span that have its resource, which is far less to read.
    """
    if under:
        within = _reach_of(studio, under, now)
    else:
        within = await worked_out(reach.of_closed_time(studio, await reached.ahead(db, studio, now)), db)
    found = [b async for b in reached.live(db, studio, within, now) if is_stranded(studio, b)]
    return sorted((b for b in found if not under or under.span.overlaps(b.visit)), key=queries.by_start)


async def in_the_way(db: Source, studio: Studio, off: TimeOff, now: datetime) -> list[Booking]:
    """The live bookings, holds and offers that this time off would fall on."""
    near = reached.live(db, studio, _reach_of(studio, off, now), now)

    def is_hit(visit: Booking) -> bool:
        at_work = studio.occupied(visit.resources, visit.visit, visit.pauses)
        return not visit.is_unit and any(off.keeps((key,), span, studio.zone) for key, span in at_work)

    return sorted([visit async for visit in near if is_hit(visit)], key=queries.by_start)


def _reach_of(studio: Studio, off: TimeOff, now: datetime) -> reach.Reach:
    resources = {off.resource} if off.resource else reach.bookable(studio)
    return reach.Reach(spans={Span(max(off.span.start, now), off.span.end): resources})


async def tally(db: Source, studio: Studio, rescue: int, now: datetime) -> list[Rescued]:
    affected = await queries.bookings_where(db, studio, now, bookings.c.rescue == rescue)
    unreachable = await directory.unreachable(db, affected)
    return [Rescued(b, outcome_of(b, unreachable), await queries.successor(db, studio, b, now)) for b in affected]


async def still_closed(tx: Transaction, within: Span) -> list[Booking]:
    """The displaced bookings in this span that have yet to begin, and that the studio still cannot keep."""
    displaced = await queries.read(tx, _DISPLACED, {"studio": tx.studio.number})
    ahead = (each for each in displaced if each.starts_at > tx.now and within.overlaps(each.visit))
    return sorted((each for each in ahead if is_stranded(tx.studio, each)), key=queries.by_start)


async def reinstate(tx: Transaction) -> None:
    """Where time has opened again, tell the displaced clients who have not moved yet that their bookings stand."""
    displaced = await queries.read(tx, _DISPLACED, {"studio": tx.studio.number})
    standing = [each for each in displaced if each.ends_at > tx.now and not is_stranded(tx.studio, each)]
    for booking, leader in with_leaders(sorted(standing, key=queries.by_start)):
        await drop_open_move(tx, booking)
        await tx.take(Step.REINSTATE, booking, SYSTEM, rescue=None, leader=leader)
        await redraw(tx, booking.rescue or 0)
    await tx.notify(to_phone(Topic.REINSTATED, tx.studio, standing))


async def shown_on(tx: Transaction, chat: int, message: int) -> int | None:
    here = rescues.c.studio == tx.studio.number, rescues.c.chat == chat, rescues.c.message == message
    rescue: int | None = (await tx.execute(select(rescues.c.id).where(*here))).scalar()
    return rescue


async def redraw(tx: Transaction, rescue: int) -> None:
    row = (await tx.execute(select(rescues).where(rescues.c.id == rescue))).one()
    await tx.notify([Notice(Topic.TALLY, row.chat, data={"rescue": rescue, "message": row.message})])


async def offer_times(tx: Transaction, displaced: Sequence[Booking], within: Span | None = None) -> list[Booking]:
    """Hold another time for each client who can be told. Returns those whose news no offer brings.

    A series gets one offer at a time, for its earliest visit that is displaced. Its first here speaks for the rest.
    """
    due = [old for old in displaced if await _first_displaced(tx, old) in (None, old.id)]
    firsts = {old.series: old for old in reversed(displaced) if old.series}
    waiting = [old for old in firsts.values() if old not in due]
    # Everyone who can keep their time gets it before anyone else is put into it.
    to_move = [old for old in due if old.person and not await _offer(tx, old, same_time=True)]
    return [old for old in to_move if not await _offer(tx, old, same_time=False, within=within)] + waiting


async def offer_freed(tx: Transaction, freed: Freed) -> None:
    """Whatever comes free goes first to the displaced for whom there was nothing, and only then to the waitlist."""
    if spans := [Span(tx.now, FOREVER)] if freed.anything else [opening.span for opening in freed.openings]:
        found = await queries.read(tx, _WITHOUT_AN_OFFER, {"studio": tx.studio.number})
        within = Span(min(span.start for span in spans), max(span.end for span in spans))
        await offer_times(tx, [old for old in found if old.ends_at > tx.now], within)


async def follow(tx: Transaction, change: Change) -> None:
    booking = change.after
    if booking.status is change.before.status:
        return
    if booking.rescue:
        await redraw(tx, booking.rescue)
    if booking.rescue and (next_up := await _first_displaced(tx, booking)):
        found = await queries.read(tx, _WITHOUT_AN_OFFER.where(bookings.c.id == next_up), {"studio": tx.studio.number})
        for old in await offer_times(tx, found):
            await tx.notify(to_client(Topic.STATUS, old, status=old.status))
    unmet = booking.forced and booking.status in (Status.REJECTED, Status.EXPIRED) and change.before.asks_move
    if unmet and booking.replaces and not booking.leader:
        old = await tx.booking(booking.replaces)
        if not await queries.open_move(tx, tx.studio, old.id, tx.now):
            await tx.notify(to_staff(Topic.STILL_DISPLACED, tx.studio, old))
    lost_too = booking.forced and booking.reason is Reason.UNAVAILABLE and change.by == SYSTEM
    if lost_too and booking.replaces and change.before.status in OPEN:
        old = await tx.booking(booking.replaces)
        if old.rescue and old.status in REQUESTED and not await queries.open_move(tx, tx.studio, old.id, tx.now):
            await offer_times(tx, [old])


async def _first_displaced(tx: Transaction, booking: Booking) -> int | None:
    visits = await queries.with_series(tx, tx.studio, booking, tx.now) if booking.series else []
    return next((visit.id for visit in visits if visit.rescue and visit.status in REQUESTED), None)


async def _offer(tx: Transaction, old: Booking, *, same_time: bool, within: Span | None = None) -> bool:
    try:
        search = Search(tx.studio, moves.service_for(tx.studio, old, by_staff=True), tx.now, moving=old)
    except Refusal:  # the service went with its specialist
        return False
    if old.seats > search.service.seats:  # the class has shrunk since, and no session would hold them
        return False
    if same_time:
        free = await holds.look(tx, replace(search, by_staff=True), old.starts_at)
        start, team = old.starts_at, colleague(free, old)
    else:
        first, last = search.first_day, search.last_day
        if within:
            first, last = max(first, tx.studio.day_of(within.start)), min(last, tx.studio.day_of(within.end))
        free = await busy_times.availability(tx, search, first, max(first, last))
        others = await queries.alive_for(tx, tx.studio, old.person or 0, tx.now)
        others = [other for other in others if other.id != old.id]
        has_a_visit = {tx.studio.day_of(each.starts_at) for each in others if old.series and each.series == old.series}
        has_a_visit.discard(tx.studio.day_of(old.starts_at))
        open_days = (day for day in days(first, last) if day not in has_a_visit)
        found = nearest(free, old, open_days, (other.visit for other in others))
        start, team = (found, free.team_for(found)) if found else (old.starts_at, None)
    if team is None or start <= tx.now:
        return False
    client = await directory.client(tx, tx.studio, old.client)
    offer = await holds.hold_team(tx, free, team, start, client, origin=Origin.RESCUE, decided_by=tx.signer)
    await announce(tx, old, offer)
    return True
