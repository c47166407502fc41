"""The studio that is measured: 10 specialists and 3 rooms, two thirds booked for a month."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from sqlalchemy import delete, func, insert, select, text

from core.access import SYSTEM
from core.bookings.model import Booking, Status
from core.bookings.terms import terms_of
from core.exchange.events import describe
from core.studio.model import Studio
from core.studio.studio_file import read_document
from core.times.spans import DAY
from storage.actions import digest, setup
from storage.actions.action import Call
from storage.db import tables
from storage.db.database import Database

OWNER, GROUP = 1, -1001000000001
SPECIALISTS, ROOMS = [f"s{n}" for n in range(10)], [f"r{n}" for n in range(3)]
OPEN_HOURS = range(9, 21)
HOUR = timedelta(hours=1)


async def create(db: Database, studio_id: str, now: datetime, serial: int = 0) -> Studio:
    file = {
        "id": studio_id,
        "name": "Salon",
        "timezone": "UTC",
        "country": "GB",
        "currency": "GBP",
        "digest": "off",
        "hours": {"mon-sun": "09:00-21:00"},
        "staff": [{"id": OWNER + serial, "role": "owner"}],
        "staff_chat": GROUP - serial,
        "rules": {"hold": "1h", "quiet": "off"},
        "resources": {key: {"name": key} for key in SPECIALISTS}
        | {key: {"name": key, "kind": "room"} for key in ROOMS},
        "services": {
            "haircut": {"name": "Haircut", "duration": "1h", "price": 35},
            "massage": {"name": "Massage", "duration": "1h", "price": 60, "needs": [SPECIALISTS, ROOMS]},
        },
    }
    studio = await setup.import_studio(db, SYSTEM, now, read_document(file))
    await digest.post(Call(db, studio.number, now, SYSTEM))
    async with db.writing() as connection:  # a studio with a past has long had its command menus set
        await connection.execute(delete(tables.outbox))
    return studio


async def book_a_month(db: Database, studio: Studio, now: datetime) -> dict[str, list[datetime]]:
    """Book each specialist and room for two hours in three, at random. Returns starts that can all still be booked."""
    luck, today = random.Random(1), now.replace(hour=0, minute=0, second=0, microsecond=0)
    visits, free = [], {"massage": [], "haircut": []}
    for start in (today + DAY * day + HOUR * hour for day in range(1, 31) for hour in OPEN_HOURS):
        people, rooms = ([key for key in keys if luck.random() < 2 / 3] for keys in (SPECIALISTS, ROOMS))
        teams = [(person, *rooms[place : place + 1]) for place, person in enumerate(people)]
        visits += [visit(studio, team, start, Status.CONFIRMED) for team in teams]
        massages = min(len(SPECIALISTS) - len(people), len(ROOMS) - min(len(rooms), len(people)))
        free["massage"] += [start] * massages
        free["haircut"] += [start] * (len(SPECIALISTS) - len(people) - massages)
    await store(db, visits)
    for starts in free.values():
        luck.shuffle(starts)
    return free


def past(studio: Studio, count: int, now: datetime) -> Iterator[Booking]:
    """Completed visits, hour after hour up to two days ago."""
    latest = now.replace(minute=0, second=0, microsecond=0) - 2 * DAY
    first = visit(studio, ("s0",), latest, Status.COMPLETED)
    for n in range(count):
        start = latest - HOUR * ((count - n - 1) // len(SPECIALISTS))
        yield replace(first, resources=(SPECIALISTS[n % len(SPECIALISTS)],), starts_at=start, ends_at=start + HOUR)


def visit(studio: Studio, team: tuple[str, ...], start: datetime, status: Status) -> Booking:
    service = studio.services["massage" if len(team) > 1 else "haircut"]
    made = datetime.now(UTC)
    return Booking(
        studio=studio.number,
        status=status,
        deadline=start + HOUR + DAY if status is Status.CONFIRMED else None,
        service=service.id,
        resources=team,
        starts_at=start,
        ends_at=start + HOUR,
        terms=terms_of(studio, service, team, start, None),
        client=0,
        name="Client",
        created_at=made,
        requested_at=made,
    )


async def store(db: Database, visits: Iterable[Booking], studio: Studio | None = None) -> None:
    """Write visits in bulk, each with its client, slot, claims and one event. The guards still apply.

    With their `studio`, the events describe them in full.
    """
    stream = iter(visits)
    while batch := list(islice(stream, 5000)):
        async with db.writing() as connection:
            last = (await connection.execute(select(func.max(tables.bookings.c.id)))).scalar() or 0
            rows: dict[str, list[dict[str, Any]]] = {
                name: [] for name in ("clients", "slots", "claims", "bookings", "events")
            }
            for number, one in enumerate(batch, last + 1):
                own, span = {"studio": one.studio}, {"starts_at": one.starts_at, "ends_at": one.ends_at}
                rows["clients"].append(own | {"id": number, "name": one.name, "person": one.person, "phone": one.phone})
                rows["slots"].append(
                    own | {"id": number, "service": one.service, "starts_at": one.starts_at, "seats": 1, "taken": 1}
                )
                rows["claims"] += [
                    own | span | {"slot": number, "family": number, "resource": key} for key in one.resources
                ]
                fields = {name: getattr(one, name) for name in Booking.__dataclass_fields__}
                rows["bookings"].append(fields | {"id": number, "slot": number, "client": number})
                data = describe(studio, one) | {"client": number} if studio else {}
                rows["events"].append(
                    own | {"booking": number, "type": "booking.imported", "at": one.created_at, "data": data}
                )
            for name, values in rows.items():
                await connection.execute(insert(tables.metadata.tables[name]), values)
                if not db.is_sqlite and "id" in values[0]:
                    await connection.execute(text(f"SELECT setval('{name}_id_seq', {last + len(batch)})"))
