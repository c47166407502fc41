"""Turns a plan into the rows that it adds, with their final ids, and stages them."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from sqlalchemy import Table
from sqlalchemy.ext.asyncio import AsyncConnection

from core.bookings.model import Booking, Status
from core.clients.identity import could_be, go_apart, name_key
from core.exchange.events import describe
from core.exchange.spreadsheets.client_list import is_full_name
from core.exchange.spreadsheets.planning import Plan
from core.notices import Notice, reminders
from core.parsing.folding import fold
from storage.db.staging import reserve_ids, stage
from storage.db.tables import bookings, claims, clients, events, outbox, slots
from storage.exchange.imports.diary import Diary
from storage.pacing import paced

_FIELDS = [str(column.name) for column in bookings.c]

_NOTICE_FIELDS = ["id", *(each.name for each in fields(Notice)), "studio", "attempts", "planned"]


@dataclass(frozen=True)
class Staged:
    """The temporary tables of one import."""

    additions: Mapping[Table, Table]
    """By the table that each is for, in an order that the foreign keys allow."""
    events: Table
    regulars: Table
    """The clients who get bookings, as they were read."""
    joined: Table
    """The class sessions that get bookings, with their size and the seats to take."""


class Draft:
    def __init__(self, diary: Diary, plan: Plan) -> None:
        self.diary = diary
        self._slots = plan.slots
        self._opened = [slot for slot in plan.slots if not slot.id]
        self._new = [booking for slot in plan.slots for booking in slot.bookings]
        self._identities: list[object] = []
        self._claims = self._notices = 0
        self.added = len(self._new)
        self.strangers: dict[object, Booking] = {}
        """The clients to add, each with their first booking."""

    def counting(self) -> Generator[None, None, None]:
        """Work out, in steps, whose each booking is and how many rows there will be."""
        series = (each for slot in self._slots for each in slot.series)
        for place, (booking, event) in enumerate(zip(self._new, series, strict=True)):
            self._identities.append(identity := self._identity(event or place, booking))
            if client := self.diary.clients.get(identity):
                self._notices += len(self._reminders_of(replace(booking, person=client.person)))
            else:
                self.strangers.setdefault(identity, booking)
            yield
        for _ in self._claim_rows(range(len(self._opened))):
            self._claims += 1
            yield

    def _identity(self, source: str | int, booking: Booking) -> object:
        """What one client's rows share. Without a phone, that takes a full name, or one event as their source."""
        name = booking.name
        if not booking.phone:
            return fold(name) if is_full_name(name) else (fold(name), None, source)
        whole, short = (fold(name), booking.phone), (name_key(name), booking.phone)
        if whole in self.diary.clients or whole in self.strangers:
            return whole
        if client := self.diary.clients.get(short):
            return short if could_be(client, name) else whole
        first = self.strangers.get(short)
        return whole if first and go_apart(first.name, name) else short

    async def reserve_ids(self, connection: AsyncConnection) -> dict[Table, Sequence[int]]:
        counts = {
            slots: len(self._opened),
            claims: self._claims,
            clients: len(self.strangers),
            bookings: self.added,
            outbox: self._notices,
        }
        return {table: await reserve_ids(connection, table, count) for table, count in counts.items()}

    async def stage(self, connection: AsyncConnection, ids: Mapping[Table, Sequence[int]]) -> Staged:
        additions = {}
        for table, columns, rows in (
            (slots, ["service", "starts_at", "seats", "taken"], self._slot_rows()),
            (claims, ["slot", "family", "resource", "starts_at", "ends_at"], self._claim_rows(ids[slots])),
            (clients, ["name", "phone"], ({"name": b.name, "phone": b.phone} for b in self.strangers.values())),
        ):
            numbered = (
                row | {"id": number, "studio": self.diary.studio.number}
                for row, number in zip(rows, ids[table], strict=True)
            )
            additions[table] = await stage(connection, f"new_{table.name}", table, ["id", "studio", *columns], numbered)
        booked = ({name: getattr(new, name) for name in _FIELDS} for new in self._bookings(ids))
        additions[bookings] = await stage(connection, "new_bookings", bookings, _FIELDS, booked)
        planned = [notice async for new in paced(self._bookings(ids)) for notice in self._reminders_of(new)]
        notices = (vars(notice) | {"id": n} for notice, n in zip(planned, ids[outbox], strict=True))
        shared = {"studio": self.diary.studio.number, "attempts": 0, "planned": True}
        additions[outbox] = await stage(
            connection, "new_notices", outbox, _NOTICE_FIELDS, (row | shared for row in notices)
        )
        logged = ({"booking": new.id, "data": describe(self.diary.studio, new)} for new in self._bookings(ids))
        return Staged(
            additions,
            await stage(connection, "new_events", events, ["booking", "data"], logged),
            await stage(connection, "regulars", clients, ["id", "name", "phone"], self._regular_rows()),
            await stage(connection, "joined", slots, ["id", "seats", "taken"], self._joined_rows()),
        )

    def _slot_rows(self) -> Iterator[dict[str, Any]]:
        for slot in self._opened:
            service = slot.service
            yield {"service": service.id, "starts_at": slot.visit.start, "seats": service.seats, "taken": slot.taken}

    def _claim_rows(self, slot_ids: Sequence[int]) -> Iterator[dict[str, Any]]:
        for slot, number in zip(self._opened, slot_ids, strict=True):
            if slot.taken:
                for resource, (start, end) in self.diary.studio.claims(slot.service, slot.team, slot.visit):
                    yield {"slot": number, "family": number, "resource": resource, "starts_at": start, "ends_at": end}

    def _bookings(self, ids: Mapping[Table, Sequence[int]]) -> Iterator[Booking]:
        opened = dict(zip(self._opened, ids[slots], strict=True))
        whose: dict[object, tuple[int, int | None]] = {
            key: (each.id, each.person) for key, each in self.diary.clients.items()
        }
        whose.update((identity, (number, None)) for identity, number in zip(self.strangers, ids[clients], strict=True))
        slot_ids = (slot.id or opened[slot] for slot in self._slots for _ in slot.bookings)
        for booking, number, slot, identity in zip(self._new, ids[bookings], slot_ids, self._identities, strict=True):
            client, person = whose[identity]
            yield replace(booking, id=number, slot=slot, client=client, person=person)

    def _regular_rows(self) -> Iterator[dict[str, Any]]:
        booked = set(self._identities)
        for client in {each for identity, each in self.diary.clients.items() if identity in booked}:
            yield {"id": client.id, "name": client.name, "phone": client.phone}

    def _reminders_of(self, new: Booking) -> list[Notice]:
        """Clients on Telegram are reminded of imported visits, and hear nothing before that."""
        return reminders(self.diary.studio, new, new.created_at) if new.status is Status.CONFIRMED else []

    def _joined_rows(self) -> Iterator[dict[str, Any]]:
        for slot in self._slots:
            if slot.id:
                yield {"id": slot.id, "seats": slot.service.seats, "taken": sum(new.seats for new in slot.bookings)}
