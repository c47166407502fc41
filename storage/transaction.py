"""One studio's open transaction: where a step of a booking's life is written, with its event and its notices."""

import secrets
import sys
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain
from typing import Any, Unpack

from sqlalchemy import ColumnElement, Executable, bindparam, delete, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from core.access import SYSTEM, Account, Actor, Right, person_behind, require, require_account
from core.bookings import lifecycle
from core.bookings.lifecycle import Change, StepFields
from core.bookings.model import Booking, Origin, Status
from core.bookings.options import Option
from core.bookings.steps import Step
from core.errors import Refusal, RefusalCode
from core.exchange.events import describe
from core.exchange.webhooks import is_published, lane_of
from core.notices import Notice, Topic, redraw_pass, reminders, starting, to_staff
from core.schedule.freed import Freed, Opening
from core.studio.model import Studio
from core.times.spans import Span
from storage.bookings import queries
from storage.chat.cards import has_card, of_passes
from storage.db import tables
from storage.db.database import Database, Rows
from storage.db.tables import bookings, claims, events, outbox, slots
from storage.exchange import feeds, outside_calendars, webhooks
from storage.money import passes, payments
from storage.studio import staff_names, studios

_FIELDS = [sys.intern(str(column.name)) for column in bookings.c if column.name != "id"]
_ADD_BOOKING = insert(bookings).returning(bookings.c.id)
_ADD_EVENT = insert(events).returning(events.c.id)
_ADD_NOTICES = insert(outbox)
_CHANGE = update(bookings).where(
    bookings.c.id == bindparam("seen_id"),
    bookings.c.status == bindparam("seen_status"),
    bookings.c.version == bindparam("seen_version"),
)
_GIVE_BACK = (
    update(slots)
    .where(slots.c.id == bindparam("slot"))
    .values(taken=slots.c.taken - bindparam("count"))
    .returning(slots.c.taken)
)
_UNCLAIM = delete(claims).where(claims.c.slot == bindparam("slot")).returning(claims.c.starts_at, claims.c.ends_at)


@dataclass
class Transaction:
    db: Database
    connection: AsyncConnection
    studio: Studio
    by: Actor
    now: datetime
    has_notices: bool = False
    has_erased: bool = False
    changes: deque[Change] = field(default_factory=deque)
    """The steps taken whose effect on other bookings is still to be worked out."""
    freed: Freed = field(default_factory=Freed)
    """What may have come free since the waitlist was last served."""
    versions: dict[int, int] = field(default_factory=dict)
    """Of the bookings that it has changed."""
    to_review: Freed = field(default_factory=Freed)
    """The part of that which is served in steps, after the commit."""
    briefed: set[tuple[int, int, Status]] = field(default_factory=set)
    """The specialists' chats that have had news of a leader, or of a visit that follows it."""

    @property
    def account(self) -> Account:
        """Whoever is acting, for what only a person can do."""
        return require_account(self.by)

    @property
    def signer(self) -> int | None:
        """Whom this transaction's decisions are recorded under."""
        return person_behind(self.by)

    async def execute(self, statement: Executable, values: Mapping[str, Any] | None = None) -> Rows:
        return await self.connection.execute(statement, values)

    async def booking(self, booking_id: int) -> Booking:
        return await queries.booking(self, self.studio, booking_id, self.now)

    async def own(self, booking_id: int) -> Booking:
        """A booking of whoever is acting."""
        booking = await self.booking(booking_id)
        require(self.studio, self.by, Right.OWN, booking)
        return booking

    async def allowed(self, option: Option, booking_id: int) -> Booking:
        """A booking with which the actor can do this now."""
        booking = await self.booking(booking_id)
        lifecycle.allow(option, self.studio, booking, self.by, self.now)
        return booking

    async def add(self, booking: Booking) -> Booking:
        """Store a new hold, whose seats are already taken."""
        added = await self.execute(_ADD_BOOKING, {name: getattr(booking, name) for name in _FIELDS})
        booking = replace(booking, id=added.scalar_one())
        if booking.origin not in (Origin.STAFF, Origin.AGENT):  # whose hold is over before this transaction is
            await self.log("hold.placed", booking, SYSTEM if booking.entry and not booking.decided_by else None)
        return booking

    async def take(
        self, step: Step, booking: Booking, by: Actor | None = None, **changes: Unpack[StepFields]
    ) -> Booking:
        """Take a step of the lifecycle, with everything that follows from it."""
        change = lifecycle.take(step, self.studio, booking, by or self.by, self.now, **changes)
        change = replace(change, after=await self._store(booking, change.after))
        await self.log(change.event, change.after, change.by)
        leader = changes.get("leader")
        briefs = {
            (notice.chat, leader or booking.id, change.after.status): notice
            for notice in change.notices
            if notice.topic is Topic.OWN_VISIT
        }
        unheard = [notice for key, notice in briefs.items() if key not in self.briefed]
        self.briefed.update(briefs)
        if leader:  # whose card and news speak for this one too, except to another specialist
            await self.notify(notice for notice in change.notices if notice.due_at or notice in unheard)
            await self.redraw_card(change.after)
        else:
            await self.notify(change.notices)
        self.changes.append(change)
        return change.after

    async def amend(self, booking: Booking, amended: Booking) -> Booking:
        """Store a change that is no step of the lifecycle, such as a hold's comment."""
        return await self._store(booking, replace(amended, version=booking.version + 1))

    async def log(self, event: str, booking: Booking | None, by: Actor | None = None, **data: Any) -> None:
        by = by or self.by
        person = person_behind(by) or None
        by_staff = bool(self.studio.member(person) if isinstance(by, Account) else person)
        if by_staff and isinstance(by, Account) and by.name:
            await staff_names.keep(self.db, self, self.studio, by)
        row = {"studio": self.studio.number, "booking": booking and booking.id, "type": event, "at": self.now}
        data = (describe(self.studio, booking) if booking else {"studio": self.studio.id}) | data
        deal = data.get("deal")
        added = await self.execute(
            _ADD_EVENT, row | {"actor": person, "by_staff": by_staff, "deal": deal, "data": data}
        )
        if is_published(event, booking):
            lane = lane_of(booking.id if booking else None, deal)
            await webhooks.enqueue(self.connection, self.studio, {added.scalar_one(): lane}, self.now)

    async def notify(self, notices: Iterable[Notice]) -> None:
        rows = [
            vars(notice)
            | {"studio": self.studio.number, "attempts": 0}
            | {"planned": notice.due_at is not None, "due_at": notice.due_at or self.now}
            for notice in notices
        ]
        if rows:
            await self.connection.execute(_ADD_NOTICES, rows)
            self.has_notices = True

    async def redraw_card(self, booking: Booking) -> None:
        """Bring a booking's card up to date, without posting one where it has none."""
        if await has_card(self, booking.id):
            await self.notify(to_staff(Topic.CARD, self.studio, booking))

    async def redraw_passes(self, which: ColumnElement[bool]) -> None:
        """Bring the cards of these passes up to date, wherever they were posted."""
        await self.notify(redraw_pass(*card, self.now) for card in await of_passes(self, which))

    async def plan_reminders(self, visits: Sequence[Booking]) -> None:
        """Replace the reminders of visits whose time, client, link or rules have changed."""
        if visits:
            for_client = ~outbox.c.for_staff & outbox.c.topic.in_([Topic.REMINDER, Topic.SERIES_ENDS])
            theirs = outbox.c.booking.in_([visit.id for visit in visits])
            await self.execute(delete(outbox).where(theirs, for_client | (outbox.c.topic == Topic.STARTING)))
        confirmed = [visit for visit in visits if visit.status is Status.CONFIRMED and not visit.is_unit]
        planned = (plan(self.studio, visit, self.now) for visit in confirmed for plan in (reminders, starting))
        await self.notify(chain.from_iterable(planned))

    async def revise(self, **columns: Any) -> None:
        """Change the studio's row, or just record that its staff have changed. Every process then loads it anew."""
        # Random rather than counted: a revision that is rolled back must never come round again.
        revision = secrets.token_hex(8)
        row = update(tables.studios).where(tables.studios.c.number == self.studio.number)
        if "catalog" in columns:
            columns["digest_at"] = None  # its time may have changed
        await self.execute(row.values(revision=revision, **columns))
        self.studio = await studios.reload(self, self.studio, self.now)
        if await outside_calendars.drop_orphans(self, self.studio):
            self.studio, self.has_erased = await studios.reload(self, self.studio, self.now), True
        await feeds.drop_forbidden(self, self.studio)
        self.freed.anything = True

    async def _store(self, before: Booking, after: Booking) -> Booking:
        changed = {name: getattr(after, name) for name in _FIELDS if getattr(after, name) != getattr(before, name)}
        seen = {"seen_id": before.id, "seen_status": before.status, "seen_version": before.version}
        if (await self.execute(_CHANGE, changed | seen)).rowcount != 1:
            raise Refusal(RefusalCode.WRONG_STATUS, status=(await self.booking(before.id)).standing)
        self.versions[after.id] = after.version
        if after.gave_back and not before.gave_back:
            await self._give_back(before)
        for pass_id, change in passes.changes(before.credits, after.credits).items():
            await passes.book(self, after.studio, pass_id, change, after.id, self.now)
            await self.redraw_passes(tables.passes.c.id == pass_id)
        if after.payment and after.payment != before.payment:
            return replace(after, payment=await payments.save(self, replace(after.payment, booking=after.id)))
        return after

    async def _give_back(self, booking: Booking) -> None:
        still_taken = await self.execute(_GIVE_BACK, {"slot": booking.slot, "count": booking.seats})
        span = booking.visit
        if still_taken.scalar_one() == 0:
            for start, end in await self.execute(_UNCLAIM, {"slot": booking.slot}):  # which include the buffers
                span = Span(min(span.start, start), max(span.end, end))
        self.freed.openings.add(Opening(frozenset(booking.resources), span))
        if booking.person and (booking.entry or booking.requested_at):  # it may have kept other offers from them
            self.freed.people.add(booking.person)
