"""A studio of ten times the usual size, beside a tiny one. `python -m benchmarks.large URL` builds both.

Its diary is full past the horizon, but for the evenings of the last specialist and the last room. Those suit nobody
who waits, so a visitor can hold and free them again and again.
"""

import asyncio
import random
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from sqlalchemy import delete, insert

from benchmarks import salon
from benchmarks.salon import GROUP, HOUR, OPEN_HOURS, OWNER
from core.access import SYSTEM
from core.bookings.model import Booking, Status
from core.schedule.waitlist import Part, WaitlistEntry, lapses_at
from core.studio.model import Studio
from core.studio.studio_file import read_document
from core.times.spans import DAY
from storage.actions import digest, setup
from storage.actions.action import Call
from storage.db import tables
from storage.db.database import Database
from storage.db.schema import open_database

LARGE_OWNER, LARGE_GROUP = OWNER + 1, GROUP - 1
SPECIALISTS, ROOMS = [f"s{n}" for n in range(50)], [f"r{n}" for n in range(20)]
SERVICES, BOOKINGS, WAITING, TIME_OFF = 300, 100_000, 2000, 10_000
DAYS_BOOKED = 63
FREE_HOURS = (19, 20)
FIRST_WAITER = 6_000_000_000

_NAMES = ("Anna", "Boris", "Chloé", "Dmitri", "Elena", "Farid", "Grace", "Hugo", "Ирина", "Олег", "Алёна")
_SURNAMES = ("Smith", "Jones", "Müller", "Okafor", "Rossi", "Nguyen", "Иванова", "Петров", "Kowalski")


async def build(db: Database, now: datetime) -> tuple[Studio, Studio]:
    """Make the tiny studio and the large one, in an empty database."""
    tiny = await _create(db, now, _file("tiny", OWNER, GROUP, SPECIALISTS[:1], [], {"haircut": _service("Haircut")}))
    large = await _create(db, now, _file("large", LARGE_OWNER, LARGE_GROUP, SPECIALISTS, ROOMS, _services()))
    await salon.store(db, _visits(large, now), large)
    await _add_waitlist(db, large, now)
    await _add_past_time_off(db, large, now)
    return tiny, large


async def add_client(db: Database, studio: Studio, person: int) -> int:
    """Make someone a client whose phone is known, so that a hold does not ask for it. Returns their id."""
    row = {"studio": studio.number, "person": person, "name": "Visitor", "phone": "+442079460123"}
    async with db.writing() as connection:
        client: int = (
            await connection.execute(insert(tables.clients).returning(tables.clients.c.id), row)
        ).scalar_one()
    return client


def _service(name: str, *needs: list[str]) -> dict[str, Any]:
    return {"name": name, "duration": "1h", "price": 35} | ({"needs": list(needs)} if needs else {})


def _services() -> dict[str, Any]:
    """Anyone does the first two, and the last is a class. The rest have ten specialists each, and half need a room."""
    services = {"haircut": _service("Haircut"), "massage": _service("Massage", SPECIALISTS, ROOMS)}
    for n in range(2, SERVICES - 1):
        needs = [[SPECIALISTS[(n + place) % len(SPECIALISTS)] for place in range(10)]]
        if n % 2:
            needs.append(ROOMS)
        services[f"service{n}"] = _service(f"Service {n}", *needs)
    return services | {"class": _service("Class", SPECIALISTS[:1], ROOMS[:1]) | {"seats": 10}}


def _file(
    key: str, owner: int, group: int, specialists: list[str], rooms: list[str], services: dict[str, Any]
) -> dict[str, Any]:
    return {
        "id": key,
        "name": key.title(),
        "timezone": "UTC",
        "country": "GB",
        "currency": "GBP",
        "digest": "off",
        "hours": {"mon-sun": "09:00-21:00"},
        "staff": [{"id": owner, "role": "owner"}],
        "staff_chat": group,
        "rules": {"hold": "1h", "quiet": "off", "step": "15m"},
        "resources": {each: {"name": f"Specialist {each[1:]}"} for each in specialists}
        | {each: {"name": f"Room {each[1:]}", "kind": "room"} for each in rooms},
        "services": services,
    }


async def _create(db: Database, now: datetime, file: dict[str, Any]) -> Studio:
    studio = await setup.import_studio(db, SYSTEM, now, read_document(file))
    await digest.post(Call(db, studio.number, now, SYSTEM))
    async with db.writing() as connection:  # a studio with a past has long had its command menus set
        await connection.execute(delete(tables.outbox))
    return studio


def _visits(studio: Studio, now: datetime) -> Iterator[Booking]:
    """The bookings, oldest first. Each is by a client of its own."""
    latest_first = list(islice(_places(now), BOOKINGS))
    like = {team: salon.visit(studio, team, now, Status.COMPLETED) for team in {team for _, team in latest_first}}
    for n, (start, team) in enumerate(reversed(latest_first)):
        name = f"{_NAMES[n % len(_NAMES)]} {_SURNAMES[n % len(_SURNAMES)]}"
        visit = replace(like[team], starts_at=start, ends_at=start + HOUR, name=name, phone=f"+4474{n:08}")
        if visit.ends_at > now:
            visit = replace(visit, status=Status.CONFIRMED, deadline=visit.ends_at + DAY)
        yield visit


def _places(now: datetime) -> Iterator[tuple[datetime, tuple[str, ...]]]:
    """Every hour of every specialist that is booked, from the latest back."""
    day = now.replace(hour=0, minute=0, second=0, microsecond=0) + DAYS_BOOKED * DAY
    while True:
        for hour in reversed(OPEN_HOURS):
            people, rooms = SPECIALISTS, ROOMS
            if hour in FREE_HOURS:
                people, rooms = people[:-1], rooms[:-1]
            for place, person in enumerate(people):
                yield day + hour * HOUR, (person, *rooms[place : place + 1])
        day -= DAY


async def _add_waitlist(db: Database, studio: Studio, now: datetime) -> None:
    """The first clients get accounts. Half wait for any day, and a third for one specialist."""
    luck, today = random.Random(1), studio.day_of(now)
    people, entries = [], []
    for n in range(WAITING):
        service = luck.choice(list(studio.services.values()))
        specialists = studio.needs_of(service)[0]
        specialist = luck.choice(specialists) if n % 3 == 0 else None
        parts = list(Part)
        if SPECIALISTS[-1] in specialists and specialist in (None, SPECIALISTS[-1]):
            parts = [Part.MORNING, Part.AFTERNOON]
        day = today + luck.randint(2, 28) * DAY if n % 2 else None
        entry = WaitlistEntry(
            studio=studio.number,
            client=n + 1,
            person=FIRST_WAITER + n,
            service=service.id,
            day=day,
            part=luck.choice(parts),
            specialist=specialist,
            created_at=now,
            ends_at=lapses_at(studio.zone, day, None, now),
        )
        people.append({"id": entry.person, "name": "Client", "studio": studio.number})
        entries.append({name: value for name, value in asdict(entry).items() if name != "id"})
    async with db.writing() as connection:
        first = tables.clients.update().where(tables.clients.c.id <= WAITING)
        await connection.execute(first.values(person=tables.clients.c.id + (FIRST_WAITER - 1)))
        await connection.execute(insert(tables.people), people)
        await connection.execute(insert(tables.entries), entries)


async def _add_past_time_off(db: Database, studio: Studio, now: datetime) -> None:
    """A lunch hour for each specialist, on each day before the diary begins."""
    noon = now.replace(hour=12, minute=0, second=0, microsecond=0) - 110 * DAY
    rows = []
    for n in reversed(range(TIME_OFF)):
        days, place = divmod(n, len(SPECIALISTS))
        start = noon - days * DAY
        rows.append(
            {"studio": studio.number, "resource": SPECIALISTS[place], "starts_at": start, "ends_at": start + HOUR}
        )
    async with db.writing() as connection:
        await connection.execute(insert(tables.time_off), rows)
        revised = tables.studios.update().where(tables.studios.c.number == studio.number)
        await connection.execute(revised.values(revision=f"{studio.revision}+"))


async def main(url: str) -> None:
    async with open_database(url) as db:
        await build(db, datetime.now(UTC))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
